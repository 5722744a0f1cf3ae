"""The scripts of Ace, the editor. Without them a program is written in a plain text box."""

from __future__ import annotations

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, abort, request

from quizgen.service.web.guards import for_anyone

routes = Blueprint("programs", __name__)
_SCRIPTS = "ace.js", "mode-python.js", "ext-searchbox.js"
_DAY_SECONDS = 24 * 3600


@cache
def _scripts(is_packed: bool) -> bytes:
    """The package is installed for these files alone, so it is not imported."""
    if not ((package := find_spec("django_ace")) and package.origin):
        return b""
    folder = Path(package.origin).parent / "static" / "django_ace" / "ace"
    joined = b";\n".join((folder / name).read_bytes() for name in _SCRIPTS)
    return gzip.compress(joined) if is_packed else joined


@routes.get("/ace.js")
@for_anyone
def editor_scripts() -> Response:
    is_packed = request.accept_encodings.quality("gzip") > 0
    scripts = _scripts(is_packed) or abort(404, "The editor needs: pip install 'quizgen-ml[editor]'")
    headers = {"Cache-Control": f"public, max-age={_DAY_SECONDS}", "Vary": "Accept-Encoding"}
    if is_packed:
        headers["Content-Encoding"] = "gzip"
    return Response(scripts, mimetype="text/javascript", headers=headers)
