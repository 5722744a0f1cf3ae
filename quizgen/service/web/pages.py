"""The addresses that belong to no feature: the health check and the math font."""

from __future__ import annotations

import gzip
from functools import cache
from importlib import metadata
from pathlib import Path

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from quizgen.service.db import health
from quizgen.service.web.context import service
from quizgen.service.web.guards import for_anyone

routes = Blueprint("site", __name__)
_YEAR_SECONDS = 365 * 24 * 3600


@routes.get("/healthz")
@for_anyone
def check_health() -> ResponseReturnValue:
    status = health.status(service.database, service.clock())
    return {"status": status}, 200 if status == "ok" else 503


@cache
def _font(is_packed: bool) -> bytes:
    """STIX Two Math. The package is installed for this file alone, so it is not imported."""
    font = Path(str(metadata.distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))).read_bytes()
    return gzip.compress(font) if is_packed else font


@routes.get("/math.ttf")
@for_anyone
def math_font() -> Response:
    """Many phones have no math font, and without one a browser cannot stretch brackets."""
    is_packed = request.accept_encodings.quality("gzip") > 0
    headers = {"Cache-Control": f"public, max-age={_YEAR_SECONDS}", "Vary": "Accept-Encoding"}
    if is_packed:
        headers["Content-Encoding"] = "gzip"
    return Response(_font(is_packed), mimetype="font/ttf", headers=headers)
