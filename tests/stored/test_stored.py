"""What earlier versions stored must open whole. The folders here are never made again: a new format adds its own."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from quizgen.folders.course_files import load_course_folder
from quizgen.folders.course_grading import grade_course_folder
from tests.service.visiting import Site, Student
from tests.writing import write

HERE = Path(__file__).parent


@pytest.fixture(params=["format-1", "format-2"])
def kept(request, tmp_path):
    return shutil.copytree(HERE / request.param, tmp_path / "kept")


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_a_release_is_graded_again_to_the_same_marks(run, kept):
    grades = kept / "release" / "grades"
    before = {path.name: rows(path) for path in grades.iterdir()}
    run("grade", kept / "release")
    assert [(row["score"], row["status"]) for row in rows(grades / "scores.csv")] == [
        ("13", "final"),
        ("11.5", "final"),
        ("", "excused"),
    ]
    for name, old in before.items():
        assert [{column: row[column] for column in old[0]} for row in rows(grades / name)] == old


def test_a_release_takes_new_answers_and_corrections(run, kept):
    release = kept / "release"
    run("grade", release, write(kept / "key.csv", run("key", release).stdout))
    run("override", release, "--question", "questions/essay", "--drop", "--why", "Unclear")
    assert [row["score"] for row in rows(release / "grades" / "scores.csv")] == ["11", "11", ""]


def test_a_poll_is_scored(run, kept):
    votes = write(kept / "votes.csv", "student,question,answer\n001,vc/intervals,D\n")
    run("poll", "score", kept / "poll", votes)
    assert [(row["student"], row["score"]) for row in rows(kept / "poll" / "grades" / "scores.csv")] == [("001", "1")]


def test_a_database_keeps_its_links_answers_and_votes(kept):
    links = json.loads((kept / "service" / "links.json").read_text())
    site = Site(kept / "service", kept)
    site.exam = links["exam"]
    assert f"/signin/{site.token}" == links["instructor"]
    assert [student.home for student in site.students()] == links["students"]
    assert "Tess Example" in site.instructor.get(f"{site.home}/staff").words
    assert Student(site.app, links["students"][1]).get().page.xpath("//input[@id='q1a']/@value")[0].isdigit()
    site.now += 3600
    assert site.scores() == ["3", "0.5", "absent"]
    votes = site.instructor.rows(f"{links['poll']}/results.csv")
    assert [(row["student"], row["answer"]) for row in votes] == [("001", "A;C")]
    site.database.engine.dispose()


@pytest.mark.slow
def test_a_release_takes_a_late_student_and_keeps_its_papers(run, kept):
    release = kept / "release"
    before = run("key", release).stdout.splitlines()
    late = write(kept / "late.csv", "id,name\n004,Dan Late\n")
    run("build", kept / "exam.yaml", "--roster", late, "--to", "canvas,moodle", "--out", release)
    after = run("key", release).stdout.splitlines()
    assert [row for row in after if not row.startswith("004,")] == before != after
    run("grade", release)
    assert [row["score"] for row in rows(release / "grades" / "scores.csv")] == ["13", "11.5", "", ""]


def test_newer_kinds_a_bonus_an_adjustment_and_a_curve_are_graded_again_alike(run, tmp_path):
    release = shutil.copytree(HERE / "format-2" / "kinds", tmp_path / "kinds")
    marks = rows(release / "grades" / "marks.csv")
    run("grade", release)
    # Ada has 5 + 4 + 1 bonus, and Ben 4 + 1 + 1 - 2. The curve adds 1.
    assert [(row["score"], row["max_score"]) for row in rows(release / "grades" / "scores.csv")] == [
        ("11", "9"),
        ("5", "9"),
    ]
    assert [{column: row[column] for column in marks[0]} for row in rows(release / "grades" / "marks.csv")] == marks


def test_every_kind_of_earlier_correction_keeps_its_effect_and_a_private_reason_stays_private(run, tmp_path):
    release = shutil.copytree(HERE / "format-2" / "corrections", tmp_path / "corrections")
    before = {path.name: rows(path) for path in (release / "grades").iterdir()}
    for _ in ("migrated", "read back in the new format"):
        run("grade", release)
        assert {name: rows(release / "grades" / name) for name in before} == before
    by_name = json.loads((release / "records" / "records.json").read_text())["corrections"][1]
    assert (by_name["uploads"], by_name["staff_note"], "why" in by_name) == ([3], "For staff only", False)


@pytest.mark.slow
def test_a_course_folder_of_format_3_gives_its_gradebook_again(tmp_path):
    folder = shutil.copytree(HERE / "format-3" / "course", tmp_path / "course")
    then = json.loads((HERE / "format-3" / "term" / "downloads.json").read_text())
    (expected,) = (rows for path, rows in then["downloads"].items() if path.endswith("gradebook.csv"))
    assert rows(grade_course_folder(load_course_folder(folder), then["now"]).folder / "gradebook.csv") == expected
