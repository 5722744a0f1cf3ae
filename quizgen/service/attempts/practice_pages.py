"""Practising an exam's questions with fresh numbers."""

from __future__ import annotations

from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from quizgen.marking.parts import mark_parts
from quizgen.service.attempts.actions import note_feedback_seen
from quizgen.service.attempts.pages import render_own, render_reading
from quizgen.service.attempts.practice import Practice, draw_practice
from quizgen.service.web.context import service, wants_json
from quizgen.service.web.fields import fields_of
from quizgen.service.web.paper_guard import PaperVisit, for_student
from quizgen.service.web.program_trials import is_from_editor, mark_programs, reply_to_editor

routes = Blueprint("practice", __name__, url_prefix="/s/<key>/practice")


def _draw(visit: PaperVisit, number: int, draw: int) -> Practice | None:
    if not visit.schedule.practice or visit.stage == "writing" or (visit.schedule.tries and visit.stage == "ready"):
        abort(403, "Practice is not available now.")
    if not 1 <= number <= len(slots := visit.outline.slots):
        abort(404)
    # Neither the order of the student's paper nor its pick from a pool may show.
    slot = slots[number - 1]
    question, origin = slot.questions[draw % len(slot.questions)], f"{visit.student.id}\n{draw}"
    if keys_are_out := visit.attempt.sees_feedback(visit.schedule, visit.now):
        note_feedback_seen(service.database, visit.attempt, visit.now)
    return draw_practice(
        service.database, visit.assignment.release, slot.id, question, origin, keys_are_out=keys_are_out
    )


@routes.route("/<int:number>/<int:draw>", methods=["GET", "POST"])
@for_student
def show(visit: PaperVisit, number: int, draw: int) -> ResponseReturnValue:
    practice, fields = _draw(visit, number, draw), []
    if practice:
        # The parts are lettered anew, so that nothing shows where one was left out.
        shown = tuple(part for part in practice.variant.parts if part.id not in practice.hidden)
        lettered = fields_of(replace(practice.variant, parts=shown))
        fields = [replace(field, number=number, is_practice=True) for field in lettered]
    if is_from_editor():
        return reply_to_editor(fields)
    typed = {field.part.id: field.answer(request.form) for field in fields}
    if wants_json():
        return {"readings": {field.name: render_reading(field, typed[field.part.id]) for field in fields}}
    marks, reports = mark_programs(fields, typed)
    if practice and request.method == "POST":
        marks = mark_parts({part.id: part.rule for part in practice.variant.parts}, typed) | marks
    where = {"number": number, "draw": draw, "count": len(visit.outline.slots)}
    answered = {"typed": typed, "marks": marks, "reports": reports}
    return render_own(visit, "attempts/practice", **where, **answered, practice=practice, fields=fields)
