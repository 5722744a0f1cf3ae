"""Corrections keep every total in bounds and on the record, and an issued exam can be mended."""

import errno
import io
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.releases.rosters import parse_roster
from quizgen.releases.storage import load_release
from quizgen.targets.canvas.gradebook import gradebook_points, posted_scores
from quizgen.workflows.correct import Ruling, correct_grades
from quizgen.workflows.grade import graded, grader_for
from tests.grading.classes import HEADER, exam, records_of, rows
from tests.targets.built import table
from tests.writing import roster, write

SUM = """
params: {{a: 'integer(2, 90)'}}
steps: {{n: a + {}}}
prompt: {} is << a >> plus 1?
parts: {{n: {{kind: number, answer: n, points: 4}}}}
"""


class Course:
    """Three students, and questions worth 4, 10 and 1 whose keys are 7."""

    def __init__(self, run, folder):
        self.run, self.folder, self.out = run, folder, folder / "out"
        write(folder / "q.yaml", "prompt: Seven?\nparts: {n: {kind: number, answer: 7}}")
        self.exam(4)
        self.build("--roster", roster(folder / "r.csv", ["001", "002", "003"]), "--to", "html")

    def exam(self, points, more=""):
        entries = f"{{use: q, id: a, points: {points}}}, {{use: q, id: b, points: 10}}, {{use: q, id: c}}"
        write(self.folder / "exam.yaml", f"title: Exam\nquestions: [{entries}]\n{more}")

    def build(self, *options, status=0):
        return self.run("build", self.folder / "exam.yaml", "--out", self.out, *options, status=status).output

    def grade(self, lines, name="sheet.csv", header="student,a,b,c"):
        return self.run("grade", self.out, write(self.folder / name, "\n".join([header, *lines.split()]))).output

    def override(self, options, status=0, why="Asked"):
        return self.run("override", self.out, *options.split(), "--why", why, status=status).output

    def rows(self, name):
        return table(self.out / "grades" / name)

    @property
    def scores(self):
        return [
            f"{row['score']}/{row['max_score']}" if row["score"] else row["status"] for row in self.rows("scores.csv")
        ]

    @property
    def record(self):
        return [row["correction"] for row in self.rows("corrections.csv")]


@pytest.fixture
def course(run, tmp_path):
    return Course(run, tmp_path)


@pytest.mark.parametrize(
    ("options", "scores", "posted"),
    [
        ("--student 001 --question a --excuse", ["14/15", "11/15", "15/15"], ["14", "11", "15"]),
        ("--question a --drop", ["14/15", "11/11", "11/11"], ["10.2667", "11", "11"]),
    ],
)
def test_keeping_the_higher_score_never_passes_the_maximum(course, options, scores, posted):
    course.grade("001,7,7,0 002,0,7,7 003,7,7,7")
    course.override(f"{options} --keep-higher")
    assert (course.scores, [row["Exam"] for row in course.rows("canvas.csv")[1:]]) == (scores, posted)


@pytest.mark.parametrize(("prefer", "score"), [("own", "14/15"), ("row", "5/15")])
def test_a_row_for_a_student_who_has_answers_needs_a_choice(course, prefer, score):
    course.grade("001,7,7,0 x,7,0,7")
    said = course.override("--respondent x --student 001", status=1)
    assert "they have 14/15" in said and '"x" 5/15' in said and "--prefer" in said
    course.override(f"--respondent x --student 001 --prefer {prefer}")
    assert course.scores[0] == score


def test_a_row_that_only_fills_gaps_needs_none(course):
    course.grade("001,7,7, 002,7,7,7")
    course.grade("x,,,7", "late.csv")
    course.override("--respondent x --student 001")
    assert course.scores[0] == "15/15"


def test_a_revised_file_replaces_its_earlier_version_on_the_record(course):
    course.grade("001,7,7,7 003,7,7,7")
    assert "answers of 003 that the new one lacks" in course.grade("001,7,7,7 002,7,7,7")
    assert course.scores == ["15/15", "15/15", "absent"] and "by its revision" in course.record[0]
    course.override("--undo 1")
    assert course.scores == ["15/15"] * 3


def test_two_files_of_one_name_both_count_and_are_withdrawn_apart(course):
    course.grade("001,7,7,7 002,7,7,7")
    assert "Both count" in course.grade("003,7,7,7")
    assert "sheet.csv#1 (001, 002); " in course.override("--forget sheet.csv", status=1)
    course.override("--forget sheet.csv#1")
    assert course.scores == ["absent", "absent", "15/15"]


def test_a_written_absence_sets_earlier_answers_aside_and_an_empty_row_does_not(course):
    course.grade("001,7,7,7 002,7,7,7")
    assert "set aside: 001" in course.grade("001,,absent 002,, 003,7,", "fix.csv", "student,a,status")
    assert course.scores[:2] == ["absent", "15/15"]


def test_ids_that_lost_their_zeros_are_one_decision(course):
    course.grade("1,7,7,7 2,7,7,0 3,0,0,0")
    (item,) = course.rows("review.csv")
    assert "leading zeros" in item["reason"]
    review = write(course.folder / "review.csv", f"item,score,belongs_to\n{item['item']},,roster\n")
    course.override(f"--review {review}")
    assert course.scores == ["15/15", "14/15", "0/15"]


def test_a_late_roster_without_zeros_adds_nobody_twice(course):
    late = roster(course.folder / "late.csv", ["1", "2", "3", "4"])
    assert "3 of the roster's ids differ" in course.build("--roster", late, status=1)
    course.build("--roster", late, "--restore-zeros")
    assert [student.id for student in load_release(course.out).students] == ["001", "002", "003", "4"]


def test_a_withdrawn_student_leaves_every_file_and_can_come_back(course):
    def mentions():
        paths = (path for name in ("students", "instructor") for path in (course.out / name).rglob("*.*"))
        return [path.name for path in paths if "Student 002" in path.read_text()]

    course.grade("001,7,7,7 002,7,7,0")
    before = mentions()
    course.override("--withdraw --student 002")
    assert "Withdrawn" in course.build("--roster", course.folder / "r.csv")
    assert (mentions(), course.scores) == ([], ["15/15", "absent"])
    course.override("--undo 1")
    assert before and (sorted(mentions()), course.scores) == (sorted(before), ["15/15", "14/15", "absent"])


def test_the_record_names_the_answer_and_the_feedback_gives_the_reason(course):
    course.grade("001,seven,7,7 002,seven,7,7")
    review = write(course.folder / "review.csv", f"item,score\n{course.rows('review.csv')[0]['item']},2\n")
    course.override(f"--review {review}", why="Spelt out")
    assert "Reason: Spelt out" in (course.out / "grades/feedback/001.html").read_text()
    course.override("--undo 1")
    decision = 'Review of a:n, "seven" by 001, 002: 2 of 4'
    assert course.record == [decision, f"Undo correction 1: {decision}"]


def test_changed_points_rescale_decisions_and_are_recorded(course):
    course.grade("001,seven,7,7")
    review = write(course.folder / "review.csv", f"item,score\n{course.rows('review.csv')[0]['item']},2\n")
    course.override(f"--review {review}")
    course.exam(8, "minutes: 45")
    assert "Reprint" in course.build("--amend")
    assert (course.scores[0], course.record[-1]) == ("15/19", "Change the points of a from 4 to 8")
    assert "45 minutes" in (course.out / "students/html/001.html").read_text()


@pytest.mark.parametrize("change", ["edit", "rename", "lose the exam file"])
def test_a_late_student_gets_the_exam_as_issued(course, change):
    if change == "edit":
        write(course.folder / "q.yaml", "prompt: Eight?\nparts: {n: {kind: number, answer: 8}}")
    else:
        (course.folder / ("q.yaml" if change == "rename" else "exam.yaml")).rename(course.folder / "other.yaml")
    course.build(status=1)
    assert "the exam as issued" in course.build("--roster", roster(course.folder / "late.csv", ["004"]))
    assert "Seven?" in (course.out / "students/html/004.html").read_text()


@pytest.fixture
def mended(run, tmp_path):
    """A graded release whose question had a typo and a wrong step, and whose file has been mended."""

    def make(kind="number"):
        write(tmp_path / "sum.yaml", SUM.format(2, "Waht").replace("number", kind))
        write(tmp_path / "exam.yaml", "title: T\nquestions: [sum]")
        run("build", tmp_path / "exam.yaml", "--versions", 3, "--to", "html", "--out", tmp_path / "out")
        run("grade", tmp_path / "out", write(tmp_path / "key.csv", run("key", tmp_path / "out").stdout))
        write(tmp_path / "sum.yaml", SUM.format(1, "What").replace("number", kind))
        return tmp_path / "out"

    return make


@pytest.mark.parametrize("kind", ["number", "choice"])
def test_after_a_rekey_amending_mends_the_wording_and_keeps_the_options(run, mended, kind):
    out = mended(kind)
    assert "--amend" in run("rekey", out, "--why", "Off by one").output
    before = load_release(out)
    assert "papers of: A, B, C" in run("build", out.with_name("exam.yaml"), "--out", out, "--amend").output
    after = load_release(out)
    assert all(one.prompt.startswith("What") for one in after.variants.values())
    assert [one.parts for one in after.variants.values()] == [one.parts for one in before.variants.values()]
    assert "Reason: Off by one" in (out / "grades/feedback/A.html").read_text()


def test_a_rekey_that_was_killed_before_its_keys_is_recorded_once(run, mended):
    out = mended()
    issued = (out / "release.json").read_bytes()
    run("rekey", out, "--keep-higher")
    (out / "release.json").write_bytes(issued)
    run("rekey", out, "--keep-higher")
    assert [row["scores_kept"] for row in table(out / "grades/corrections.csv")] == ["3"]


def test_a_dry_run_writes_nothing_not_even_a_lock(run, mended):
    out = mended()
    (out / ".lock").unlink(missing_ok=True)
    before = out.stat().st_mtime_ns
    assert "3 scores would change" in run("rekey", out, "--dry-run").output
    run("override", out, "--question", "sum", "--drop", "--dry-run")
    assert out.stat().st_mtime_ns == before


def test_a_full_disk_names_the_folder_and_changes_nothing(course, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = {path: path.read_bytes() for path in course.out.rglob("*") if path.is_file()}
    monkeypatch.setattr(os, "fsync", full)
    said = course.build("--spares", 1, status=1)
    assert said == f"{course.out}: cannot write here: No space left on device. Nothing was changed.\n"
    assert {path: path.read_bytes() for path in course.out.rglob("[!.]*") if path.is_file()} == {
        path: content for path, content in before.items() if path.name[0] != "."
    }


KILLED_BUILD = """
import os, signal, sys, time, quizgen
from quizgen.workers import in_parallel
from quizgen.workflows import build
parent = os.getpid()
def work(job):
    if job:
        print(os.getpid(), flush=True)
        os.kill(parent, signal.SIGKILL)
        time.sleep(60)
build.write_files = lambda *_: list(in_parallel(work, range(40), "", least=1))
quizgen.build(sys.argv[1], versions=1, out=sys.argv[2])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_a_killed_build_leaves_no_worker_and_the_next_one_clears_its_folder(course):
    def is_running(pid):
        with suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"

    command = [sys.executable, "-c", KILLED_BUILD, course.folder / "exam.yaml", course.folder / "new"]
    # The pipe closes only when every worker has ended.
    killed = subprocess.run(command, capture_output=True, text=True, timeout=50, check=False)
    time.sleep(0.1)
    assert killed.returncode == -signal.SIGKILL and not any(map(is_running, killed.stdout.split()))
    assert list(course.folder.glob(".new.*.tmp"))
    quizgen.build(course.folder / "exam.yaml", versions=1, to="html", out=course.folder / "new")
    assert not list(course.folder.glob(".new.*"))


@pytest.mark.parametrize(("encoding", "separator"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8", ",")])
def test_each_of_excels_text_files_is_read(encoding, separator):
    data = "id,name\r\n1,Zoë Mock\r\n".replace(",", separator).encode(encoding)
    assert parse_roster(data, "r")[0].name == "Zoë Mock"


def test_a_file_with_accents_gets_the_mark_that_excel_needs(course):
    course.build("--roster", write(course.folder / "z.csv", "id,name\n004,Zoë Mock\n"))
    course.grade("001,7,7,7")
    assert (course.out / "grades/canvas.csv").read_bytes().startswith(b"\xef\xbb\xbfStudent,ID,")
    assert (course.out / "grades/marks.csv").read_bytes().startswith(b"student,")


def test_a_stray_cell_far_below_a_table_is_named():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["id"])
    book.active["S999001"] = "x"
    book.save(data)
    with pytest.raises(QuizgenError, match="out to S999001"):
        parse_roster(data.getvalue(), "r.xlsx")


def test_thirds_of_two_points_add_up_to_two_on_gradescope(run, tmp_path):
    write(tmp_path / "q.yaml", "parts:\n" + "".join(f"  {name}: {{kind: number, answer: 2}}\n" for name in "abc"))
    write(tmp_path / "e.yaml", "title: T\nquestions: [{use: q, points: 2}]")
    run("build", tmp_path / "e.yaml", "--versions", 1, "--out", tmp_path / "out")
    outline = (tmp_path / "out/instructor/gradescope/online/A.txt").read_text()
    assert [line.split()[-2] for line in outline.splitlines() if "points:" in line] == ["0.6667", "0.6666", "0.6667"]


def random_correction(chance, count):
    name = chance.choice(list(offered_corrections()))
    question, part = chance.choice([("bound", ""), ("bound", "n"), ("bound", "size"), ("vc", "")])
    texts = {"accept": "89", "mistake": "rounded_down", "paper": "B", "forget": "2.csv"}
    given = CorrectionInput(
        texts.get(name, "x"),
        chance.randint(1, count + 1) if name == "undo" else chance.choice([0, 0.5, 1, 9]),
        chance.choice(["001", "002", "003"]),
        question,
        part,
        chance.choice(["", "all"]),
        chance.choice([0, 0.5, 1]),
        chance.choice(["", "own", "row"]),
    )
    return lambda corrector: [offered_corrections()[name].create(corrector, given)]


@pytest.mark.slow
def test_no_sequence_of_corrections_leaves_the_bounds_or_the_record():
    release, chance, made = exam(), random.Random(0), set()
    files = (
        HEADER + rows("001", 9, 89, "B") + rows("002", 26, 260, "C"),
        HEADER + rows("003", 9, 90, "A") + rows("x", 1, 90, "B"),
    )
    for _ in range(60):
        book = graded(grader_for(release), records_of(release, *files))
        for _ in range(10):
            ruling = Ruling("T", "", 0, keep_higher=chance.random() < 0.5)
            try:
                outcome = correct_grades(book, random_correction(chance, len(book.records.corrections)), ruling)
            except QuizgenError:
                continue
            before, book = {one.student.id: one for one in book.grades.students}, outcome.after
            made.add(outcome.made[0].kind)
            assert book.records.corrections == (*outcome.before.records.corrections, *outcome.made)
            assert graded(grader_for(release.withdrawing(book.records.withdrawn)), book.records).grades == book.grades
            reported = {(change.after or change.before).student.id for change in outcome.changes}
            most = gradebook_points(book.release, book.grades)
            for one in book.grades.students:
                old, posted = before.get(one.student.id), posted_scores(book.release, book.grades)[one.student.id]
                assert 0 <= one.earned <= one.max_score + 1e-9 and (posted in ("", "EX") or 0 <= float(posted) <= most)
                assert one.student.id in reported or (old.score, old.status) == (one.score, one.status)
                if ruling.keep_higher and old and old.score and one.score is not None and one.max_score:
                    assert one.score / one.max_score >= old.score / old.max_score - 1e-9, outcome.made
    assert len(made) >= 10
