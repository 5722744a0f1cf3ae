"""The Flask application: every feature's pages, and what all responses have in common."""

from __future__ import annotations

from datetime import timedelta

from flask import Flask, Response, abort, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge, ServiceUnavailable
from werkzeug.local import LocalProxy

from quizgen.course.explanations import rounded
from quizgen.errors import QuizgenError
from quizgen.grading.results import amount, counted, signed
from quizgen.prose.html import to_html
from quizgen.prose.speech import spoken
from quizgen.prose.text import to_line
from quizgen.releases.labels import listed, points_text
from quizgen.service.accounts.users import SESSION_SECONDS
from quizgen.service.context import Service
from quizgen.service.courses.policy import policy_of
from quizgen.service.db.engine import DatabaseFailure
from quizgen.service.db.tokens import new_token, shared_secret
from quizgen.service.errors import Refusal
from quizgen.service.features import load_modules
from quizgen.service.web import context
from quizgen.service.web.context import current_page, public_url, wants_json
from quizgen.service.web.guards import MAX_FORM_BYTES, guard_of
from quizgen.service.web.rates import Rates
from quizgen.service.web.refusals import files_of_request, give_form_back, origin_of_request
from quizgen.service.web.times import iso_time, moment
from quizgen.templating import TEMPLATES

_NOT_FRAMED = "form-action 'self'; frame-ancestors 'none'; "
_HEADERS = {
    # MathML and the self-contained reports carry their own styles. No script is inline.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    f"font-src 'self'; connect-src 'self'; {_NOT_FRAMED}base-uri 'none'",
    # A student's address may be their secret.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def _refuse_nul() -> None:
    if "\0" in request.path:
        abort(404)


def _fill_in_address(endpoint: str, values: dict[str, object]) -> None:
    """A link stays in the current course, assignment and paper, unless it names others."""
    page = current_page()
    known = {"course": page.course and page.course.id, "assignment": page.assignment and page.assignment.id}
    for name, value in (known | {"key": page.key}).items():
        if value and name not in values and current_app.url_map.is_endpoint_expecting(endpoint, name):
            values[name] = value


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if current_page().may_be_framed:
        # A learning platform frames these pages, and is sent a form from them, at addresses that it never states.
        response.headers["Content-Security-Policy"] = _HEADERS["Content-Security-Policy"].replace(_NOT_FRAMED, "")
    response.headers.setdefault("Cache-Control", "no-store")
    # Students' work is picked up within a second anyway, and a look for each of a class's hand-ins would slow them.
    if request.method == "POST" and current_page().may_see_keys and not wants_json():
        context.service.wake_workers()
    return response


def _has_typed_text() -> bool:
    return request.method == "POST" and bool(current_page().csrf) and bool(request.form.get("page"))


def _error_page(error: HTTPException) -> ResponseReturnValue:
    message, status = str(error.description), error.code or 500
    if is_too_large := message == RequestEntityTooLarge.description:
        message = (
            f"This is more than the limit of {(request.max_content_length or 0) / 10**6:.3g} MB. Nothing was saved."
        )
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    if request.path.startswith("/api/") or wants_json():
        return jsonify(error=message), status, headers
    if not is_too_large and _has_typed_text():
        return give_form_back(origin_of_request(), message, files_of_request()), status, headers
    return render_template("service/web/error.html", title=error.name, message=message), status, headers


def _bad_input(error: QuizgenError) -> ResponseReturnValue:
    if not (isinstance(error, Refusal) or current_page().may_see_keys):
        current_app.logger.error("A student's page failed: %s", error)
        return _error_page(InternalServerError("This page has a fault that is not yours. Tell your instructor."))
    refusal = HTTPException(str(error))
    refusal.code = 400
    return _error_page(refusal)


def _database_failed(error: DatabaseFailure) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", error.orig)
    cause = "The service cannot use its database, whose disk may be full. Try again, and tell your instructor."
    return _error_page(ServiceUnavailable(f"This was not saved. {cause}" if request.method == "POST" else cause))


def create_app(service: Service) -> Flask:
    app = Flask("quizgen", template_folder=TEMPLATES, static_folder=TEMPLATES / "service" / "static")
    app.extensions.update({"quizgen": service, "quizgen rates": Rates()})
    app.config.update(
        SECRET_KEY=shared_secret(service.database, "cookies"),
        SESSION_COOKIE_NAME="quizgen",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=service.settings.url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=timedelta(seconds=SESSION_SECONDS),
        SESSION_REFRESH_EACH_REQUEST=False,
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_FORM_BYTES,
        MAX_FORM_PARTS=30_000,
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(page=LocalProxy(current_page), public_url=public_url, new_token=new_token)
    app.jinja_env.globals.update(prose=to_html, spoken=spoken, moment=moment, iso_time=iso_time)
    app.jinja_env.globals.update(amount=amount, signed=signed, counted=counted, listed=listed, points_text=points_text)
    app.jinja_env.globals.update(
        connections=service.settings.connections, policy_of=policy_of, plain_text=to_line, rounded=rounded
    )
    load_modules("jobs")
    for module in load_modules("pages"):
        app.register_blueprint(module.routes)
    if unguarded := [name for name, view in app.view_functions.items() if name != "static" and not guard_of(view)]:
        raise TypeError(f"These views have no guard: {', '.join(unguarded)}.")
    app.before_request(_refuse_nul)
    app.url_defaults(_fill_in_address)
    app.after_request(_finish)
    app.register_error_handler(DatabaseFailure, _database_failed)
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(QuizgenError, _bad_input)
    return app
