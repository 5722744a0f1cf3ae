"""Students' links and answers, and when each student may write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from quizgen.releases.model import Student
from quizgen.service.database import Database, put
from quizgen.service.staff import new_token
from quizgen.service.tables import ANSWERS, LINKS

GRACE_SECONDS = 30
"""For an answer that was typed in time and is still on its way."""
Stage = Literal["early", "ready", "writing", "over"]
Answers = dict[tuple[str, str], str]
"""By question and part."""


@dataclass(frozen=True, slots=True)
class Schedule:
    online: bool = False
    opens: float | None = None
    closes: float | None = None
    minutes: int | None = None
    timezone: str = "UTC"
    feedback: bool = False
    practice: bool = False


@dataclass(frozen=True, slots=True)
class Attempt:
    token: str
    exam: str
    student: str
    time_factor: float = 1
    extra_minutes: int = 0
    started: float | None = None
    submitted: float | None = None
    saves: int = 0

    def extra_seconds(self, schedule: Schedule) -> float:
        """Return what the roster's factor and the instructor add, both to the time limit and to the closing time."""
        window = schedule.closes - schedule.opens if schedule.opens and schedule.closes else 0
        return (self.time_factor - 1) * (
            schedule.minutes * 60 if schedule.minutes else window
        ) + self.extra_minutes * 60

    def deadline(self, schedule: Schedule) -> float | None:
        limit = self.started + schedule.minutes * 60 if self.started and schedule.minutes else None
        ends = [end for end in (schedule.closes, limit) if end]
        return min(ends) + self.extra_seconds(schedule) if ends else None

    def stage(self, schedule: Schedule, now: float) -> Stage:
        deadline = self.deadline(schedule)
        grace = GRACE_SECONDS if self.started else 0
        if self.submitted or not schedule.online or (deadline and now > deadline + grace):
            return "over"
        if self.started:
            return "writing"
        return "early" if schedule.opens and now < schedule.opens else "ready"

    def counts(self, schedule: Schedule, now: float) -> bool:
        """Say whether to grade it. Someone from whom nothing ever arrived is absent, and does not get a zero."""
        return bool(self.started and (self.saves or self.submitted)) and self.stage(schedule, now) == "over"


_COLUMNS = [LINKS.c[field.name] for field in fields(Attempt)]
# Every student's request runs these, and building a statement takes longer than running it.
_BY_TOKEN = select(*_COLUMNS).where(LINKS.c.token == bindparam("link"))
_COUNT_SAVES = (
    LINKS.update()
    .where(LINKS.c.token == bindparam("link"), LINKS.c.submitted.is_(None))
    .values(saves=LINKS.c.saves + bindparam("more"), submitted=bindparam("handed_in"))
)
_ALL_ANSWERS = select(ANSWERS.c.student, ANSWERS.c.question, ANSWERS.c.part, ANSWERS.c.text).where(
    ANSWERS.c.exam == bindparam("exam")
)
_OWN_ANSWERS = _ALL_ANSWERS.where(ANSWERS.c.student == bindparam("student"))


def add_links(connection: Connection, exam: str, students: Sequence[Student]) -> None:
    rows = [{"token": new_token(), "exam": exam, "student": one.id, "time_factor": one.time_factor} for one in students]
    put(
        connection,
        LINKS,
        [row | {"extra_minutes": 0, "saves": 0} for row in rows],
        "time_factor",
        by=("exam", "student"),
    )


def attempt_with(database: Database, token: str) -> Attempt | None:
    row = database.row(_BY_TOKEN, link=token)
    return Attempt(**row._asdict()) if row else None


def attempts_at(database: Database, exam: str) -> dict[str, Attempt]:
    rows = database.rows(select(*_COLUMNS).where(LINKS.c.exam == exam))
    return {row.student: Attempt(**row._asdict()) for row in sorted(rows, key=lambda row: row.student)}


def amend(database: Database, attempt: Attempt, **values: object) -> None:
    database.write(LINKS.update().where(LINKS.c.token == attempt.token).values(values))


def start(database: Database, attempt: Attempt, now: float) -> None:
    database.write(LINKS.update().where(LINKS.c.token == attempt.token, LINKS.c.started.is_(None)).values(started=now))


def save(
    database: Database, attempt: Attempt, answers: Mapping[tuple[str, str], str], now: float, *, submit: bool
) -> bool:
    """Store answers, or return False if the attempt has been handed in meanwhile."""
    owner = {"exam": attempt.exam, "student": attempt.student, "saved": now}
    rows = [owner | {"question": question, "part": part, "text": text} for (question, part), text in answers.items()]
    with database.writing() as connection:
        values = {"link": attempt.token, "more": len(rows), "handed_in": now if submit else None}
        if not connection.execute(_COUNT_SAVES, values).rowcount:
            return False
        put(connection, ANSWERS, rows, "text", "saved")
    return True


def answers_at(database: Database, exam: str, student: str | None = None) -> dict[str, Answers]:
    found: dict[str, Answers] = {}
    query = _ALL_ANSWERS if student is None else _OWN_ANSWERS
    for row in database.rows(query, exam=exam, student=student):
        found.setdefault(row.student, {})[row.question, row.part] = row.text
    return found
