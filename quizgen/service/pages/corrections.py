"""Correcting grades. The instructor sees whose score would change before anything is recorded."""

from __future__ import annotations

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.corrections import Corrector, Outcome
from quizgen.grading.records import Correction
from quizgen.grading.results import counted
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.service.exams import StoredExam
from quizgen.service.gradebooks import Ruling

routes = Blueprint("corrections", __name__, url_prefix="/exams/<exam>/corrections")


def _page(exam: StoredExam, outcome: Outcome | None = None, error: str = "") -> str:
    book = service.gradebooks.of(exam, service.clock())
    parts = {variant.slot: [part.id for part in variant.parts] for variant in book.release.variants.values()}
    places = [f"{slot.id}:{part}" for slot in book.release.slots for part in parts[slot.id] if len(parts[slot.id]) > 1]
    places = sorted([*parts, *places])
    return render_template(
        "service/corrections.html", exam=exam, book=book, places=places, outcome=outcome, error=error
    )


@routes.get("")
def show(exam: str) -> str:
    return _page(forms.stored_exam(exam))


def _correction(corrector: Corrector) -> Correction:
    student, question, value = map(forms.text, ("student", "question", "value"))
    match forms.text("action"):
        case "score" if (points := forms.number("value", "The score", 10_000)) is not None:
            return corrector.score(student, question, "", points)
        case "accept":
            return corrector.accept(question, "", value, student=student, variant="" if student else "all")
        case "drop":
            return corrector.drop(question)
        case "full":
            return corrector.full_credit(question)
        case "excuse":
            return corrector.excuse(student, question)
        case "forget":
            return corrector.forget(value)
        case "undo":
            return corrector.undo(forms.whole_number("value", "The correction's number", 10**6))
    raise QuizgenError("Fill in the whole form.")


@routes.post("")
def correct(exam: str) -> ResponseReturnValue:
    stored, is_trial = forms.stored_exam(exam), "record" not in request.form
    ruling = Ruling(g.member.name, forms.text("why"), service.clock(), "keep_higher" in request.form, is_trial)
    try:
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
