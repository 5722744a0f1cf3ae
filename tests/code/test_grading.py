"""`quizgen grade` on files that students hand in."""

import html
import io
import zipfile

import pytest
from PIL import Image

from quizgen.errors import QuizgenError
from quizgen.folders.grading import open_gradebook
from quizgen.grading.hand_ins import time_of
from quizgen.scanning import uploads
from quizgen.workflows import programs
from tests.code.homework import GRADIENT, NO_MEAN, PROGRAMS, RIGHT, notebook, photo
from tests.targets.built import table
from tests.writing import write

pytestmark = pytest.mark.usefixtures("sandbox")


def marks(release, part="code"):
    return {row["student"]: row for row in table(release / "grades/marks.csv") if row["part"] == part}


def scores(release, part="code"):
    return {student: row["score"] for student, row in marks(release, part).items()}


def hand_in(run, release, files, name="handed-in"):
    folder = release.parent / name
    for file, content in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content.encode() if isinstance(content, str) else content)
    return run("grade", release, folder).output


def test_each_program_gets_its_points_its_diagnosis_and_no_hidden_case(run, release):
    hand_in(run, release, {f"s{n}.py": text for n, (text, *_) in enumerate(PROGRAMS.values())})
    book = open_gradebook(release)
    for n, (_, points, mistakes, told) in enumerate(PROGRAMS.values()):
        row, page = marks(release)[f"s{n}"], html.unescape((release / f"grades/feedback/s{n}.html").read_text())
        assert (row["score"], row["mistakes"]) == (str(points), mistakes) and told in page
        report = book.part_of(f"s{n}", "gradient", "code").run_report(book.release)
        assert report.examples[0].call in page and not any(case.call in page for case in report.hidden)


def test_notebooks_folders_and_files_that_need_a_person(run, release):
    broken_cells = "%matplotlib inline\nimport matplotlib", "!ls", "def (:", "1 / 0", "while True: pass"
    files = {
        "s0.ipynb": notebook(*broken_cells, NO_MEAN, "%%time\n" + RIGHT),
        "s1/main.py": "from tools import scaled\ndef gradient(X, y, w):\n    return scaled(X.T @ (X @ w - y), y)",
        "s1/tools.py": "def scaled(total, y):\n    return 2 * total / len(y)",
        "s1/answers.txt": "2a: 2\n",
        "s2/a.py": RIGHT,
        "s2/b.py": NO_MEAN,
        "s3.ipynb": "{",
        "S4@example.edu.py": "﻿" + RIGHT.replace("\n", "\r\n"),
        "s5.py": "x = 1",
        "s6.docx": "words",
        "stranger.py": RIGHT,
    }
    said = hand_in(run, release, files)
    assert scores(release) == {"s0": "10", "s1": "10", "s2": "", "s3": "", "s4": "10", "s5": "0", "s6": ""}
    assert scores(release, "count")["s1"] == "1" and "s6.docx" in said and "1 unknown student" in said


def test_the_downloads_of_canvas_and_gradescope_are_read(run, release, tmp_path):
    listing = """
submission_9:
  :created_at: 2027-01-02 06:58:05.746365000 Z
  :submitters: [{':name': A, ':sid': s2}, {':name': B, ':email': s3@example.edu}]
"""
    downloads = {
        "submissions.zip": {"studentzero_700_551_hw-1.py": RIGHT, "studentone_LATE_701_552_my_work.py": NO_MEAN},
        "export.zip": {
            "assignment_1_export/submission_metadata.yml": listing,
            "assignment_1_export/submission_9/a.py": RIGHT,
        },
    }
    for name, files in downloads.items():
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for file, text in files.items():
                archive.writestr(file, text)
    run("grade", release, *(tmp_path / name for name in downloads))
    assert scores(release) == {"s0": "10", "s1": "5", "s2": "10", "s3": "10"}
    book = open_gradebook(release)
    export = book.records.responses[-1]
    assert int(time_of(book.release, export, export.submissions[0])) == 1798873085


def test_a_new_key_is_compared_with_the_stored_runs_and_nothing_runs_again(run, release, monkeypatch):
    hand_in(run, release, {"s0.py": RIGHT, "s1.py": NO_MEAN})
    monkeypatch.setattr(programs, "run_program", pytest.fail)
    write(release.parent / "gradient.yaml", GRADIENT.replace("2 / n *", "2 *").replace("{g: 2 *", "{g: 3 *"))
    run("rekey", release, "--why", "A sum was meant.")
    run("grade", release)
    assert scores(release) == {"s0": "0", "s1": "10"}


def test_without_a_sandbox_programs_wait_and_the_note_says_what_to_install(run, release, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert "apt install bubblewrap" in hand_in(run, release, {"s0.py": RIGHT}) and scores(release) == {"s0": ""}
    run("grade", release)
    assert scores(release) == {"s0": "10"}


def test_uploads_wait_among_the_pictures_and_other_files_are_named(run, release):
    said = hand_in(
        run, release, {"s0/plot.png": photo(kind="PNG"), "s0/proof.pdf": photo(kind="PDF"), "s1/plot.png": "<svg/>"}
    )
    [item] = [item for item in open_gradebook(release).grades.review if item.pictures]
    assert (item.students, len(item.pictures)) == (
        ("s0",),
        2,
    ) and "s1/plot.png is damaged, or is of another type" in said
    assert (release / "grades/feedback/s0.html").read_text().count('class="uploaded"') == 2
    run("override", release, "--review", write(release.parent / "decided.csv", f"item,score\n{item.id},2\n"))
    assert scores(release, "plot") == {"s0": "2", "s1": ""}


def test_a_phone_s_photo_is_kept_upright_and_without_anything_else_that_it_held():
    (exif := Image.Exif())[0x0112] = 6
    [(picture, content)] = uploads.upload_pages("a.jpg", photo(exif=exif, comment=b"<script>") + b"<script>")
    kept = Image.open(io.BytesIO(content))
    assert kept.size == (200, 400) == (2 * picture.width, 2 * picture.height) and b"script" not in content
    assert kept.getpixel((100, 20))[0] < 50 < kept.getpixel((100, 380))[0]


def test_an_upload_past_a_limit_is_refused(monkeypatch):
    pages = photo(kind="PDF", save_all=True, append_images=[Image.new("L", (9, 9))] * 10)
    with pytest.raises(QuizgenError, match="11 pages, and the limit is 10"):
        uploads.upload_pages("a.pdf", pages)
    with pytest.raises(QuizgenError, match="larger than the limit of 20 MB"):
        uploads.upload_pages("a.jpg", bytes(uploads.MAX_UPLOAD_BYTES + 1))


def test_other_targets_say_what_they_do_with_a_code_part(release):
    report = (release / "instructor/loss-report.txt").read_text()
    for target in ("Moodle", "Gradescope online", "Paper"):
        assert f"{target}: a program or an upload gets a" in report


def test_a_poll_refuses_a_program(run, release):
    said = run("poll", "export", release.parent / "gradient.yaml", "--to", "markdown", "--out", release / "p", status=1)
    assert "which a poll cannot take" in said.output


def test_a_course_s_review_poll_leaves_out_programs(run, release):
    course = release.parent
    write(
        course / "course.yaml", "title: T\ntimezone: UTC\nassignments:\n  hw: {use: exam.yaml, due: 2020-01-01 10:00}\n"
    )
    run("course", "build", course)
    run("grade", course / "output/hw", write(course / "work/s0.py", NO_MEAN).parent)
    run("course", "grades", course)
    assert [row["questions"] for row in table(course / "output/gradebook/mistakes.csv")] == ["gradient"]
    assert not (course / "output/gradebook/review-poll.yaml").exists()
