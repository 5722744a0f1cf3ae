"""A student's feedback, from the stored marks, and their regrade requests."""

from __future__ import annotations

from collections.abc import Callable

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pydantic import Field

from quizgen.grading.feedback import feedback_page
from quizgen.grading.results import PartResult, StudentResult
from quizgen.service.assignments.changes import is_being_marked
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.releases import excerpt_of
from quizgen.service.attempts.actions import note_feedback_seen
from quizgen.service.attempts.pages import render_own
from quizgen.service.courses.model import Role
from quizgen.service.errors import Refusal
from quizgen.service.grading.reads import result_of, wait_for_marks
from quizgen.service.grading.regrades import MAX_MESSAGE_LENGTH, RegradeRequest, add_request, requests_at
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, query
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.paper_guard import PaperVisit, for_student
from quizgen.service.web.replies import add_site_header, go_to

routes = Blueprint("feedback", __name__)


def _render(
    assignment: Assignment,
    result: StudentResult,
    below: Callable[[PartResult], str] | None = None,
    *,
    for_staff: bool = False,
) -> str:
    release = excerpt_of(service.database, assignment.release, [part.variant for part in result.parts])
    return feedback_page(release, result, scanned_pages(service.database, assignment.id), below, for_staff=for_staff)


@routes.get("/s/<key>/feedback")
@for_student
def own(visit: PaperVisit) -> str:
    database, assignment = service.database, visit.assignment
    if not visit.attempt.sees_feedback(visit.schedule, visit.now):
        abort(403, "Your feedback is not available yet.")
    # Marks that lack their latest answers would mislead them.
    is_pending = visit.attempt.has_draft or is_being_marked(database, assignment.id, visit.student.id)
    if is_pending or (result := result_of(database, assignment.id, visit.student.id)) is None:
        return render_own(visit, "grading/unmarked", is_pending=is_pending or is_being_marked(database, assignment.id))
    note_feedback_seen(database, visit.attempt, visit.now)
    asked = {(own.question, own.part): own for own in requests_at(database, assignment.id, visit.student.id)}
    is_open = visit.schedule.takes_regrades(visit.now)

    def below(part: PartResult) -> str:
        request = asked.get((part.question, part.part))
        if not (request or is_open):
            return ""
        about = {"part": part, "asked": request, "anchor": f"part-{result.parts.index(part)}"}
        return Markup(render_template("service/grading/regrade_request.html", longest=MAX_MESSAGE_LENGTH, **about))

    return add_site_header(_render(assignment, result, below), url_for("quiz.show"), "your quiz page")


class RegradeForm(Form):
    question: str
    part: str
    message: str = Field(title="what was marked wrongly", max_length=MAX_MESSAGE_LENGTH)


@routes.post("/s/<key>/regrade")
@for_student
def ask_regrade(visit: PaperVisit) -> ResponseReturnValue:
    if not (visit.attempt.sees_feedback(visit.schedule, visit.now) and visit.schedule.takes_regrades(visit.now)):
        abort(403, "Regrade requests are not being taken now, so this one was not sent.")
    form, database, whose = RegradeForm.read(), service.database, (visit.assignment.id, visit.student.id)
    parts = result.parts if (result := result_of(database, *whose)) else ()
    part = next((part for part in parts if (part.question, part.part) == (form.question, form.part)), None)
    if part is None or part.score is None or not part.points:
        abort(404, "This part has no score of yours to question.")
    add_request(database, RegradeRequest(*whose, part.question, part.part, form.message, visit.now))
    stored = {(own.question, own.part): own.message for own in requests_at(database, *whose)}
    if stored[part.question, part.part] != form.message:
        raise Refusal("You have asked about this part already, so this request was not sent.")
    return go_to(url_for(".own"))


@routes.get("/exams/<assignment>/student/feedback")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def of_student(visit: AssignmentVisit) -> str:
    wait_for_marks(service, visit.assignment.id)
    result = result_of(service.database, visit.assignment.id, query("id"))
    page = _render(visit.assignment, result or abort(404, "This student has no marked answers."), for_staff=True)
    return add_site_header(page, url_for("students.listing"), "the students")
