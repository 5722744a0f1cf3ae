"""A whole course in the service."""

import csv
import io
import re
import zipfile
from datetime import UTC, datetime

import pytest

from quizgen.folders.course_files import load_course_folder
from quizgen.folders.course_grading import grade_course_folder
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.grading.marks import discard_marks
from quizgen.service.grading.tables import MARKS, SCORES, SUMMARIES
from tests.service.term import COURSE, DAY, addresses, gradebook, run_term, sit, start_term, write_term, zipped
from tests.service.visiting import Site, upload
from tests.writing import write

pytestmark = pytest.mark.slow


def column(site, name):
    return [row[name] for row in gradebook(site)]


def test_a_term_gives_the_gradebook_that_is_worked_by_hand_and_so_does_its_downloaded_folder(stored, tmp_path):
    run_term(stored)
    names = "quiz", "midterm", "lecture1", "lecture2", "project", "late_days_used", "final", "letter"
    # Ada: 50 + 30 * (3 + 9.5) / 15 + 20. Ben: 25 + 30 * 0.5 / 5 + 20, with a free poll. Cleo: 30 * 4 / 15.
    assert [[row[name] for name in names] for row in gradebook(stored)] == [
        ["2", "3", "1", "1", "9.5", "0", "95", "A"],
        ["1", "0.5", "1", "1", "EX", "1", "48", "F"],
        ["0", "0", "0", "0", "4", "0", "8", "F"],
    ]
    assert "9,5" in (stored.course / "project.csv").read_text()
    assert "not yet applied" not in stored.instructor.get().words
    archive = stored.instructor.get(f"{stored.home}/settings/course.zip").data
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "copy")
    graded = grade_course_folder(load_course_folder(tmp_path / "copy"), stored.now)
    for name in ("gradebook.csv", "canvas.csv", "moodle.csv"):
        assert (graded.folder / name).read_bytes() == stored.instructor.get(
            f"{stored.home}/gradebook/files/{name}"
        ).data

    def derived():
        return [sorted(map(tuple, stored.database.rows(table.select()))) for table in (MARKS, SCORES, SUMMARIES)]

    before = derived()
    for assignment in assignments_of(stored.database, stored.home.split("/")[-1]):
        discard_marks(stored.database, assignment.id)
    assert derived() == [[], [], []] and all(before)
    stored.work()
    assert derived() == before


def test_a_student_sees_only_released_scores_and_staff_can_try_other_rules_and_extend_and_drop(site):
    where, ada, ben = run_term(site)
    words = ben.get().words
    assert "100% of the graded work" in words and "not released yet" in words and "0 of 1 free late day" in words
    site.instructor.post(f"{where['quiz']}/feedback", {"released": "yes"})
    words = ben.get().words
    assert "lateness cost 1" in words and "64.29% of the graded work" in words and "Ada" not in words

    table = site.instructor.get(f"{site.home}/gradebook?find=ben+sample")
    (link,) = table.page.xpath("//tbody//a/@href")
    person = site.instructor.get(link)
    site.instructor.submit(person, "Grant it", assignment=where["quiz"][7:], due="2030-03-03T08:00")
    assert (column(site, "quiz")[1], column(site, "late_days_used")[1]) == ("2", "0")

    tried = site.instructor.get(f"{site.home}/gradebook/spread").page.xpath("//form[@class='card']")[0].form_values()
    query = "&".join(f"{name}={'A 70, F 0' if name == 'letters' else value}" for name, value in tried)
    preview = site.instructor.get(f"{site.home}/gradebook/spread?{query}")
    assert "1 student would get another letter" in preview.words and column(site, "letter") == ["A", "B", "F"]
    site.instructor.submit(preview, "Make these the course's rules")
    assert column(site, "letter") == ["A", "A", "F"]
    assert "changed the rules" in site.instructor.submit(preview, "Make these the course's rules", 400, once="2").words

    before = gradebook(site)
    preview = site.instructor.post(f"{site.home}/people", {"roster": upload("id,name\n002,\n003,\n004,Dee Mock\n")})
    assert "Added (1): 004" in preview.words and "kept (1): 001" in preview.words and gradebook(site) == before
    site.instructor.confirm(preview)
    assert column(site, "student") == ["002", "003", "004"] and ada.get(status=404)
    site.enrol()
    assert gradebook(site) == before and "95" not in ben.get().words and ada.get()


def test_a_changed_folder_is_shown_first_and_leaves_alone_what_was_done_in_the_browser(site):
    where = start_term(site)
    site.exam = where["quiz"]
    assert site.assignment.schedule.online and "not yet applied" not in site.instructor.get().words
    assert "not open online" in site.student("001").get(where["midterm"].replace("/exams/", "/s/")).words
    site.schedule(opens="2030-03-01T05:00", due="2030-03-01T08:00", minutes="20")
    site.instructor.submit(site.instructor.get(f"{site.home}/people"), "Enrol them", id="009", name="Ivy Mock")

    write(site.course / "course.yaml", COURSE.replace("03-01 08:00", "03-02 08:00").replace("lecture2", "lecture3"))
    write(site.course / "extensions.csv", "student,assignment,minutes\n001,quiz,45\n")
    preview = site.instructor.submit(site.instructor.get(), "See what that would do")
    assert all(words in preview.words for words in ("quiz: due", "Sat 02 Mar", "its work kept", "more minutes: 25"))
    site.instructor.confirm(preview)
    schedule = site.assignment.schedule
    assert [datetime.fromtimestamp(time, UTC).strftime("%d %H") for time in (schedule.opens, schedule.due)] == [
        "01 10",
        "02 13",
    ]
    assert "45 minutes" in site.student("001").get(where["quiz"].replace("/exams/", "/s/")).words
    assert "lecture2" not in gradebook(site)[0] and column(site, "student")[-1] == "009"

    before = gradebook(site)
    for name, text, place in [
        ("project.csv", "student,score\n001,nine\n", "project.csv:2: "),
        ("roster.csv", "id\n001\n001\n", "roster.csv:3: "),
        ("course.yaml", COURSE.replace("use: exam,", "use: nothing,").replace("midterm", "final"), "course.yaml:10: "),
        ("course.yaml", COURSE.replace("weight: 20", "weight: 10"), "course.yaml:4: "),
    ]:
        write(site.course / name, text)
        assert place in site.instructor.submit(site.instructor.get(), "See what that would do", 400).words
    assert gradebook(site) == before


def test_a_zip_starts_a_course_that_is_copied_for_next_year_and_archived(course, tmp_path):
    write_term(course)
    write(course / "course.yaml", COURSE.replace("to: [html]", "to: [pdf]"))
    site = Site(tmp_path / "data")
    site.instructor.confirm(site.instructor.post(f"{site.home}/settings/apply", {"folder": zipped(course)}))
    site.exam, settings = addresses(site)["quiz"], site.instructor.get(f"{site.home}/settings")
    ada, old_home, old = sit(site, "001", site.exam), site.home, site.assignment
    site.instructor.post(f"{site.exam}/edit", {"title": "Mended quiz"})
    site.instructor.submit(settings, "Archive the course")
    site.schedule(403), ada.get()

    site.home = site.instructor.submit(settings, "Copy the course", title="Sums, 2031", first="2031-03-14").request.path
    site.exam = addresses(site)["quiz"]
    # Summer time begins in between, and the hour on the clock stays.
    assert site.assignment.schedule.due - old.schedule.due == 378 * DAY - 3600
    assert site.assignment.title == "Mended quiz" and site.home != old_home and gradebook(site) == []
    ada.get(site.home, 404)
    exported = zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.home}/settings/course.zip").data))
    assert not any(b"Ada" in exported.read(name) for name in exported.namelist())
    site.enrol("id,name\n101,Nia Next\n")
    assert sit(site, "101", site.exam) and column(site, "quiz") == ["2"]
    site.database.engine.dispose()


def test_an_assignment_that_returns_to_the_course_file_is_online_again(site):
    site.exam = start_term(site)["quiz"]
    for text, is_there in ((re.sub(r"(?m)^  quiz:.*\n", "", COURSE), False), (COURSE, True)):
        write(site.course / "course.yaml", text)
        site.instructor.confirm(site.instructor.submit(site.instructor.get(), "See what that would do"))
        assert (site.assignment.is_counted, site.assignment.schedule.online) == (is_there, is_there)


def test_work_in_extra_time_is_not_late_and_staff_are_told_when_a_reopened_quiz_is(site):
    site.build(due="2030-03-01T12:30")
    ada, ben, _ = site.students()
    ada.start(), ben.start()
    site.now += 40 * 60
    ben.hand_in(q2a=["A", "C"])
    site.work()
    assert column(site, "midterm")[1] == "1"
    told = site.instructor.post(f"{site.exam}/student?id=001", {"extra": "5"}).words
    assert "counts as late" in told and "best score of all attempts" in told


def test_serving_a_folder_for_the_first_time_needs_no_step(course, tmp_path):
    write_term(course)
    site = Site(tmp_path / "data", course)
    assert "Sums, Spring 2030" in site.instructor.get().words and len(gradebook(site)) == 3
    site.database.engine.dispose()


def test_an_exam_for_some_students_excuses_the_others_and_a_draft_is_never_a_zero(site, tmp_path):
    site.build(closes="2030-03-01T12:10")
    ada, ben, _ = site.students()
    ada.start(), ada.hand_in(q2a=["A", "C"]), ben.start(), ben.save(q2a="A")
    text = "title: Make-up\nquestions: [questions/even]\n"
    makeup = site.instructor.post(f"{site.home}/new", {"text": text, "roster": upload("id\n003\n")}).request.path
    site.instructor.post(f"{makeup}/responses", {"responses": upload("student,questions/even\n003,A\n")})
    site.now += 12 * 60
    assert (column(site, "midterm"), column(site, "make-up")) == (["1", "", "0"], ["EX", "EX", "0.5"])
    site.now += DAY
    zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.home}/settings/course.zip").data)).extractall(tmp_path / "c")
    graded = grade_course_folder(load_course_folder(tmp_path / "c"), site.now)
    assert list(csv.DictReader((graded.folder / "gradebook.csv").read_text().splitlines())) == gradebook(site)


def test_feedback_can_follow_the_last_extension_by_itself_once_and_a_poll_without_votes_costs_nothing(site):
    site.build(closes="2030-03-01T12:10")
    ada = site.students()[0]
    ada.start(), ada.hand_in(q2a=["A", "C"])
    site.instructor.post(f"{site.exam}/student?id=003", {"due": "2030-03-02T12:10"})
    site.instructor.post(f"{site.home}/settings/feedback", {"hours": "2"})
    for hours, status in ((25, 403), (2, 200)):
        site.now += hours * 3600
        ada.get(f"{ada.home}/feedback", status)
    site.instructor.post(f"{site.exam}/feedback", {"released": "no"})
    ada.get(f"{ada.home}/feedback", 403)
    site.advance(site.poll(question="questions/even")[0], "end")
    assert column(site, "final")[0] == "20"
