"""The instructor's page for one exam: its files, its schedule, its students and its grades."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.authoring.times import read_time, read_zone
from quizgen.errors import QuizgenError
from quizgen.folders.changes import RECORDS
from quizgen.grading import stored_records
from quizgen.grading.results import counted
from quizgen.releases import storage
from quizgen.releases.issuing import MAX_PAPERS
from quizgen.service import forms, regrades
from quizgen.service.builds import Bundle, built_again, edited, students_in, with_files, with_time_limit
from quizgen.service.context import public_url, service
from quizgen.service.editing import edited_text
from quizgen.service.exams import StoredExam
from quizgen.service.pages.assembly import MAX_MINUTES
from quizgen.tables.writing import csv_file
from quizgen.targets.output import zipped
from quizgen.targets.registry import TARGETS
from quizgen.workflows.build import BuildRequest
from quizgen.workflows.correct import Ruling
from quizgen.workflows.grade import grade_files, grade_sheets

routes = Blueprint("exam", __name__, url_prefix="/exams/<exam>")


def _back(exam: str) -> ResponseReturnValue:
    return redirect(url_for(".show", exam=exam), 303)


@routes.get("")
def show(exam: str) -> str:
    stored, now = forms.stored_exam(exam), service.clock()
    book = service.gradebooks.of(stored, now)
    links = service.exams.links(stored).values()
    return render_template(
        "service/exam.html",
        exam=stored,
        book=book,
        notes=service.exams.document(exam, "notes").decode().splitlines(),
        statuses=Counter(result.status for result in book.grades.students),
        stages=Counter(link.stage(stored.schedule, now) for link in links),
        open_regrades=sum(not one.reply for one in regrades.requests_at(service.database, exam)),
        targets=TARGETS,
        items=service.exams.loaded(stored).exam.items,
    )


def _minutes() -> int | None:
    return forms.whole_number("minutes", "The time limit", MAX_MINUTES) or None


@routes.post("/schedule")
def schedule(exam: str) -> ResponseReturnValue:
    with forms.reporting("The schedule is saved."):
        zone = read_zone(forms.text("timezone") or "UTC")
        opens, closes = (
            read_time(text, zone).timestamp() if text else None for text in map(forms.text, ("opens", "closes"))
        )
        if opens and closes and closes <= opens:
            raise QuizgenError("The quiz must close after it opens. The schedule was not changed.")
        stored, minutes = forms.stored_exam(exam), _minutes()
        service.exams.reschedule(
            stored,
            online="online" in request.form,
            practice="practice" in request.form,
            opens=opens,
            closes=closes,
            minutes=minutes,
            timezone=zone.key,
        )
        if minutes not in (stored.schedule.minutes, (release := service.exams.loaded(stored).release).minutes):
            service.exams.change(stored, bundle=with_time_limit(release, minutes))
            flash("The papers and files now have the new time limit. Download them again.", "warning")
    return _back(exam)


@routes.post("/feedback")
def release_feedback(exam: str) -> ResponseReturnValue:
    released = forms.text("released") == "yes"
    service.exams.reschedule(forms.stored_exam(exam), feedback=released)
    flash("Students who have finished now see their feedback." if released else "Feedback is hidden again.", "right")
    return _back(exam)


@routes.post("/build")
def extend(exam: str) -> ResponseReturnValue:
    stored = forms.stored_exam(exam)
    with forms.reporting("The exam is built again. Everyone who had a paper has the same one."):
        roster = students_in(next(iter(forms.uploads("roster")), None))
        spares, targets = forms.whole_number("spares", "The number of spares", MAX_PAPERS), request.form.getlist("to")
        wanted = BuildRequest(roster, spares=spares, targets=targets, restore_zeros="restore_zeros" in request.form)
        release = service.exams.loaded(stored).release
        _rebuild(stored, built_again(service.bank, release, wanted, from_files="amend" in request.form))
    return _back(exam)


@routes.post("/edit")
def edit(exam: str) -> ResponseReturnValue:
    """Change the title, the instructions, the time limit and the points, or else the whole exam file."""
    stored = forms.stored_exam(exam)
    loaded = service.exams.loaded(stored)
    with forms.reporting("The exam is changed. Download its files again."):
        if "text" in request.form:
            text = forms.text("text").replace("\r\n", "\n") + "\n"
        else:
            fields = {name: forms.text(name).replace("\r\n", "\n") for name in ("title", "instructions")}
            points = {
                position: given
                for position, item in enumerate(loaded.exam.items)
                if (given := forms.number(f"points-{position}", f'The number of points for "{item.id}"', 10_000))
                is not None
            }
            text = edited_text(loaded.release, fields | {"minutes": str(_minutes() or "")}, points)
        if text.strip() == loaded.release.sources.exam_text.strip():
            raise QuizgenError("Nothing differs from the exam as it is.")
        _rebuild(stored, edited(loaded.release, text))
    return _back(exam)


def _rebuild(exam: StoredExam, bundle: Bundle) -> None:
    outcome = service.gradebooks.rebuild(exam, bundle, Ruling(g.member.name, forms.text("why"), service.clock()))
    for correction in outcome.made:
        flash(f"{correction.summary}: {counted(len(outcome.changes), 'score')} changed.", "warning")


@routes.post("/responses")
def add_responses(exam: str) -> ResponseReturnValue:
    with forms.reporting("The responses are graded."):
        if not (files := forms.uploads("responses")):
            raise QuizgenError("Choose a file of responses.")
        stored = forms.stored_exam(exam)
        service.gradebooks.add_files(stored, service.clock(), files, forms.text("paper"), forms.text("attempts"))
    return _back(exam)


@routes.post("/delete")
def delete(exam: str) -> ResponseReturnValue:
    if "sure" not in request.form:
        abort(400, "Tick the box to confirm. Nothing was deleted.")
    stored, now = forms.stored_exam(exam), service.clock()
    links = service.exams.links(stored).values()
    # Counted again here, since they may have started after the page was loaded.
    writing = sum(link.stage(stored.schedule, now) == "writing" for link in links)
    if writing and "interrupt" not in request.form:
        return render_template("service/delete.html", exam=stored, writing=writing), 409
    service.exams.delete(stored)
    flash("The exam is deleted.", "right")
    return redirect(url_for("marking.home"), 303)


def _link_rows(exam: StoredExam) -> Iterator[tuple[str, ...]]:
    yield "student", "name", "email", "link"
    students = service.exams.loaded(exam).students
    for student, attempt in service.exams.links(exam).items():
        yield student, students[student].name, students[student].email, public_url("quiz.show", token=attempt.token)


@routes.get("/files/<name>")
def download(exam: str, name: str) -> Response:
    stored = forms.stored_exam(exam)
    book = service.gradebooks.of(stored, service.clock())
    if name == "links.csv":
        content = csv_file(_link_rows(stored))
    elif name == "release.zip":
        files = {storage.FILE_NAME: storage.to_json(book.release), RECORDS: stored_records.to_json(book.records)}
        content = with_files(service.exams.document(exam, "files"), files)
    elif name == "grades.zip":
        content = zipped(dict(grade_files(book, service.exams.pages(exam))))
    else:
        content = grade_sheets(book).get(name) or abort(404)
    return forms.download(f"{book.release.name}-{name}", content)
