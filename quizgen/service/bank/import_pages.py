"""Uploading quizzes from other tools, to add to the course's questions or to download as files."""

from __future__ import annotations

import re
from pathlib import Path

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.bank.course_files import bank_of
from quizgen.service.bank.jobs import ImportQuiz, ImportReport
from quizgen.service.courses.model import Role
from quizgen.service.errors import Refusal
from quizgen.service.jobs.queue import jobs_of_kind
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, query, uploads
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import hand_to_job, store_uploads

routes = Blueprint("importing", __name__, url_prefix="/courses/<course>/import")


@routes.get("")
@for_course(Role.INSTRUCTOR)
def form(visit: CourseVisit) -> str:
    reports = (
        ImportReport.model_validate(queued.outcome.data)
        for queued in jobs_of_kind(service.database, "", ImportQuiz)
        if queued.course == visit.course.id and queued.outcome.data
    )
    report = next((report for report in reports if report.name == query("name")), None) if query("name") else None
    return render_template("service/bank/import.html", report=report)


class ImportForm(Form):
    name: str = ""
    download: bool = False


@routes.post("")
@for_course(Role.INSTRUCTOR)
def upload(visit: CourseVisit) -> ResponseReturnValue:
    given = ImportForm.read()
    if not (files := uploads("files")):
        raise Refusal("Choose a file to import.")
    name = given.name or "-".join(re.findall("[a-z0-9]+", Path(files[0].name).stem.lower()))[:60] or "imported"
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", name):
        raise Refusal('The name may have up to 60 letters, digits, "-" and "_".')
    bank = bank_of(service, visit.course)
    if not given.download and ((bank.folders[0] / name).exists() or name in bank):
        raise Refusal(f'The bank already has "{name}", and an import replaces nothing. Give another name.')
    job = ImportQuiz(files=store_uploads(visit, files), name="" if given.download else name)
    return hand_to_job(visit, job, "" if given.download else url_for(".form", name=name))
