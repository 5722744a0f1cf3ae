"""Students' links and answers, and when each student may write."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from quizgen.releases.model import Student
from quizgen.service.database import Database, put
from quizgen.service.staff import new_token
from quizgen.service.tables import ANSWERS, LINKS

GRACE_SECONDS = 30
"""For an answer that was typed in time and is still on its way."""
REOPENED_MINUTES = 15
"""For a student whose quiz is reopened after their deadline, unless the instructor gives minutes."""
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
    regrades_until: float | None = None

    def takes_regrades(self, now: float) -> bool:
        return self.feedback and now <= (self.regrades_until or 0)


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
    reopened_until: float | None = None
    """Their own deadline, from time that was given after the usual one had passed."""
    feedback_seen: float | None = None

    def extra_seconds(self, schedule: Schedule) -> float:
        """Return what the roster's factor and the instructor add, both to the time limit and to the closing time."""
        begins = schedule.opens or self.started
        window = max(0, schedule.closes - begins) if begins and schedule.closes else 0
        usual = schedule.minutes * 60 if schedule.minutes else window
        return (self.time_factor - 1) * usual + self.extra_minutes * 60

    def deadline(self, schedule: Schedule) -> float | None:
        limit = self.started + schedule.minutes * 60 if self.started and schedule.minutes else None
        ends = [end for end in (schedule.closes, limit) if end]
        return max(min(ends) + self.extra_seconds(schedule), self.reopened_until or 0) if ends else None

    @property
    def is_finished(self) -> bool:
        """Whoever has seen the keys may not write again, even if the class is given a later deadline."""
        return bool(self.submitted or self.feedback_seen)

    def extended(self, schedule: Schedule, now: float, extra_minutes: int, *, reopen: bool) -> Attempt:
        """Return the attempt with other extra minutes. Those that are added after the deadline run from now."""
        deadline, added, until = self.deadline(schedule), (extra_minutes - self.extra_minutes) * 60, self.reopened_until
        if deadline and deadline < now and (added > 0 or reopen):
            until = now + (added if added > 0 else REOPENED_MINUTES * 60)
        elif until:
            until += added
        changed = replace(self, extra_minutes=extra_minutes, reopened_until=until)
        return replace(changed, submitted=None, feedback_seen=None) if reopen else changed

    def stage(self, schedule: Schedule, now: float) -> Stage:
        deadline = self.deadline(schedule)
        grace = GRACE_SECONDS if self.started else 0
        if self.is_finished or not schedule.online or (deadline and now > deadline + grace):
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
_LOCK = (
    select(*_COLUMNS)
    .where(LINKS.c.exam == bindparam("exam"), LINKS.c.student == bindparam("student"))
    .with_for_update()
)
_ALL_ANSWERS = select(ANSWERS.c.student, ANSWERS.c.question, ANSWERS.c.part, ANSWERS.c.text).where(
    ANSWERS.c.exam == bindparam("exam")
)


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


def locked(connection: Connection, attempt: Attempt) -> Attempt:
    """Return the attempt as it is now, and make other writers to it wait until the transaction ends."""
    return Attempt(*connection.execute(_LOCK, {"exam": attempt.exam, "student": attempt.student}).one())


def attempts_at(database: Database, exam: str) -> dict[str, Attempt]:
    rows = database.rows(select(*_COLUMNS).where(LINKS.c.exam == exam))
    return {row.student: Attempt(**row._asdict()) for row in sorted(rows, key=lambda row: row.student)}


def amend(database: Database, attempt: Attempt, **values: object) -> None:
    database.write(LINKS.update().where(LINKS.c.token == attempt.token).values(values))


def extend(
    database: Database, attempt: Attempt, schedule: Schedule, now: float, extra_minutes: int, *, reopen: bool
) -> Attempt:
    with database.writing() as connection:
        changed = locked(connection, attempt).extended(schedule, now, extra_minutes, reopen=reopen)
        connection.execute(LINKS.update().where(LINKS.c.token == changed.token).values(asdict(changed)))
    return changed


def start(database: Database, attempt: Attempt, now: float) -> None:
    database.write(LINKS.update().where(LINKS.c.token == attempt.token, LINKS.c.started.is_(None)).values(started=now))


def answers_at(database: Database, exam: str) -> dict[str, Answers]:
    found: dict[str, Answers] = {}
    for row in database.rows(_ALL_ANSWERS, exam=exam):
        found.setdefault(row.student, {})[row.question, row.part] = row.text
    return found
