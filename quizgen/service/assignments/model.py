"""An assignment, its schedule, and one student's extension."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["exam", "poll", "scores"]
"""Exams, quizzes and homework are all of the first kind. The last is work that was marked elsewhere."""


@dataclass(frozen=True, slots=True)
class Schedule:
    online: bool = False
    opens: float | None = None
    closes: float | None = None
    due: float | None = None
    minutes: int | None = None
    tries: int | None = None
    timezone: str = ""
    """Empty for the course's."""
    feedback: bool = False
    practice: bool = False
    regrades_until: float | None = None
    late_days: int = 0
    """For how many days after `due` work can earn anything. The course's policy decides it, so it is not stored."""

    @property
    def has_automatic_feedback(self) -> bool:
        """Homework that ends has its feedback out whenever nobody can hand in."""
        return bool(self.tries and (self.due or self.closes))

    def takes_regrades(self, now: float) -> bool:
        return self.feedback and now <= (self.regrades_until or 0)


@dataclass(frozen=True, slots=True)
class Assignment:
    id: str
    course: str
    name: str
    """Its short name in the course file and in the gradebook."""
    kind: Kind
    title: str
    created: float
    schedule: Schedule
    zone: str
    """The time zone in which its times are shown."""
    category: str
    source: str
    """The exam, the poll or the table of scores that the course file names."""
    points: float
    release: str
    is_for_everyone: bool
    """Whether it follows the roster. Otherwise it is for those who have a paper, and others are excused."""
    is_counted: bool
    """Whether it is in the gradebook."""
    own_title: str
    """In place of its file's."""
    scaled_points: float | None
    """What it is worth in the gradebook, if not its own points."""
    score_column: str
    """Its heading in a table of scores that holds several assignments."""
    free_retries: bool
    is_open_to_study: bool
    """Whether the study page may use its questions before it is over."""
    records_format: int
    records_version: int
    """Counts the changes of its imports and corrections."""
    records_options: str
    withdrawn: frozenset[str]
    marks_version: int = field(compare=False)
    """Counts the updates of its stored marks."""


@dataclass(frozen=True, slots=True)
class Extension:
    minutes: int = 0
    tries: int = 0
    due: float | None = None
    time_factor: float | None = None
    """In place of the roster's."""


def due_with(extension: Extension, schedule: Schedule) -> float | None:
    """Return a student's due time. Where there is no time limit for extra minutes to add to, they add to this."""
    return schedule.due and max(schedule.due, extension.due or 0) + (0 if schedule.minutes else 60 * extension.minutes)
