"""The front page, signing in by a personal link, and signing out."""

from __future__ import annotations

import re

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.accounts.users import User, ensure_user, find_user, replace_link
from quizgen.service.courses.reads import enrollments_of_user
from quizgen.service.errors import Refusal
from quizgen.service.web import context
from quizgen.service.web.context import current_user, public_url, service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import admit_user, for_anyone, for_user
from quizgen.service.web.replies import go_to

routes = Blueprint("accounts", __name__)


@routes.get("/")
@for_anyone
def front() -> ResponseReturnValue:
    if code := re.sub(r"[^A-Za-z0-9]", "", request.args.get("code", "")):
        return redirect(url_for("voting.ballot", code=code.upper()))
    if user := current_user():
        courses = list(enrollments_of_user(service.database, user))
        return redirect(url_for("home.show", course=courses[0]) if len(courses) == 1 else url_for("courses.listing"))
    return render_template("service/accounts/front.html")


def name_of(user: User) -> str:
    return next((person.label for person in enrollments_of_user(service.database, user).values()), "somebody else")


def enter_as(user: User, address: str = "") -> ResponseReturnValue:
    """Sign a user in. A student's browser remembers them for the term, and a staff member's until it is closed."""
    address = address or session.get("after_sign_in") or url_for("accounts.front")
    people = enrollments_of_user(service.database, user).values()
    context.sign_in(user, stays=not user.is_owner and all(person.student for person in people))
    return redirect(address, 303)


def enter_by_email(email: str, address: str = "") -> ResponseReturnValue:
    """Sign in somebody who has shown that this address is theirs."""
    if not enrollments_of_user(service.database, User("", "email", email.casefold())):
        abort(403, f"No course here has the address {email}. Ask your instructor which one the roster has.")
    with service.database.writing() as connection:
        user = ensure_user(connection, "email", email.casefold())
    return enter_as(user, address)


def _user_with_link(token: str) -> User:
    user = find_user(service.database, "link", token)
    if user is None or not (user.is_owner or enrollments_of_user(service.database, user)):
        abort(401, "This link is not valid, or it has been revoked.")
    return user


@routes.get("/signin/<token>")
@for_anyone
def sign_in(token: str) -> ResponseReturnValue:
    user, current = _user_with_link(token), current_user()
    if current is None or not (current.is_owner or enrollments_of_user(service.database, current)):
        return enter_as(user)
    if current == user:
        return redirect(url_for(".front"))
    admit_user()
    return render_template("service/accounts/switch.html", own=name_of(current), other=name_of(user), token=token)


class SwitchForm(Form):
    token: str


@routes.post("/switch")
@for_user
def switch(_user: User) -> ResponseReturnValue:
    """Sign in with another person's link, after the question that opening it raised."""
    return enter_as(_user_with_link(SwitchForm.read().token))


@routes.post("/signout")
@for_user
def sign_out(_user: User) -> ResponseReturnValue:
    context.sign_out()
    return go_to(url_for(".front"))


@routes.post("/new-link")
@for_user
def renew_own_link(user: User) -> ResponseReturnValue:
    if user.kind != "link":
        raise Refusal("You did not sign in by a personal link.")
    renewed = replace_link(service.database, user)
    context.sign_in(renewed, stays=session.permanent)
    link = public_url(".sign_in", token=renewed.subject)
    return go_to(url_for("courses.listing"), f"Your old link has stopped working. Keep your new one: {link}")
