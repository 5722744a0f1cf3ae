"""The server's owner registers learning platforms. Each course then connects its own."""

from __future__ import annotations

from dataclasses import fields

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.accounts.users import User
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.errors import Refusal
from quizgen.service.lti.launch_pages import INVITATION, addresses
from quizgen.service.lti.platforms import INSTALL, Platform, Platforms, is_installed
from quizgen.service.web.context import public_url, service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import for_owner
from quizgen.service.web.replies import go_to

routes = Blueprint("registration", __name__, url_prefix="/platforms")
INVITATION_DAYS = 7


@routes.get("")
@for_owner
def show(_user: User) -> str:
    about = {"missing": "" if is_installed() else INSTALL, "platforms": Platforms(service.database).all()}
    return render_template("service/lti/registration.html", addresses=addresses(), **about)


@routes.post("")
@for_owner
def register(_user: User) -> ResponseReturnValue:
    given = {field.name: Form.read().numbered(field.name) for field in fields(Platform)}
    Platforms(service.database).register(Platform(**given | {"deployments": given["deployments"].replace(",", " ")}))
    return go_to(url_for(".show"), "The platform is registered. Now open quizgen from your course, as its teacher.")


@routes.post("/invite")
@for_owner
def invite(_user: User) -> ResponseReturnValue:
    token = ExpiringValues(service.database, service.clock()).keep(INVITATION, "open", INVITATION_DAYS * 24 * 3600)
    advice = f"Give this to the platform's administrator. It works once, within {INVITATION_DAYS} days:"
    return go_to(url_for(".show"), f"{advice} {public_url('lti.register', invitation=token)}")


class RemovalForm(Form):
    platform: str
    sure: bool = False


@routes.post("/remove")
@for_owner
def remove(_user: User) -> ResponseReturnValue:
    if not (form := RemovalForm.read()).sure:
        raise Refusal("Tick the box to remove the platform.")
    Platforms(service.database).remove(form.platform)
    return go_to(url_for(".show"), "The platform is removed. Its gradebook keeps what it was sent.")
