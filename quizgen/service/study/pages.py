"""A student's study page, and their practice questions."""

from __future__ import annotations

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.study.mistakes import DAYS_TO_CLOSE, MistakeRecord, by_priority, day_of, mistake_records
from quizgen.marking.parts import read_as
from quizgen.releases.model import Student
from quizgen.service.attempts.pages import render_reading
from quizgen.service.attempts.reads import attempts_of
from quizgen.service.courses.model import Role
from quizgen.service.courses.policy import zone_of
from quizgen.service.study.history import History, history_of
from quizgen.service.study.practice import Practice, draw_next, find_practice, record_answer
from quizgen.service.study.questions import Syllabus, syllabus_of
from quizgen.service.web.context import service, wants_json
from quizgen.service.web.fields import fields_of
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.program_trials import is_from_editor, mark_programs, reply_to_editor
from quizgen.service.web.replies import go_to

routes = Blueprint("study", __name__, url_prefix="/courses/<course>/study")
_MOST_OPEN_SHOWN = 5
_MOST_PRACTICE = 2**31 - 1


def _student(visit: CourseVisit) -> Student:
    assert visit.person.student
    return visit.person.student


def _own_history(visit: CourseVisit) -> tuple[Syllabus, History]:
    """An exam shows here only once this student may see their feedback on it."""
    database, student, now = service.database, _student(visit), service.clock()
    syllabus = syllabus_of(database, visit.course.id, now)
    attempts = attempts_of(database, visit.course.id, list(syllabus.assignments), student)
    syllabus = syllabus.for_student(attempts, now)
    sources = [
        key
        for key, assignment in syllabus.assignments.items()
        if assignment.kind == "poll"
        or key in syllabus.seen - syllabus.finished
        or attempts[key].sees_feedback(assignment.schedule, now)
    ]
    return syllabus, history_of(database, visit.course.id, syllabus, sources, student.id)


@routes.get("")
@for_course(Role.STUDENT)
def show(visit: CourseVisit) -> str:
    (syllabus, history), zone = _own_history(visit), zone_of(visit.course)
    records = mistake_records(history.observations[_student(visit).id], zone)

    def advice(key: str, record: MistakeRecord) -> str:
        """An author's own wording may state the key of homework that is still open."""
        is_known = any(not seen.source or seen.source in syllabus.finished for seen in record.sightings)
        return history.kinds[key].advice if is_known or history.kinds[key].is_from_solver else ""

    return render_template(
        "service/study/study.html",
        records=records,
        open_keys=by_priority(records),
        closed_keys=[key for key, record in records.items() if not record.is_open],
        history=history,
        assignments=syllabus.assignments,
        advice=advice,
        today=day_of(service.clock(), zone),
        days_to_close=DAYS_TO_CLOSE,
        most=_MOST_OPEN_SHOWN,
    )


@routes.post("")
@for_course(Role.STUDENT)
def next_question(visit: CourseVisit) -> ResponseReturnValue:
    if number := draw_next(service, visit.course, _student(visit).id, *_own_history(visit)):
        return go_to(url_for(".question", number=number))
    return go_to(url_for(".show"), "There is nothing to practise yet. Come back after the next assignment.", "warning")


def _practice(visit: CourseVisit, number: int) -> Practice:
    found = number <= _MOST_PRACTICE and find_practice(service.database, visit.course.id, _student(visit).id, number)
    return found or abort(404, "You have no such practice question.")


def _question_page(practice: Practice, typed: dict[str, str], error: str = "") -> str:
    fields = fields_of(practice.variant)
    marks, reports = ({}, {}) if practice.answers is None else mark_programs(fields, practice.answers)
    marks = {} if practice.answers is None else practice.mark(practice.answers) | marks
    values = {"practice": practice, "fields": fields, "typed": typed, "marks": marks, "reports": reports}
    return render_template("service/study/question.html", **values, error=error)


@routes.get("/<int:number>")
@for_course(Role.STUDENT)
def question(visit: CourseVisit, number: int) -> str:
    practice = _practice(visit, number)
    return _question_page(practice, practice.answers or {})


@routes.post("/<int:number>")
@for_course(Role.STUDENT)
def answer(visit: CourseVisit, number: int) -> ResponseReturnValue:
    practice = _practice(visit, number)
    fields = fields_of(practice.variant)
    if is_from_editor():
        return reply_to_editor(fields)
    typed = {field.part.id: field.answer(request.form) for field in fields}
    if wants_json():
        return {"readings": {field.name: render_reading(field, typed[field.part.id]) for field in fields}}
    programs, _ = mark_programs(fields, typed)
    problems = [read_as(part.rule, typed[part.id]).problem for part in practice.variant.parts]
    problems += [mark.reason for mark in programs.values() if mark.needs_review]
    problem = next(filter(None, problems), "") if any(typed.values()) else "There is no answer to check."
    if problem and practice.answers is None:
        return _question_page(practice, typed, f"Not checked. {problem}"), 400
    record_answer(service, visit.course.id, _student(visit).id, practice, typed, practice.mark(typed) | programs)
    return go_to(url_for(".question", number=number, _anchor="checked"))
