"""The staff's pages for an exam's students: their time, their links, and every text that they have sent."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import Annotated

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.pictures import picture_uri
from quizgen.releases.model import Student
from quizgen.service.assignments.releases import has_paper, paper_of
from quizgen.service.attempts import actions, saving
from quizgen.service.attempts.model import REOPENED_MINUTES, Attempt
from quizgen.service.attempts.reads import attempts_at, latest_attempt
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.errors import Refusal
from quizgen.service.grading.reads import result_of, scores_at, wait_for_marks
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.uploads.reads import pictures_named, uploaded_pages
from quizgen.service.web.context import service
from quizgen.service.web.fields import fields_of
from quizgen.service.web.forms import MAX_MINUTES, Form, read_moment, whole_number
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to
from quizgen.service.web.times import moment

routes = Blueprint("students", __name__, url_prefix="/exams/<assignment>")


@routes.get("/students")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def listing(visit: AssignmentVisit) -> str:
    database, assignment = service.database, visit.assignment
    is_behind = wait_for_marks(service, assignment.id)
    return render_template(
        "service/attempts/students.html",
        is_behind=is_behind,
        scores=scores_at(database, assignment.id),
        attempts=attempts_at(database, assignment, roster_of(database, visit.course)),
        unsaved=saving.students_with_unsaved_text(database, assignment.id),
        now=service.clock(),
    )


def _student(visit: AssignmentVisit) -> tuple[Student, Attempt]:
    student = roster_of(service.database, visit.course).students.get(request.values.get("id", ""))
    if not (student and has_paper(service.database, visit.assignment.release, student.id)):
        abort(404, "This exam has no such student.")
    return student, latest_attempt(service.database, visit.assignment.id, student)


@routes.get("/student")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def show(visit: AssignmentVisit) -> str:
    (student, attempt), database = _student(visit), service.database
    paper = enumerate(paper_of(database, visit.assignment.release, student.id), 1)
    is_behind = wait_for_marks(service, visit.assignment.id)
    return render_template(
        "service/attempts/student.html",
        is_behind=is_behind,
        attempt=attempt,
        student=student,
        token=actions.ensure_paper_links(database, visit.assignment.id, [student.id])[student.id],
        result=result_of(database, visit.assignment.id, student.id),
        fields=[field for number, variant in paper for field in fields_of(variant, number)],
        answers=saving.saved_answers(database, attempt),
        earlier=saving.earlier_texts(database, attempt),
        uploaded=partial(pictures_named, uploaded_pages(database, visit.assignment.id, student.id), student.id),
        source=partial(picture_uri, pages=scanned_pages(database, visit.assignment.id)),
        staff_writer=saving.STAFF,
        reopened_minutes=REOPENED_MINUTES,
        now=service.clock(),
    )


def _say_whether_they_can_write(visit: AssignmentVisit, attempt: Attempt) -> ResponseReturnValue:
    schedule, back = visit.assignment.schedule, url_for(".show", id=attempt.student)
    if attempt.stage(schedule, service.clock()) != "over":
        until = moment(attempt.deadline(schedule), visit.assignment.zone)
        message = f"The change is saved. They can write{f' until {until}' if until else ''}."
        if (attempt.due(schedule) or math.inf) < service.clock():
            advice = "New work counts as late, and may earn nothing, unless you give them a later due time."
            return go_to(back, f"{message} {advice}", "warning")
        return go_to(back, message)
    if not schedule.online:
        cause = "the quiz is not open online"
    elif attempt.is_finished:
        cause = f"they have {'handed in' if attempt.submitted else 'seen their feedback'}. Let them write again below"
    else:
        cause = "their time is up. Add minutes below"
    return go_to(back, f"The change is saved, but they cannot write: {cause}.", "warning")


class ExtensionForm(Form):
    extra: Annotated[int, whole_number("The extra time", MAX_MINUTES)] = 0
    tries: Annotated[int, whole_number("The number of tries", 1000)] = 0
    due: str = ""
    reopen: bool = False
    afresh: bool = False
    relink: bool = False


@routes.post("/student")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def extend(visit: AssignmentVisit) -> ResponseReturnValue:
    (_, attempt), form = _student(visit), ExtensionForm.read()
    database, schedule, now = service.database, visit.assignment.schedule, service.clock()
    due = read_moment(form.due, visit.assignment.zone)
    if due and due <= (schedule.due or schedule.closes or due):
        raise Refusal("A student's own date must be later than the class's. Nothing was changed.")
    extension = replace(attempt.extension, minutes=form.extra, tries=form.tries, due=due)
    attempt = actions.extend_attempt(
        database, attempt, schedule, now, extension, reopen=form.reopen and not form.afresh
    )
    if form.afresh:
        attempt = actions.grant_new_attempt(database, attempt, schedule, now)
    if form.relink:
        actions.revoke_paper_link(database, attempt.assignment, attempt.student)
    return _say_whether_they_can_write(visit, attempt)


class RestoreForm(Form):
    question: str
    part: str
    digest: str


@routes.post("/student/restore")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def restore(visit: AssignmentVisit) -> ResponseReturnValue:
    (student, attempt), form = _student(visit), RestoreForm.read()
    texts = {(text.question, text.part, text.digest): text for text in saving.earlier_texts(service.database, attempt)}
    chosen = texts.get((form.question, form.part, form.digest)) or abort(404, "This student sent no such text.")
    saving.restore_text(service.database, attempt, visit.assignment.schedule, chosen, service.clock())
    return go_to(
        url_for(".show", id=student.id), "That text is now their answer. The one that it replaced is kept below."
    )
