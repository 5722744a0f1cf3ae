"""Routes that need no link."""

from __future__ import annotations

import re

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from quizgen.service.context import service
from quizgen.service.staff import member_with

routes = Blueprint("public", __name__)


@routes.get("/")
def front() -> ResponseReturnValue:
    if code := re.sub(r"[^A-Za-z0-9]", "", request.args.get("code", "")):
        return redirect(url_for("voting.ballot", code=code.upper()))
    if member_with(service.database, session.get("token", "")):
        return redirect(url_for("marking.home"))
    return render_template("service/front.html")


@routes.get("/signin/<token>")
def sign_in(token: str) -> ResponseReturnValue:
    if member_with(service.database, token) is None:
        abort(401, "This link is not valid, or it has been revoked.")
    session["token"] = token
    return redirect(url_for("marking.home"))


@routes.get("/healthz")
def health() -> ResponseReturnValue:
    try:
        service.database.row(select(1))
    except DBAPIError:
        return {"status": "no database"}, 503
    return {"status": "ok"}
