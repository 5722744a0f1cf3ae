"""Homework with tries and late days, the study page, and a course that moves between a folder and the service."""

import io
import shutil
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from waitress.server import create_server

from quizgen.folders.course_files import load_course_folder
from quizgen.folders.course_grading import grade_course_folder
from quizgen.service.courses.reads import student_enrollments
from quizgen.service.server import StampingChannel
from quizgen.service.web.context import ARRIVED
from tests.grading.classes import table
from tests.service.crashing import crash_every_job
from tests.service.homework_course import DAY, DUE, homework_student, key_of, number_in, when, write_course
from tests.service.visiting import NOON, Site
from tests.writing import write

pytestmark = pytest.mark.slow


@pytest.fixture
def term(course, sqlite_tables):
    write_course(course)
    site = Site(shutil.copytree(sqlite_tables, course.parent / "data"), course)
    yield site
    site.database.engine.dispose()


def column(site, *names):
    site.work()
    return [
        tuple(row[name] for name in names) for row in site.instructor.rows(f"{site.home}/gradebook/files/gradebook.csv")
    ]


def test_a_check_marks_at_once_and_only_a_new_readable_answer_costs_a_try(term):
    ada = homework_student(term, "001")
    assert "Try 1 of 3." in ada.page.words
    assert "no answer to check" in ada.check()
    assert "No try was used" in ada.check(q1a="7 +")
    said = ada.check(q1a=str(ada.a + 16), q1b=str(2 * ada.a + 32))
    assert "Each feature has three choices" in said and "1 of 2 points, after 1 try" in said and "Try 2 of 3." in said
    assert "checked this answer already" in ada.check()
    said = ada.check(q1a=str(ada.a - 81))
    assert "Not right" in said and "subtracted" not in said and "Your best: 1 of 2" in said
    said = ada.check(q1b="1")
    assert f"should have {ada.a + 81}" in said.replace(",", "") and "used all 3 tries" in said
    assert "no try is left" in ada.send("0-3-0", q1a=str(ada.a + 81))
    assert "earns 20% of the points" in ada.check(2, q2a="A")
    assert "1.2 of 3 points" in ada.check(2, q2a="B")
    assert "SOLUTION-MARKER" not in ada.get(ada.address).text
    ada.get(f"/s/{key_of(term, 'hw')}/feedback", 403)
    ada.post(f"/s/{key_of(term, 'hw')}/answers", {"submit": "yes"}, 409)
    assert column(term, "hw")[0] == ("1.2",)


def test_a_double_click_a_resent_request_or_another_device_spends_one_try(term):
    phone, laptop = homework_student(term, "001"), homework_student(term, "001")
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda device: device.send("0-0-0", q1a="5"), (phone, laptop)))
    assert all("after 1 try" in said and "Not checked" not in said for said in (*replies, phone.send("0-0-0", q1a="5")))
    said = laptop.send("0-0-0", q1a="6")
    assert "has been checked since" in said and "after 1 try" in said
    data = {"check": "0-1-0", "base-q1a": "1", "writer": "phone"}
    assert "another device has changed" in phone.post(phone.address, data).words


def test_saved_answers_are_checked_at_the_due_time_and_late_checks_say_their_cost_first(term):
    ada, ben, cleo = (homework_student(term, student) for student in ("001", "002", "003"))
    ada.send(q1a=str(ada.a + 81))
    ben.send(q2a="B")
    term.now = DUE + 1
    # Ben types over his answer before the service has had its own look at it.
    ben.send(q2a="A")
    assert "Not checked yet" in cleo.send("0-0-0", q1a=str(cleo.a + 81))
    assert "Try 1 of 3. Checking now uses 1 of your 1 late day" in cleo.open(term).words
    # This request arrived a second before the due time, and waited for a thread.
    cleo.client.environ_base[ARRIVED] = time.monotonic() - 2
    cleo.send("1-0-0", q2a="B")
    term.now = DUE + DAY + 1
    assert column(term, "hw", "late_days_used") == [("1", "0"), ("1", "0"), ("1", "0")]
    assert "new points count 50%" in ada.open(term).words
    ada.check(q1b=str(2 * ada.a + 162))
    assert column(term, "hw", "late_days_used")[0] == ("1.5", "1")
    assert "lateness cost 0.5" in ada.open(term).words


def test_solutions_wait_until_nobody_can_hand_in_and_an_extension_gives_days_back(term):
    ada, exam = homework_student(term, "001"), f"/exams/{key_of(term, 'hw')}"
    feedback = f"/s/{key_of(term, 'hw')}/feedback"
    term.now = DUE + 1
    ada.check(q1a=str(ada.a + 81))
    term.instructor.post(f"{exam}/feedback", {"released": "yes"}, 400)
    people = student_enrollments(term.database, term.home.split("/")[-1])
    for student, due in (("001", DUE + 60), ("002", DUE + 3 * DAY)):
        extension = {"assignment": key_of(term, "hw"), "due": when(due)}
        term.instructor.post(f"{term.home}/people/{people[student].id}/extension", extension)
    assert column(term, "hw", "late_days_used")[0] == ("1", "0")
    term.now = DUE + 4 * DAY
    assert "once nobody can hand in" in ada.open(term).words
    assert ada.send(q1b="1", status=409)["has_ended"]
    ada.get(feedback, 403)
    term.now = DUE + 5 * DAY + 60
    assert "SOLUTION-MARKER" in ada.get(feedback).words


def test_a_quiz_with_a_due_time_keeps_what_was_saved_on_time(term):
    term.exam = f"/exams/{key_of(term, 'final')}"
    term.schedule(minutes="", due=when(DUE))
    ada = term.students()[0]
    ada.start()
    ada.save(q1a=str(ada.a + 729))
    term.now = DUE + DAY + 1
    ada.hand_in(q1b=str(2 * (ada.a + 729)))
    assert column(term, "final (points)", "late_days_used")[0] == ("1.5", "1")
    term.now = DUE + 2 * DAY + 1
    assert "has closed" in term.students()[1].get().words


def restore(term, name, student, text):
    page = term.instructor.get(f"/exams/{key_of(term, name)}/student?id={student}").page
    (form,) = page.xpath("//form[pre=$text]", text=text)
    term.instructor.post(form.action, {field: form.fields[field] for field in ("question", "part", "digest")})


def test_a_text_that_staff_restore_does_not_make_a_quiz_late(term):
    term.exam = f"/exams/{key_of(term, 'final')}"
    term.schedule(minutes="", due=when(DUE))
    ada = term.students()[0]
    ada.start()
    ada.save(q1a=str(ada.a + 729))
    ada.save(q1a="5")
    term.now = DUE + DAY + 1
    restore(term, "final", "001", str(ada.a + 729))
    ada.hand_in()
    assert column(term, "final (points)", "late_days_used")[0] == ("1", "0")


@pytest.mark.parametrize("days", [1.5, 3])
def test_a_restored_homework_answer_counts_and_no_other_draft_does(term, days):
    ada = homework_student(term, "001")
    ada.send(q2a="B")
    ada.send(q2a="A")
    ada.send(q2a="")
    for wrong in "123":
        ada.check(q1a=wrong)
    ada.send(q1a=str(ada.a + 81))
    term.now = DUE + days * DAY
    restore(term, "hw", "001", "B")
    assert column(term, "hw", "late_days_used")[0] == ("1", "0")


def test_a_new_attempt_at_homework_spends_no_try(term):
    ada, term.exam = homework_student(term, "001"), f"/exams/{key_of(term, 'hw')}"
    ada.check(q1a="5")
    term.instructor.post(f"{term.exam}/student?id=001", {"afresh": "on"})
    assert "Try 2 of 3." in ada.open(term).words


def test_homework_that_is_offline_for_a_while_spends_no_try(term):
    ben, term.exam = homework_student(term, "002"), f"/exams/{key_of(term, 'hw')}"
    ben.send(q2a="A")
    term.schedule(online="", minutes="", due=when(DUE), tries="3")
    term.now += 600
    term.work()
    term.schedule(minutes="", due=when(DUE), tries="3")
    assert "Try 2" not in ben.open(term).words


@pytest.mark.parametrize("form", ["student?id=001", "schedule"])
def test_a_saved_answer_is_checked_at_a_due_time_that_is_granted_after_the_end(term, form):
    ada = homework_student(term, "001")
    term.now = DUE + 60
    ada.send(q2a="B")
    term.now = DUE + 3 * DAY
    term.work()
    later = {"due": when(DUE + 4 * DAY)} | ({"online": "on", "tries": "3"} if form == "schedule" else {})
    term.instructor.post(f"/exams/{key_of(term, 'hw')}/{form}", later)
    term.now = DUE + 4 * DAY + 60
    assert column(term, "hw", "late_days_used")[0] == ("1", "0")


def practise(term, student, right):
    page = student.submit(student.get(f"{term.home}/study"), "Give me a question")
    assert "old-sum" in page.words and "SOLUTION-MARKER" not in page.text
    total = number_in(page) + (243 if right else 32)
    return student.submit(page, "Check", q1a=str(total), q1b=str(2 * total))


def test_a_mistake_is_practised_on_another_question_until_it_closes(term, monkeypatch):
    ada, study = homework_student(term, "001"), f"{term.home}/study"
    ada.check(q1a=str(ada.a + 16))
    grades = column(term, "hw", "current", "final")
    words = ada.get(study).words
    assert "Each feature has three choices" in words and "once, in: homework-sum (The sheet)" in words
    assert "three choices" not in homework_student(term, "002").get(study).words
    page = practise(term, ada, right=False)
    assert "Each feature has three choices" in page.words
    assert "Correct" not in ada.post(page.request.path, {"q1a": str(number_in(page) + 243)}).words.partition("twice")[0]
    homework_student(term, "002").get(page.request.path, 404)
    practise(term, ada, right=True)
    assert "Come back tomorrow" in ada.get(study).words
    killed = crash_every_job(term, monkeypatch)
    assert "Two to the m" in term.instructor.get(f"{term.home}/mistakes").words
    sheet = term.instructor.post(f"{term.home}/mistakes/review-sheet").text
    assert "old-sum" in sheet and not any(name in sheet for name in ("homework-sum", "exam-sum", "draft-sum"))
    poll = term.instructor.post(f"{term.home}/mistakes/poll").request.path
    assert "old-sum" in term.advance(poll).words
    assert {"SummariseMistakes", "MakeReviewSheet", "MakeReviewPoll"} <= killed
    monkeypatch.undo()
    term.now = NOON + DAY / 2 + 60
    assert "tests one of your open mistakes" in practise(term, ada, right=True).words
    assert "no open mistake" in ada.get(study).words
    practise(term, ada, right=False)
    assert "1 mistake to work on" in ada.get(study).words
    assert column(term, "hw", "current", "final") == grades


def test_an_exams_mistakes_and_questions_stay_out_of_study_until_its_feedback(term):
    term.exam, study = f"/exams/{key_of(term, 'final')}", f"{term.home}/study"
    term.schedule(closes=when(NOON + 3600))
    ada, link = homework_student(term, "001"), term.students()[0]
    link.start()
    link.hand_in(q1a=str(link.a + 64))
    term.now += 7200
    assert "no open mistake" in ada.get(study).words

    def next_questions():
        return {ada.post(study).page.findtext(".//form/h2") for _ in range(3)}

    assert next_questions() == {"old-sum"}
    term.release_feedback()
    assert "exam-sum (The final)" in ada.get(study).words
    assert next_questions() == {"old-sum", "exam-sum"}
    term.instructor.post(f"{term.exam}/student?id=001", {"reopen": "on"})
    assert next_questions() == {"old-sum"}


def test_a_downloaded_course_gives_the_same_gradebook_and_can_be_served_again(term, tmp_path, sqlite_tables):
    ada, ben = homework_student(term, "001"), homework_student(term, "002")
    ada.check(q1a=str(ada.a + 16))
    ben.check(2, q2a="A")
    term.now = DUE + DAY + 1
    ada.check(q1a=str(ada.a + 81))
    ben.check(2, q2a="B")
    term.work()
    expected = term.instructor.rows(f"{term.home}/gradebook/files/gradebook.csv")
    assert [row["hw"] for row in expected] == ["0.5", "0.1", ""]
    zipfile.ZipFile(io.BytesIO(term.instructor.get(f"{term.home}/settings/course.zip").data)).extractall(
        copy := tmp_path / "copy"
    )
    grade_course_folder(load_course_folder(copy), term.now)
    assert table(copy / "output/gradebook/gradebook.csv") == expected
    again = Site(shutil.copytree(sqlite_tables, tmp_path / "other-data"), copy, now=term.now)
    assert again.instructor.rows(f"{again.home}/gradebook/files/gradebook.csv") == expected
    page = homework_student(again, "001").page
    assert "Try 3 of 3" in page.words and number_in(page) == ada.a
    again.database.engine.dispose()


def test_the_service_takes_over_what_the_commands_built_and_graded(run, course, sqlite_tables):
    write(course / "poll.yaml", "title: Poll\npoll:\nquestions: [questions/even]\n")
    write(
        course / "course.yaml",
        "title: ML\nassignments:\n  exam: {use: exam, to: [html]}\n  poll: {use: poll, to: [markdown]}\n",
    )
    run("course", "build", course)
    key = write(course / "key.csv", run("key", course / "output/exam").stdout)
    run(
        "grade",
        course / "output/exam",
        key,
        write(course / "slip.csv", "student,question,score\n001,questions/even,0\n"),
    )
    run("override", course / "output/exam", "--forget", "slip.csv")
    run("override", course / "output/exam", "--question", "questions/essay", "--drop")
    write(course / "output/poll/results.csv", "student,question,answer\n002,questions/even,A\n")
    run("course", "grades", course)
    site = Site(shutil.copytree(sqlite_tables, course.parent / "data"), course)
    rows = site.instructor.rows(f"{site.home}/gradebook/files/gradebook.csv")
    assert rows == table(course / "output/gradebook/gradebook.csv")
    assert [(row["exam"], row["poll"]) for row in rows] == [("3", "0"), ("3", "1"), ("3", "0")]
    site.database.engine.dispose()


def test_the_server_tells_when_a_request_arrived_and_not_when_its_turn_came():
    is_busy, waits = threading.Event(), []

    def application(environ, start_response):
        waits.append(time.monotonic() - environ[ARRIVED])
        is_busy.set()
        time.sleep(0.3 if len(waits) == 1 else 0)
        start_response("200 OK", [])
        return [b""]

    server = create_server(application, host="127.0.0.1", port=0, threads=1)
    server.channel_class = StampingChannel
    threading.Thread(target=server.run, daemon=True).start()
    with (
        ThreadPoolExecutor(1) as pool,
        httpx.Client(base_url=f"http://127.0.0.1:{server.effective_port}", trust_env=False) as client,
    ):
        first = pool.submit(client.get, "/")
        is_busy.wait()
        client.get("/")
        first.result()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
    assert len(waits) == 2 and waits[1] > 0.01
