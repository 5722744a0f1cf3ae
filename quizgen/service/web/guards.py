"""Who may use a route. Every view has one guard, which finds the course and the role, and hands them to the view."""

from __future__ import annotations

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Concatenate, NoReturn, ParamSpec, TypeVar
from urllib.parse import quote

from flask import abort, current_app, request, session
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from quizgen.service.accounts.users import User
from quizgen.service.assignments.model import Assignment, Kind
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.courses.model import Course, Enrollment, Role
from quizgen.service.courses.reads import enrollments_of_user, get_course
from quizgen.service.db.tokens import is_same_secret
from quizgen.service.web import rates
from quizgen.service.web.context import current_page, current_user, service
from quizgen.service.web.resending import act_once

MAX_UPLOAD_BYTES = 50_000_000
MAX_FORM_BYTES = 2_000_000
SIGN_IN_FIRST = "Sign in first. The instructor's link is printed when the service starts."
_READ_BY_GUARDS = ("course", "assignment", "code", "key")
Visit = TypeVar("Visit")
Arguments = ParamSpec("Arguments")
View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class CourseVisit:
    course: Course
    person: Enrollment


@dataclass(frozen=True)
class AssignmentVisit(CourseVisit):
    assignment: Assignment


class Guard:
    """Says who may use a view. Tests read it, and the application refuses to start with a view that has none."""

    def __init__(self, who: str, role: Role | None = None) -> None:
        self.who, self.role = who, role

    def around(
        self, admit: Callable[[], Visit]
    ) -> Callable[[Callable[Concatenate[Visit, Arguments], ResponseReturnValue]], View]:
        """Return a decorator that gives a view the result of `admit`, and then the rest of its address."""

        def decorate(view: Callable[..., ResponseReturnValue]) -> View:
            @wraps(view)
            def guarded(**address: object) -> ResponseReturnValue:
                rest = {name: value for name, value in address.items() if name not in _READ_BY_GUARDS}
                return act_once(partial(view, admit(), **rest))

            guarded.__dict__["guard"] = self
            return guarded

        return decorate


def guard_of(view: object) -> Guard | None:
    return getattr(view, "guard", None)


def address_part(name: str) -> str:
    return str((request.view_args or {})[name])


def count_request(who: str, limit: int) -> None:
    now = service.clock()
    if not current_app.extensions["quizgen rates"].allow(who, limit, now):
        message = f"The limit is {limit:,} requests a minute. Wait a moment."
        raise TooManyRequests(message, retry_after=60 - int(now % 60))


def count_stranger() -> None:
    count_request(request.remote_addr or "", rates.PER_ADDRESS)


def refuse(status: int, message: str) -> NoReturn:
    count_stranger()
    abort(status, message)


def admit_credential(credential: str) -> None:
    """Count a known visitor's request, and check that a form is from one of our pages."""
    count_request(credential, rates.PER_PERSON)
    # Tied to the link and not to a cookie, so that a quiz outlives cleared cookies and a restart.
    csrf = current_page().csrf = hmac.new(
        str(current_app.secret_key).encode(), credential.encode(), "sha256"
    ).hexdigest()
    if request.method == "POST" and not is_same_secret(request.form.get("csrf", ""), csrf):
        abort(403, "This form is out of date. Go back, reload the page and send it again.")


def require_user() -> User:
    if (user := current_user()) is None:
        if request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate":
            session["after_sign_in"] = request.script_root + quote(request.path)[:300]
        refuse(401, SIGN_IN_FIRST)
    current_page().user = user
    return user


def admit_user() -> User:
    user = require_user()
    admit_credential(user.id + user.subject)
    return user


def enter_course(course: Course, person: Enrollment, *, even_if_archived: bool = False) -> None:
    page = current_page()
    page.course, page.person, page.may_see_keys = course, person, person.is_at_least(Role.ASSISTANT)
    if course.is_archived and request.method == "POST" and not even_if_archived:
        abort(403, "This course is archived, so nothing in it can be changed. This was not saved.")


def admit_member(course: str | None, role: Role | None, *, even_if_archived: bool = False) -> CourseVisit:
    """What does not exist and what belongs to another course get the same answer."""
    user = require_user()
    person = enrollments_of_user(service.database, user).get(course or "")
    if person is None:
        refuse(404, "None of your courses has this page. It may have been deleted, or you may have left the course.")
    if role == Role.STUDENT and person.student is None:
        abort(403, "This page is for the course's students.")
    if person.is_at_least(Role.HEAD_ASSISTANT):
        request.max_content_length = MAX_UPLOAD_BYTES
    visit = CourseVisit(get_course(service.database, person.course), person)
    enter_course(visit.course, person, even_if_archived=even_if_archived)
    admit_credential(user.id + user.subject)
    if role and not person.is_at_least(role):
        abort(403, f"Your role in this course is {person.role}, and this needs at least that of {role}.")
    return visit


def admit_to_assignment(assignment: Assignment | None, role: Role, *kinds: Kind) -> AssignmentVisit:
    is_fit = assignment is not None and (not kinds or assignment.kind in kinds)
    visit = admit_member(assignment.course if assignment and is_fit else None, role)
    assert assignment
    current_page().assignment = assignment
    return AssignmentVisit(visit.course, visit.person, assignment)


def _admit_owner() -> User:
    if not (user := admit_user()).is_owner:
        abort(403, "Only the holder of the link that the service prints can do this.")
    current_page().may_see_keys = True
    return user


def for_anyone(view: View) -> View:
    @wraps(view)
    def guarded(**address: object) -> ResponseReturnValue:
        count_stranger()
        return view(**address)

    guarded.__dict__["guard"] = Guard("anyone")
    return guarded


for_user = Guard("user").around(admit_user)
for_owner = Guard("owner").around(_admit_owner)
for_member = Guard("member").around(lambda: admit_member(address_part("course"), None))


def for_course(
    role: Role, *, even_if_archived: bool = False
) -> Callable[[Callable[Concatenate[CourseVisit, Arguments], ResponseReturnValue]], View]:
    """For an address with `<course>`. A student's page is for students alone, and any other also for higher roles."""
    return Guard("course", role).around(
        lambda: admit_member(address_part("course"), role, even_if_archived=even_if_archived)
    )


def for_assignment(
    role: Role, *kinds: Kind
) -> Callable[[Callable[Concatenate[AssignmentVisit, Arguments], ResponseReturnValue]], View]:
    """For an address with `<assignment>`, which must be of one of these kinds if any are named."""
    return Guard("course", role).around(
        lambda: admit_to_assignment(find_assignment(service.database, address_part("assignment")), role, *kinds)
    )
