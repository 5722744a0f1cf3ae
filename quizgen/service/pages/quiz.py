"""A student's own pages: the quiz, its feedback, and practice."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy.exc import OperationalError

from quizgen.grading.feedback import feedback_page
from quizgen.grading.results import PartResult
from quizgen.marking.parts import mark_parts
from quizgen.service import attempts, forms, regrades, saving
from quizgen.service.attempts import Stage
from quizgen.service.context import service
from quizgen.service.fields import Field, fields_of
from quizgen.service.practice import Practice, practice_for
from quizgen.service.regrades import MAX_MESSAGE_LENGTH, RegradeRequest
from quizgen.service.saving import Held, Key, Receipt, Save
from quizgen.variants.model import Variant

routes = Blueprint("quiz", __name__, url_prefix="/s/<token>")
_CLOSED = "This quiz is closed, so this change was not saved. What you saved before is kept."
_LATE = "The quiz has ended, so your last change was not saved. Your instructor can see it, and may count it."
_CONFLICT = "Not saved: another device has changed an answer below. Compare the two, and save again."
_FAILED = "Not saved: the service cannot store anything just now. Try again, and tell your instructor."
_MOST_REQUESTS = 2**31 - 1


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


def _wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def _seconds_left() -> float | None:
    deadline: float | None = g.attempt.deadline(g.exam.schedule)
    return deadline and max(0, deadline - service.clock())


def _stamp() -> str:
    """What the page before and after the quiz shows, so that it can tell when to load again."""
    schedule = g.exam.schedule
    shown = _stage(), g.attempt.deadline(schedule), schedule.opens, schedule.minutes, schedule.feedback
    return "-".join(map(str, shown))


def _quiz_page(unsaved: Mapping[Key, str], error: str = "") -> str:
    held = saving.held_for(service.database, g.attempt)
    values = {"held": held, "nothing": Held(), "unsaved": unsaved, "error": error, "left": _seconds_left()}
    return _page("quiz", questions=_questions(), **values)


@routes.get("")
def show(token: str) -> str:
    if (stage := _stage()) == "writing":
        return _quiz_page({})
    received = sum(bool(one.text) for one in saving.held_for(service.database, g.attempt).values())
    parts = sum(len(variant.parts) for variant in _paper())
    return _page("lobby", stage=stage, stamp=_stamp(), received=received, parts=parts)


@routes.get("/stamp")
def stamp(token: str) -> ResponseReturnValue:
    return {"stamp": _stamp()}


@routes.post("/start")
def start(token: str) -> ResponseReturnValue:
    # Not on opening the link: mail scanners open links, and would start the clock.
    if _stage() == "ready":
        attempts.start(service.database, g.attempt, service.clock())
    return _home(token)


def _asked(fields: list[Field]) -> Save:
    form = request.form
    texts = {field.key: text for field in fields if (text := field.changed(form)) is not None}
    bases = {field.key: base for field in fields if (base := form.get(f"base-{field.name}", type=int)) is not None}
    sequence = min(max(form.get("sequence", 0, int), 0), _MOST_REQUESTS)
    # With the prefix, no page can pass for the staff.
    writer = forms.text("writer") and f"page-{forms.text('writer')[:32]}"
    return Save(texts, bases, writer, sequence, "submit" in form)


@routes.post("/answers")
def save(token: str) -> ResponseReturnValue:
    """Save what has changed. The page's script asks for JSON, also with nothing to save, to learn of any change."""
    fields = [field for _, of_question in _questions() for field in of_question]
    asked = _asked(fields)
    try:
        receipt = saving.save(service.database, g.attempt, g.exam.schedule, asked, service.clock())
    except OperationalError:
        if _wants_json():
            raise
        return _quiz_page(asked.texts, _FAILED), 503
    if not g.attempt.started:
        abort(409, _CLOSED)
    if receipt.refused and not receipt.was_open:
        abort(409, _LATE)
    if _wants_json():
        return _reply(fields, asked, receipt)
    if receipt.refused:
        return _quiz_page({key: asked.texts[key] for key in receipt.refused}, _CONFLICT), 409
    return _home(token)


def _reply(fields: list[Field], asked: Save, receipt: Receipt) -> dict[str, object]:
    """Say which texts are saved, and show each answer that is held and that the page does not have."""
    saved, others, readings = {}, {}, {}
    for field in fields:
        held = receipt.held.get(field.key, Held())
        if field.key in asked.texts and field.key not in receipt.refused:
            saved[field.name], readings[field.name] = held.version, _reading(field, held.text)
        elif field.key in receipt.refused or asked.bases.get(field.key, held.version) != held.version:
            controls = render_template("service/controls.html", field=field, answer=held.text)
            others[field.name] = {"version": held.version, "text": held.text, "controls": controls}
    return {
        "saved": saved,
        "others": others,
        "readings": readings,
        "left": _seconds_left(),
        "ends": render_template("service/ends.html", attempt=g.attempt, schedule=g.exam.schedule),
        "open": receipt.was_open and not receipt.handed_in,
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
    if (result := book.result_of(g.attempt.student)) is None:
        return _page("unmarked")
    if not g.attempt.feedback_seen:
        attempts.amend(service.database, g.attempt, feedback_seen=service.clock())
    own = {
        (one.question, one.part): one for one in regrades.requests_at(service.database, g.exam.id, result.student.id)
    }
    values = {"is_open": g.exam.schedule.takes_regrades(service.clock()), "longest": MAX_MESSAGE_LENGTH}

    def below(part: PartResult) -> Markup:
        about = {
            "part": part,
            "asked": own.get((part.question, part.part)),
            "anchor": f"part-{result.parts.index(part)}",
        }
        return Markup(render_template("service/regrade_request.html", **values, **about))

    page = feedback_page(book.release, result, service.exams.pages(g.exam.id), below)
    return forms.served(page, url_for(".show", token=token), "your quiz page")


@routes.post("/regrade")
def ask_regrade(token: str) -> ResponseReturnValue:
    now, message = service.clock(), forms.text("message").replace("\r\n", "\n")
    if not (_is_released() and g.exam.schedule.takes_regrades(now)):
        abort(403, "Regrade requests are not being taken now, so this one was not sent.")
    part = service.gradebooks.of(g.exam, now).part_of(g.attempt.student, forms.text("question"), forms.text("part"))
    if part is None or part.score is None or not part.points:
        abort(404, "This part has no score of yours to question.")
    if not 0 < len(message) <= MAX_MESSAGE_LENGTH:
        abort(400, f"Go back, and say what was marked wrongly in at most {MAX_MESSAGE_LENGTH:,} characters.")
    asked = RegradeRequest(g.exam.id, g.attempt.student, part.question, part.part, message, now)
    # A second request for one part, as from a double click, leads to the page that shows the first.
    regrades.ask(service.database, asked)
    return redirect(url_for(".feedback", token=token), 303)


def _practised(number: int, draw: int) -> Practice | None:
    if not g.exam.schedule.practice or _stage() == "writing":
        abort(403, "Practice is not available now.")
    if not 1 <= number <= len(paper := _paper()):
        abort(404)
    may_repeat = _is_released() and g.attempt.is_finished
    origin = f"{g.attempt.student}\n{draw}"
    return practice_for(service.exams.loaded(g.exam), paper[number - 1], origin, may_repeat=may_repeat)


@routes.route("/practice/<int:number>/<int:draw>", methods=["GET", "POST"])
def practice(token: str, number: int, draw: int) -> ResponseReturnValue:
    drawn = _practised(number, draw)
    fields = [replace(field, number=number) for field in fields_of(drawn.variant)] if drawn else []
    typed = {field.part.id: field.answer(request.form) for field in fields}
    if drawn:
        # Follow-through from a withheld part would tell whether the answer to that part is right.
        typed |= dict.fromkeys(drawn.withheld, "")
    if _wants_json():
        return {"readings": {field.name: _reading(field, typed[field.part.id]) for field in fields}}
    marks = mark_parts({field.part.id: field.part.rule for field in fields}, typed) if request.method == "POST" else {}
    where = {"number": number, "draw": draw, "count": len(_paper())}
    return _page("practice", **where, practice=drawn, fields=fields, typed=typed, marks=marks)
