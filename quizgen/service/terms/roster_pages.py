"""A course's students: the roster, and each one's details, link, extensions and grade."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.course.explanations import explain_assignment, explain_total
from quizgen.course.rosters import compare_rosters
from quizgen.errors import QuizgenError
from quizgen.releases.model import Student
from quizgen.releases.rosters import parse_roster_file, roster_rows
from quizgen.service.assignments.actions import change_roster
from quizgen.service.assignments.reads import extensions_in
from quizgen.service.courses.actions import renew_link
from quizgen.service.courses.model import Enrollment, Role
from quizgen.service.courses.reads import find_enrollment, personal_links, roster_of, student_enrollments
from quizgen.service.errors import Refusal
from quizgen.service.gradebook.reads import grade_inputs
from quizgen.service.grading.reads import wait_for_course_marks
from quizgen.service.terms.roster_jobs import ChangeRoster
from quizgen.service.web.context import public_url, service
from quizgen.service.web.forms import Form, number, uploads
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to, hand_to_job, send_download, store_uploads
from quizgen.tables.writing import csv_file

routes = Blueprint("roster", __name__, url_prefix="/courses/<course>/people")


@routes.get("")
@for_course(Role.HEAD_ASSISTANT)
def show(visit: CourseVisit) -> str:
    people = student_enrollments(service.database, visit.course.id).values()
    return render_template("service/terms/roster.html", people=sorted(people, key=lambda own: own.label.casefold()))


class RosterForm(Form):
    only_add: bool = False


@routes.post("")
@for_course(Role.INSTRUCTOR)
def upload(visit: CourseVisit) -> ResponseReturnValue:
    if not (files := uploads("roster")):
        raise Refusal("Choose a roster.")
    job = ChangeRoster(file=store_uploads(visit, files[:1])[0], drops_nobody=RosterForm.read().only_add)
    return hand_to_job(visit, job, url_for(".show"))


@routes.get("/links.csv")
@for_course(Role.HEAD_ASSISTANT)
def links(visit: CourseVisit) -> Response:
    tokens = personal_links(service.database, visit.course.id)
    rows = [
        (student, person.name, person.email, public_url("accounts.sign_in", token=tokens[person.id]))
        for student, person in student_enrollments(service.database, visit.course.id).items()
        if not person.is_dropped and person.id in tokens
    ]
    return send_download("links.csv", csv_file([("student", "name", "email", "link"), *rows]))


class StudentForm(Form):
    id: str = ""
    name: str = Field("", title="the name", max_length=200)
    email: str = Field("", title="the email address", pattern=r"^[^@\s]+@[^@\s]+$", max_length=200)
    section: str = Field("", title="the section", max_length=200)
    room: str = Field("", title="the room", max_length=200)
    time_factor: Annotated[float, number("The time factor", 10)] = 1
    large_print: bool = False

    def fill(self, visit: CourseVisit, student: Student) -> Student:
        """Return the student with these details, once they pass as a row of the roster."""
        student = replace(student, **self.model_dump(include=set(StudentForm.model_fields) - {"id"}))
        roster = roster_of(service.database, visit.course)
        others = [other for other in (roster.students | roster.dropped).values() if other.id != student.id]
        try:
            parse_roster_file(csv_file(roster_rows([student])), "the form")
        except QuizgenError as error:
            raise Refusal(f"Check the details: {error.message}") from None
        if not compare_rosters(others, (), [student]).added:
            raise Refusal("Another student of this course has that id or that email address.")
        return student


@routes.post("/add")
@for_course(Role.INSTRUCTOR)
def add(visit: CourseVisit) -> ResponseReturnValue:
    form = StudentForm.read()
    if not form.id or form.id in student_enrollments(service.database, visit.course.id):
        raise Refusal("Give an id that nobody in this course has. To take a dropped student back, open their page.")
    student = form.fill(visit, Student(form.id))
    with service.database.writing() as connection:
        change_roster(connection, visit.course, [student])
    return go_to(url_for(".show"), f"{student.name or student.id} is enrolled.")


def enrolled_student(visit: CourseVisit, person: str) -> tuple[Enrollment, Student]:
    found = find_enrollment(service.database, visit.course.id, person)
    return (found, found.student) if found and found.student else abort(404, "This course has no such student.")


@routes.get("/<person>")
@for_course(Role.HEAD_ASSISTANT)
def person(visit: CourseVisit, person: str) -> str:
    enrollment, student = enrolled_student(visit, person)
    wait_for_course_marks(service, visit.course.id)
    inputs = grade_inputs(service, visit.course, student)
    return render_template(
        "service/terms/person.html",
        enrollment=enrollment,
        student=student,
        token=personal_links(service.database, visit.course.id).get(person),
        extensions=extensions_in(service.database, visit.course.id, student.id),
        assignments=inputs.assignments,
        rules=inputs.rules,
        row=inputs.grade().students[0],
        explain_assignment=explain_assignment,
        explain_total=explain_total,
    )


@routes.post("/<person>")
@for_course(Role.INSTRUCTOR)
def change(visit: CourseVisit, person: str) -> ResponseReturnValue:
    enrollment, student = enrolled_student(visit, person)
    student = StudentForm.read().fill(visit, student)
    with service.database.writing() as connection:
        change_roster(connection, visit.course, [student], [student.id] if enrollment.is_dropped else ())
    return go_to(url_for(".person", person=person), "The details are saved. They hold for every assignment.")


class DropForm(Form):
    dropped: bool = False


@routes.post("/<person>/drop")
@for_course(Role.INSTRUCTOR)
def drop(visit: CourseVisit, person: str) -> ResponseReturnValue:
    (_, student), is_dropped = enrolled_student(visit, person), DropForm.read().dropped
    with service.database.writing() as connection:
        change_roster(connection, visit.course, [student], [student.id] if is_dropped else ())
    message = "They have left the course. Their work is kept." if is_dropped else "They are back, with their work."
    return go_to(url_for(".person", person=person), message)


@routes.post("/<person>/link")
@for_course(Role.HEAD_ASSISTANT)
def replace_link(visit: CourseVisit, person: str) -> ResponseReturnValue:
    renew_link(service.database, enrolled_student(visit, person)[0])
    return go_to(url_for(".person", person=person), "The new link is ready, and the old one has stopped working.")
