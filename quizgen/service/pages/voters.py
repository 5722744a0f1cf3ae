"""The lecturer checks who voted: the roster, ids that it lacks, and ids that several devices used."""

from __future__ import annotations

import hashlib
from collections import defaultdict

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.releases.rosters import parse_roster
from quizgen.service import ballots, forms
from quizgen.service.context import service
from quizgen.service.seats import PHONE, Seat

routes = Blueprint("voters", __name__, url_prefix="/polls")


def _handle(seat: Seat) -> str:
    """Name a seat in a form, without the secret that its browser is known by."""
    return hashlib.sha256(f"{seat.browser} {seat.typed}".encode()).hexdigest()


def _back(code: str) -> ResponseReturnValue:
    return redirect(url_for(".show", code=code), 303)


@routes.post("/roster")
def set_roster() -> ResponseReturnValue:
    with forms.reporting("The roster is saved. It holds for every poll."):
        if not (files := forms.uploads("roster")):
            raise QuizgenError("Choose a roster.")
        service.seats.set_roster(parse_roster(files[0].data, files[0].name), files[0].name, is_uploaded=True)
    return redirect(url_for("presenting.home"), 303)


@routes.get("/<code>/voters")
def show(code: str) -> str:
    poll, roster = forms.live_poll(code), service.seats.roster()
    cast = ballots.in_poll(service.database, poll)
    votes: dict[Seat, list[ballots.Ballot]] = defaultdict(list)
    by_browser: dict[str, set[str]] = defaultdict(set)
    for ballot in cast:
        votes[ballot.seat].append(ballot)
        by_browser[ballot.seat.browser] |= {ballot.seat.student} - {""}
    return render_template(
        "service/voters.html",
        poll=poll,
        zone=service.polls.release(poll).timezone,
        steps=service.polls.steps(poll),
        roster=roster,
        votes=dict(votes),
        clashes=list(ballots.clashes(cast).values()),
        unknown=sorted({seat.student for seat in votes if seat.student and roster.lacks(seat.student)}),
        moved=[seat for seat in votes if seat.named_by == PHONE],
        shared=[sorted(students) for students in by_browser.values() if len(students) > 1],
        corrections=service.seats.corrections(),
        handle=_handle,
    )


@routes.post("/<code>/voters/device")
def assign(code: str) -> ResponseReturnValue:
    seats = {_handle(one.seat): one.seat for one in ballots.in_poll(service.database, forms.live_poll(code))}
    seat = seats.get(forms.text("seat")) or abort(404, "No such device voted in this poll.")
    with forms.reporting("Saved. It holds for this device in every poll."):
        service.seats.assign(seat, forms.text("student"))
    return _back(code)


@routes.post("/<code>/voters/id")
def correct(code: str) -> ResponseReturnValue:
    with forms.reporting("Saved. It holds for this id in every poll."):
        if not forms.text("typed"):
            raise QuizgenError("Give the id as it was typed.")
        service.seats.correct(forms.text("typed"), forms.text("student"))
    return _back(code)
