"""A course, and a person in it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from quizgen.releases.model import Student


class Role(StrEnum):
    """In rising order of rights."""

    STUDENT = "student"
    ASSISTANT = "assistant"
    HEAD_ASSISTANT = "head assistant"
    INSTRUCTOR = "instructor"

    @property
    def rank(self) -> int:
        return list(Role).index(self)


@dataclass(frozen=True, slots=True)
class Course:
    id: str
    title: str
    timezone: str
    policy: str
    """Its rules for lateness, categories and letters, as JSON."""
    folder: str
    """The folder that it is served from, if any."""
    created: float
    is_archived: bool
    roster_version: int
    files_version: int
    """These count the changes of its students, and of its own question files."""
    feedback_after_hours: int | None
    """If set, an online quiz's feedback is released so long after it has ended for everyone."""


@dataclass(frozen=True, slots=True)
class Enrollment:
    id: str
    course: str
    role: Role
    name: str
    email: str
    student: Student | None
    """A student's row on the roster."""
    is_dropped: bool = False
    """A dropped person opens nothing. Their work is kept, and is back if they return."""

    @property
    def label(self) -> str:
        return self.name or (self.student.id if self.student else self.email)

    def is_at_least(self, role: Role | str) -> bool:
        return self.role.rank >= Role(role).rank
