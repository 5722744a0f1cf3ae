"""Scanned answers beside their readings, a screenful at a time. Assistants share this with the instructor."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.picture_review import SCREENFUL, cards
from quizgen.grading.pictures import picture_uri
from quizgen.grading.results import counted
from quizgen.grading.review import decide
from quizgen.grading.rubrics import items_with_rubrics
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.service.exams import Conflict
from quizgen.workflows.correct import Corrected, Ruling, correct_grades

routes = Blueprint("pictures", __name__, url_prefix="/exams/<exam>/review/pictures")
_TRIES = 5


@routes.get("")
def show(exam: str) -> str:
    stored, question = forms.stored_exam(exam), request.args.get("question", "")
    book = service.gradebooks.of(stored, service.clock())
    by_rubric = items_with_rubrics(book.release, book.records, book.grades)
    every = [card for card in cards(book.release, book.grades) if card.item.id not in by_rubric]
    own = [card for card in every if question in ("", card.item.question)]
    first = max(0, request.args.get("skip", 0, int))
    return render_template(
        "service/pictures.html",
        exam=stored,
        cards=own[first : first + SCREENFUL],
        total=len(own),
        first=first,
        question=question,
        questions=list(dict.fromkeys(card.item.question for card in every if card.item.question)),
        students=book.release.students,
        source=partial(picture_uri, pages=service.exams.pages(exam)),
    )


def _decisions(corrector: Corrector, refusals: list[str]) -> list[Correction]:
    """One mistyped field must not cost the rest of the screenful, so its refusal is only noted."""
    made, shown, named = [], set(request.form.getlist("item")), set()
    for item in (item for item in corrector.grades.review if item.id in shown):
        read_as, belongs_to = forms.text(f"read_as-{item.id}"), forms.text(f"belongs_to-{item.id}")
        try:
            score = forms.number(f"score-{item.id}", "The score", item.points + 1e-6)
            if belongs_to.casefold() in named:
                raise QuizgenError(f"{belongs_to} is named for two papers.")
            if score is not None or read_as or belongs_to:
                reading = read_as if score is None else ""
                made.append(decide(corrector, item, score=score, read_as=reading, belongs_to=belongs_to))
                named |= {belongs_to.casefold()} - {"", "nobody"}
        except QuizgenError as error:
            refusals.append(f"{item.students[0]} {item.question}".strip() + f": {error.message}")
    return made


def _recorded(exam: str, refusals: list[str]) -> Corrected:
    ruling = Ruling(g.member.name, "", service.clock())
    for _ in range(_TRIES):
        with suppress(Conflict):
            stored = forms.stored_exam(exam)
            refusals.clear()
            outcome = correct_grades(
                service.gradebooks.of(stored, ruling.now), partial(_decisions, refusals=refusals), ruling
            )
            service.gradebooks.keep(stored, outcome.after.records)
            return outcome
    raise Conflict


@routes.post("")
def settle(exam: str) -> ResponseReturnValue:
    skip = max(0, request.args.get("skip", 0, int))
    refusals: list[str] = []
    with forms.reporting():
        outcome = _recorded(exam, refusals)
        waiting = {item.id for item in outcome.after.grades.review} & set(request.form.getlist("item"))
        decided = {correction.review_item for correction in outcome.made}
        flash(f"{counted(len(decided), 'decision')} recorded.", "right")
        if refusals:
            raise QuizgenError(" ".join(refusals))
        # What was passed over is left behind, unless a reading on this screenful now needs points.
        skip += 0 if waiting & decided else len(waiting)
    return redirect(url_for(".show", exam=exam, question=request.args.get("question"), skip=skip or None), 303)
