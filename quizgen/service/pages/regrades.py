"""The staff's queue of regrade requests."""

from __future__ import annotations

from dataclasses import dataclass

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.authoring.times import read_time, read_zone
from quizgen.errors import QuizgenError
from quizgen.grading.pictures import picture_uri
from quizgen.grading.regrades import regrade, with_same_answer
from quizgen.grading.results import PartResult, counted
from quizgen.service import forms, regrades
from quizgen.service.context import service
from quizgen.service.pages.marking import PAGE_SIZE
from quizgen.service.regrades import MAX_MESSAGE_LENGTH, RegradeRequest
from quizgen.workflows.correct import Ruling
from quizgen.workflows.grade import Gradebook

routes = Blueprint("regrades", __name__, url_prefix="/exams/<exam>/regrades")
_REASON = "A regrade request."
"""The reply is for the student who asked. Others whose score it raises are told only this."""


@dataclass(frozen=True, slots=True)
class _Case:
    request: RegradeRequest
    result: PartResult | None
    """None if the part has since stopped counting for this student."""
    others: dict[str, PartResult]


def _case(book: Gradebook, asked: RegradeRequest) -> _Case:
    result = book.part_of(asked.student, asked.question, asked.part)
    if not (result and result.points):
        return _Case(asked, None, {})
    return _Case(asked, result, with_same_answer(book.release, book.grades, asked.student, result))


@routes.get("")
def queue(exam: str) -> str:
    stored, now = forms.stored_exam(exam), service.clock()
    book, everything = service.gradebooks.of(stored, now), regrades.requests_at(service.database, exam)
    waiting = [one for one in everything if not one.reply]
    first = max(0, min(request.args.get("skip", 0, int), len(waiting) - 1))
    return render_template(
        "service/regrades.html",
        exam=stored,
        release=book.release,
        is_open=stored.schedule.takes_regrades(now),
        cases=[_case(book, one) for one in waiting[first : first + PAGE_SIZE]],
        total=len(waiting),
        later=first + PAGE_SIZE,
        answered=[one for one in everything if one.reply],
        source=lambda picture: picture_uri(picture, service.exams.pages(exam)),
        longest=MAX_MESSAGE_LENGTH,
    )


@routes.post("/window")
def window(exam: str) -> ResponseReturnValue:
    if not g.member.is_instructor:
        abort(403, "Only the instructor can do this.")
    stored, written = forms.stored_exam(exam), forms.text("until")
    with forms.reporting("The window is saved."):
        until = read_time(written, read_zone(stored.schedule.timezone or "UTC")).timestamp() if written else None
        service.exams.reschedule(stored, regrades_until=until)
    return redirect(url_for(".queue", exam=exam), 303)


@routes.post("")
def decide(exam: str) -> ResponseReturnValue:
    stored, now, reply = forms.stored_exam(exam), service.clock(), forms.text("reply")
    with forms.reporting():
        own = regrades.requests_at(service.database, exam, forms.text("student"))
        asked = next(
            (one for one in own if (one.question, one.part) == (forms.text("question"), forms.text("part"))), None
        )
        if asked is None:
            raise QuizgenError("There is no such request.")
        if not 0 < len(reply) <= MAX_MESSAGE_LENGTH:
            raise QuizgenError(f"Write a reply, of at most {MAX_MESSAGE_LENGTH:,} characters. Nothing was recorded.")
        case, made = _case(service.gradebooks.of(stored, now), asked), []
        if case.result and (points := forms.number("score", "The score", case.result.points + 1e-6)) is not None:
            made = regrade(asked.student, case.result, points, case.others if "extend" in request.form else {})
        elif "extend" in request.form:
            raise QuizgenError("Give the points that everyone with this answer gets. Nothing was recorded.")
        outcome = service.gradebooks.regrade(stored, asked, reply, made, Ruling(g.member.name, _REASON, now))
        flash(
            f"The reply is on the student's feedback page. {counted(len(outcome.changes), 'score')} changed.", "right"
        )
    return redirect(url_for(".queue", exam=exam, skip=request.args.get("skip")), 303)
