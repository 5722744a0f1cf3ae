"""Granting a student more time or more tries, from their page in the course."""

from __future__ import annotations

from dataclasses import replace

from flask import Blueprint, abort, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.extensions import read_extension
from quizgen.service.assignments.model import Extension
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.assignments.rules import added_allowance, rules_of
from quizgen.service.attempts.actions import extend_attempt
from quizgen.service.attempts.reads import latest_attempt
from quizgen.service.courses.model import Role
from quizgen.service.terms.roster_pages import enrolled_student
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to

routes = Blueprint("extensions", __name__)


class ExtensionForm(Form):
    assignment: str
    due: str = ""
    minutes: str = ""
    tries: str = ""
    remove: bool = False


@routes.post("/courses/<course>/people/<person>/extension")
@for_course(Role.HEAD_ASSISTANT)
def grant(visit: CourseVisit, person: str) -> ResponseReturnValue:
    (_, student), form, database = enrolled_student(visit, person), ExtensionForm.read(), service.database
    assignment, extension = find_assignment(database, form.assignment), Extension()
    if assignment is None or assignment.course != visit.course.id or assignment.kind == "poll":
        abort(404, "This course has no such assignment.")
    attempt = latest_attempt(database, assignment.id, student)
    if not form.remove:
        rules = replace(rules_of(visit.course, [assignment]), timezone=assignment.zone or "UTC")
        entry = rules.assignments[assignment.name]
        whole = read_extension(rules, entry, form.due, form.minutes, form.tries)
        added, old = added_allowance(whole, entry, attempt.time_factor), attempt.extension
        minutes, tries = added.minutes if form.minutes else old.minutes, added.tries if form.tries else old.tries
        extension = replace(old, due=added.due or old.due, minutes=minutes, tries=tries)
    attempt = extend_attempt(database, attempt, assignment.schedule, service.clock(), extension, reopen=False)
    back = url_for("roster.person", person=person)
    if attempt.is_finished and not form.remove:
        advice = "To let them write again, open their paper from the list below."
        return go_to(back, f"The extension is saved, but they have finished it already. {advice}", "warning")
    return go_to(back, "The extension is taken back." if form.remove else "The extension is saved.")
