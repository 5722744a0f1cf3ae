"""Changing a built exam, and downloading its files."""

from __future__ import annotations

from typing import Annotated

from flask import Blueprint, Response, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.releases.issuing import MAX_PAPERS
from quizgen.releases.model import Release
from quizgen.service.assignments.releases import exam_of, load_release, outline_of
from quizgen.service.attempts.actions import ensure_paper_links
from quizgen.service.attempts.reads import attempts_at
from quizgen.service.builds.change_jobs import ChangeExam, ChangeFiles, sources_digest
from quizgen.service.builds.download_jobs import MakeGradesZip, MakeReleaseZip, MakeReport, MakeSheet
from quizgen.service.builds.editing import edit_text, with_schedule
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.db.files import read_file
from quizgen.service.errors import Refusal
from quizgen.service.jobs.queue import jobs_of_kind
from quizgen.service.web.context import public_url, service
from quizgen.service.web.forms import MAX_MINUTES, MAX_POINTS, Form, read_number, whole_number
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import add_site_header, fetch_from_job, hand_to_job, send_download, send_stored_file
from quizgen.tables.writing import csv_file
from quizgen.targets.registry import TARGETS

routes = Blueprint("builds", __name__, url_prefix="/exams/<assignment>")


def _current(visit: AssignmentVisit) -> Release:
    return with_schedule(outline_of(service.database, visit.assignment.release), visit.assignment)


def _release_before_last_change(visit: AssignmentVisit) -> str:
    """Return it only while the exam is as that change left it."""
    done = (job.outcome.data for job in jobs_of_kind(service.database, visit.assignment.id, ChangeExam))
    current = sources_digest(_current(visit))
    return next((str(data["restore"]) for data in done if isinstance(data, dict) and data["sources"] == current), "")


@routes.get("/edit")
@for_assignment(Role.INSTRUCTOR, "exam")
def show(visit: AssignmentVisit) -> str:
    release = _current(visit)
    return render_template(
        "service/builds/edit.html",
        release=release,
        version=sources_digest(release),
        items=exam_of(service.database, visit.assignment.release).items,
        can_undo=bool(_release_before_last_change(visit)),
        targets=TARGETS,
    )


class EditForm(Form):
    version: str = ""
    text: str = ""
    title: str = ""
    instructions: str = ""
    minutes: Annotated[int, whole_number("The time limit", MAX_MINUTES)] = 0


@routes.post("/edit")
@for_assignment(Role.INSTRUCTOR, "exam")
def edit(visit: AssignmentVisit) -> ResponseReturnValue:
    """Change the title, the instructions, the time limit and the points, or else the whole exam file."""
    form, release = EditForm.read(), _current(visit)
    if form.version and form.version != sources_digest(release):
        raise Refusal("Somebody has changed this exam since you opened it. Check what you typed, and send it again.")
    if not (text := form.text and f"{form.text}\n"):
        if not form.title:
            raise Refusal("Give the exam a title.")
        points = {
            position: worth
            for position, item in enumerate(exam_of(service.database, visit.assignment.release).items)
            for label in [f'The number of points for "{item.id}"']
            if (worth := read_number(form.numbered(f"points-{position}"), label, MAX_POINTS)) is not None
        }
        fields = {"title": form.title, "instructions": form.instructions, "minutes": str(form.minutes or "")}
        text = edit_text(release, fields, points)
    return hand_to_job(visit, ChangeExam(text=text), url_for(".show"))


@routes.post("/take-over")
@for_assignment(Role.INSTRUCTOR, "exam")
def take_over(visit: AssignmentVisit) -> ResponseReturnValue:
    return hand_to_job(visit, ChangeExam(), url_for(".show"))


@routes.post("/undo")
@for_assignment(Role.INSTRUCTOR, "exam")
def undo(visit: AssignmentVisit) -> ResponseReturnValue:
    if not (release := _release_before_last_change(visit)):
        raise Refusal("There is no change to undo.")
    return hand_to_job(visit, ChangeExam(restore=release), url_for(".show"))


class FilesForm(Form):
    to: list[str] = []
    spares: Annotated[int, whole_number("The number of spares", MAX_PAPERS)] = 0


@routes.post("/build")
@for_assignment(Role.INSTRUCTOR, "exam")
def change_files(visit: AssignmentVisit) -> ResponseReturnValue:
    form = FilesForm.read()
    return hand_to_job(visit, ChangeFiles(targets=tuple(form.to), spares=form.spares), url_for("exam.show"))


def _links_file(visit: AssignmentVisit) -> bytes:
    roster = roster_of(service.database, visit.course)
    students = [roster.students[student] for student in attempts_at(service.database, visit.assignment, roster)]
    if not visit.assignment.is_for_everyone:
        own = {student.id: student for student in load_release(service.database, visit.assignment.release).students}
        students = [own.get(student.id, student) for student in students]
    tokens = ensure_paper_links(service.database, visit.assignment.id, (student.id for student in students))
    rows = [
        (student.id, student.name, student.email, public_url("quiz.show", key=tokens[student.id]))
        for student in students
    ]
    return csv_file([("student", "name", "email", "link"), *rows])


@routes.get("/files/<name>")
@for_assignment(Role.INSTRUCTOR, "exam")
def download(visit: AssignmentVisit, name: str) -> Response:
    if name == "links.csv":
        return send_download(f"{visit.assignment.name}-{name}", _links_file(visit))
    job = {"release.zip": MakeReleaseZip(), "grades.zip": MakeGradesZip()}.get(name) or MakeSheet(name=name)
    return send_stored_file(fetch_from_job(visit, job).file or abort(404))


@routes.get("/report")
@for_assignment(Role.ASSISTANT, "exam")
def report(visit: AssignmentVisit) -> str:
    file = fetch_from_job(visit, MakeReport()).file or abort(404)
    back = url_for("exam.show" if visit.person.is_at_least(Role.INSTRUCTOR) else "review.queue")
    return add_site_header(read_file(service.database, file.id).decode(), back, "the exam")
