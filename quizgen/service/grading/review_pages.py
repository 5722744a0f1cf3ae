"""The review queue: answers that could not be read, and rows whose student is unknown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.releases import variants_by_id
from quizgen.service.courses.model import Role
from quizgen.service.grading.correction_jobs import DecideReview, Decision
from quizgen.service.grading.reads import ReviewEntry, review_entries, summary_of, wait_for_marks
from quizgen.service.grading.records import load_corrections
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_POINTS, Form, number, query
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import hand_to_job
from quizgen.variants.model import Part, Variant

routes = Blueprint("review", __name__, url_prefix="/exams/<assignment>/review")
PAGE_SIZE = 20


def undecided_entries(assignment: Assignment) -> list[ReviewEntry]:
    """Return the stored queue, without what has been decided since it was written."""
    later = load_corrections(service.database, assignment).corrections[
        summary_of(service.database, assignment.id).corrections :
    ]
    decided = {correction.review_item for correction in later}
    return [entry for entry in review_entries(service.database, assignment.id) if entry.item.id not in decided]


def with_questions(
    assignment: Assignment, entries: Sequence[ReviewEntry]
) -> list[tuple[ReviewEntry, Variant | None, Part | None]]:
    """Return each entry with its question, as its first student met it."""
    variants = variants_by_id(service.database, assignment.release, [entry.variant for entry in entries])
    found = []
    for entry in entries:
        variant = variants.get(entry.variant)
        part = next((part for part in variant.parts if part.id == entry.item.part), None) if variant else None
        found.append((entry, variant, part.as_choice if part and entry.as_choice and part.as_choice else part))
    return found


@routes.get("")
@for_assignment(Role.ASSISTANT, "exam")
def queue(visit: AssignmentVisit) -> str:
    is_behind, question = wait_for_marks(service, visit.assignment.id), query("question")
    every = undecided_entries(visit.assignment)
    entries = [entry for entry in every if question in ("", entry.item.question) and not entry.item.pictures]
    first = max(0, min(request.args.get("skip", 0, int), len(entries) - 1))
    return render_template(
        "service/grading/review.html",
        is_behind=is_behind,
        entries=with_questions(visit.assignment, entries[first : first + PAGE_SIZE]),
        total=len(entries),
        pictures=sum(bool(entry.item.pictures) for entry in every),
        by_rubric=summary_of(service.database, visit.assignment.id).by_rubric,
        first=first,
        size=PAGE_SIZE,
        question=question,
        questions=list(dict.fromkeys(entry.item.question for entry in every if entry.item.question)),
    )


class DecisionForm(Form):
    item: str
    score: Annotated[float | None, number("The score", MAX_POINTS)] = None
    read_as: str = ""
    belongs_to: str = ""
    why: str = ""


@routes.post("")
@for_assignment(Role.ASSISTANT, "exam")
def decide(visit: AssignmentVisit) -> ResponseReturnValue:
    form = DecisionForm.read()
    decision = Decision(item=form.item, label="", score=form.score, read_as=form.read_as, belongs_to=form.belongs_to)
    back = url_for(".queue", question=request.args.get("question"), skip=request.args.get("skip"))
    return hand_to_job(visit, DecideReview(decisions=(decision,), why=form.why), back)
