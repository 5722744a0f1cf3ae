"""The votes of a live poll, and which of them count: one for each student in each round."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from quizgen.releases.labels import NumberedPart
from quizgen.service.database import Database, put
from quizgen.service.live import LivePoll
from quizgen.service.seats import LECTURER, Seat
from quizgen.service.tables import BALLOTS, SEATS
from quizgen.service.times import iso_time


@dataclass(frozen=True, slots=True)
class Ballot:
    step: int
    round: int
    answer: str
    saved: float
    seat: Seat

    @property
    def voter(self) -> str:
        return self.seat.student.casefold()


_SEATED = (
    select(BALLOTS.c.step, BALLOTS.c.round, BALLOTS.c.answer, BALLOTS.c.saved, SEATS)
    .join(SEATS, (SEATS.c.browser == BALLOTS.c.browser) & (SEATS.c.typed == BALLOTS.c.typed))
    .order_by(BALLOTS.c.saved, BALLOTS.c.round)
)


def cast(database: Database, poll: LivePoll, seat: Seat, answer: str, now: float, sequence: float) -> None:
    """Store a vote. `sequence` is the phone's own clock, by which a delayed vote cannot replace a later one."""
    key = {"poll": poll.code, "step": poll.step, "round": poll.round, "browser": seat.browser, "typed": seat.typed}
    values = {"answer": answer, "saved": now, "sequence": sequence}
    own = BALLOTS.update().where(*(BALLOTS.c[name] == value for name, value in key.items()))
    with database.writing() as connection:
        put(connection, BALLOTS, [key | values])
        connection.execute((own.where(BALLOTS.c.sequence < sequence) if sequence else own).values(values))


def has_arrived(database: Database, poll: LivePoll, seat: Seat, sequence: float) -> bool:
    return bool(_ballots(database, poll, BALLOTS.c.browser == seat.browser, BALLOTS.c.sequence == sequence))


def _ballots(database: Database, poll: LivePoll, *conditions: ColumnElement[bool]) -> list[Ballot]:
    rows = database.rows(_SEATED.where(BALLOTS.c.poll == poll.code, *conditions))
    return [
        Ballot(
            row.step,
            row.round,
            row.answer,
            row.saved,
            Seat(row.browser, row.typed, row.student, row.joined, row.named_by),
        )
        for row in rows
    ]


def in_poll(database: Database, poll: LivePoll) -> list[Ballot]:
    """Return the votes in the order of their arrival."""
    return _ballots(database, poll)


def of_student(database: Database, poll: LivePoll, student: str) -> list[Ballot]:
    """Return what was cast under one id on the current part, from any device."""
    return _ballots(database, poll, BALLOTS.c.step == poll.step, func.lower(SEATS.c.student) == func.lower(student))


def _by_rank(seats: Iterable[Seat]) -> list[Seat]:
    """Put first the seats that the lecturer confirmed, and then the one that has had the id longest."""
    return sorted(set(seats), key=lambda seat: (seat.named_by != LECTURER, seat.joined, seat.browser))


def counted(ballots: Sequence[Ballot]) -> list[Ballot]:
    """Return each student's last vote in each round. Where devices clash on a part, only the first by rank counts."""
    seats: dict[tuple[str, int], list[Seat]] = defaultdict(list)
    for ballot in ballots:
        seats[ballot.voter, ballot.step].append(ballot.seat)
    first = {key: _by_rank(found)[0].browser for key, found in seats.items()}
    last = {
        (one.voter, one.step, one.round): one
        for one in ballots
        if one.voter and (one.seat.named_by == LECTURER or one.seat.browser == first[one.voter, one.step])
    }
    return list(last.values())


def clashes(ballots: Iterable[Ballot]) -> dict[str, list[Seat]]:
    """Return the ids under which several devices voted, unless the lecturer has confirmed them all."""
    seats: dict[str, set[Seat]] = defaultdict(set)
    for ballot in ballots:
        seats[ballot.voter].add(ballot.seat)
    return {
        voter: _by_rank(found)
        for voter, found in seats.items()
        if voter and len({seat.browser for seat in found}) > 1 and any(seat.named_by != LECTURER for seat in found)
    }


def result_rows(ballots: Sequence[Ballot], steps: Sequence[NumberedPart]) -> Iterator[tuple[object, ...]]:
    """Yield the plain results file that `quizgen poll score` reads.

    A vote that lost an unsettled clash goes under a name that no roster has, so that scoring reports it too.
    """
    yield "student", "question", "part", "answer", "time", "round"
    winners, clashing = {(one.voter, one.step, one.round): one for one in counted(ballots)}, clashes(ballots)
    for ballot in ballots:
        name, winner = ballot.seat.student, winners.get((ballot.voter, ballot.step, ballot.round))
        if winner is not ballot:
            is_moot = winner and (winner.answer == ballot.answer or winner.seat.browser == ballot.seat.browser)
            if is_moot or ballot.voter not in clashing:
                continue
            name = f"{name[:150]} (clash, device {clashing[ballot.voter].index(ballot.seat) + 1})"
        step = steps[ballot.step]
        yield name, step.variant.slot, step.part.id, ballot.answer, iso_time(ballot.saved), ballot.round
