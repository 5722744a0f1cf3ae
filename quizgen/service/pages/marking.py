"""What teaching assistants share with the instructor: the list of exams, the review queue and the class report."""

from __future__ import annotations

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.report import report_page
from quizgen.grading.results import ReviewItem
from quizgen.grading.review import decide
from quizgen.grading.rubrics import items_with_rubrics
from quizgen.service import access, forms
from quizgen.service.context import service
from quizgen.service.exams import Conflict
from quizgen.service.staff import member_with
from quizgen.variants.model import Part, Variant
from quizgen.workflows.correct import Ruling
from quizgen.workflows.grade import Gradebook

routes = Blueprint("marking", __name__)
PAGE_SIZE = 20
_TRIES = 5


@routes.get("/exams")
def home() -> str:
    return render_template("service/home.html", exams=service.exams.all())


@routes.post("/signout")
def sign_out() -> ResponseReturnValue:
    access.end_session()
    return redirect(url_for("public.front"), 303)


@routes.post("/switch")
def switch() -> ResponseReturnValue:
    """Sign in with another person's link, after the question that opening it raised."""
    member = member_with(service.database, forms.text("token"))
    access.begin_session(member or abort(401, "This link is not valid, or it has been revoked."))
    return redirect(url_for(".home"), 303)


@routes.get("/exams/<exam>/report")
def report(exam: str) -> str:
    book = service.gradebooks.of(forms.stored_exam(exam), service.clock())
    back = url_for("exam.show" if g.member.is_instructor else ".queue", exam=exam)
    return forms.served(report_page(book.release, book.grades), back, "the exam")


def _as_asked(book: Gradebook, item: ReviewItem) -> tuple[Variant, Part] | None:
    """Return the question as the item's first student met it."""
    result = book.result_of(item.students[0]) if item.question else None
    marked = next((part for part in result.parts if part.item == item.id), None) if result else None
    return (book.release.variants[marked.variant], marked.asked(book.release)) if marked else None


@routes.get("/exams/<exam>/review")
def queue(exam: str) -> str:
    stored = forms.stored_exam(exam)
    book, question = service.gradebooks.of(stored, service.clock()), request.args.get("question", "")
    by_rubric = items_with_rubrics(book.release, book.records, book.grades)
    others = [item for item in book.grades.review if item.id not in by_rubric]
    items = [item for item in others if question in ("", item.question) and not item.pictures]
    first = max(0, min(request.args.get("skip", 0, int), len(items) - 1))
    return render_template(
        "service/review.html",
        exam=stored,
        items=[(item, _as_asked(book, item)) for item in items[first : first + PAGE_SIZE]],
        total=len(items),
        pictures=sum(bool(item.pictures) for item in others),
        by_rubric=len(by_rubric),
        first=first,
        size=PAGE_SIZE,
        question=question,
        questions=list(dict.fromkeys(item.question for item in book.grades.review if item.question)),
    )


def _decision(corrector: Corrector) -> Correction:
    item = next((item for item in corrector.grades.review if item.id == forms.text("item")), None)
    if item is None:
        raise QuizgenError("Somebody has settled this item already. Your decision was not recorded.")
    score = forms.number("score", "The score", item.points + 1e-6)
    read_as, belongs_to = forms.text("read_as"), forms.text("belongs_to")
    if not item.question and not belongs_to:
        raise QuizgenError("Say whose answers these are.")
    if item.question and (score is None) == (not read_as):
        raise QuizgenError("Give the points." if item.concern == "text" else "Give either points or a reading.")
    return decide(corrector, item, score=score, read_as=read_as, belongs_to=belongs_to)


@routes.post("/exams/<exam>/review")
def settle(exam: str) -> ResponseReturnValue:
    ruling = Ruling(g.member.name, forms.text("why"), service.clock())
    with forms.reporting("The decision is recorded."):
        # Several people work through one queue, and a decision does not depend on the others.
        for tries_left in reversed(range(_TRIES)):
            try:
                service.gradebooks.correct(forms.stored_exam(exam), _decision, ruling)
                break
            except Conflict:
                if not tries_left:
                    raise
    return redirect(
        url_for(".queue", exam=exam, question=request.args.get("question"), skip=request.args.get("skip")), 303
    )
