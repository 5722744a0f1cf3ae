"""A short term, as a course folder, and a class that works through it."""

import io
import zipfile

from tests.service.visiting import upload
from tests.writing import write

DAY = 86_400
COURSE = """title: Sums, Spring 2030
timezone: America/New_York
late: {days: 1, credit: [0.5]}
categories:
  quizzes: {weight: 50}
  exams: {weight: 30}
  polls: {weight: 20}
assignments:
  quiz: {use: quiz, category: quizzes, opens: 2030-03-01 06:00, due: 2030-03-01 08:00}
  midterm: {use: exam, category: exams, to: [html]}
  lecture1: {use: poll, category: polls}
  lecture2: {use: poll, category: polls}
  project: {scores: project.csv, points: 10, category: exams}
letters: {A: 90, B: 50, F: 0}
"""
FILES = {
    "course.yaml": COURSE,
    "quiz.yaml": "title: Quiz\nquestions: [questions/sum]\n",
    "poll.yaml": "title: Lecture\npoll: {free: 1}\nquestions: [questions/even]\n",
}
RESPONSES = """student,question,part,answer
001,questions/even,pick,A;C
001,questions/essay,why,To predict.
001,questions/sum,total,
001,questions/sum,twice,
002,questions/even,pick,A
002,questions/essay,why,
002,questions/sum,total,
002,questions/sum,twice,
"""


def write_term(folder):
    for name, text in FILES.items():
        write(folder / name, text)


def zipped(folder):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in folder.rglob("*.*"):
            files.write(path, f"my-course/{path.relative_to(folder)}")
    return io.BytesIO(archive.getvalue()), "course.zip"


def addresses(site):
    """Return the staff's address of each assignment, by its place in the course file."""
    links = site.instructor.get(site.home).page.xpath("//ul[@class='listing']/li/div/a/@href")
    return dict(zip(("quiz", "midterm", "lecture1", "lecture2", "project"), links, strict=False))


def start_term(site):
    write_term(site.course)
    site.instructor.confirm(site.instructor.submit(site.instructor.get(), "See what that would do"))
    return addresses(site)


def sit(site, student, address):
    """Sign in, and hand in a right answer to each part of the quiz."""
    visitor = site.student(student)
    visitor.home = address.replace("/exams/", "/s/")
    visitor.start()
    visitor.hand_in(q1a=visitor.a + 11111, q1b=2 * (visitor.a + 11111))
    visitor.home = site.home
    return visitor


def hold_poll(site, lecture, *voters):
    site.advance(lecture)
    for voter in voters:
        room = lecture.replace("/polls/", "/p/")
        voter.get(room), voter.post(f"{room}/vote", {"q1a": "A", "stamp": "0-open"})
    site.advance(lecture, "end")


def run_term(site):
    """Ada is on time, Ben is two days late and misses a lecture, and Cleo does nothing but the project."""
    where = start_term(site)
    ada = sit(site, "001", where["quiz"])
    site.now += 1.5 * DAY
    ben = sit(site, "002", where["quiz"])
    hold_poll(site, where["lecture1"], ada, ben), hold_poll(site, where["lecture2"], ada)
    site.exam = where["midterm"]
    site.instructor.post(f"{site.exam}/responses", {"responses": upload(RESPONSES)})
    (item,) = site.instructor.get(f"{site.exam}/review").page.xpath("//input[@name='item']/@value")
    site.instructor.post(f"{site.exam}/review", {"item": item, "score": "2"})
    table = upload("Project marks\n\nSTUDENT;Score\n001;9,5\n002;EX\n003;4\n")
    site.instructor.confirm(site.instructor.submit(site.instructor.get(where["project"]), "Save", scores=table))
    site.now += 3 * DAY
    return where, ada, ben


def gradebook(site):
    return site.instructor.rows(f"{site.home}/gradebook/files/gradebook.csv")
