"""The room's side of a live poll."""

from __future__ import annotations

import math
from dataclasses import replace

from flask import Blueprint, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.marking.parts import mark_part
from quizgen.releases.rosters import MAX_ID_LENGTH
from quizgen.service.errors import Refusal
from quizgen.service.polls import ballots
from quizgen.service.polls.ballots import Ballot
from quizgen.service.polls.live import CLOSED, OPEN, REVEALED
from quizgen.service.polls.seats import Seat, Seats
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.poll_guards import VoterVisit, field_of, for_voter
from quizgen.service.web.replies import go_to

routes = Blueprint("voting", __name__, url_prefix="/p/<code>")
DELAYED_VOTE_SECONDS = 20
"""For how long after voting closes a vote counts that its phone had been trying to send before."""


def _back(visit: VoterVisit, refusal: str = "") -> ResponseReturnValue:
    return go_to(url_for(".ballot", code=visit.poll.code), refusal, "vote")


def _takes_typed_ids(visit: VoterVisit, seats: Seats) -> bool:
    return visit.poll.takes_typed_ids or not seats.roster.students


def _seat(visit: VoterVisit, seats: Seats) -> Seat | None:
    if visit.student:
        return seats.seat_of_student(visit.student.id, service.clock())
    if "student" not in session or not _takes_typed_ids(visit, seats):
        return None
    browser, typed = session["voter"], session["student"]
    return seats.resolver()(seats.find(browser, typed) or seats.join(browser, typed, service.clock()))


def _join_page(visit: VoterVisit, seats: Seats, typed: str = "", *, is_unknown: bool = False) -> str:
    if not _takes_typed_ids(visit, seats):
        session["after_sign_in"] = url_for(".ballot", code=visit.poll.code)
        return render_template("service/polls/sign_in.html", poll=visit.poll)
    seat = _seat(visit, seats)
    about = {
        "typed": typed,
        "is_unknown": is_unknown,
        "can_retype": seat and seats.can_be_retyped(seat, service.clock()),
    }
    return render_template("service/polls/join.html", poll=visit.poll, longest=MAX_ID_LENGTH, **about)


def _standing(seat: Seat, cast: list[Ballot]) -> tuple[list[Ballot], bool, bool]:
    """Return this browser's votes, whether another device clashes with it, and whether its last vote counts."""
    # Only this browser's votes show, so that typing somebody's id does not reveal theirs.
    own = [ballot for ballot in cast if ballot.seat.browser == seat.browser]
    has_clash = bool(own and ballots.find_clashes(cast)) and not seat.is_confirmed
    return own, has_clash, not own or own[-1] in ballots.counted_ballots(cast)


def _stamp(visit: VoterVisit, has_clash: bool, counts: bool) -> str:
    """The page loads again when the poll moves on, and when its receipt is no longer true."""
    return visit.poll.state.stamp if counts and not has_clash else f"{visit.poll.state.stamp} {has_clash} {counts}"


@routes.get("")
@for_voter
def ballot(visit: VoterVisit) -> str:
    seats, state = Seats(service.database, visit.course), visit.poll.state
    if (seat := _seat(visit, seats)) is None or ("rename" in request.args and not visit.student):
        return _join_page(visit, seats)
    own, has_clash, counts = _standing(seat, ballots.ballots_under_id(service.database, seats, visit.poll, seat))
    answers = {vote.round: vote.answer for vote in own}
    field = field_of(visit.poll) if state.is_asking else None
    last = answers[max(answers)] if answers else ""
    return render_template(
        "service/polls/ballot.html",
        poll=visit.poll,
        state=state,
        stamp=_stamp(visit, has_clash, counts),
        student=visit.student,
        seat=seat,
        field=field,
        answer=answers.get(state.round, ""),
        before=answers.get(state.round - 1, ""),
        mark=mark_part(field.part.rule, last) if field and state.phase == REVEALED else None,
        has_clash=has_clash,
        counts=counts,
    )


@routes.get("/stamp")
@for_voter
def stamp(visit: VoterVisit) -> ResponseReturnValue:
    seats = Seats(service.database, visit.course)
    if visit.student or (seat := _seat(visit, seats)) is None:
        return {"stamp": visit.poll.state.stamp}
    _, has_clash, counts = _standing(seat, ballots.ballots_under_id(service.database, seats, visit.poll, seat))
    return {"stamp": _stamp(visit, has_clash, counts)}


class JoinForm(Form):
    student: str = ""
    insist: str = ""
    reason: str = ""


@routes.post("/join")
@for_voter
def join(visit: VoterVisit) -> ResponseReturnValue:
    form, seats = JoinForm.read(), Seats(service.database, visit.course)
    if visit.student or not _takes_typed_ids(visit, seats):
        return _back(visit)
    if not 0 < len(form.student) <= MAX_ID_LENGTH:
        raise Refusal(f"Give your student id or email, in at most {MAX_ID_LENGTH} characters.")
    if seats.roster_lacks(seats.student_for(form.student)) and form.insist != form.student:
        return _join_page(visit, seats, form.student, is_unknown=True)
    mistyped = session.get("student", "") if form.reason == "mistyped" else ""
    seats.join(session["voter"], form.student, service.clock(), mistyped=mistyped)
    session["student"] = form.student
    # A lecturer who tries the poll must still be signed out when their browser closes.
    session.permanent = session.permanent or "user" not in session
    return _back(visit)


def _number_sent(name: str) -> float:
    value = request.form.get(name, 0.0, float)
    return value if math.isfinite(value) else 0


def _is_in_time(visit: VoterVisit) -> bool:
    state, since_closing = visit.poll.state, service.clock() - visit.poll.closed
    was_delayed = state.phase == CLOSED and since_closing < min(_number_sent("waited"), DELAYED_VOTE_SECONDS)
    is_open = state.phase == OPEN or (was_delayed and not state.was_revealed)
    return is_open and request.form.get("stamp") == replace(state, phase=OPEN).stamp


@routes.post("/vote")
@for_voter
def vote(visit: VoterVisit) -> ResponseReturnValue:
    database, sequence = service.database, _number_sent("sequence")
    if (seat := _seat(visit, Seats(database, visit.course))) is None:
        return _back(visit)
    if request.form.get("as", seat.typed) != seat.typed:
        return _back(visit, "The id on this device has changed, so that answer was not counted. Send it again.")
    if not _is_in_time(visit):
        # A phone sends a vote again if the reply was lost, and by then the question may have closed.
        had_arrived = sequence and ballots.has_arrived(database, visit.poll, seat, sequence)
        return _back(visit, "" if had_arrived else "Voting had closed, so what you just sent was not counted.")
    if not (answer := field_of(visit.poll).answer(request.form)):
        return _back(visit, "Give an answer first.")
    ballots.cast_vote(database, visit.poll, seat, answer, service.clock(), sequence)
    return _back(visit)
