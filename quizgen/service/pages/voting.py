"""The room's side of a live poll."""

from __future__ import annotations

import math

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.marking.parts import mark_part
from quizgen.releases.rosters import MAX_ID_LENGTH
from quizgen.service import ballots, forms
from quizgen.service.context import service
from quizgen.service.live import OPEN, REVEALED
from quizgen.service.seats import Seat

routes = Blueprint("voting", __name__, url_prefix="/p/<code>")


def _back() -> ResponseReturnValue:
    return redirect(url_for(".ballot", code=g.poll.code), 303)


def _join_page(typed: str, *, is_unknown: bool = False) -> str:
    return render_template("service/join.html", poll=g.poll, typed=typed, is_unknown=is_unknown, longest=MAX_ID_LENGTH)


def _seat() -> Seat:
    browser, typed = session["voter"], session["student"]
    return service.seats.find(browser, typed) or service.seats.join(browser, typed, service.clock())


@routes.get("")
def ballot(code: str) -> str:
    if "student" not in session or "rename" in request.args:
        return _join_page("")
    seat, poll = _seat(), g.poll
    cast = ballots.of_student(service.database, poll, seat.student)
    # Only this browser's votes show, so that typing somebody's id does not reveal theirs.
    own = [one for one in cast if one.seat.browser == seat.browser]
    answers = {one.round: one.answer for one in own}
    field = service.polls.field(poll) if poll.is_asking else None
    last = answers[max(answers)] if answers else ""
    return render_template(
        "service/ballot.html",
        poll=poll,
        field=field,
        answer=answers.get(poll.round, ""),
        before=answers.get(poll.round - 1, ""),
        mark=mark_part(field.part.rule, last) if field and poll.phase == REVEALED else None,
        has_clash=bool(own and ballots.clashes(cast)),
        counts=not own or own[-1] in ballots.counted(cast),
    )


@routes.post("/join")
def join(code: str) -> ResponseReturnValue:
    if not 0 < len(typed := forms.text("student")) <= MAX_ID_LENGTH:
        flash(f"Give your student id or email, in at most {MAX_ID_LENGTH} characters.", "wrong")
        return _back()
    if service.seats.roster().lacks(service.seats.student_for(typed)) and forms.text("insist") != typed:
        return _join_page(typed, is_unknown=True)
    mistyped = session.get("student", "") if forms.text("reason") == "mistyped" else ""
    service.seats.join(session["voter"], typed, service.clock(), mistyped=mistyped)
    session["student"] = typed
    # A lecturer who tries the poll must still be signed out when their browser closes.
    session.permanent = "staff" not in session
    return _back()


@routes.post("/vote")
def vote(code: str) -> ResponseReturnValue:
    if "student" not in session:
        return _back()
    if request.form.get("as", session["student"]) != session["student"]:
        flash("The id on this device has changed, so that answer was not counted. Send it again.", "wrong")
    elif g.poll.phase != OPEN or forms.text("stamp") != g.poll.stamp:
        if not _had_arrived():
            flash("That question had closed, so your answer was not counted.", "wrong")
    elif answer := service.polls.field(g.poll).answer(request.form):
        ballots.cast(service.database, g.poll, _seat(), answer, service.clock(), _sequence())
    else:
        flash("Give an answer first.", "wrong")
    return _back()


def _sequence() -> float:
    sequence = request.form.get("sequence", 0.0, float)
    return sequence if math.isfinite(sequence) else 0


def _had_arrived() -> bool:
    """A phone sends a vote again if the reply was lost, and by then the question may have closed."""
    return bool(_sequence()) and ballots.has_arrived(service.database, g.poll, _seat(), _sequence())


@routes.get("/stamp")
def stamp(code: str) -> ResponseReturnValue:
    return {"stamp": g.poll.stamp}
