"""Photos and PDFs that are handed in through the service."""

import io
import shutil
import zipfile
from unittest import mock

import pytest

from quizgen.service.assignments.reads import assignments_of
from tests.code.homework import RIGHT, photo
from tests.service.code_exam import build_code_exam, marks
from tests.service.crashing import crash_every_job
from tests.service.visiting import JSON, Site

pytestmark = pytest.mark.slow


def send(student, content, status=200, name="plot.png"):
    return student.post(f"{student.home}/uploads", {"file": (io.BytesIO(content), name)}, status, JSON).json


def follow(student, sent, status=200):
    reply = student.client.get(sent["progress"], headers=JSON)
    assert reply.status_code == status
    return reply.json


def test_pages_are_marked_in_the_pile_and_are_their_student_s_alone(postgres_site):
    own, other, *_ = build_code_exam(postgres_site)
    own.start()
    other.start()
    sent = send(own, photo(kind="PNG") + b"<script>")
    pages = follow(own, sent)["pages"] + follow(own, send(own, photo(kind="PDF")))["pages"]
    assert own.get(f"{own.home}/uploads/pages/{pages[0]}").json["source"].startswith("data:image/jpeg;base64,")
    other.get(f"{other.home}/uploads/pages/{pages[0]}", 404)
    follow(other, {"progress": sent["progress"].replace(own.home, other.home)}, 404)
    for student in (own, other):
        student.hand_in(q2b="\n".join(pages))
    assert "closed" in send(own, photo(), 409)["error"]

    page = postgres_site.instructor.get(f"{postgres_site.exam}/marking/answer?question=plot&source=plot&part=plot")
    assert len(page.page.xpath("//*[@id='answer']/img")) == 2 and "0 of 1 marked" in page.words
    postgres_site.instructor.submit(page, "Enter Next", tick="1")
    assert {student: row["score"] for student, row in marks(postgres_site, "plot").items()} == {"s0": "2", "s1": "0"}
    assert (
        len(postgres_site.instructor.get(f"{postgres_site.exam}/student?id=s0").page.xpath("//ol[@class='pages']//img"))
        == 2
    )
    postgres_site.release_feedback()
    assert len(own.get(f"{own.home}/feedback").page.xpath("//img[@class='uploaded']")) == 2


def test_another_type_or_too_much_is_refused(site, monkeypatch):
    student, *_ = build_code_exam(site)
    student.start()
    killed = crash_every_job(site, monkeypatch)
    refusal = follow(student, send(student, b"<svg onload='alert(1)'/>"), 400)["error"]
    assert refusal.startswith("plot.png is damaged, or is of another type. Hand in JPEG, PNG, WebP or PDF")
    assert "limit of 20 MB" in send(student, bytes(21_000_000), 413)["error"]
    assert "at most 10 pages" in student.save(413, q2b="a.jpg " * 11).json["error"]
    monkeypatch.setattr("quizgen.service.uploads.pages.MOST_PAGES_FOR_A_PART", 1)
    assert follow(student, send(student, photo() + bytes(5_000_000)))["pages"]
    assert "limit of 1 uploaded" in send(student, photo(), 400)["error"] and "ConvertUpload" in killed


def test_a_downloaded_course_that_is_served_again_keeps_its_uploads_and_runs(site, sandbox, sqlite_tables, tmp_path):
    student, *_ = build_code_exam(site)
    student.start()
    student.hand_in(q1a=RIGHT, q2b=follow(student, send(student, photo()))["pages"][0])
    site.work()
    archive = site.instructor.get(f"{site.home}/settings/course.zip").data
    zipfile.ZipFile(io.BytesIO(archive)).extractall(copy := tmp_path / "copy")
    with mock.patch("quizgen.service.programs.jobs.run_program", side_effect=AssertionError):
        again = Site(shutil.copytree(sqlite_tables, tmp_path / "other-data"), copy)
        again.work()
        again.exam = f"/exams/{assignments_of(again.database, again.home.split('/')[-1])[0].id}"
        assert (marks(again)["s0"]["score"], marks(again, "plot")["s0"]["score"]) == ("10", "")
    page = again.instructor.get(f"{again.exam}/marking/answer?question=plot&source=plot&part=plot")
    assert len(page.page.xpath("//*[@id='answer']/img")) == 1
    again.database.engine.dispose()
