"""The instructor gives out and revokes teaching assistants' links."""

from __future__ import annotations

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.service import forms, staff
from quizgen.service.context import service

routes = Blueprint("team", __name__, url_prefix="/assistants")


@routes.get("")
def show() -> str:
    return render_template("service/team.html", assistants=staff.assistants(service.database))


@routes.post("")
def invite() -> ResponseReturnValue:
    with forms.reporting("The link is ready. Send it to them privately."):
        staff.invite(service.database, forms.text("name"))
    return redirect(url_for(".show"), 303)


@routes.post("/<member>/revoke")
def revoke(member: str) -> ResponseReturnValue:
    with forms.reporting("The link is revoked."):
        staff.revoke(service.database, member)
    return redirect(url_for(".show"), 303)
