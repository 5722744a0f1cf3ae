"""Live polls. Each part is voted on in one round or several, and revealed when the lecturer chooses."""

from __future__ import annotations

import secrets
from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import Connection, bindparam, func, select

from quizgen.polls.freezing import PAPER, TWIN_SUFFIX, repeated_twins
from quizgen.releases.labels import NumberedPart, numbered_parts
from quizgen.releases.model import Release
from quizgen.service.assignments.changes import note_change
from quizgen.service.assignments.releases import outline_of
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.db.engine import Database
from quizgen.service.polls.tables import LIVE_POLLS, VOTES

WAITING, OPEN, CLOSED, REVEALED, ENDED = "waiting", "open", "closed", "revealed", "ended"
MAX_ROUNDS = 3
IDLE_HOURS = 6
"""A poll that the lecturer has left for so long ends by itself, so that it reaches the gradebook."""
# A code is copied from a screen, so it has no signs that look alike, and no vowels to spell words with.
_CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ23456789"
_CODE_LENGTH = 8
_ROWS = LIVE_POLLS.c


@dataclass(frozen=True, slots=True)
class PollState:
    """What the lecturer's moves change."""

    step: int = 0
    phase: str = WAITING
    round: int = 1
    revealed: str = ""
    """The steps whose key the room has seen, with spaces between. They take no more votes."""
    hides_bars: bool = False
    overtime: bool = False
    """The lecturer took votes after the poll's closing time, which therefore is not the end of this class."""

    @property
    def stamp(self) -> str:
        """What a page shows, so that it can tell when to load again."""
        return f"{self.step}-{self.phase}-{self.round}" if self.round > 1 else f"{self.step}-{self.phase}"

    @property
    def is_asking(self) -> bool:
        return self.phase in (OPEN, CLOSED, REVEALED)

    @property
    def was_revealed(self) -> bool:
        return str(self.step) in self.revealed.split()


@dataclass(frozen=True, slots=True)
class LivePoll:
    code: str
    assignment: str
    course: str
    title: str
    release: str
    closes: float | None
    moved: float
    closed: float
    """When voting was last closed."""
    hides_at_first: bool
    takes_typed_ids: bool
    """Whether somebody who is not signed in can vote, under an id that they type."""
    state: PollState

    def has_passed_closing(self, now: float) -> bool:
        return self.closes is not None and self.closes < now


_STATE = [field.name for field in fields(PollState)]
_POLLS = select(LIVE_POLLS, *(ASSIGNMENTS.c[name] for name in ("course", "title", "release", "closes"))).join(
    ASSIGNMENTS
)
_BY_CODE = _POLLS.where(_ROWS.code == bindparam("poll"))


def _poll(values: dict[str, object]) -> LivePoll:
    state = PollState(**{name: values.pop(name) for name in _STATE})  # type: ignore[arg-type]
    return LivePoll(**values, state=state)  # type: ignore[arg-type]


def find_poll(database: Database, code: str) -> LivePoll | None:
    row = database.row(_BY_CODE, poll=code.upper())
    return _poll(row._asdict()) if row else None


def poll_of(database: Database, assignment: str) -> LivePoll:
    return _poll(database.rows(_POLLS.where(_ROWS.assignment == assignment))[0]._asdict())


def polls_in(database: Database, course: str) -> list[LivePoll]:
    """Return the oldest first."""
    query = _POLLS.where(ASSIGNMENTS.c.course == course).order_by(ASSIGNMENTS.c.created, ASSIGNMENTS.c.name)
    return [_poll(row._asdict()) for row in database.rows(query)]


def steps_of(database: Database, poll: LivePoll) -> list[NumberedPart]:
    return numbered_parts(outline_of(database, poll.release), PAPER)


def remove_repeats(release: Release) -> Release:
    """Leave out the twins that only repeat their question. A second round does that, and compares the two votes."""
    repeats = {slot + TWIN_SUFFIX for slot in repeated_twins(release)}
    variants = {variant.id: variant for variant in release.variants_on(PAPER) if variant.slot not in repeats}
    slots = tuple(slot for slot in release.slots if slot.id not in repeats)
    papers = {PAPER: replace(release.papers[PAPER], variants=tuple(variants))}
    return replace(release, slots=slots, variants=variants, papers=papers)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))


def add_poll(
    connection: Connection, code: str, assignment: str, now: float, *, hides_bars: bool, takes_typed_ids: bool
) -> None:
    options = {"hides_at_first": hides_bars, "takes_typed_ids": takes_typed_ids}
    state = asdict(PollState(hides_bars=hides_bars))
    connection.execute(
        LIVE_POLLS.insert().values(code=code, assignment=assignment, moved=now, closed=0, **options, **state)
    )


def allow_typed_ids(database: Database, poll: LivePoll, *, allowed: bool) -> None:
    database.write(LIVE_POLLS.update().where(_ROWS.code == poll.code).values(takes_typed_ids=allowed))


def _last_round(database: Database, poll: LivePoll, step: int) -> int:
    query = select(func.max(VOTES.c.round)).where(VOTES.c.poll == poll.code, VOTES.c.step == step)
    return int(database.rows(query)[0][0] or 0)


def _go_to(database: Database, poll: LivePoll, step: int, phase_if_new: str) -> PollState:
    """A part that has votes shows its last round, closed."""
    last = _last_round(database, poll, step)
    state = replace(poll.state, step=step, round=last or 1, hides_bars=poll.hides_at_first)
    return replace(state, phase=CLOSED if last or state.was_revealed else phase_if_new)


def possible_moves(database: Database, poll: LivePoll) -> dict[str, PollState]:
    """Return what the lecturer can do now, each with the state that it leads to. The usual next move is first."""
    state, moves = poll.state, dict[str, PollState]()
    seen = state.revealed if state.was_revealed else f"{state.revealed} {state.step}".strip()
    revealed = replace(state, phase=REVEALED, revealed=seen)
    if state.phase == WAITING:
        moves["open"] = replace(state, phase=OPEN)
    elif state.phase == ENDED:
        return {"resume": replace(state, phase=CLOSED)}
    elif state.phase == OPEN:
        moves = {"close": replace(state, phase=CLOSED), "close_and_reveal": revealed}
    else:
        if state.phase == CLOSED:
            moves["reveal"] = revealed
        if state.step + 1 < len(steps_of(database, poll)):
            moves["next"] = _go_to(database, poll, state.step + 1, OPEN)
        elif state.phase == REVEALED:
            moves["end"] = replace(state, phase=ENDED)
        # Once the key has been shown, another vote would let everyone change to it.
        if not state.was_revealed:
            if state.round < MAX_ROUNDS:
                moves["again"] = replace(state, phase=OPEN, round=state.round + 1, hides_bars=poll.hides_at_first)
            moves["reopen"] = replace(state, phase=OPEN)
    if state.round > 1 and not state.was_revealed:
        moves["undo_again"] = replace(state, phase=CLOSED, round=state.round - 1)
    if state.step:
        moves["back"] = _go_to(database, poll, state.step - 1, CLOSED)
    if state.phase != REVEALED:
        moves["show" if state.hides_bars else "hide"] = replace(state, hides_bars=not state.hides_bars)
    return moves | {"end": replace(state, phase=ENDED), "overtime": replace(state, overtime=True)}


def make_move(database: Database, poll: LivePoll, name: str, now: float) -> None:
    """Make a move, unless another has been made meanwhile. With no name: open, reveal, or go on."""
    moves, state = possible_moves(database, poll), poll.state
    usual = "close_and_reveal" if state.phase == OPEN else "" if state.phase == ENDED else next(iter(moves))
    if (moved := moves.get(name or usual)) is None:
        return
    if moved.phase == OPEN != state.phase and poll.has_passed_closing(now):
        moved = replace(moved, overtime=True)
    closed = now if state.phase == OPEN != moved.phase else poll.closed if moved.stamp == state.stamp else 0
    unchanged = (_ROWS[column] == getattr(state, column) for column in ("step", "phase", "round"))
    change = LIVE_POLLS.update().where(_ROWS.code == poll.code, *unchanged)
    with database.writing() as connection:
        if not connection.execute(change.values(**asdict(moved), moved=now, closed=closed)).rowcount:
            return
        if name == "undo_again":
            taken_back = VOTES.c.poll == poll.code, VOTES.c.step == state.step, VOTES.c.round == state.round
            # The votes are kept, under a round that counts for nothing.
            lowest = connection.scalar(select(func.min(VOTES.c.round)).where(VOTES.c.poll == poll.code)) or 0
            connection.execute(VOTES.update().where(*taken_back).values(round=min(lowest, 0) - 1))
        if ENDED in (state.phase, moved.phase):
            note_change(connection, poll.assignment)


def end_idle_polls(database: Database, now: float) -> None:
    """A poll with a closing time may be left open on purpose, until that time and its late windows have passed."""
    idle = _POLLS.where(_ROWS.phase.in_((OPEN, CLOSED, REVEALED)), _ROWS.moved < now - IDLE_HOURS * 3600)
    for poll in (_poll(row._asdict()) for row in database.rows(idle)):
        policy = outline_of(database, poll.release).poll
        late_hours = max((window.hours for window in policy.late), default=0) if policy else 0
        if poll.state.phase != OPEN or now > (poll.closes or 0) + 3600 * late_hours:
            make_move(database, poll, "end", now)
