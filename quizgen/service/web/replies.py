"""The usual replies to a form or a link: a message and the next page, a job, or a file."""

from __future__ import annotations

import io
import mimetypes
from collections.abc import Sequence
from urllib.parse import quote

from flask import Response, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.service.db import sent_forms
from quizgen.service.db.files import StoredFile, Upload, read_chunks, store_file
from quizgen.service.jobs.model import Job, Origin, Outcome
from quizgen.service.jobs.queue import Requester, add_job, start_job, wait_for_job
from quizgen.service.web.context import current_page, service
from quizgen.service.web.guards import CourseVisit
from quizgen.service.web.refusals import files_of_request, origin_of_request

BROWSER_WAITS_SECONDS = 4
"""After this long, a browser is shown a job's progress."""
SCRIPT_WAITS_SECONDS = 900
_MOST_FLASHED = 700
"""A message travels in a cookie, which holds 4 kB."""


def say(message: str, tone: str) -> None:
    """Show a message on the next page."""
    flash(message[:_MOST_FLASHED], tone)


def go_to(address: str, message: str = "", tone: str = "right") -> ResponseReturnValue:
    if message:
        say(message, tone)
    return redirect(address, 303)


def store_uploads(visit: CourseVisit, files: Sequence[Upload]) -> tuple[StoredFile, ...]:
    """Put uploaded files where a job can read them."""
    with sent_forms.not_yet():
        return tuple(
            StoredFile(file.name, store_file(service.database, visit.course.id, file.data, service.clock()))
            for file in files
        )


def hand_to_job(visit: CourseVisit, job: Job, next_page: str, assignment: str = "") -> ResponseReturnValue:
    """Queue a form's work, and lead to the page that follows it. If the job fails, that page gives the form back."""
    page = current_page()
    origin = origin_of_request(next_page)
    origin.files = {name: list(store_uploads(visit, files)) for name, files in files_of_request(small=True).items()}
    requester = Requester(visit.person.label, visit.person.id, origin)
    assignment = assignment or (page.assignment.id if page.assignment else "")
    with service.database.writing() as connection:
        queued = add_job(connection, job, visit.course.id, assignment, service.clock(), requester)
        address = url_for("jobs.show", job=queued)
        sent_forms.note_location(connection, page.form_digest, address)
    return redirect(address, 303)


def fetch_from_job(visit: CourseVisit, job: Job, *, always_waits: bool = False) -> Outcome:
    """Return the outcome of a job that changes nothing.

    Without `always_waits`, a browser that would wait long goes to its progress instead.
    """
    page, is_browser = current_page(), request.headers.get("Sec-Fetch-Mode") == "navigate" and not always_waits
    requester = Requester(visit.person.label, visit.person.id, Origin())
    queued = start_job(service, job, visit.course.id, page.assignment.id if page.assignment else "", requester)
    ended = wait_for_job(service, queued, BROWSER_WAITS_SECONDS if is_browser else SCRIPT_WAITS_SECONDS)
    if ended is None or not ended.has_ended:
        abort(redirect(url_for("jobs.show", job=queued), 303))
    if ended.error:
        raise QuizgenError(ended.error)
    return ended.outcome


def send_download(name: str, content: bytes) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


def send_stored_file(file: StoredFile) -> Response:
    kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    headers = {"Content-Disposition": f"attachment; filename={quote(file.name)}"}
    return Response(read_chunks(service.database, file.id), mimetype=kind, headers=headers)


def add_site_header(html: str, back: str, name: str) -> str:
    """Give a self-contained page the service's math font and scripts, and a link to the address `back`."""
    html = html.replace("</head>", f"{render_template('service/web/head.html')}</head>", 1)
    return html.replace("<main>", f"{render_template('service/web/back.html', back=back, name=name)}<main>", 1)
