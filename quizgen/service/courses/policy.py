"""A course's rules for lateness, categories and letters."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from quizgen.course.model import CANVAS_LETTERS, Category, LatePolicy
from quizgen.service.courses.model import Course


@dataclass(frozen=True)
class Policy:
    late: LatePolicy = field(default_factory=LatePolicy)
    categories: dict[str, Category] = field(default_factory=dict)
    letters: dict[str, float] = field(default_factory=CANVAS_LETTERS.copy)

    def to_json(self) -> str:
        return _JSON.dump_json(self).decode()


_JSON = TypeAdapter(Policy)


@lru_cache(maxsize=64)
def parse_policy(text: str) -> Policy:
    return _JSON.validate_json(text)


def policy_of(course: Course) -> Policy:
    return parse_policy(course.policy)


def zone_of(course: Course) -> ZoneInfo | None:
    return ZoneInfo(course.timezone) if course.timezone else None
