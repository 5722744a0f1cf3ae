"""What the script of an upload part calls. It then saves the pages' names, as any other answer is saved."""

from __future__ import annotations

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.pictures import data_uri
from quizgen.marking.widgets import Upload
from quizgen.scanning.uploads import MAX_UPLOAD_BYTES, WHAT_IS_TAKEN
from quizgen.service.db.files import StoredFile, store_file
from quizgen.service.errors import Refusal
from quizgen.service.jobs.queue import find_job, latest_jobs, start_job, wait_for_job
from quizgen.service.uploads.jobs import ConvertUpload
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.uploads.reads import uploaded_pages
from quizgen.service.web.context import service
from quizgen.service.web.forms import uploads
from quizgen.service.web.paper_guard import PaperVisit, for_student

routes = Blueprint("uploads", __name__, url_prefix="/s/<key>/uploads")
MOST_PAGES_FOR_A_PART = 100
"""Of all that a student may upload, counting the pages that they have removed again."""
_FORM_OVERHEAD_BYTES = 10_000
_WAIT_SECONDS = 0.5


@routes.before_request
def allow_a_whole_file() -> None:
    request.max_content_length = MAX_UPLOAD_BYTES + _FORM_OVERHEAD_BYTES


@routes.post("")
@for_student
def receive(visit: PaperVisit) -> ResponseReturnValue:
    database, assignment, student = service.database, visit.assignment.id, visit.student.id
    # Homework has no Start button, and begins with its first save.
    if not (visit.stage == "writing" or (visit.stage == "ready" and visit.schedule.tries)):
        abort(409, "This is closed, so the file was not taken.")
    parts = sum(isinstance(part.widget, Upload) for variant in visit.paper for part in variant.parts)
    if len(uploaded_pages(database, assignment, student)) >= (most := parts * MOST_PAGES_FOR_A_PART):
        raise Refusal(f"You have reached the limit of {most} uploaded pages here. Tell your instructor.")
    if len(files := uploads("file")) != 1:
        raise Refusal(f"Send one file at a time. Hand in {WHAT_IS_TAKEN}.")
    job = ConvertUpload(student=student, file=StoredFile(files[0].name, ""))
    if any(not queued.has_ended for queued in latest_jobs(database, job, visit.course.id, assignment)):
        abort(409, "Another file of yours is still being read. Add this one again in a moment.")
    stored = StoredFile(files[0].name, store_file(database, visit.course.id, files[0].data, visit.now))
    queued = start_job(service, ConvertUpload(student=student, file=stored), visit.course.id, assignment)
    return {"progress": url_for(".progress", job=queued)}


@routes.get("/jobs/<job>")
@for_student
def progress(visit: PaperVisit, job: str) -> ResponseReturnValue:
    queued = find_job(service.database, job)
    is_own = queued and isinstance(queued.job, ConvertUpload) and queued.job.student == visit.student.id
    if not (queued and is_own and queued.assignment == visit.assignment.id):
        abort(404, "That file is no longer known. Add it again.")
    queued = wait_for_job(service, job, _WAIT_SECONDS) or queued
    if queued.error:
        raise Refusal(f"That file could not be read. Hand in {WHAT_IS_TAKEN}.")
    if queued.outcome.messages:
        raise Refusal(queued.outcome.messages[0].text)
    return {"has_ended": queued.has_ended, "pages": queued.outcome.data}


@routes.get("/pages/<name>")
@for_student
def picture(visit: PaperVisit, name: str) -> ResponseReturnValue:
    if (visit.student.id, name) not in uploaded_pages(service.database, visit.assignment.id, visit.student.id):
        abort(404, "You have uploaded no such page.")
    return {"source": data_uri(scanned_pages(service.database, visit.assignment.id)(name))}
