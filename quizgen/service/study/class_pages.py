"""The staff's view of the class's mistakes."""

from __future__ import annotations

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.courses.model import Role
from quizgen.service.db.tokens import new_id
from quizgen.service.polls.live import new_code
from quizgen.service.study.jobs import MakeReviewPoll, MakeReviewSheet, SummariseMistakes
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import fetch_from_job, hand_to_job, send_stored_file

routes = Blueprint("mistakes", __name__, url_prefix="/courses/<course>/mistakes")


@routes.get("")
@for_course(Role.HEAD_ASSISTANT)
def show(visit: CourseVisit) -> str:
    return render_template(
        "service/study/mistakes.html", table=fetch_from_job(visit, SummariseMistakes(), always_waits=True).data
    )


@routes.post("/review-sheet")
@for_course(Role.HEAD_ASSISTANT)
def review_sheet(visit: CourseVisit) -> ResponseReturnValue:
    file = fetch_from_job(visit, MakeReviewSheet(), always_waits=True).file
    assert file
    return send_stored_file(file)


@routes.post("/poll")
@for_course(Role.HEAD_ASSISTANT)
def review_poll(visit: CourseVisit) -> ResponseReturnValue:
    code = new_code()
    return hand_to_job(visit, MakeReviewPoll(code=code), url_for("presenting.present", code=code), new_id())
