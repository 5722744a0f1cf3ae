"""The stored marks and scores, as pages read them. Nothing here grades."""

from __future__ import annotations

import time
import zlib
from dataclasses import dataclass, fields
from typing import Literal

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import ColumnElement, select

from quizgen.grading.results import ReviewItem, Status, StudentResult
from quizgen.service.assignments.changes import is_being_marked, unmarked_changes_in
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.context import Service
from quizgen.service.db.engine import Database
from quizgen.service.grading.tables import MARKS, SCORES, SUMMARIES

_WAIT_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Score:
    assignment: str
    student: str
    name: str
    status: Status
    score: float | None
    max_score: float
    raw: float | None = None
    """The points of the parts alone, if an adjustment or a curve has changed them."""
    has_marks: bool = False
    handed_in: float | None = None
    work: str = ""
    """The gradebook's `Work` as JSON. Empty if nothing was handed in."""
    observations: str = ""
    """What the answers show of the student's mistakes, as JSON."""


@dataclass(frozen=True, slots=True)
class ReviewEntry:
    item: ReviewItem
    variant: str = ""
    as_choice: bool = False
    """With `variant`, the question as the item's first student met it."""
    reading: str = ""
    """What a picture was read as, if confirming that would decide it."""


class Summary(BaseModel):
    """What the staff's pages say of a whole assignment."""

    points: float = 0
    missing: Literal["ungraded", "zero_when_late", "zero"] = "ungraded"
    polls: int = 0
    free_polls: int = 0
    """These four are the gradebook's `Results`, without the students' work."""
    difficulties: dict[str, float] = {}
    """The study page's rating of each question."""
    statuses: dict[str, int] = {}
    notes: tuple[str, ...] = ()
    corrections: int = 0
    """How many corrections the marks take in."""
    to_review: int = 0
    pictures: int = 0
    by_rubric: int = 0
    has_programs: bool = False
    scanned_papers: int = 0
    missing_pages: tuple[str, ...] = ()
    parts: dict[str, list[str]] = {}
    mistakes: dict[str, list[str]] = {}
    """By question, the ids of its parts and the names of its mistakes."""
    same_answers: list[tuple[str, str, str, list[str]]] = []
    """The student, question and part of each regrade request that waits, with the others who gave that answer."""

    @property
    def waiting(self) -> int:
        return self.to_review + self.pictures + self.by_rubric


RESULT_JSON = TypeAdapter(StudentResult)
REVIEW_JSON = TypeAdapter(list[ReviewEntry])
_SCORE_COLUMNS = [SCORES.c[field.name] for field in fields(Score)]


def _scores(database: Database, *conditions: ColumnElement[bool]) -> list[Score]:
    return [Score(*row) for row in database.rows(select(*_SCORE_COLUMNS).join(ASSIGNMENTS).where(*conditions))]


def scores_at(database: Database, assignment: str) -> dict[str, Score]:
    found = _scores(database, SCORES.c.assignment == assignment)
    return {score.student: score for score in sorted(found, key=lambda score: score.student)}


def scores_in(database: Database, course: str, student: str | None = None) -> list[Score]:
    """Return a course's scores, or one student's."""
    own = [] if student is None else [SCORES.c.student == student]
    return _scores(database, ASSIGNMENTS.c.course == course, *own)


def result_of(database: Database, assignment: str, student: str) -> StudentResult | None:
    """Return a student's marks, if they have any."""
    row = database.row(select(MARKS.c.content).where(MARKS.c.assignment == assignment, MARKS.c.student == student))
    return RESULT_JSON.validate_json(zlib.decompress(row.content)) if row else None


def digest_of_marks(database: Database, assignment: str, student: str) -> str:
    row = database.row(select(SCORES.c.digest).where(SCORES.c.assignment == assignment, SCORES.c.student == student))
    return str(row.digest) if row else ""


def summary_of(database: Database, assignment: str) -> Summary:
    row = database.row(select(SUMMARIES.c.summary).where(SUMMARIES.c.assignment == assignment))
    return Summary.model_validate_json(row.summary) if row else Summary()


def summaries_in(database: Database, course: str) -> dict[str, Summary]:
    query = select(SUMMARIES.c.assignment, SUMMARIES.c.summary).join(ASSIGNMENTS).where(ASSIGNMENTS.c.course == course)
    return {row.assignment: Summary.model_validate_json(row.summary) for row in database.rows(query)}


def review_entries(database: Database, assignment: str) -> list[ReviewEntry]:
    """Return what waits for a person, apart from the answers that are marked by rubric."""
    row = database.row(select(SUMMARIES.c.review).where(SUMMARIES.c.assignment == assignment))
    return REVIEW_JSON.validate_json(zlib.decompress(row.review)) if row else []


def wait_for_marks(service: Service, assignment: str, student: str = "") -> bool:
    """Give the marks a moment to follow a change by staff, or this student's own. Say whether any are still behind."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while is_being_marked(service.database, assignment, student) and time.monotonic() < deadline:
        service.wake_workers()
        time.sleep(0.05)
    return is_being_marked(service.database, assignment)


def stored_work(database: Database, course: str, student: str | None = None) -> dict[str, dict[str, str]]:
    """Return each score's `work`, by assignment and student."""
    query = select(SCORES.c.assignment, SCORES.c.student, SCORES.c.work).join(ASSIGNMENTS)
    query = query.where(ASSIGNMENTS.c.course == course)
    found: dict[str, dict[str, str]] = {}
    for assignment, whose, work in database.rows(
        query if student is None else query.where(SCORES.c.student == student)
    ):
        found.setdefault(assignment, {})[whose] = work
    return found


def wait_for_course_marks(service: Service, course: str, seconds: float = _WAIT_SECONDS) -> bool:
    """Give a course's marks time to follow the changes made until now. Say whether they still lack any of those."""
    deadline, awaited = time.monotonic() + seconds, unmarked_changes_in(service.database, course)
    while awaited and time.monotonic() < deadline:
        service.wake_workers()
        time.sleep(0.1)
        awaited &= unmarked_changes_in(service.database, course)
    return bool(awaited)
