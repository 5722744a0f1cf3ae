"""Programs that are written in the service."""

import html
from unittest import mock

import pytest

from quizgen.sandbox.libraries import SandboxError
from quizgen.sandbox.running import run_program
from quizgen.service.grading.marks import update_marks
from quizgen.service.jobs import queue
from quizgen.service.jobs.running import run_job
from quizgen.service.programs import jobs
from tests.code.homework import NO_MEAN, PROGRAMS, RIGHT, notebook
from tests.service.code_exam import WITH_RUBRIC, build_code_exam, marks
from tests.service.crashing import crash_every_job
from tests.service.homework_course import HomeworkStudent
from tests.service.visiting import JSON

pytestmark = [pytest.mark.usefixtures("sandbox"), pytest.mark.slow]


@pytest.fixture
def runs():
    with mock.patch.object(jobs, "run_program", wraps=run_program) as counted:
        yield counted


def press(student, address="", status=200, **values):
    return student.post(address or f"{student.home}/answers", {"editor": "q1a", **values}, status, JSON).json


def test_it_gives_the_marks_and_diagnoses_of_the_command_line_and_runs_each_program_once(postgres_site, runs):
    students = build_code_exam(postgres_site)
    for student, (program, *_) in zip(students, PROGRAMS.values(), strict=False):
        student.start()
        student.hand_in(q1a=program)
    postgres_site.release_feedback()
    rows = marks(postgres_site)
    for n, (_, points, mistakes, told) in enumerate(PROGRAMS.values()):
        page = students[n].get(f"{students[n].home}/feedback")
        assert (rows[f"s{n}"]["score"], rows[f"s{n}"]["mistakes"]) == (str(points), mistakes)
        assert told in page.words and "Hidden case" not in page.words
    for address in ("student/feedback", "student"):
        assert "Hidden case 10" in postgres_site.instructor.get(f"{postgres_site.exam}/{address}?id=s1").words
    assert runs.call_count == len(PROGRAMS)


def test_the_examples_run_without_hidden_cases_and_nothing_is_saved(site, runs):
    student, *_ = build_code_exam(site)
    student.get()
    press(student, status=409, q1a=RIGHT)
    starter = student.start().page.xpath("//textarea[@name='q1a']")[0].text
    assert "def gradient(X, y, w):" in starter
    assert press(student, status=400, q1a=starter)["error"] == "Write your program first."
    report = press(student, q1a="\n\n" + RIGHT.replace("return", "print('<b>'); Z; return"))["report"]
    assert "NameError at line 6" in report and "&lt;b&gt;" in report and "hidden" not in report.lower()
    assert len(runs.call_args.args[1].inputs) == 2 and student.held("q1a") == ""
    assert "def gradient" in press(student, notebook=notebook("%matplotlib inline", RIGHT))["program"]
    assert "not a Jupyter notebook" in press(student, status=400, notebook="[]")["error"]
    student.hand_in(q1a=starter)
    press(student, status=404, q1a=RIGHT)
    assert marks(site)["s0"]["verdict"] == "blank"


def test_students_take_turns_and_a_run_that_does_not_end_holds_up_only_its_own_student(site, runs):
    first, second, third, *_ = build_code_exam(site)
    for student in (first, second, third):
        student.start()
    with (
        mock.patch("tests.service.visiting.run_pending_jobs"),
        mock.patch("quizgen.service.grading.reads._WAIT_SECONDS", 0),
    ):
        for program in (RIGHT, NO_MEAN):
            first.hand_in(q1a=program)
            update_marks(site.service, site.assignment.id)
            site.instructor.post(f"{site.exam}/student?id=s0", {"reopen": "on"})
            site.now += 1
        for student in (second, third):
            student.hand_in(q1a=f"{RIGHT}# {student.home}")
            update_marks(site.service, site.assignment.id)
            site.now += 1

    def claim():
        site.now += 1
        jobs.queue_programs(site.service)
        lease = queue.claim_job(site.database, jobs.PROGRAMS)
        return lease, lease and queue.find_job(site.database, lease.job).job.student

    slow, whose = claim()
    assert whose == "s0"
    run_job(site.service, slow)
    taken = [claim() for _ in range(4)]
    assert [whose for _, whose in taken] == ["s1", "s2", "s0", None]
    for lease, _ in taken[:2]:
        run_job(site.service, lease)
    assert [marks(site)[student]["score"] for student in ("s0", "s1", "s2")] == ["", "10", "10"]
    assert "1 program left to run" in site.instructor.get(site.exam).words


def test_without_a_sandbox_programs_wait_until_there_is_one(site, runs):
    student, *_ = build_code_exam(site)
    student.start()
    with mock.patch("quizgen.service.assignments.pages.sandbox_problem", lambda: "bubblewrap is not installed."):
        assert "cannot be run here, since bubblewrap" in site.instructor.get(site.exam).words
    runs.side_effect = SandboxError("bubblewrap is not installed.")
    assert "not your fault" in press(student, status=503, q1a=RIGHT)["error"]
    student.hand_in(q1a=RIGHT)
    assert marks(site)["s0"]["score"] == ""
    assert "Programs wait, since bubblewrap is not installed" in site.instructor.get(site.exam).words
    runs.side_effect, site.now = None, site.now + 301
    assert marks(site)["s0"]["score"] == "10" and "Programs wait" not in site.instructor.get(site.exam).words


def test_a_grader_sees_the_program_beside_its_cases_and_the_ticks_add_to_them(site, monkeypatch):
    student, *_ = build_code_exam(site, WITH_RUBRIC)
    student.start()
    killed = crash_every_job(site, monkeypatch)
    assert "fails" in press(student, q1a=NO_MEAN)["report"]
    student.hand_in(q1a=NO_MEAN)
    assert {"TryPrograms", "RunNextProgram"} <= killed
    monkeypatch.undo()
    page = site.instructor.get(f"{site.exam}/marking/answer?question=gradient&source=gradient&part=code")
    assert NO_MEAN.strip() in html.unescape(page.text)
    assert "Hidden case 10" in page.words and "Divide by the number" in page.words
    site.instructor.submit(page, "Enter Next", tick="1")
    assert marks(site)["s0"]["score"] == "6"
    listed = site.instructor.get(f"{site.exam}/marking/marked?question=gradient&source=gradient&part=code")
    assert listed.page.xpath("//td[@class='number']/text()") == ["6"]


def test_practice_and_an_author_s_preview_diagnose_a_program(site):
    student, *_ = build_code_exam(site, practice="on")
    student.start()
    student.hand_in()
    site.release_feedback()
    page = student.submit(student.get(f"{student.home}/practice/1/0"), "Check", q1a=NO_MEAN)
    assert "Divide by the number" in page.words and "0 of 10 hidden" in page.words and "Hidden case" not in page.words
    assert "passes" in press(student, f"{student.home}/practice/1/0", q1a=RIGHT)["report"]
    assert "at most 100,000" in student.submit(page, "Check", 413, q1a="#" * 100_001).words
    assert "nothing is uploaded" in student.get(f"{student.home}/practice/2/0").words
    site.instructor.get(preview := f"{site.home}/bank/gradient?seed=1")
    report = press(site.instructor, preview, q1a=NO_MEAN)["report"]
    assert "Divide by the number" in report and "Hidden case 10" in report


def test_homework_diagnoses_each_try_and_the_study_page_sets_the_question_again(site):
    build_code_exam(site, minutes="", tries="3", due="2030-03-02T12:00")
    student = HomeworkStudent(site.app, site.students()[0].home)
    student.address = student.get().request.path
    assert "fails" in press(student, student.address, q1a=NO_MEAN)["report"]
    with mock.patch("tests.service.visiting.run_pending_jobs"):
        assert "waits for its run" in student.check(q1a=NO_MEAN)
    with mock.patch("quizgen.service.grading.jobs.ensure_job"):
        site.work()
        told = student.send()
        assert "Divide by the number" in told and "0 of 10 hidden" in told and "Try 2 of 3" in told
        assert "Hidden case" not in told and "5 of 13 points so far" in student.check(q1a=RIGHT.replace("X.T", "Z"))
    site.work()
    assert marks(site)["s0"]["score"] == "5"

    site.now += 2 * 86_400
    learner = site.student("s0")
    learner.get(study := f"{site.home}/study")
    page = learner.post(study)
    assert "passes" in press(learner, page.request.path, q1a=RIGHT)["report"]
    assert "passes 10 of 10" in learner.submit(page, "Check", q1a=RIGHT).words
