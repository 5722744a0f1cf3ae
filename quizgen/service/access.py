"""Who may use a route. Each guard finds the visitor, counts the request, and checks that a form is our own."""

from __future__ import annotations

import hmac
from typing import NoReturn

from flask import abort, current_app, g, request, session
from werkzeug.exceptions import TooManyRequests

from quizgen.service import rates
from quizgen.service.attempts import attempt_with
from quizgen.service.context import service
from quizgen.service.staff import INSTRUCTOR, Member, new_token, same_secret, secret, sign_in, sign_out, signed_in

MAX_UPLOAD_BYTES = 50_000_000
MAX_FORM_BYTES = 2_000_000


def _count(who: str, limit: int) -> None:
    now = service.clock()
    if not service.rates.allow(who, limit, now):
        raise TooManyRequests(
            f"The limit is {limit:,} requests a minute. Wait a moment.", retry_after=60 - int(now % 60)
        )


def anyone() -> None:
    _count(request.remote_addr or "", rates.PER_ADDRESS)


def _refuse(status: int, message: str) -> NoReturn:
    anyone()
    abort(status, message)


def _admit(credential: str) -> None:
    _count(credential, rates.PER_PERSON)
    # Tied to the link and not to a cookie, so that a quiz outlives cleared cookies and a restart.
    g.csrf = hmac.new(str(current_app.secret_key).encode(), credential.encode(), "sha256").hexdigest()
    if request.method == "POST" and not same_secret(request.form.get("csrf", ""), g.csrf):
        abort(403, "This form is out of date. Go back, reload the page and send it again.")


def current_member() -> Member | None:
    return signed_in(service.database, session["staff"]) if "staff" in session else None


def begin_session(member: Member) -> None:
    end_session()
    session["staff"] = sign_in(service.database, member)


def end_session() -> None:
    if "staff" in session:
        sign_out(service.database, session["staff"])
    session.clear()


def _member() -> None:
    g.member = current_member()
    if g.member is None:
        _refuse(401, "Open your personal link to sign in. The instructor's is printed when the service starts.")


def staff() -> None:
    _member()
    _admit(g.member.token)


def instructor() -> None:
    _member()
    if not g.member.is_instructor:
        abort(403, "Only the instructor can do this.")
    request.max_content_length = MAX_UPLOAD_BYTES
    _admit(g.member.token)


def student() -> None:
    g.attempt = attempt_with(service.database, (request.view_args or {})["token"])
    g.exam = g.attempt and service.exams.find(g.attempt.exam)
    if g.exam is None:
        _refuse(404, "This link is not valid. Check that it is complete, or ask your instructor for yours.")
    _admit(g.attempt.token)
    if g.attempt.student not in service.exams.loaded(g.exam).students:
        abort(403, "You are no longer on this exam's roster. If that is a mistake, tell your instructor.")


def voter() -> None:
    g.poll = service.polls.find((request.view_args or {})["code"])
    if g.poll is None:
        _refuse(404, "There is no poll with this code. Check it against the screen.")
    if "voter" not in session:
        anyone()
        session["voter"] = new_token()
    _admit(session["voter"])


def program() -> None:
    """A browser never sends this header by itself, so the API needs no guard against forged forms."""
    given = request.authorization
    if not (given and given.type == "bearer" and same_secret(given.token or "", secret(service.database, INSTRUCTOR))):
        _refuse(401, "Send the instructor's token in the header Authorization: Bearer TOKEN.")
    # A script calls far more often than a person clicks.
    _count(INSTRUCTOR, rates.PER_ADDRESS)
