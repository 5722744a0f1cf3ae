"""The staff's queue of regrade requests."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.grading.pictures import picture_uri
from quizgen.grading.results import PartResult
from quizgen.service.assignments.actions import change_settings
from quizgen.service.assignments.releases import excerpt_of
from quizgen.service.courses.model import Role
from quizgen.service.grading.correction_jobs import AnswerRegrade
from quizgen.service.grading.reads import result_of, summary_of, wait_for_marks
from quizgen.service.grading.regrades import MAX_MESSAGE_LENGTH, RegradeRequest, requests_at
from quizgen.service.grading.review_pages import PAGE_SIZE
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_POINTS, Form, number, read_moment
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to, hand_to_job

routes = Blueprint("regrades", __name__, url_prefix="/exams/<assignment>/regrades")


@dataclass(frozen=True, slots=True)
class _Case:
    request: RegradeRequest
    result: PartResult | None
    """None if the part has since stopped counting for this student."""
    others: list[str]


def _counted_part(asked: RegradeRequest) -> PartResult | None:
    parts = result.parts if (result := result_of(service.database, asked.assignment, asked.student)) else ()
    return next(
        (part for part in parts if (part.question, part.part) == (asked.question, asked.part) and part.points), None
    )


@routes.get("")
@for_assignment(Role.ASSISTANT, "exam")
def queue(visit: AssignmentVisit) -> str:
    database, assignment = service.database, visit.assignment
    is_behind, everything = wait_for_marks(service, assignment.id), requests_at(database, assignment.id)
    waiting = [asked for asked in everything if not asked.is_answered]
    first = max(0, min(request.args.get("skip", 0, int), len(waiting) - 1))
    others = {entry[:3]: entry[3] for entry in summary_of(database, assignment.id).same_answers}
    cases = [
        _Case(asked, _counted_part(asked), others.get((asked.student, asked.question, asked.part), []))
        for asked in waiting[first : first + PAGE_SIZE]
    ]
    return render_template(
        "service/grading/regrades.html",
        is_behind=is_behind,
        release=excerpt_of(database, assignment.release, [case.result.variant for case in cases if case.result]),
        is_open=assignment.schedule.takes_regrades(service.clock()),
        cases=cases,
        total=len(waiting),
        later=first + PAGE_SIZE,
        answered=[asked for asked in everything if asked.is_answered],
        source=partial(picture_uri, pages=scanned_pages(database, assignment.id)),
        longest=MAX_MESSAGE_LENGTH,
    )


class WindowForm(Form):
    until: str = ""


@routes.post("/window")
@for_assignment(Role.INSTRUCTOR, "exam")
def window(visit: AssignmentVisit) -> ResponseReturnValue:
    until = read_moment(WindowForm.read().until, visit.assignment.zone)
    change_settings(service.database, visit.assignment.id, regrades_until=until)
    return go_to(url_for(".queue"), "The window is saved.")


class ReplyForm(Form):
    student: str
    question: str
    part: str
    reply: str = Field(title="the reply", max_length=MAX_MESSAGE_LENGTH)
    score: Annotated[float | None, number("The score", MAX_POINTS)] = None
    extend: bool = False


@routes.post("")
@for_assignment(Role.ASSISTANT, "exam")
def answer(visit: AssignmentVisit) -> ResponseReturnValue:
    job = AnswerRegrade.model_validate(dict(ReplyForm.read()))
    return hand_to_job(visit, job, url_for(".queue", skip=request.args.get("skip")))
