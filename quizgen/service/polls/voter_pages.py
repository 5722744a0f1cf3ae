"""The lecturer checks who voted: ids that the roster lacks, and ids that several devices used."""

from __future__ import annotations

from collections import defaultdict

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.service.db.tokens import digest
from quizgen.service.polls import ballots, live
from quizgen.service.polls.seats import PHONE, Seat, Seats
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.poll_guards import LecturerVisit, for_lecturer
from quizgen.service.web.replies import go_to

routes = Blueprint("voters", __name__, url_prefix="/polls/<code>/voters")


def _handle(seat: Seat) -> str:
    """Name a seat in a form, without the secret that its browser is known by."""
    return digest(seat.browser, seat.typed)


@routes.get("")
@for_lecturer
def show(visit: LecturerVisit) -> str:
    seats = Seats(service.database, visit.course)
    cast = ballots.ballots_in(service.database, seats, visit.poll)
    votes: dict[Seat, list[ballots.Ballot]] = defaultdict(list)
    by_browser: dict[str, set[str]] = defaultdict(set)
    for ballot in cast:
        votes[ballot.seat].append(ballot)
        by_browser[ballot.seat.browser] |= {ballot.seat.student} - {""}
    return render_template(
        "service/polls/voters.html",
        poll=visit.poll,
        steps=live.steps_of(service.database, visit.poll),
        has_roster=bool(seats.roster.students),
        votes=dict(votes),
        clashes=list(ballots.find_clashes(cast).values()),
        unknown=sorted({seat.student for seat in votes if seat.student and seats.roster_lacks(seat.student)}),
        moved=[seat for seat in votes if seat.named_by == PHONE],
        shared=[sorted(students) for students in by_browser.values() if len(students) > 1],
        corrections=seats.corrections(),
        handle=_handle,
    )


class AccessForm(Form):
    typed_ids: bool = False


@routes.post("")
@for_lecturer
def set_access(visit: LecturerVisit) -> ResponseReturnValue:
    allowed = AccessForm.read().typed_ids
    live.allow_typed_ids(service.database, visit.poll, allowed=allowed)
    message = "Anyone with the code can now vote under a typed id." if allowed else "Voters now have to sign in."
    return go_to(url_for(".show", code=visit.poll.code), message)


class SeatForm(Form):
    seat: str
    student: str = Field(title="the student's id")


@routes.post("/device")
@for_lecturer
def assign(visit: LecturerVisit) -> ResponseReturnValue:
    form, seats = SeatForm.read(), Seats(service.database, visit.course)
    known = {_handle(ballot.seat): ballot.seat for ballot in ballots.ballots_in(service.database, seats, visit.poll)}
    seats.assign(known.get(form.seat) or abort(404, "No such device voted in this poll."), form.student)
    return go_to(url_for(".show", code=visit.poll.code), "Saved. It holds for this device in every poll.")


class IdForm(Form):
    typed: str = Field(title="the id as it was typed", max_length=200)
    student: str = ""


@routes.post("/id")
@for_lecturer
def correct(visit: LecturerVisit) -> ResponseReturnValue:
    form = IdForm.read()
    Seats(service.database, visit.course).correct(form.typed, form.student)
    message = "Saved. It holds for this id in every poll." if form.student else "That correction is taken back."
    return go_to(url_for(".show", code=visit.poll.code), message)
