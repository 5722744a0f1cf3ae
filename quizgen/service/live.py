"""Live polls in the database. Each part is voted on in one round or several, and revealed when the lecturer chooses."""

from __future__ import annotations

import secrets
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache

from sqlalchemy import bindparam, func, select

from quizgen.errors import Place
from quizgen.polls.freezing import PAPER, TWIN_SUFFIX, repeated_twins
from quizgen.releases import storage
from quizgen.releases.labels import NumberedPart, numbered_parts
from quizgen.releases.model import Release
from quizgen.service.database import Database
from quizgen.service.fields import Field, fields_of
from quizgen.service.tables import BALLOTS, POLLS

WAITING, OPEN, CLOSED, REVEALED, ENDED = "waiting", "open", "closed", "revealed", "ended"
MAX_ROUNDS = 3
# A code is copied from a screen, so it has no signs that look alike, and no vowels to spell words with.
_CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ23456789"
_CODE_LENGTH = 8


@dataclass(frozen=True, slots=True)
class LivePoll:
    code: str
    title: str
    created: float
    step: int = 0
    phase: str = WAITING
    round: int = 1
    hides_bars: bool = False
    overtime: bool = False
    """The lecturer took votes after the poll file's `closes`, which therefore is not the end of this class."""

    @property
    def stamp(self) -> str:
        """What a page shows, so that it can tell when to load again."""
        return f"{self.step}-{self.phase}" + f"-{self.round}" * (self.round > 1)

    @property
    def is_asking(self) -> bool:
        return self.phase in (OPEN, CLOSED, REVEALED)


_COLUMNS = [POLLS.c[field.name] for field in fields(LivePoll)]
_BY_CODE = select(*_COLUMNS).where(POLLS.c.code == bindparam("poll"))


def without_repeats(release: Release) -> Release:
    """Leave out the twins that only repeat their question. A second round does that, and compares the two votes."""
    repeats = {slot + TWIN_SUFFIX for slot in repeated_twins(release)}
    variants = {one.id: one for one in release.variants_on(PAPER) if one.slot not in repeats}
    slots = tuple(slot for slot in release.slots if slot.id not in repeats)
    papers = {PAPER: replace(release.papers[PAPER], variants=tuple(variants))}
    return replace(release, slots=slots, variants=variants, papers=papers)


class LivePolls:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._frozen = lru_cache(32)(self._load)

    def _load(self, code: str) -> Release:
        data = self._database.rows(select(POLLS.c.release).where(POLLS.c.code == code))[0].release
        return storage.from_json(bytes(data), Place(f"poll {code}"))

    def release(self, poll: LivePoll) -> Release:
        """Return the release to score the votes with."""
        release = self._frozen(poll.code)
        return replace(release, closes=None) if poll.overtime else release

    def passed_closing(self, poll: LivePoll, now: float) -> float | None:
        """Return the poll file's `closes`, if it has passed."""
        closes = self._frozen(poll.code).closes
        return closes.timestamp() if closes and closes.timestamp() < now else None

    def steps(self, poll: LivePoll) -> list[NumberedPart]:
        return numbered_parts(self._frozen(poll.code), PAPER)

    def field(self, poll: LivePoll) -> Field:
        """Return the part that is being asked."""
        step = self.steps(poll)[poll.step]
        return replace(fields_of(step.variant)[step.position], number=poll.step + 1, letter="")

    def all(self) -> list[LivePoll]:
        return [
            LivePoll(**row._asdict()) for row in self._database.rows(select(*_COLUMNS).order_by(POLLS.c.created.desc()))
        ]

    def find(self, code: str) -> LivePoll | None:
        row = self._database.row(_BY_CODE, poll=code.upper())
        return LivePoll(**row._asdict()) if row else None

    def add(self, release: Release, now: float, *, hides_bars: bool) -> str:
        code = "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))
        poll = LivePoll(code, release.title, now, hides_bars=hides_bars)
        self._database.write(POLLS.insert().values(**asdict(poll), release=storage.to_json(release)))
        return code

    def moves(self, poll: LivePoll) -> dict[str, LivePoll]:
        """Return what the lecturer can do now, each with the state that it leads to. The usual next move is first."""
        moves: dict[str, LivePoll] = {}
        if poll.phase == WAITING:
            moves["open"] = replace(poll, phase=OPEN)
        elif poll.phase == ENDED:
            return {"resume": replace(poll, phase=CLOSED)}
        elif poll.phase == OPEN:
            moves = {"close": replace(poll, phase=CLOSED), "close_and_reveal": replace(poll, phase=REVEALED)}
        else:
            if poll.phase == CLOSED:
                moves["reveal"] = replace(poll, phase=REVEALED)
            if poll.step + 1 < len(self.steps(poll)):
                moves["next"] = self._at(poll, poll.step + 1, OPEN)
            elif poll.phase == REVEALED:
                moves["end"] = replace(poll, phase=ENDED)
            if poll.round < MAX_ROUNDS:
                moves["again"] = replace(poll, phase=OPEN, round=poll.round + 1)
            moves["reopen"] = replace(poll, phase=OPEN)
        if poll.step:
            moves["back"] = self._at(poll, poll.step - 1, CLOSED)
        if poll.phase != REVEALED:
            moves["show" if poll.hides_bars else "hide"] = replace(poll, hides_bars=not poll.hides_bars)
        return moves | {"end": replace(poll, phase=ENDED), "overtime": replace(poll, overtime=True)}

    def _at(self, poll: LivePoll, step: int, phase_if_new: str) -> LivePoll:
        """Go to a part. One that has votes shows its last round, closed, since its key may have been seen."""
        query = select(func.max(BALLOTS.c.round)).where(BALLOTS.c.poll == poll.code, BALLOTS.c.step == step)
        last = self._database.rows(query)[0][0]
        return replace(poll, step=step, round=last or 1, phase=CLOSED if last else phase_if_new)

    def move(self, poll: LivePoll, name: str, now: float) -> None:
        """Make a move, unless another has been made meanwhile. With no name: open, reveal, or go on."""
        moves = self.moves(poll)
        usual = "close_and_reveal" if poll.phase == OPEN else "" if poll.phase == ENDED else next(iter(moves))
        if (moved := moves.get(name or usual)) is None:
            return
        if moved.phase == OPEN != poll.phase and self.passed_closing(poll, now):
            moved = replace(moved, overtime=True)
        unchanged = (POLLS.c[column] == getattr(poll, column) for column in ("code", "step", "phase", "round"))
        self._database.write(POLLS.update().where(*unchanged).values(asdict(moved)))

    def delete(self, poll: LivePoll) -> None:
        self._database.write(POLLS.delete().where(POLLS.c.code == poll.code))
