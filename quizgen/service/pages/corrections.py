"""Correcting grades. The instructor sees whose score would change before anything is recorded."""

from __future__ import annotations

from dataclasses import replace

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.grading.records import upload_name
from quizgen.grading.results import counted
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.service.exams import StoredExam
from quizgen.workflows.correct import Corrected, Ruling

routes = Blueprint("corrections", __name__, url_prefix="/exams/<exam>/corrections")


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
        actions={name: correction.offer for name, correction in offered_corrections().items()},
        undone=book.records.undone,
        outcome=outcome,
        error=error,
    )


@routes.get("")
def show(exam: str) -> str:
    return _page(forms.stored_exam(exam))


def _correction(corrector: Corrector) -> Correction:
    name, student = forms.text("action"), forms.text("student")
    kind = offered_corrections().get(name)
    action = kind.offer if kind else None
    if kind is None or action is None or not all(map(forms.text, (*action.required, *["value"] * bool(action.value)))):
        raise QuizgenError("Fill in the whole form.")
    number = None if action.value_type is str else forms.number("value", f"The {action.value}", 10**6)
    credit = forms.number("credit", "The credit", 1)
    variant = forms.text("variant")
    given = CorrectionInput(forms.text("value"), number or 0, student, forms.text("question"), "", variant)
    given = replace(given, prefer=forms.text("prefer"))
    return kind.create(corrector, given if credit is None else replace(given, credit=credit))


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
