"""A job's progress. Once it has ended, this leads on, offers its file, or gives the form back."""

from __future__ import annotations

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.service.courses.model import Role
from quizgen.service.db.files import Upload, read_file
from quizgen.service.db.sent_forms import forget_sent
from quizgen.service.errors import Refusal
from quizgen.service.jobs.model import PreviewedJob, QueuedJob
from quizgen.service.jobs.queue import find_job, wait_for_job
from quizgen.service.web.context import service, wants_json
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.refusals import give_form_back
from quizgen.service.web.replies import BROWSER_WAITS_SECONDS, hand_to_job, say, send_stored_file

routes = Blueprint("jobs", __name__, url_prefix="/courses/<course>/jobs/<job>")


def own_job(visit: CourseVisit, job: str) -> QueuedJob:
    """Return a job that this person asked for. An instructor sees all of the course's."""
    queued = find_job(service.database, job)
    is_own = queued and (queued.enrollment == visit.person.id or visit.person.is_at_least(Role.INSTRUCTOR))
    if not (queued and is_own and queued.course == visit.course.id):
        abort(404, "You have asked for no such work, or it was long ago.")
    return queued


def _give_back(queued: QueuedJob) -> ResponseReturnValue:
    forget_sent(service.database, queued.origin.digest)
    files = {
        field: [Upload(file.name, read_file(service.database, file.id)) for file in stored]
        for field, stored in queued.origin.files.items()
    }
    return give_form_back(queued.origin, queued.error, files), 400


@routes.get("")
@for_course(Role.ASSISTANT)
def show(visit: CourseVisit, job: str) -> ResponseReturnValue:
    queued = own_job(visit, job)
    if wants_json():
        return {"has_ended": queued.has_ended, "progress": render_template("service/jobs/progress.html", job=queued)}
    queued = wait_for_job(service, job, 0 if "now" in request.args else BROWSER_WAITS_SECONDS) or queued
    if queued.state == "failed":
        return _give_back(queued)
    if queued.state == "done" and queued.origin.next_page and not queued.outcome.preview:
        for message in queued.outcome.messages:
            say(message.text, message.tone)
        return redirect(queued.origin.next_page, 303)
    return render_template("service/jobs/job.html", job=queued), 200 if queued.has_ended else 202


class ConfirmationForm(Form):
    why: str = Field("", title="the reason", max_length=2_000)


@routes.post("")
@for_course(Role.ASSISTANT)
def confirm(visit: CourseVisit, job: str) -> ResponseReturnValue:
    queued, form = own_job(visit, job), ConfirmationForm.read()
    if not (isinstance(queued.job, PreviewedJob) and (preview := queued.outcome.preview)):
        abort(404, "There is nothing to confirm.")
    if not visit.person.is_at_least(queued.job.role):
        abort(403, f"This needs at least the role of {queued.job.role}.")
    if preview.needs_reason and not form.why:
        raise Refusal("Give a reason, for the record. Nothing was recorded.")
    confirmed = queued.job.model_copy(update={"confirmed": preview.basis, "why": form.why})
    return hand_to_job(visit, confirmed, queued.origin.next_page, queued.assignment)


@routes.get("/file")
@for_course(Role.ASSISTANT)
def file(visit: CourseVisit, job: str) -> Response:
    return send_stored_file(own_job(visit, job).outcome.file or abort(404, "This work has made no file."))
