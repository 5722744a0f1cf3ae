"""Correcting grades. Each correction is offered where its subject is, and shows whose score it would change first."""

from __future__ import annotations

from typing import Annotated

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.service.assignments.releases import exam_of
from quizgen.service.courses.model import Role
from quizgen.service.errors import Refusal
from quizgen.service.grading.correction_jobs import Correct, Rekey
from quizgen.service.grading.reads import summary_of, wait_for_marks
from quizgen.service.grading.records import load_corrections, upload_names
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, form_page, number, read_number
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import hand_to_job

routes = Blueprint("corrections", __name__, url_prefix="/exams/<assignment>")
routes.add_app_template_global(offered_corrections)


@routes.get("/corrections")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def show(visit: AssignmentVisit) -> str:
    records = load_corrections(service.database, visit.assignment)
    return render_template("service/grading/corrections.html", records=records, uploads=upload_names(records))


@routes.get("/questions")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def questions(visit: AssignmentVisit) -> str:
    wait_for_marks(service, visit.assignment.id)
    return render_template(
        "service/grading/questions.html",
        items=exam_of(service.database, visit.assignment.release).items,
        summary=summary_of(service.database, visit.assignment.id),
    )


class CorrectionForm(Form):
    action: str
    value: str = ""
    student: str = ""
    question: str = ""
    part: str = ""
    variant: str = ""
    credit: Annotated[float | None, number("The credit", 1)] = None
    prefer: str = ""
    keep_higher: bool = False

    def job(self) -> Correct:
        if (kind := offered_corrections().get(self.action)) is None:
            raise Refusal("There is no such correction.")
        offer = kind.offer
        if missing := [name for name in offer.required if getattr(self, name) in ("", None)]:
            raise Refusal(f"Fill in the {missing[0]}.")
        if offer.value and not self.value:
            raise Refusal(f"Fill in the {offer.value}.")
        value = 0 if offer.value_type is str else read_number(self.value, f"The {offer.value}", 10**6) or 0
        credit = 1 if self.credit is None else self.credit
        typed = CorrectionInput(
            self.value, value, self.student, self.question, self.part, self.variant, credit, self.prefer
        )
        return Correct(kind=self.action, typed=typed, keep_higher=self.keep_higher)


@routes.post("/corrections")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def correct(visit: AssignmentVisit) -> ResponseReturnValue:
    form = CorrectionForm.read()
    job = Rekey(keep_higher=form.keep_higher) if form.action == "rekey" else form.job()
    return hand_to_job(visit, job, form_page() or url_for(".show"))
