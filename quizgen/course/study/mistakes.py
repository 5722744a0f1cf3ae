"""A student's record of mistakes, and the class's. A mistake closes once it has been avoided on different days."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache

from quizgen.course.study.observations import Observation

DAYS_TO_CLOSE = 2
MOST_WEEKS = 16


@lru_cache(maxsize=4096)
def day_of(time: float, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(time, zone or UTC).date()


@dataclass(slots=True)
class MistakeRecord:
    sightings: list[Observation] = field(default_factory=list)
    """The answers in which it was made, oldest first."""
    avoided_on: set[date] = field(default_factory=set)
    """The days on which it was avoided, since it was last made."""
    changes: list[date] = field(default_factory=list)
    """The days on which it opened, closed, opened again and so on."""

    @property
    def is_open(self) -> bool:
        return len(self.changes) % 2 == 1

    @property
    def questions(self) -> set[tuple[str, str]]:
        """The assignments and questions in which it was made."""
        return {(seen.source, seen.question) for seen in self.sightings}


def mistake_records(observations: Iterable[Observation], zone: tzinfo | None) -> dict[str, MistakeRecord]:
    """Return one student's mistakes by key, given their translated observations."""
    records: dict[str, MistakeRecord] = {}
    still_open: set[str] = set()
    for seen in sorted(observations, key=lambda seen: seen.time or 0):
        for key in still_open.intersection(seen.avoided) if still_open else ():
            record = records[key]
            record.avoided_on.add(day := day_of(seen.time or 0, zone))
            if len(record.avoided_on) >= DAYS_TO_CLOSE:
                record.changes.append(day)
                still_open.remove(key)
        for key in seen.made:
            record = records.get(key) or records.setdefault(key, MistakeRecord())
            record.sightings.append(seen)
            record.avoided_on.clear()
            if key not in still_open:
                record.changes.append(day_of(seen.time or 0, zone))
                still_open.add(key)
    return records


def by_priority(records: Mapping[str, MistakeRecord]) -> list[str]:
    """Return the open mistakes, the most often made first, and among those the most recent."""

    def weight(key: str) -> tuple[int, float]:
        return len(records[key].sightings), records[key].sightings[-1].time or 0

    return sorted((key for key, record in records.items() if record.is_open), key=weight, reverse=True)


@dataclass(frozen=True, slots=True)
class ClassMistake:
    key: str
    open: int
    ever: int
    """Both count students."""
    by_week: list[int]
    """How many had it open at the end of each week."""
    questions: list[str]
    """Those in which it was made, the commonest first."""


@dataclass(frozen=True, slots=True)
class ClassMistakes:
    weeks: list[date]
    """The Monday of each of the last weeks in which a mistake opened or closed, and of those between."""
    mistakes: list[ClassMistake]
    """The commonest open ones first."""


def class_mistakes(students: Iterable[Mapping[str, MistakeRecord]]) -> ClassMistakes:
    steps: dict[str, Counter[date]] = defaultdict(Counter)
    questions: dict[str, Counter[str]] = defaultdict(Counter)
    ever: Counter[str] = Counter()
    for records in students:
        for key, record in records.items():
            ever[key] += 1
            for seen in record.sightings:
                questions[key][seen.question] += 1
            for number, day in enumerate(record.changes):
                steps[key][day] += -1 if number % 2 else 1
    days = {day for own in steps.values() for day in own}
    if not days:
        return ClassMistakes([], [])
    first, last = (day - timedelta(day.weekday()) for day in (min(days), max(days)))
    weeks = [last - timedelta(weeks=back) for back in reversed(range(min(MOST_WEEKS, (last - first).days // 7 + 1)))]
    mistakes = [
        ClassMistake(
            key,
            sum(own.values()),
            ever[key],
            [sum(step for day, step in own.items() if day < monday + timedelta(weeks=1)) for monday in weeks],
            [question for question, _ in questions[key].most_common()],
        )
        for key, own in steps.items()
    ]
    return ClassMistakes(weeks, sorted(mistakes, key=lambda mistake: (-mistake.open, -mistake.ever, mistake.key)))
