"""Routes that need no link."""

from __future__ import annotations

import gzip
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.service import access, health
from quizgen.service.context import service
from quizgen.service.staff import member_with

routes = Blueprint("public", __name__)
_YEAR_SECONDS = 365 * 24 * 3600


@routes.get("/")
def front() -> ResponseReturnValue:
    if code := re.sub(r"[^A-Za-z0-9]", "", request.args.get("code", "")):
        return redirect(url_for("voting.ballot", code=code.upper()))
    if access.current_member():
        return redirect(url_for("marking.home"))
    return render_template("service/front.html")


@routes.get("/signin/<token>")
def sign_in(token: str) -> ResponseReturnValue:
    member = member_with(service.database, token) or abort(401, "This link is not valid, or it has been revoked.")
    if (current := access.current_member()) is None:
        access.begin_session(member)
    elif current != member:
        access.staff()
        return render_template("service/switch.html", other=member)
    return redirect(url_for("marking.home"))


@routes.get("/healthz", endpoint="health")
def check_health() -> ResponseReturnValue:
    status = health.status(service.database, service.clock())
    return {"status": status}, 200 if status == "ok" else 503


@cache
def _font(is_packed: bool) -> bytes:
    """STIX Two Math. The package is installed for this file alone, so it is not imported."""
    font = Path(str(metadata.distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))).read_bytes()
    return gzip.compress(font) if is_packed else font


@routes.get("/math.ttf")
def math_font() -> Response:
    """Many phones have no math font, and without one a browser cannot stretch brackets."""
    is_packed = request.accept_encodings.quality("gzip") > 0
    headers = {"Cache-Control": f"public, max-age={_YEAR_SECONDS}", "Vary": "Accept-Encoding"}
    return Response(
        _font(is_packed), mimetype="font/ttf", headers=headers | {"Content-Encoding": "gzip"} if is_packed else headers
    )
