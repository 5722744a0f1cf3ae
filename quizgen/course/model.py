"""A course, with its dates read and its defaults filled in."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from quizgen.releases.model import Release

CANVAS_LETTERS: dict[str, float] = {
    "A": 94, "A-": 90, "B+": 87, "B": 84, "B-": 80, "C+": 77, "C": 74, "C-": 70, "D+": 67, "D": 64, "D-": 61, "F": 0,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class LatePolicy:
    days: int = 0
    most: int = 0
    credit: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Category:
    weight: float | None = None
    drop_lowest: int = 0
    bonus: bool = False


class ExamDefaults(NamedTuple):
    """What an exam's own file says."""

    title: str
    minutes: int | None
    opens: datetime | None
    closes: datetime | None


@dataclass(frozen=True, slots=True)
class Assignment:
    """`fields.AssignmentFields` says what each field means. Times carry their zone."""

    name: str
    use: str = ""
    scores: str = ""
    column: str = ""
    title: str = ""
    points: float | None = None
    category: str = ""
    opens: datetime | None = None
    due: datetime | None = None
    closes: datetime | None = None
    minutes: int | None = None
    tries: int | None = None
    free_retries: bool = False
    practice: bool = False
    to: tuple[str, ...] = ()
    versions: int = 0
    spares: int = 0

    @property
    def is_homework(self) -> bool:
        return self.tries is not None

    @property
    def label(self) -> str:
        return self.title or self.name

    def with_defaults_from(self, exam: ExamDefaults | Release) -> Assignment:
        """Take the title, minutes and dates that the course file leaves out from the exam's own file."""
        end = self.due or self.closes
        is_opening_stale = exam.opens is not None and end is not None and exam.opens >= end
        return replace(
            self,
            title=self.title or exam.title,
            minutes=self.minutes or (None if self.is_homework else exam.minutes),
            opens=self.opens or (None if is_opening_stale else exam.opens),
            closes=self.closes if end else exam.closes,
        )


@dataclass(frozen=True, slots=True)
class Course:
    title: str
    timezone: str = ""
    roster: str = "roster.csv"
    late: LatePolicy = LatePolicy()
    categories: dict[str, Category] = field(default_factory=dict)
    assignments: dict[str, Assignment] = field(default_factory=dict)
    letters: dict[str, float] = field(default_factory=CANVAS_LETTERS.copy)

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    @property
    def is_weighted(self) -> bool:
        return any(category.weight is not None for category in self.categories.values())

    def counts(self, assignment: Assignment) -> bool:
        """Where categories have weights, an assignment in none of them has no weight."""
        return bool(assignment.category) or not self.is_weighted


def shift_dates(course: Course, days: int) -> Course:
    """Return the course with every date moved. Times of day stay, also across a change of clocks."""

    def shift(moment: datetime | None) -> datetime | None:
        return moment and (moment.astimezone(course.zone) if course.zone else moment) + timedelta(days=days)

    assignments = {
        name: replace(old, opens=shift(old.opens), due=shift(old.due), closes=shift(old.closes))
        for name, old in course.assignments.items()
    }
    return replace(course, assignments=assignments)
