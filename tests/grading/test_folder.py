"""`grade`, `override` and `rekey`, as an instructor runs them."""

import csv
import signal
import subprocess
import sys

import pytest

import quizgen
from quizgen.marking import reading
from quizgen.releases.storage import save_release
from tests.grading.classes import HEADER, exam, rows, table


@pytest.fixture
def folder(tmp_path):
    save_release(exam(), tmp_path / "release")
    return tmp_path / "release"


def grade(folder, text, name="answers.csv"):
    (folder.parent / name).write_text(text)
    return quizgen.grade(folder, [folder.parent / name])


def scores(folder):
    return [
        f"{row['score']}/{row['max_score']}" if row["score"] else row["status"]
        for row in table(folder / "grades/scores.csv")
    ]


def fill_review(folder, *decisions):
    path = folder / "grades/review.csv"
    filled = [row | decision for row, decision in zip(table(path), decisions, strict=True)]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(filled[0]))
        writer.writeheader()
        writer.writerows(filled)
    return path


CLASS = HEADER + rows("001", 9, 89, "B") + rows("002", 27, 269, "B") + rows("003", 9, "91.0", "A")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--student bo@example.edu --question bound --part n --score 2", ["4.5/6", "3/6", "1/6"]),
        ("--student 003 --question bound --score 3", ["4.5/6", "2.5/6", "3/6"]),
        ("--question bound:n --accept 91 --student 001", ["4.5/6", "2.5/6", "4/6"]),
        ("--question vc --accept 0 --credit 0.5", ["4.5/6", "3.5/6", "2/6"]),
        ("--question vc --accept b --variant VB", ["4.5/6", "4.5/6", "1/6"]),
        ("--question bound --mistake rounded_down --credit 0", ["3/6", "1/6", "1/6"]),
        ("--question bound --mistake rounded_down --credit 0 --keep-higher", ["4.5/6", "2.5/6", "1/6"]),
        ("--question vc --drop", ["2.5/4", "2.5/4", "1/4"]),
        ("--question vc --drop --keep-higher", ["4.5/6", "2.5/4", "1/4"]),
        ("--question bound --part n --full-credit", ["6/6", "4/6", "4/6"]),
        ("--question vc --full-credit --variant VB", ["4.5/6", "4.5/6", "1/6"]),
        ("--student 002 --excuse", ["4.5/6", "excused", "1/6"]),
        ("--student 002 --excuse --question vc", ["4.5/6", "2.5/4", "1/6"]),
        ("--student 003 --paper spare-1", ["4.5/6", "2.5/6", "2/6"]),
        ("--forget answers.csv", ["absent"] * 3),
    ],
)
@pytest.mark.slow
def test_a_correction_survives_regrading_and_can_be_undone(run, folder, options, expected):
    grade(folder, CLASS)
    run("override", folder, *options.split())
    run("grade", folder)
    assert scores(folder) == expected
    run("override", folder, "--undo", 1)
    assert scores(folder) == ["4.5/6", "2.5/6", "1/6"]


def test_a_correction_shows_its_effect_and_records_who_and_why(run, folder):
    grade(folder, CLASS)
    options = ["override", folder, "--question", "vc", "--full-credit", "--who", "Dr Mock", "--why", "=Unclear"]
    shown = run(*options, "--dry-run").output
    assert ["002", "Bo", "Mock", "2.5/6", "4.5/6", "+2"] in [line.split() for line in shown.splitlines()]
    assert ("Ada" in shown, scores(folder)[1], table(folder / "grades/corrections.csv")) == (False, "2.5/6", [])
    run(*options)
    (recorded,) = table(folder / "grades/corrections.csv")
    assert (recorded["who"], recorded["why"], scores(folder)[1]) == ("Dr Mock", "'=Unclear", "4.5/6")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--question bound:n --accept 91", 1, "different keys"),
        ("--question vc --accept A", 1, "means something else"),
        ("--student 001 --question vc --score 3", 1, "not between 0 and 2"),
        ("--student 001 --question vc --score nan", 1, "not between 0 and 2"),
        ("--student 009 --excuse", 1, "no student"),
        ("--question bound --mistake rounded --credit 1", 1, "rounded_down"),
        ("--undo 1", 1, "no correction 1"),
        ("--question vc", 2, "exactly one of"),
        ("--drop", 2, "needs --question"),
        ("--drop --question vc --student 001", 2, "does not take --student"),
    ],
)
def test_a_faulty_correction_is_refused_and_not_recorded(run, folder, options, status, message):
    grade(folder, CLASS)
    assert message in run("override", folder, *options.split(), status=status).output
    assert table(folder / "grades/corrections.csv") == []


def test_one_decision_settles_everyone_who_gave_that_answer(run, folder):
    grade(folder, HEADER + rows("001", "eight", "dunno", "B") + rows("2", 27, "dunno", "C"))
    run("override", folder, "--review", fill_review(folder, {"belongs_to": "002"}, {"score": "0,5"}, {"read_as": "8"}))
    assert scores(folder) == ["2.5/6", "3.5/6", "absent"]
    grade(folder, HEADER + rows("003", "Eight", 80, "B"), "late.csv")
    assert scores(folder) == ["2.5/6", "3.5/6", "5/6"]


def test_a_review_file_can_be_applied_again_and_changed(run, folder, tmp_path):
    grade(folder, HEADER + rows("001", 9, "dunno", "B"))
    copy = tmp_path / "review.csv"
    copy.write_text(fill_review(folder, {"score": "1.25"}).read_text())
    run("override", folder, "--review", copy)
    assert "no new decision" in run("override", folder, "--review", copy).output
    copy.write_text(copy.read_text().replace("1.25", "0"))
    run("override", folder, "--review", copy)
    assert scores(folder)[0] == "3/6"


def test_grading_again_does_not_overwrite_decisions_that_are_not_recorded(run, folder):
    grade(folder, HEADER + rows("001", 9, "dunno", "B"))
    path = fill_review(folder, {"read_as": "still prose"})
    assert "not recorded yet" in run("grade", folder, status=1).output
    assert "cannot be marked either" in run("override", folder, "--review", path, status=1).output
    assert "still prose" in path.read_text()


def test_a_bad_file_among_good_ones_records_nothing(run, folder, tmp_path):
    (tmp_path / "good.csv").write_text(CLASS)
    (tmp_path / "bad.csv").write_text("SID,9: Extra (1.0 pts)\n001,1\n")
    assert "bad.csv:2" in run("grade", folder, tmp_path / "good.csv", tmp_path / "bad.csv", status=1).output
    assert not (folder / "records").exists()


KILLED_WHILE_WRITING = """
import os, signal, sys
from quizgen.workflows import grade
grade.feedback_page = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
import quizgen
quizgen.grade(sys.argv[1], sys.argv[2])
"""


@pytest.mark.slow
def test_a_killed_grade_leaves_the_earlier_grades_whole(folder, tmp_path):
    def files():
        return {path: path.read_bytes() for path in (folder / "grades").rglob("*") if path.is_file()}

    grade(folder, CLASS)
    before = files()
    (tmp_path / "new.csv").write_text(HEADER + rows("001", 9, 90, "B"))
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, folder, tmp_path / "new.csv"], check=False)
    assert (killed.returncode, files()) == (-signal.SIGKILL, before)
    quizgen.grade(folder, [tmp_path / "new.csv"])
    assert scores(folder)[0] == "6/6"
    assert not list(folder.glob(".*.tmp"))


QUESTION = """
title: Doubling
params:
  a: choice(21)
steps:
  n: {}*a
prompt: What is twice << a >>?
parts:
  n: {{kind: number, answer: n}}
"""


@pytest.mark.parametrize(("options", "expected"), [([], ["1/1", "0/1"]), (["--keep-higher"], ["1/1", "1/1"])])
def test_a_wrong_key_is_corrected_from_the_stored_answers(run, tmp_path, options, expected):
    folder = tmp_path / "release"
    (tmp_path / "twice.yaml").write_text(QUESTION.format(3))
    (tmp_path / "exam.yaml").write_text("title: Quiz\nquestions: [twice]\n")
    (tmp_path / "roster.csv").write_text("id\ns1\ns2\n")
    run("build", tmp_path / "exam.yaml", "--roster", tmp_path / "roster.csv", "--to", "html", "--out", folder)
    grade(folder, HEADER + "s1,twice,n,42\ns2,twice,n,63\n")
    assert "No key" in run("rekey", folder).output
    (tmp_path / "twice.yaml").write_text(QUESTION.format(2))
    assert "2 scores would change" in run("rekey", folder, "--dry-run").output
    assert scores(folder) == ["0/1", "1/1"]
    assert "0/1     1/1    +1" in run("rekey", folder, "--why", "Tripled", *options).output
    run("grade", folder)
    assert scores(folder) == expected
    assert table(folder / "grades/corrections.csv")[0]["correction"] == "Rekey twice"


@pytest.mark.parametrize(
    "typed", ["9^9^9^9", "1e999999999", "(" * 10_000 + "9" + ")" * 10_000, "9" * 10**6], ids=lambda typed: typed[:11]
)
def test_a_runaway_answer_waits_and_everyone_else_is_graded(run, folder, typed):
    grade(folder, CLASS.replace("001,bound,size,9", f"001,bound,size,{typed}"))
    assert scores(folder) == ["review", "2.5/6", "1/6"]
    run("override", folder, "--review", fill_review(folder, {"read_as": "9"}))
    assert scores(folder) == ["4.5/6", "2.5/6", "1/6"]


def test_an_answer_on_which_marking_fails_waits_and_everyone_else_is_graded(folder, monkeypatch):
    def read(typed, *args):
        return 1 / 0 if typed == "269" else reading.read(typed, *args)

    monkeypatch.setattr("quizgen.marking.kinds.number.read", read)
    grade(folder, CLASS)
    assert scores(folder) == ["4.5/6", "review", "1/6"]
    assert "Marking failed" in (folder / "grades/review.csv").read_text()
