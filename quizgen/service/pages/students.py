"""The instructor's pages for an exam's students: their time, their links, and every text that they have sent."""

from __future__ import annotations

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.grading.feedback import feedback_page
from quizgen.service import attempts, forms, saving
from quizgen.service.attempts import Attempt, Schedule
from quizgen.service.context import service
from quizgen.service.fields import fields_of
from quizgen.service.pages.assembly import MAX_MINUTES
from quizgen.service.staff import new_token
from quizgen.service.times import moment

routes = Blueprint("students", __name__, url_prefix="/exams/<exam>")


@routes.get("/students")
def listing(exam: str) -> str:
    stored, now = forms.stored_exam(exam), service.clock()
    return render_template(
        "service/students.html",
        exam=stored,
        results=service.gradebooks.of(stored, now).grades.students,
        links=service.exams.links(stored),
        unsaved=saving.with_unsaved_text(service.database, exam),
        now=now,
    )


def _attempt(exam: str) -> Attempt:
    found = service.exams.links(forms.stored_exam(exam)).get(request.values.get("id", ""))
    return found or abort(404, "This exam has no such student.")


def _back(attempt: Attempt) -> ResponseReturnValue:
    return redirect(url_for(".show", exam=attempt.exam, id=attempt.student), 303)


@routes.get("/student")
def show(exam: str) -> str:
    stored, attempt = forms.stored_exam(exam), _attempt(exam)
    loaded = service.exams.loaded(stored)
    student = loaded.students[attempt.student]
    paper = enumerate(loaded.release.variants_on(student.paper), 1)
    return render_template(
        "service/student.html",
        exam=stored,
        attempt=attempt,
        student=student,
        fields=[field for number, variant in paper for field in fields_of(variant, number)],
        held=saving.held_for(service.database, attempt),
        earlier=saving.earlier_for(service.database, attempt),
        staff_writer=saving.STAFF,
        reopened_minutes=attempts.REOPENED_MINUTES,
        now=service.clock(),
    )


def _prospect(attempt: Attempt, schedule: Schedule, now: float) -> tuple[str, str]:
    """Say whether the student can now write, as a message and its kind."""
    if attempt.stage(schedule, now) != "over":
        until = moment(attempt.deadline(schedule), schedule.timezone)
        return f"The change is saved. They can write{f' until {until}' if until else ''}.", "right"
    if not schedule.online:
        cause = "the quiz is not open online"
    elif attempt.is_finished:
        cause = f"they have {'handed in' if attempt.submitted else 'seen their feedback'}. Let them write again below"
    else:
        cause = "their time is up. Add minutes below"
    return f"The change is saved, but they cannot write: {cause}.", "warning"


@routes.post("/student")
def amend(exam: str) -> ResponseReturnValue:
    schedule, attempt, now = forms.stored_exam(exam).schedule, _attempt(exam), service.clock()
    with forms.reporting():
        extra = forms.whole_number("extra", "The extra time", MAX_MINUTES)
        attempt = attempts.extend(service.database, attempt, schedule, now, extra, reopen="reopen" in request.form)
        if "relink" in request.form:
            attempts.amend(service.database, attempt, token=new_token())
        flash(*_prospect(attempt, schedule, now))
    return _back(attempt)


@routes.post("/student/restore")
def restore(exam: str) -> ResponseReturnValue:
    attempt, wanted = _attempt(exam), (forms.text("question"), forms.text("part"), forms.text("digest"))
    texts = {(one.question, one.part, one.digest): one for one in saving.earlier_for(service.database, attempt)}
    if wanted not in texts:
        abort(404, "This student sent no such text.")
    saving.restore(service.database, attempt, texts[wanted], service.clock())
    flash("That text is now their answer. The one that it replaced is kept below.", "right")
    return _back(attempt)


@routes.get("/student/feedback")
def feedback(exam: str) -> str:
    book = service.gradebooks.of(forms.stored_exam(exam), service.clock())
    result = book.result_of(request.args.get("id", "")) or abort(404, "This student has no marked answers.")
    page = feedback_page(book.release, result, service.exams.pages(exam))
    return forms.served(page, url_for(".listing", exam=exam), "the students")
