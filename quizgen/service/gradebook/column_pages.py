"""One assignment's place in the gradebook, and scores that were marked elsewhere."""

from __future__ import annotations

from typing import Annotated

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.service.assignments.actions import change_settings
from quizgen.service.courses.model import Role
from quizgen.service.courses.policy import policy_of
from quizgen.service.db.tokens import new_id
from quizgen.service.errors import Refusal
from quizgen.service.gradebook.jobs import ImportScores
from quizgen.service.gradebook.pages import histogram
from quizgen.service.gradebook.reads import grade_inputs
from quizgen.service.grading.reads import wait_for_marks
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_POINTS, Form, number, read_moment, uploads
from quizgen.service.web.guards import AssignmentVisit, CourseVisit, for_assignment, for_course
from quizgen.service.web.replies import go_to, hand_to_job, store_uploads

routes = Blueprint("columns", __name__)


@routes.get("/exams/<assignment>/column")
@for_assignment(Role.HEAD_ASSISTANT)
def show(visit: AssignmentVisit) -> str:
    wait_for_marks(service, visit.assignment.id)
    rows = grade_inputs(service, visit.course).grade().students if visit.assignment.is_counted else ()
    column = [row.assignments[visit.assignment.name] for row in rows]
    percents = [
        100 * (grade.score or 0) / grade.points for grade in column if grade.status == "graded" and grade.points
    ]
    return render_template("service/gradebook/column.html", column=column, percents=percents, steps=histogram(percents))


class ColumnForm(Form):
    title: str = Field(title="the title", max_length=200)
    category: str = ""
    points: Annotated[float | None, number("The number of points", MAX_POINTS)] = None
    counted: bool = False
    everyone: bool = False
    due: str = ""
    column: str = Field("", title="the column's heading", max_length=200)

    def known_category(self, visit: CourseVisit) -> str:
        if self.category and self.category not in policy_of(visit.course).categories:
            raise Refusal(f'The course no longer has the category "{self.category}". Choose another.')
        return self.category

    def import_job(self, visit: CourseVisit) -> ImportScores:
        if self.points is None:
            raise Refusal("Say how many points the scores are out of.")
        return ImportScores(
            label=self.title,
            points=self.points,
            category=self.known_category(visit),
            due=read_moment(self.due, visit.course.timezone),
            column=self.column,
            is_counted=self.counted,
            file=next(iter(store_uploads(visit, uploads("scores")[:1])), None),
        )


@routes.post("/exams/<assignment>/column")
@for_assignment(Role.INSTRUCTOR)
def change(visit: AssignmentVisit) -> ResponseReturnValue:
    form, assignment = ColumnForm.read(), visit.assignment
    if assignment.kind == "scores":
        return hand_to_job(visit, form.import_job(visit), url_for(".show"))
    change_settings(
        service.database,
        assignment.id,
        own_title=assignment.own_title if form.title == assignment.title else form.title,
        category=form.known_category(visit),
        scaled_points=form.points,
        is_counted=form.counted,
        is_for_everyone=assignment.is_for_everyone or form.everyone,
    )
    return go_to(url_for(".show"), "The change is saved.")


@routes.get("/courses/<course>/scores")
@for_course(Role.INSTRUCTOR)
def new(_visit: CourseVisit) -> str:
    return render_template("service/gradebook/new_scores.html")


@routes.post("/courses/<course>/scores")
@for_course(Role.INSTRUCTOR)
def add(visit: CourseVisit) -> ResponseReturnValue:
    assignment = new_id()
    return hand_to_job(visit, ColumnForm.read().import_job(visit), url_for(".show", assignment=assignment), assignment)
