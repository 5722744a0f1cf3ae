"""The instructor's page for one exam: its files, its schedule, its students and its grades."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.authoring.times import read_time, read_zone
from quizgen.errors import QuizgenError
from quizgen.folders.changes import RECORDS
from quizgen.grading import records
from quizgen.grading.feedback import feedback_page
from quizgen.releases import storage
from quizgen.releases.tables import csv_text
from quizgen.service import attempts, forms
from quizgen.service.builds import built, with_files
from quizgen.service.context import public_url, service
from quizgen.service.exams import StoredExam
from quizgen.service.pages.assembly import MAX_MINUTES
from quizgen.service.staff import new_token
from quizgen.targets.output import zipped
from quizgen.targets.registry import TARGETS
from quizgen.workflows.grade import grade_files, grade_sheets

routes = Blueprint("exam", __name__, url_prefix="/exams/<exam>")


def _back(exam: str) -> ResponseReturnValue:
    return redirect(url_for(".show", exam=exam), 303)


@routes.get("")
def show(exam: str) -> str:
    stored, now = forms.stored_exam(exam), service.clock()
    book = service.gradebooks.of(stored, now)
    links = attempts.attempts_at(service.database, exam).values()
    return render_template(
        "service/exam.html",
        exam=stored,
        book=book,
        notes=service.exams.document(exam, "notes").decode().splitlines(),
        statuses=Counter(result.status for result in book.grades.students),
        stages=Counter(link.stage(stored.schedule, now) for link in links),
        targets=TARGETS,
    )


@routes.post("/schedule")
def schedule(exam: str) -> ResponseReturnValue:
    with forms.reporting("The schedule is saved."):
        zone = read_zone(forms.text("timezone") or "UTC")
        opens, closes = (
            read_time(text, zone).timestamp() if text else None for text in map(forms.text, ("opens", "closes"))
        )
        if opens and closes and closes <= opens:
            raise QuizgenError("The quiz must close after it opens. The schedule was not changed.")
        service.exams.reschedule(
            forms.stored_exam(exam),
            online="online" in request.form,
            practice="practice" in request.form,
            opens=opens,
            closes=closes,
            minutes=forms.whole_number("minutes", "The time limit", MAX_MINUTES) or None,
            timezone=zone.key,
        )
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
    release, roster = service.exams.loaded(stored).release, next(iter(forms.uploads("roster")), None)
    with forms.reporting("The exam is built again. Everyone who had a paper has the same one."):
        text, targets, amend = release.sources.exam_text, request.form.getlist("to"), "amend" in request.form
        bundle = built(service.bank, text, release=release, roster=roster, targets=targets, amend=amend)
        service.exams.change(stored, bundle=bundle)
    return _back(exam)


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
    service.exams.delete(forms.stored_exam(exam))
    flash("The exam is deleted.", "right")
    return redirect(url_for("marking.home"), 303)


def _link_rows(exam: StoredExam) -> Iterator[tuple[str, ...]]:
    yield "student", "name", "email", "link"
    students = service.exams.loaded(exam).students
    for student, attempt in attempts.attempts_at(service.database, exam.id).items():
        yield student, students[student].name, students[student].email, public_url("quiz.show", token=attempt.token)


@routes.get("/files/<name>")
def download(exam: str, name: str) -> Response:
    stored = forms.stored_exam(exam)
    book = service.gradebooks.of(stored, service.clock())
    if name == "links.csv":
        content = csv_text(_link_rows(stored)).encode()
    elif name == "release.zip":
        files = {storage.FILE_NAME: storage.to_json(book.release), RECORDS: records.to_json(book.records)}
        content = with_files(service.exams.document(exam, "files"), files)
    elif name == "grades.zip":
        content = zipped(dict(grade_files(book)))
    else:
        content = grade_sheets(book).get(name) or abort(404)
    return forms.download(f"{book.release.name}-{name}", content)


@routes.get("/students")
def students(exam: str) -> str:
    stored, now = forms.stored_exam(exam), service.clock()
    results = service.gradebooks.of(stored, now).grades.students
    links = attempts.attempts_at(service.database, exam)
    return render_template("service/students.html", exam=stored, results=results, links=links, now=now)


def _attempt(exam: str) -> attempts.Attempt:
    found = attempts.attempts_at(service.database, exam).get(request.values.get("id", ""))
    return found or abort(404, "This exam has no such student.")


@routes.get("/student")
def student(exam: str) -> str:
    stored, attempt = forms.stored_exam(exam), _attempt(exam)
    who = service.exams.loaded(stored).students[attempt.student]
    return render_template("service/student.html", exam=stored, attempt=attempt, student=who, now=service.clock())


@routes.post("/student")
def amend_student(exam: str) -> ResponseReturnValue:
    attempt = _attempt(exam)
    with forms.reporting("The change is saved."):
        values: dict[str, object] = {"extra_minutes": forms.whole_number("extra", "The extra time", MAX_MINUTES)}
        if "reopen" in request.form:
            values |= {"submitted": None}
        if "relink" in request.form:
            values |= {"token": new_token()}
        attempts.amend(service.database, attempt, **values)
    return redirect(url_for(".student", exam=exam, id=attempt.student), 303)


@routes.get("/student/feedback")
def feedback(exam: str) -> str:
    book = service.gradebooks.of(forms.stored_exam(exam), service.clock())
    result = book.result_of(request.args.get("id", "")) or abort(404, "This student has no marked answers.")
    return feedback_page(book.release, result)
