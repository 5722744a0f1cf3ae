"""An instructor connects a platform's course, says who is who, and sees which scores are owed."""

from __future__ import annotations

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.grading.results import counted
from quizgen.releases.model import Student
from quizgen.releases.rosters import parse_roster
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import Roster, roster_of
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.errors import Refusal
from quizgen.service.lti import accounts, contexts, scores
from quizgen.service.lti.accounts import Account
from quizgen.service.lti.contexts import Context
from quizgen.service.lti.jobs import PAUSE_SECONDS, ReadMembers
from quizgen.service.lti.launch_pages import CONNECTION
from quizgen.service.lti.platforms import INSTALL, Platforms, is_installed
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to, hand_to_job
from quizgen.tables.writing import csv_file

routes = Blueprint("platforms", __name__, url_prefix="/courses/<course>/platforms")
NEW = "new"


@routes.get("")
@for_course(Role.INSTRUCTOR)
def show(visit: CourseVisit) -> str:
    database, roster, connected = service.database, roster_of(service.database, visit.course), []
    for context in contexts.contexts_of(database, visit.course.id):
        known = accounts.accounts_of(database, context)
        matched = [account for account in known if account.student in roster.students]
        waiting = accounts.suggest_matches(known, roster)
        connected.append((context, matched, waiting, scores.scores_by_assignment(database, context)))
    return render_template(
        "service/lti/platforms.html",
        missing="" if is_installed() else INSTALL,
        is_registered=bool(Platforms(database).all()),
        connected=connected,
        students=roster.students,
        titles={assignment.id: assignment.title for assignment in assignments_of(database, visit.course.id)},
    )


class ConnectionForm(Form):
    code: str = Field(title="the code")


@routes.post("/connect")
@for_course(Role.INSTRUCTOR)
def connect(visit: CourseVisit) -> ResponseReturnValue:
    context = ExpiringValues(service.database, service.clock()).get(CONNECTION, ConnectionForm.read().code.rstrip("."))
    if context is None:
        raise Refusal("That code is wrong, or too old. Open quizgen from the platform's course to get a new one.")
    contexts.connect_context(service.database, context, visit.course.id)
    return go_to(url_for(".show"), "The course is connected.")


class ContextForm(Form):
    context: str
    subject: str = ""
    drop: list[str] = []

    def find_context(self, visit: CourseVisit) -> Context:
        found = contexts.find_context(service.database, self.context)
        return found if found and found.course == visit.course.id else abort(404, "That course is not connected.")


@routes.post("/disconnect")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def disconnect(visit: CourseVisit) -> ResponseReturnValue:
    contexts.disconnect_context(service.database, ContextForm.read().find_context(visit))
    return go_to(url_for(".show"), "The course is disconnected. Its accounts open nothing, and it gets no more scores.")


@routes.post("/roster")
@for_course(Role.INSTRUCTOR)
def read_roster(visit: CourseVisit) -> ResponseReturnValue:
    return hand_to_job(visit, ReadMembers(context=ContextForm.read().find_context(visit).id), url_for(".show"))


def _as_new_students(joining: list[Account], roster: Roster) -> list[Student]:
    """Check the platform's words as a roster's file is checked."""
    claimed = [account.person.student() for account in joining]
    rows = [(student.id, student.name, student.email, student.ids.get("sis", "")) for student in claimed]
    students = parse_roster(csv_file([("id", "name", "email", "sis_id"), *rows]), "the new students") if rows else ()
    for student in students:
        if known := roster.index.find(student.id) or (student.email and roster.index.find(student.email)):
            raise Refusal(f"{student.name or student.id} cannot be new, since {known.id} has that id or email.")
    return [roster.dropped.get(student.id, student) for student in students]


@routes.post("/matches")
@for_course(Role.INSTRUCTOR)
def match(visit: CourseVisit) -> ResponseReturnValue:
    form, roster = ContextForm.read(), roster_of(service.database, visit.course)
    context, matches, joining = form.find_context(visit), {}, []
    for account in accounts.accounts_of(service.database, context):
        if (written := form.numbered(f"is-{account.user}")) and not account.enrollment:
            if written.casefold() == NEW:
                joining.append(account)
            elif student := roster.index.find(written):
                matches[account.user] = student.id
            else:
                raise Refusal(f'"{written[:40]}" is no student\'s id or email. Write one, or "{NEW}", or nothing.')
    new, dropped = _as_new_students(joining, roster), [name for name in form.drop if name in roster.students]
    matches |= {account.user: student.id for account, student in zip(joining, new, strict=True)}
    if not (matches or dropped):
        raise Refusal("Nobody was named, so nothing changed.")
    accounts.match_accounts(service.database, visit.course, context, matches, new, dropped)
    message = (
        f"Matched {counted(len(matches), 'account')}. Added {counted(len(new), 'student')}, and dropped {len(dropped)}."
    )
    return go_to(url_for(".show"), message)


@routes.post("/unmatch")
@for_course(Role.INSTRUCTOR)
def unmatch(visit: CourseVisit) -> ResponseReturnValue:
    form = ContextForm.read()
    context = form.find_context(visit)
    known = accounts.accounts_of(service.database, context)
    if (account := next((own for own in known if own.subject == form.subject and own.student), None)) is None:
        raise Refusal("That account is not matched with a student.")
    accounts.unmatch_account(service.database, context, account)
    advice = "If it wrote on their papers, give them a new attempt on each exam's Students page."
    return go_to(url_for(".show"), f"That account no longer opens the work of {account.student}. {advice}")


@routes.post("/send")
@for_course(Role.INSTRUCTOR)
def send(visit: CourseVisit) -> ResponseReturnValue:
    scores.send_again_now(service.database, visit.course.id)
    return go_to(url_for(".show"), f"What is owed will be sent within {PAUSE_SECONDS} seconds.")
