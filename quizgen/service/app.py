"""The Flask application: which visitor may use which routes, and what every response has in common."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from flask import Blueprint, Flask, Response, abort, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from quizgen.errors import QuizgenError
from quizgen.grading.results import amount, counted
from quizgen.prose.html import to_html
from quizgen.releases.labels import listed, points_text
from quizgen.service import access, api
from quizgen.service.context import Service, public_url
from quizgen.service.pages import assembly, bank, corrections, exam, marking, presenting, public, quiz, team, voting
from quizgen.service.staff import secret
from quizgen.templating import TEMPLATES

GUARDS: dict[Blueprint, Callable[[], None]] = {
    public.routes: access.anyone,
    quiz.routes: access.student,
    voting.routes: access.voter,
    marking.routes: access.staff,
    assembly.routes: access.instructor,
    bank.routes: access.instructor,
    corrections.routes: access.instructor,
    exam.routes: access.instructor,
    presenting.routes: access.instructor,
    team.routes: access.instructor,
    api.routes: access.program,
}
_HEADERS = {
    # MathML and the self-contained reports carry their own styles. No script is inline.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    # A student's address is their secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def _moment(seconds: float | None, zone: str, style: str = "%a %d %b %Y, %H:%M %Z") -> str:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone) if zone else UTC).strftime(style) if seconds else ""


def _guard() -> None:
    if "\0" in request.path:
        abort(404)
    if request.blueprint:
        next(guard for routes, guard in GUARDS.items() if routes.name == request.blueprint)()


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def _error_page(error: HTTPException) -> ResponseReturnValue:
    message = error.description
    if message == RequestEntityTooLarge.description:
        message = f"This is more than the limit of {(request.max_content_length or 0) / 10**6:g} MB. Nothing was saved."
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return jsonify(error=message), error.code or 500, headers
    return render_template("service/error.html", title=error.name, message=message), error.code or 500, headers


def _bad_input(error: QuizgenError) -> ResponseReturnValue:
    refusal = HTTPException(str(error))
    refusal.code = 400
    # Such a message may quote a question's file, and with it a key.
    if not (g.get("member") or request.blueprint == api.routes.name):
        refusal.code, refusal.description = 500, "This page has a fault that is not yours. Tell your instructor."
    return _error_page(refusal)


def create_app(service: Service) -> Flask:
    app = Flask("quizgen", template_folder=TEMPLATES, static_folder=TEMPLATES / "service" / "static")
    app.extensions["quizgen"] = service
    app.config.update(
        SECRET_KEY=secret(service.database, "cookies"),
        SESSION_COOKIE_NAME="quizgen",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=service.url.startswith("https:"),
        MAX_CONTENT_LENGTH=access.MAX_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=access.MAX_FORM_BYTES,
        MAX_FORM_PARTS=30_000,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(prose=to_html, public_url=public_url, moment=_moment)
    app.jinja_env.globals.update(amount=amount, counted=counted, listed=listed, points_text=points_text)
    for routes in GUARDS:
        app.register_blueprint(routes)
    app.before_request(_guard)
    app.after_request(_finish)
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(QuizgenError, _bad_input)
    return app
