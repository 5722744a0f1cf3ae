"""The Flask application: which visitor may use which routes, and what every response has in common."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta

from flask import Blueprint, Flask, Response, abort, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, ServiceUnavailable

from quizgen.errors import QuizgenError
from quizgen.grading.results import amount, counted, signed
from quizgen.prose.html import to_html
from quizgen.prose.speech import spoken
from quizgen.releases.labels import listed, points_text
from quizgen.service import access, api, resending
from quizgen.service.context import Service, public_url
from quizgen.service.pages import (
    assembly,
    bank,
    corrections,
    exam,
    importing,
    lti,
    marking,
    pictures,
    platforms,
    presenting,
    public,
    quiz,
    regrades,
    rubrics,
    scans,
    students,
    team,
    voters,
    voting,
)
from quizgen.service.staff import new_token, secret
from quizgen.service.times import iso_time, moment
from quizgen.templating import TEMPLATES

GUARDS: dict[Blueprint, Callable[[], None]] = {
    public.routes: access.anyone,
    lti.routes: lti.guard,
    quiz.routes: access.student,
    voting.routes: access.voter,
    marking.routes: access.staff,
    pictures.routes: access.staff,
    rubrics.routes: access.staff,
    regrades.routes: access.staff,
    assembly.routes: access.instructor,
    bank.routes: access.instructor,
    corrections.routes: access.instructor,
    exam.routes: access.instructor,
    importing.routes: access.instructor,
    platforms.routes: access.instructor,
    presenting.routes: access.instructor,
    scans.routes: access.instructor,
    students.routes: access.instructor,
    team.routes: access.instructor,
    voters.routes: access.instructor,
    api.routes: access.program,
}
_HEADERS = {
    # MathML and the self-contained reports carry their own styles. No script is inline.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    # A student's address is their secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def _guard() -> None:
    if "\0" in request.path:
        abort(404)
    if request.blueprint:
        next(guard for routes, guard in GUARDS.items() if routes.name == request.blueprint)()


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if g.get("may_be_framed"):
        # A learning platform frames these pages, and is sent a form from them, at addresses that it never states.
        policy = _HEADERS["Content-Security-Policy"].replace("form-action 'self'; frame-ancestors 'none'; ", "")
        response.headers["Content-Security-Policy"] = policy
    response.headers.setdefault("Cache-Control", "no-store")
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


def _database_failed(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", error.orig)
    cause = "The service cannot use its database, whose disk may be full. Try again, and tell your instructor."
    return _error_page(ServiceUnavailable(f"This was not saved. {cause}" if request.method == "POST" else cause))


def create_app(service: Service) -> Flask:
    app = Flask("quizgen", template_folder=TEMPLATES, static_folder=TEMPLATES / "service" / "static")
    app.extensions["quizgen"] = service
    app.config.update(
        SECRET_KEY=secret(service.database, "cookies"),
        SESSION_COOKIE_NAME="quizgen",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=service.url.startswith("https:"),
        # A phone keeps its voter's id for a term.
        PERMANENT_SESSION_LIFETIME=timedelta(days=180),
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=access.MAX_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=access.MAX_FORM_BYTES,
        MAX_FORM_PARTS=30_000,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        prose=to_html, spoken=spoken, public_url=public_url, moment=moment, iso_time=iso_time, new_token=new_token
    )
    app.jinja_env.globals.update(amount=amount, signed=signed, counted=counted, listed=listed, points_text=points_text)
    for routes in GUARDS:
        app.register_blueprint(routes)
    app.before_request(_guard)
    app.before_request(resending.answer_repeat)
    app.after_request(_finish)
    app.after_request(resending.note_outcome)
    app.register_error_handler(OperationalError, _database_failed)
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(QuizgenError, _bad_input)
    return app
