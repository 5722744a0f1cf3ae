"""A student's own quiz: before it, during it and after it."""

from __future__ import annotations

from collections.abc import Mapping

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.attempts.actions import start_attempt
from quizgen.service.attempts.model import PartKey
from quizgen.service.attempts.saving import Receipt, SavedAnswer, SaveRequest, save_answers, saved_answers
from quizgen.service.db.engine import DatabaseFailure
from quizgen.service.web.context import service, wants_json
from quizgen.service.web.fields import Field, fields_of
from quizgen.service.web.forms import plain
from quizgen.service.web.paper_guard import PaperVisit, for_student
from quizgen.service.web.program_trials import is_from_editor, reply_to_editor
from quizgen.service.web.replies import go_to
from quizgen.variants.model import Variant

routes = Blueprint("quiz", __name__, url_prefix="/s/<key>")
_CLOSED = "This quiz is closed, so this change was not saved. What you saved before is kept."
_LATE = "The quiz has ended, so your last change was not saved. Your instructor can see it, and may count it."
_CONFLICT = "Not saved: another device has changed an answer below. Compare the two, and save again."
_FAILED = "Not saved: the service cannot store anything just now. Try again, and tell your instructor."
_MOST_REQUESTS = 2**31 - 1


def questions_on(visit: PaperVisit) -> list[tuple[Variant, list[Field]]]:
    return [(variant, fields_of(variant, number)) for number, variant in enumerate(visit.paper, 1)]


def render_own(visit: PaperVisit, template: str, **values: object) -> str:
    about = {"release": visit.outline, "student": visit.student, "schedule": visit.schedule, "attempt": visit.attempt}
    return render_template(f"service/{template}.html", **about, **values)


def _seconds_left(visit: PaperVisit) -> float | None:
    deadline = visit.attempt.deadline(visit.schedule)
    return deadline and max(0, deadline - service.clock())


def _stamp(visit: PaperVisit) -> str:
    """What the page before and after the quiz shows, so that it can tell when to load again."""
    schedule = visit.schedule
    shown = visit.stage, visit.attempt.deadline(schedule), schedule.opens, schedule.minutes, schedule.feedback
    return "-".join(map(str, shown))


def _quiz_page(visit: PaperVisit, unsaved: Mapping[PartKey, str], error: str = "") -> str:
    answers = saved_answers(service.database, visit.attempt)
    values = {"answers": answers, "nothing": SavedAnswer(), "unsaved": unsaved, "error": error}
    return render_own(visit, "attempts/quiz", questions=questions_on(visit), left=_seconds_left(visit), **values)


@routes.get("")
@for_student
def show(visit: PaperVisit) -> ResponseReturnValue:
    schedule = visit.schedule
    if schedule.tries and schedule.online and visit.now >= (schedule.opens or 0):
        return go_to(url_for("homework.show"))
    if visit.stage == "writing":
        return _quiz_page(visit, {})
    received = sum(bool(answer.text) for answer in saved_answers(service.database, visit.attempt).values())
    parts = sum(len(variant.parts) for variant in visit.paper) if visit.attempt.started else 0
    return render_own(visit, "attempts/lobby", stage=visit.stage, stamp=_stamp(visit), received=received, parts=parts)


@routes.get("/stamp")
@for_student
def stamp(visit: PaperVisit) -> ResponseReturnValue:
    return {"stamp": _stamp(visit)}


@routes.post("/start")
@for_student
def start(visit: PaperVisit) -> ResponseReturnValue:
    # Not on opening the link: mail scanners open links, and would start the clock.
    if visit.stage == "ready":
        start_attempt(service.database, visit.attempt, visit.now)
    return go_to(url_for(".show"))


def read_save_request(fields: list[Field]) -> SaveRequest:
    form = request.form
    texts = {field.key: text for field in fields if (text := field.changed(form)) is not None}
    bases = {field.key: base for field in fields if (base := form.get(f"base-{field.name}", type=int)) is not None}
    sequence = min(max(form.get("sequence", 0, int), 0), _MOST_REQUESTS)
    # With the prefix, no page can pass for the staff.
    writer = plain(form.get("writer", ""))[:32]
    return SaveRequest(texts, bases, writer and f"page-{writer}", sequence, "submit" in form)


def _refuse_after_the_end(message: str, asked: SaveRequest) -> ResponseReturnValue:
    if wants_json():
        return {"error": message, "has_ended": True}, 409
    texts = list(asked.texts.values())
    return render_template("service/attempts/too_late.html", message=message, texts=texts), 409


@routes.post("/answers")
@for_student
def save(visit: PaperVisit) -> ResponseReturnValue:
    """Save what has changed. The page's script asks for JSON, also with nothing to save, to learn of any change."""
    if visit.schedule.tries:
        abort(409, "This has become homework, so this was not saved. Reload the page.")
    if not visit.attempt.started:
        return _refuse_after_the_end(_CLOSED, SaveRequest({}, {}))
    fields = [field for _, of_question in questions_on(visit) for field in of_question]
    if is_from_editor():
        return reply_to_editor(fields if visit.stage == "writing" else [])
    asked = read_save_request(fields)
    try:
        receipt = save_answers(service.database, visit.attempt, visit.schedule, asked, visit.now)
    except DatabaseFailure:
        if wants_json():
            raise
        return _quiz_page(visit, asked.texts, _FAILED), 503
    if receipt.refused and not receipt.was_open:
        return _refuse_after_the_end(_LATE, asked)
    if wants_json():
        return describe_receipt(visit, fields, asked, receipt)
    if receipt.refused:
        return _quiz_page(visit, {key: asked.texts[key] for key in receipt.refused}, _CONFLICT), 409
    return go_to(url_for(".show"))


def describe_receipt(visit: PaperVisit, fields: list[Field], asked: SaveRequest, receipt: Receipt) -> dict[str, object]:
    """Say which texts are saved, and show each saved answer that the page does not have."""
    saved, others, readings = {}, {}, {}
    for field in fields:
        answer = receipt.answers.get(field.key, SavedAnswer())
        if field.key in asked.texts and field.key not in receipt.refused:
            saved[field.name], readings[field.name] = answer.version, render_reading(field, answer.text)
        elif field.key in receipt.refused or asked.bases.get(field.key, answer.version) != answer.version:
            controls = render_template("service/web/controls.html", field=field, answer=answer.text)
            others[field.name] = {"version": answer.version, "text": answer.text, "controls": controls}
    return {
        "saved": saved,
        "others": others,
        "readings": readings,
        "left": _seconds_left(visit),
        "ends": render_template("service/attempts/ends.html", attempt=visit.attempt, schedule=visit.schedule),
        "open": receipt.was_open and not receipt.handed_in,
    }


def render_reading(field: Field, answer: str) -> str:
    return render_template("service/web/reading.html", field=field, answer=answer)
