"""A student whose account on the platform is not yet matched proves who they are with their personal link."""

from __future__ import annotations

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.service.accounts.users import User, find_user
from quizgen.service.courses.reads import enrollments_of_user, get_course
from quizgen.service.errors import Refusal
from quizgen.service.lti.accounts import accounts_of, match_accounts
from quizgen.service.lti.contexts import Context, find_context
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, local_address, query
from quizgen.service.web.guards import for_user
from quizgen.service.web.replies import go_to

routes = Blueprint("matching", __name__, url_prefix="/lti/match/<context>")


def _launched_from(user: User, context_id: str) -> Context:
    context = find_context(service.database, context_id)
    accounts = accounts_of(service.database, context) if context and context.course else ()
    if context is None or not any(account.user == user.id and not account.is_staff for account in accounts):
        abort(404, "Go back to your course and open the link again.")
    return context


def _onward(context: Context) -> str:
    return local_address(query("then")) or url_for("home.show", course=context.course)


@routes.get("")
@for_user
def show(user: User, context: str) -> ResponseReturnValue:
    launched = _launched_from(user, context)
    if launched.course in enrollments_of_user(service.database, user):
        return redirect(_onward(launched))
    return render_template("service/lti/match.html", title=launched.title)


class ProofForm(Form):
    link: str = Field(title="your personal link")


@routes.post("")
@for_user
def prove(user: User, context: str) -> ResponseReturnValue:
    launched, database = _launched_from(user, context), service.database
    holder = find_user(database, "link", ProofForm.read().link.rstrip("/").rpartition("/")[2])
    person = enrollments_of_user(database, holder).get(launched.course) if holder else None
    if not (person and person.student):
        raise Refusal("That is not the personal link of a student of this course.")
    if launched.course not in enrollments_of_user(database, user):
        match_accounts(database, get_course(database, launched.course), launched, {user.id: person.student.id})
    return go_to(_onward(launched))
