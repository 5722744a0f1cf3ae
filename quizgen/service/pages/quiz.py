"""A student's own pages: the quiz, its feedback, and practice."""

from __future__ import annotations

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.feedback import feedback_page
from quizgen.marking.parts import mark_parts
from quizgen.service import attempts
from quizgen.service.attempts import Stage
from quizgen.service.context import service
from quizgen.service.fields import Field, fields_of
from quizgen.service.practice import practice_variant
from quizgen.variants.model import Variant

routes = Blueprint("quiz", __name__, url_prefix="/s/<token>")
_CLOSED = "This quiz is closed, so this change was not saved. What you saved before is kept."


def _stage() -> Stage:
    stage: Stage = g.attempt.stage(g.exam.schedule, service.clock())
    return stage


def _paper() -> tuple[Variant, ...]:
    loaded = service.exams.loaded(g.exam)
    return loaded.release.variants_on(loaded.students[g.attempt.student].paper)


def _questions() -> list[tuple[Variant, list[Field]]]:
    return [(variant, fields_of(variant, number)) for number, variant in enumerate(_paper(), 1)]


def _page(template: str, **values: object) -> str:
    loaded = service.exams.loaded(g.exam)
    about = {"release": loaded.release, "student": loaded.students[g.attempt.student], "schedule": g.exam.schedule}
    return render_template(f"service/{template}.html", **about, attempt=g.attempt, **values)


def _home(token: str) -> ResponseReturnValue:
    return redirect(url_for(".show", token=token), 303)


def _saved() -> attempts.Answers:
    return attempts.answers_at(service.database, g.exam.id, g.attempt.student).get(g.attempt.student, {})


@routes.get("")
def show(token: str) -> str:
    stage, deadline = _stage(), g.attempt.deadline(g.exam.schedule)
    if stage != "writing":
        received = sum(map(bool, _saved().values())) if g.attempt.started else 0
        parts = sum(len(variant.parts) for variant in _paper())
        return _page("lobby", stage=stage, deadline=deadline, received=received, parts=parts)
    left = deadline and max(0, deadline - service.clock())
    return _page("quiz", questions=_questions(), saved=_saved(), deadline=deadline, left=left)


@routes.post("/start")
def start(token: str) -> ResponseReturnValue:
    # Not on opening the link: mail scanners open links, and would start the clock.
    if _stage() == "ready":
        attempts.start(service.database, g.attempt, service.clock())
    return _home(token)


@routes.post("/answers")
def save(token: str) -> ResponseReturnValue:
    """Save what has changed. The page's script asks for JSON, and gets each answer as it was read."""
    fields = [field for _, of_question in _questions() for field in of_question]
    changed = [(field, answer) for field in fields if (answer := field.changed(request.form)) is not None]
    answers, submit = {field.key: answer for field, answer in changed}, "submit" in request.form
    is_saved = _stage() == "writing" and attempts.save(
        service.database, g.attempt, answers, service.clock(), submit=submit
    )
    # A form that is sent twice, or that repeats what the script has saved, loses nothing.
    if not is_saved and (not g.attempt.started or answers.items() - _saved().items()):
        abort(409, _CLOSED)
    if request.accept_mimetypes.best != "application/json":
        return _home(token)
    deadline = g.attempt.deadline(g.exam.schedule)
    return {
        "readings": {field.name: _reading(field, answer) for field, answer in changed},
        "left": deadline and deadline - service.clock(),
        "open": is_saved,
    }


def _reading(field: Field, answer: str) -> str:
    return render_template("service/reading.html", field=field, answer=answer)


def _is_released() -> bool:
    return bool(g.exam.schedule.feedback) and _stage() == "over"


@routes.get("/feedback")
def feedback(token: str) -> str:
    if not _is_released():
        abort(403, "Your feedback is not available yet.")
    book = service.gradebooks.of(g.exam, service.clock())
    result = book.result_of(g.attempt.student) or abort(404, "No answers of yours have been marked.")
    if not g.attempt.submitted:
        # They are about to see the keys, so a later deadline for the class must not let them write again.
        attempts.amend(service.database, g.attempt, submitted=service.clock())
    return feedback_page(book.release, result)


def _practised(number: int, draw: int) -> Variant | None:
    if not g.exam.schedule.practice or _stage() == "writing":
        abort(403, "Practice is not available now.")
    if not 1 <= number <= len(paper := _paper()):
        abort(404)
    may_repeat = _is_released() and bool(g.attempt.submitted)
    origin = f"{g.attempt.student}\n{draw}"
    return practice_variant(service.exams.loaded(g.exam), paper[number - 1], origin, may_repeat=may_repeat)


@routes.route("/practice/<int:number>/<int:draw>", methods=["GET", "POST"])
def practice(token: str, number: int, draw: int) -> ResponseReturnValue:
    variant = _practised(number, draw)
    fields = fields_of(variant) if variant else []
    typed = {field.part.id: field.answer(request.form) for field in fields}
    if request.accept_mimetypes.best == "application/json":
        return {"readings": {field.name: _reading(field, typed[field.part.id]) for field in fields}}
    marks = mark_parts({field.part.id: field.part.rule for field in fields}, typed) if request.method == "POST" else {}
    where = {"number": number, "draw": draw, "count": len(_paper())}
    return _page("practice", **where, variant=variant, fields=fields, typed=typed, marks=marks)
