"""Scanned answers beside their readings, a screenful at a time."""

from __future__ import annotations

from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.picture_review import SCREENFUL, Card
from quizgen.grading.pictures import picture_uri
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.grading.correction_jobs import DecideReview, Decision
from quizgen.service.grading.picture_holds import hold_pictures, pictures_held_by_others
from quizgen.service.grading.reads import summary_of, wait_for_marks
from quizgen.service.grading.review_pages import undecided_entries, with_questions
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_POINTS, Form, query, read_number
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to, hand_to_job

routes = Blueprint("pictures", __name__, url_prefix="/exams/<assignment>/review/pictures")


@routes.get("")
@for_assignment(Role.ASSISTANT, "exam")
def show(visit: AssignmentVisit) -> str:
    database, assignment, question = service.database, visit.assignment, query("question")
    is_behind = wait_for_marks(service, assignment.id)
    every = [entry for entry in undecided_entries(assignment) if entry.item.pictures]
    chosen = [entry for entry in every if question in ("", entry.item.question)]
    taken = pictures_held_by_others(database, assignment.id, visit.person, service.clock())
    free, first = [entry for entry in chosen if entry.item.id not in taken], max(0, request.args.get("skip", 0, int))
    shown = free[first : first + SCREENFUL]
    hold_pictures(database, assignment.id, visit.person, [entry.item.id for entry in shown], service.clock())
    return render_template(
        "service/grading/pictures.html",
        is_behind=is_behind,
        cards=[
            Card(entry.item, variant, part, entry.reading) for entry, variant, part in with_questions(assignment, shown)
        ],
        total=len(chosen),
        held_by_others=len(chosen) - len(free),
        by_rubric=summary_of(database, assignment.id).by_rubric,
        first=first,
        question=question,
        questions=list(dict.fromkeys(entry.item.question for entry in every if entry.item.question)),
        students=roster_of(database, visit.course).students.values(),
        source=partial(picture_uri, pages=scanned_pages(database, assignment.id)),
    )


class ScreenfulForm(Form):
    item: list[str] = []

    def decision(self, item: str) -> Decision | None:
        label = self.numbered(f"label-{item}")[:100] or "A picture"
        score = read_number(self.numbered(f"score-{item}"), f"{label}: the score", MAX_POINTS)
        read_as = self.numbered(f"read_as-{item}") if score is None else ""
        belongs_to = self.numbered(f"belongs_to-{item}")
        is_decided = score is not None or read_as or belongs_to
        return (
            Decision(item=item, label=label, score=score, read_as=read_as, belongs_to=belongs_to)
            if is_decided
            else None
        )


@routes.post("")
@for_assignment(Role.ASSISTANT, "exam")
def decide(visit: AssignmentVisit) -> ResponseReturnValue:
    form = ScreenfulForm.read()
    decisions = tuple(filter(None, map(form.decision, dict.fromkeys(form.item))))
    # What was passed over is left behind.
    skip = max(0, request.args.get("skip", 0, int)) + len(form.item) - len(decisions)
    onward = url_for(".show", question=request.args.get("question"), skip=skip or None)
    if not decisions:
        return go_to(onward, "Those pictures were passed over. Nothing was decided.", "warning")
    return hand_to_job(visit, DecideReview(decisions=decisions), onward)
