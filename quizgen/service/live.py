"""Live polls in the database. A poll steps through its parts, and each is first open and then revealed."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy import func, select

from quizgen.errors import Place
from quizgen.polls.freezing import PAPER
from quizgen.releases import storage
from quizgen.releases.labels import NumberedPart, numbered_parts
from quizgen.releases.model import Release
from quizgen.service.database import Database, put
from quizgen.service.fields import Field, fields_of
from quizgen.service.tables import POLLS, VOTES

WAITING, OPEN, REVEALED, ENDED = "waiting", "open", "revealed", "ended"
# A code is copied from a screen, so it has no signs that look alike, and no vowels to spell words with.
_CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ23456789"
_CODE_LENGTH = 8
_COLUMNS = POLLS.c.code, POLLS.c.title, POLLS.c.created, POLLS.c.step, POLLS.c.phase


@dataclass(frozen=True, slots=True)
class LivePoll:
    code: str
    title: str
    created: float
    step: int
    phase: str

    @property
    def stamp(self) -> str:
        """What a page shows, so that it can tell when to load again."""
        return f"{self.step}-{self.phase}"


class LivePolls:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.release = lru_cache(32)(self._release)

    def _release(self, code: str) -> Release:
        data = self._database.rows(select(POLLS.c.release).where(POLLS.c.code == code))[0].release
        return storage.from_json(bytes(data), Place(f"poll {code}"))

    def steps(self, poll: LivePoll) -> list[NumberedPart]:
        return numbered_parts(self.release(poll.code), PAPER)

    def field(self, poll: LivePoll) -> Field:
        """Return the part that is being asked."""
        step = self.steps(poll)[poll.step]
        return fields_of(step.variant)[step.position]

    def all(self) -> list[LivePoll]:
        return [
            LivePoll(**row._asdict()) for row in self._database.rows(select(*_COLUMNS).order_by(POLLS.c.created.desc()))
        ]

    def find(self, code: str) -> LivePoll | None:
        row = self._database.row(select(*_COLUMNS).where(POLLS.c.code == code.upper()))
        return LivePoll(**row._asdict()) if row else None

    def add(self, release: Release, now: float) -> str:
        code = "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH))
        row = {"code": code, "title": release.title, "created": now, "step": 0, "phase": WAITING}
        self._database.write(POLLS.insert().values(**row, release=storage.to_json(release)))
        return code

    def advance(self, poll: LivePoll) -> None:
        """Open the first part, reveal the open one, or go on to the next."""
        step, phase = poll.step, {WAITING: OPEN, OPEN: REVEALED}.get(poll.phase, ENDED)
        if poll.phase == REVEALED and step + 1 < len(self.steps(poll)):
            step, phase = step + 1, OPEN
        self._database.write(POLLS.update().where(POLLS.c.code == poll.code).values(step=step, phase=phase))

    def delete(self, poll: LivePoll) -> None:
        self._database.write(POLLS.delete().where(POLLS.c.code == poll.code))

    def vote(self, poll: LivePoll, voter: str, student: str, answer: str, now: float) -> None:
        """Store a vote under its browser, so that typing somebody's id neither shows nor changes their vote."""
        row = {"poll": poll.code, "step": poll.step, "voter": voter, "student": student, "answer": answer, "saved": now}
        with self._database.writing() as connection:
            put(connection, VOTES, [row], "student", "answer", "saved")

    def answers(self, poll: LivePoll, voter: str | None = None) -> list[str]:
        query = select(VOTES.c.answer).where(VOTES.c.poll == poll.code, VOTES.c.step == poll.step)
        rows = self._database.rows(
            query.order_by(VOTES.c.saved) if voter is None else query.where(VOTES.c.voter == voter)
        )
        return [row.answer for row in rows]

    def voters(self, poll: LivePoll) -> int:
        query = select(func.count(VOTES.c.voter.distinct())).where(VOTES.c.poll == poll.code)
        return int(self._database.rows(query)[0][0])

    def result_rows(self, poll: LivePoll) -> Iterator[tuple[str, ...]]:
        """Yield the plain results file that `quizgen poll score` reads."""
        yield "student", "question", "part", "answer", "time"
        steps = self.steps(poll)
        for row in self._database.rows(select(VOTES).where(VOTES.c.poll == poll.code).order_by(VOTES.c.saved)):
            when = datetime.fromtimestamp(row.saved, UTC).isoformat(timespec="seconds")
            yield row.student, steps[row.step].variant.slot, steps[row.step].part.id, row.answer, when
