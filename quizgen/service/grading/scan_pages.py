"""Uploading scans, and seeing how far they are read and which pages are amiss."""

from __future__ import annotations

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.assignments.releases import outline_of
from quizgen.service.courses.model import Role
from quizgen.service.errors import Refusal
from quizgen.service.grading.reads import summary_of, wait_for_marks
from quizgen.service.grading.scan_jobs import ReadScans
from quizgen.service.jobs.model import Origin
from quizgen.service.jobs.queue import Requester, jobs_of_kind, start_job
from quizgen.service.web.context import service
from quizgen.service.web.forms import uploads
from quizgen.service.web.guards import MAX_UPLOAD_BYTES, AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to, store_uploads
from quizgen.workflows.scan import check_can_scan

routes = Blueprint("scans", __name__, url_prefix="/exams/<assignment>/scans")


@routes.get("")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def show(visit: AssignmentVisit) -> str:
    # Asked for first, so that an upload never shows as ended beside figures that lack it.
    jobs = jobs_of_kind(service.database, visit.assignment.id, ReadScans)
    is_behind = wait_for_marks(service, visit.assignment.id)
    summary = summary_of(service.database, visit.assignment.id)
    return render_template(
        "service/grading/scans.html", jobs=jobs, summary=summary, is_behind=is_behind, limit=MAX_UPLOAD_BYTES
    )


@routes.post("")
@for_assignment(Role.HEAD_ASSISTANT, "exam")
def upload(visit: AssignmentVisit) -> ResponseReturnValue:
    if not (files := uploads("scans")):
        raise Refusal("Choose the scans or photos.")
    check_can_scan(outline_of(service.database, visit.assignment.release))
    requester = Requester(visit.person.label, visit.person.id, Origin())
    start_job(service, ReadScans(files=store_uploads(visit, files)), visit.course.id, visit.assignment.id, requester)
    return go_to(url_for(".show"))
