"""Assembling an exam from the bank, or from an exam file, and building it."""

from __future__ import annotations

from collections.abc import Mapping

import yaml
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.releases.issuing import MAX_PAPERS
from quizgen.service import forms
from quizgen.service.builds import Upload, built
from quizgen.service.context import service
from quizgen.service.pages.bank import KINDS
from quizgen.targets.registry import TARGETS
from quizgen.workflows.build import DEFAULT_TARGETS

routes = Blueprint("assembly", __name__, url_prefix="/exams/new")
MAX_MINUTES = 100_000


def _page(error: str = "", roster: Upload | None = None) -> str:
    """Show the chosen questions, or else the box for an exam file. What was filled in stays."""
    given = request.values
    chosen = [service.bank.question(name) for name in dict.fromkeys(given.getlist("use"))]
    file = given.get("file", "")
    return render_template(
        "service/assembly.html",
        chosen=chosen,
        files=service.bank.listings("exam"),
        text=given.get("text", service.bank.text(file) if file else ""),
        targets=TARGETS,
        ticked=given.getlist("to") if request.method == "POST" else DEFAULT_TARGETS,
        kinds=KINDS,
        error=error,
        roster=roster,
        kept=forms.to_keep(roster) if roster else "",
    )


@routes.get("")
def form() -> str:
    return _page()


def _assembled() -> str:
    entries = []
    for index, name in enumerate(request.form.getlist("use")):
        points = forms.number(f"points-{index}", f'The number of points for "{name}"', 10_000)
        bonus = f"bonus-{index}" in request.form or None
        entry = {"use": name, "points": points, "as": forms.text(f"as-{index}") or None, "bonus": bonus}
        position = forms.number(f"position-{index}", f'The position of "{name}"', 10_000)
        entries.append((index + 1 if position is None else position, _given(entry)))
    exam = {
        "title": forms.text("title"),
        "instructions": forms.text("instructions") or None,
        "minutes": forms.whole_number("minutes", "The time limit", MAX_MINUTES) or None,
        "shuffle": "shuffle" in request.form or None,
        "questions": [entry for _, entry in sorted(entries, key=lambda pair: pair[0])],
    }
    return yaml.safe_dump(_given(exam), sort_keys=False, allow_unicode=True)


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}


@routes.post("")
def build() -> ResponseReturnValue:
    roster = None
    try:
        roster = (
            None if "no_roster" in request.form and not request.files.get("roster") else forms.kept_upload("roster")
        )
        versions = forms.whole_number("versions", "The number of versions", MAX_PAPERS)
        if not (roster or versions):
            raise QuizgenError("Choose a roster, or give a number of versions.")
        text = _assembled() if "use" in request.form else forms.text("text").replace("\r\n", "\n") + "\n"
        if not service.bank.exam(text, "exam file").fields.title.strip():
            raise QuizgenError("Give the exam a title.")
        targets = request.form.getlist("to") or ["html"]
        bundle = built(service.bank, text, roster=roster, versions=versions, targets=targets)
    except QuizgenError as error:
        return _page(str(error), roster), 400
    flash("The exam is built.", "right")
    return redirect(url_for("exam.show", exam=service.exams.add(bundle, service.clock())), 303)
