"""The votes of a live poll, and which of them count: one for each student in each round."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, or_, select

from quizgen.releases.labels import NumberedPart
from quizgen.service.db.engine import Database, upsert
from quizgen.service.polls.live import LivePoll
from quizgen.service.polls.seats import SEAT_COLUMNS, SIGN_IN, Seat, Seats
from quizgen.service.polls.tables import SEATS, VOTES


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


_WITH_SEATS = (
    select(VOTES.c.step, VOTES.c.round, VOTES.c.answer, VOTES.c.saved, *SEAT_COLUMNS)
    .join(SEATS, (SEATS.c.browser == VOTES.c.browser) & (SEATS.c.typed == VOTES.c.typed))
    .where(VOTES.c.round > 0)
    .order_by(VOTES.c.saved, VOTES.c.round)
)


def cast_vote(database: Database, poll: LivePoll, seat: Seat, answer: str, now: float, sequence: float) -> None:
    """Store a vote. `sequence` is when the phone sent it, so that a delayed vote cannot replace a later one."""
    key = {"poll": poll.code, "step": poll.state.step, "round": poll.state.round}
    key |= {"browser": seat.browser, "typed": seat.typed}
    values, own = {"answer": answer, "saved": now, "sequence": sequence}, VOTES.update().filter_by(**key)
    with database.writing() as connection:
        upsert(connection, VOTES, [key | values])
        connection.execute((own.where(VOTES.c.sequence < sequence) if sequence else own).values(values))


def has_arrived(database: Database, poll: LivePoll, seat: Seat, sequence: float) -> bool:
    own = VOTES.c.poll == poll.code, VOTES.c.browser == seat.browser, VOTES.c.sequence == sequence
    return database.row(select(VOTES.c.step).where(*own)) is not None


def ballots_in(database: Database, seats: Seats, poll: LivePoll, *conditions: ColumnElement[bool]) -> list[Ballot]:
    """Return the votes in the order of their arrival."""
    rows = database.rows(_WITH_SEATS.where(VOTES.c.poll == poll.code, SEATS.c.course == poll.course, *conditions))
    resolve = seats.resolver()
    return [Ballot(row[0], row[1], row[2], row[3], resolve(Seat(*row[4:]))) for row in rows]


def ballots_under_id(database: Database, seats: Seats, poll: LivePoll, seat: Seat) -> list[Ballot]:
    """Return what was cast for a seat's student on the current part, from any device."""
    may_be_theirs = or_(SEATS.c.named_by != SIGN_IN, SEATS.c.student == seat.student)
    found = ballots_in(database, seats, poll, VOTES.c.step == poll.state.step, may_be_theirs)
    return [ballot for ballot in found if ballot.voter == seat.student.casefold()]


def _by_rank(seats: Iterable[Seat]) -> list[Seat]:
    """Put first the seats that are confirmed, and then the one that has had the id longest."""
    return sorted(set(seats), key=lambda seat: (not seat.is_confirmed, seat.joined, seat.browser))


def counted_ballots(ballots: Sequence[Ballot]) -> list[Ballot]:
    """Return each student's last vote in each round. Where devices clash on a part, only the first by rank counts."""
    seats: dict[tuple[str, int], list[Seat]] = defaultdict(list)
    for ballot in ballots:
        seats[ballot.voter, ballot.step].append(ballot.seat)
    first = {key: _by_rank(found)[0].browser for key, found in seats.items()}
    last = {
        (ballot.voter, ballot.step, ballot.round): ballot
        for ballot in ballots
        if ballot.voter and (ballot.seat.is_confirmed or ballot.seat.browser == first[ballot.voter, ballot.step])
    }
    return list(last.values())


def find_clashes(ballots: Iterable[Ballot]) -> dict[str, list[Seat]]:
    """Return the ids under which several devices voted, unless they are all confirmed."""
    seats: dict[str, set[Seat]] = defaultdict(set)
    for ballot in ballots:
        seats[ballot.voter].add(ballot.seat)
    return {
        voter: _by_rank(found)
        for voter, found in seats.items()
        if voter and len({seat.browser for seat in found}) > 1 and not all(seat.is_confirmed for seat in found)
    }


def result_rows(ballots: Sequence[Ballot], steps: Sequence[NumberedPart]) -> Iterator[tuple[object, ...]]:
    """Yield the plain results file that `quizgen poll score` reads.

    A vote that lost an undecided clash goes under a name that no roster has, so that scoring reports it too.
    """
    yield "student", "question", "part", "answer", "time", "round"
    winners = {(ballot.voter, ballot.step, ballot.round): ballot for ballot in counted_ballots(ballots)}
    clashes = find_clashes(ballots)
    for ballot in ballots:
        name, winner = ballot.seat.student, winners.get((ballot.voter, ballot.step, ballot.round))
        if winner is not ballot:
            is_moot = winner and (winner.answer == ballot.answer or winner.seat.browser == ballot.seat.browser)
            if is_moot or ballot.voter not in clashes:
                continue
            name = f"{name[:150]} (clash, device {clashes[ballot.voter].index(ballot.seat) + 1})"
        step, time = steps[ballot.step], datetime.fromtimestamp(ballot.saved, UTC).isoformat(timespec="seconds")
        yield name, step.variant.slot, step.part.id, ballot.answer, time, ballot.round
