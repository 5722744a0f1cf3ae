"""`quizgen course build` and `quizgen course grades`, as an instructor runs them."""

import shutil
from dataclasses import replace
from datetime import datetime

import pytest

from quizgen.grading import stored_records
from quizgen.grading.hand_ins import CHECKS, check_submission
from quizgen.grading.records import NO_RECORDS, Responses
from quizgen.releases.storage import load_release
from tests.grading.classes import table
from tests.writing import roster, write

COURSE = """\
title: ML
timezone: America/New_York
late: {days: 1, credit: [0.5]}
categories:
  homework: {weight: 60}
  polls: {weight: 40}
assignments:
  hw1: {use: work/sheet, category: homework, due: 2020-01-28 23:59, tries: 3, to: [html]}
  project: {scores: project.csv, points: 6, category: homework, due: 2020-02-28 23:59}
  lecture1: {use: poll, category: polls, to: [markdown]}
  lecture2: {use: poll, category: polls, to: [markdown]}
"""
QUESTION = """\
title: Double
params: {n: 21}
steps: {twice: 2 * n}
prompt: Double << n >>.
parts:
  value: {kind: number, answer: twice, points: 4}
mistakes:
  squared: {set: {twice: n^2}, say: Doubling is not squaring.}
"""


@pytest.fixture
def term(run, tmp_path):
    write(tmp_path / "course.yaml", COURSE)
    write(tmp_path / "double.yaml", QUESTION)
    write(tmp_path / "work/sheet.yaml", "title: Sheet 1\nquestions: [double]\n")
    write(tmp_path / "poll.yaml", "title: Poll\npoll: {free: 1}\nquestions: [{use: double, points: 1}]\n")
    roster(tmp_path / "roster.csv", ["ann", "bob", "cat"])
    assert "Added (3): ann, bob, cat." in run("course", "build", tmp_path).output
    return tmp_path


def gradebook(run, term, *columns):
    run("course", "grades", term)
    return {row["student"]: [row[name] for name in columns] for row in table(term / "output/gradebook/gradebook.csv")}


def hand_in(run, term, rows="ann,2020-01-28 23:59,42\nbob,2020-01-30 00:00,42\n"):
    run("grade", term / "output/hw1", write(term / "answers.csv", f"student,submitted,double\n{rows}"))


def test_a_term_from_files_to_letters(run, term):
    assert gradebook(run, term, "hw1", "current", "final")["ann"] == ["", "", "0"]
    hand_in(run, term)
    write(term / "project.csv", "student,score,submitted\nann,3,2020-02-29 10:00\nbob,6,2020-02-29 10:00\ncat,EX,\n")
    write(term / "output/lecture1/results.csv", "student,question,answer\nann,double,42\nbob,double,441\n")
    run("poll", "score", term / "output/lecture2", write(term / "votes.csv", "student,question,answer\nann,double,1\n"))
    columns = "hw1", "project", "lecture1", "lecture2", "homework", "late_days_used", "final", "letter"
    assert gradebook(run, term, *columns) == {
        "ann": ["4", "3", "1", "1", "70", "1", "82", "B-"],
        "bob": ["2", "3", "1", "1", "50", "1", "70", "C-"],
        "cat": ["0", "EX", "0", "0", "0", "0", "0", "F"],
    }
    write(term / "extensions.csv", "student,assignment,due\nbob,hw1,2020-01-30 12:00\n")
    assert gradebook(run, term, "hw1", "project", "final")["bob"] == ["4", "6", "100"]
    (mistake,) = table(term / "output/gradebook/mistakes.csv")
    assert (mistake["mistake"], mistake["open"], mistake["questions"]) == ("Squared", "1", "double")
    assert "Doubling is not squaring." in (term / "output/gradebook/report.html").read_text()
    review = term / "output/gradebook/review-poll.yaml"
    run("poll", "export", review, "--bank", term, "--to", "markdown", "--out", term / "review")
    assert "Double 21." in (term / "review/students/polls.md").read_text()


def test_a_dropped_students_work_is_kept_and_is_back_when_they_return(run, term):
    hand_in(run, term)
    roster(term / "roster.csv", ["bob", "cat", "dan"])
    said = run("course", "build", term).output
    assert "Added (1): dan." in said and "Dropped, with their work kept (1): ann." in said
    assert list(gradebook(run, term)) == [row["student"] for row in table(term / "output/hw1/grades/scores.csv")]
    assert not (term / "output/hw1/students/html/ann.html").exists()
    roster(term / "roster.csv", ["ann", "bob"])
    assert gradebook(run, term, "hw1") == {"ann": ["4"], "bob": ["2"]}
    run("course", "build", term)
    assert (term / "output/hw1/students/html/ann.html").exists()
    assert "hw1: unchanged" in run("course", "build", term).output


def test_waiting_answers_and_unknown_ids_withhold_final_grades_until_they_are_decided(run, term):
    hand_in(run, term, "ann,2020-01-28 10:00,no idea\nbob,2020-01-28 10:00,42\nkat,2020-01-28 10:00,42\n")
    assert gradebook(run, term, "hw1", "letter") == {"ann": ["", ""], "bob": ["4", "F"], "cat": ["", ""]}
    run("override", term / "output/hw1", "--respondent", "kat", "--student", "cat")
    run("override", term / "output/hw1", "--student", "ann", "--question", "double", "--score", "1")
    assert gradebook(run, term, "hw1") == {"ann": ["1"], "bob": ["4"], "cat": ["4"]}


def test_a_folder_with_only_releases_and_records_gives_the_gradebook_of_its_checks(run, term, tmp_path_factory):
    (variant,) = load_release(term / "output/hw1").variants_on("ann")
    due = datetime.fromisoformat("2020-01-28T23:59-05:00").timestamp()
    checks = [("ann", "441", due), ("ann", "42", due + 86_401), ("bob", "42", due + 1)]
    submissions = tuple(check_submission(student, variant, {"value": text}, time) for student, text, time in checks)
    records = replace(NO_RECORDS, imports=(Responses("checks", CHECKS, submissions),))
    write(term / "output/hw1/records/records.json", stored_records.to_json(records).decode())
    bare = shutil.ignore_patterns(".*", "instructor", "students", "work", "double.yaml", "poll.yaml")
    copy = shutil.copytree(term, tmp_path_factory.mktemp("download") / "course", ignore=bare)
    assert gradebook(run, copy, "hw1", "late_days_used") == {"ann": ["2", "1"], "bob": ["4", "1"], "cat": ["0", "0"]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("course.yaml", COURSE + "  hw2: {use: nothing}\n", 'course.yaml:12: there is no exam or poll "nothing"'),
        ("course.yaml", COURSE.replace("[html]", "[htlm]"), 'course.yaml:8: there is no target "htlm"'),
        ("course.yaml", COURSE + "  p: {use: poll, tries: 2}\n", "course.yaml:12: a poll has no"),
        ("roster.csv", "id\nann\nANN\n", "roster.csv:3: "),
        ("project.csv", "student,score\nann,lots\n", "project.csv:2: "),
        ("extensions.csv", "student,assignment,tries\nann,hw9,4\n", "extensions.csv:2: "),
    ],
)
def test_a_bad_file_gets_one_error_and_changes_nothing(run, term, name, text, message):
    roster(term / "roster.csv", ["ann", "dan"])
    write(term / name, text)
    before = {path: path.read_bytes() for path in term.rglob("*") if path.is_file()}
    result = run("course", "build", term, status=1)
    assert message in result.stderr and len(result.output.splitlines()) == 1
    assert {path: path.read_bytes() for path in term.rglob("*") if path.is_file()} == before


def test_the_courses_dates_reach_the_exports_and_a_changed_exam_needs_amending(run, term):
    write(term / "work/sheet.yaml", "title: Sheet One\nquestions: [double]\n")
    write(term / "course.yaml", COURSE.replace("2020-01-28", "2020-01-29"))
    assert "changed since" in run("course", "build", term).output
    run("course", "build", term, "--amend")
    release = load_release(term / "output/hw1")
    assert (release.title, release.due.isoformat()) == ("Sheet One", "2020-01-29T23:59:00-05:00")


def test_both_commands_say_that_a_served_folder_lacks_the_services_work(run, term):
    (term / "quizgen-data").mkdir()
    assert all("has been served" in run("course", name, term).output for name in ("build", "grades"))


@pytest.mark.slow
def test_the_course_that_init_writes_builds_and_has_a_gradebook(run, tmp_path):
    run("init", tmp_path)
    run("course", "build", tmp_path)
    assert len(gradebook(run, tmp_path)) == 12
    assert load_release(tmp_path / "output/hw1").due.timestamp() > datetime.now().timestamp()
