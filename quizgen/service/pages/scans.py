"""The instructor uploads scans, and sees how far they are read and which pages are amiss."""

from __future__ import annotations

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.scanned_papers import scanned
from quizgen.service import access, forms
from quizgen.service.context import service
from quizgen.workflows.scan import missing_pages

routes = Blueprint("scans", __name__, url_prefix="/exams/<exam>/scans")


@routes.get("")
def show(exam: str) -> str:
    stored = forms.stored_exam(exam)
    # Asked for first, so that an upload never shows as ended beside grades that lack it.
    jobs = service.scans.jobs(exam)
    book = service.gradebooks.of(forms.stored_exam(exam), service.clock())
    return render_template(
        "service/scans.html",
        exam=stored,
        jobs=jobs,
        papers=len({page.respondent for page in scanned(book.records)}),
        missing=list(missing_pages(book.release, book.records)),
        pictures=sum(bool(item.pictures) for item in book.grades.review),
        notes=book.grades.notes,
        limit=access.MAX_UPLOAD_BYTES,
    )


@routes.post("")
def upload(exam: str) -> ResponseReturnValue:
    with forms.reporting():
        if not (files := forms.uploads("scans")):
            raise QuizgenError("Choose the scans or photos.")
        service.scans.start(forms.stored_exam(exam), files)
    return redirect(url_for(".show", exam=exam), 303)
