"""Correcting grades. The instructor sees whose score would change before anything is recorded."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.corrections import Corrector
from quizgen.grading.records import Correction
from quizgen.grading.results import counted
from quizgen.grading.revisions import upload_name
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.service.exams import StoredExam
from quizgen.workflows.correct import ACTIONS, Corrected, Given, Ruling

routes = Blueprint("corrections", __name__, url_prefix="/exams/<exam>/corrections")
_EARLIER_NAMES = {"full": "full_credit"}
"""Forms that an earlier release served still work."""


def _can_undo(corrector: Corrector, number: int) -> bool:
    try:
        corrector.undo(number)
    except QuizgenError:
        return False
    return True


def _page(exam: StoredExam, outcome: Corrected | None = None, error: str = "") -> str:
    book = service.gradebooks.of(exam, service.clock())
    parts = {variant.slot: [part.id for part in variant.parts] for variant in book.release.variants.values()}
    places = [f"{slot.id}:{part}" for slot in book.release.slots for part in parts[slot.id] if len(parts[slot.id]) > 1]
    places = sorted([*parts, *places])
    return render_template(
        "service/corrections.html",
        exam=exam,
        book=book,
        places=places,
        uploads=[upload_name(one, number) for number, one in book.records.uploads.items()][1:],
        actions=ACTIONS,
        undone={one.count for one in book.records.corrections if one.kind == "undo"},
        can_undo=partial(_can_undo, Corrector(book.grader, book.records, book.grades)),
        outcome=outcome,
        error=error,
    )


@routes.get("")
def show(exam: str) -> str:
    return _page(forms.stored_exam(exam))


def _correction(corrector: Corrector) -> Correction:
    name, student = forms.text("action"), forms.text("student")
    action = ACTIONS.get(_EARLIER_NAMES.get(name, name))
    if action is None or not all(map(forms.text, (*action.needs, *["value"] * bool(action.value)))):
        raise QuizgenError("Fill in the whole form.")
    number = None if action.value_type is str else forms.number("value", f"The {action.value}", 10**6)
    credit = forms.number("credit", "The credit", 1)
    variant = forms.text("variant") or ("" if student else "all")
    given = Given(forms.text("value"), number or 0, student, forms.text("question"), "", variant)
    given = replace(given, prefer=forms.text("prefer"))
    return action.make(corrector, given if credit is None else replace(given, credit=credit))


@routes.post("")
def correct(exam: str) -> ResponseReturnValue:
    stored, is_trial = forms.stored_exam(exam), "record" not in request.form
    ruling = Ruling(g.member.name, forms.text("why"), service.clock(), "keep_higher" in request.form, is_trial)
    try:
        # A browser lets spaces pass as a required field. A script that sends no such field keeps working.
        if not is_trial and "why" in request.form and not ruling.why:
            raise QuizgenError("Give a reason, for the record. Nothing was recorded.")
        if forms.text("action") == "rekey":
            outcome = service.gradebooks.rekey(stored, service.bank, ruling)
        else:
            outcome = service.gradebooks.correct(stored, _correction, ruling)
    except QuizgenError as error:
        return _page(stored, error=str(error)), 400
    if is_trial:
        return _page(stored, outcome)
    flash(f"Recorded. {counted(len(outcome.changes), 'score')} changed.", "right")
    return redirect(url_for(".show", exam=exam), 303)
