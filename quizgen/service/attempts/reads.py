"""Looking up attempts and paper links. A student who has not begun has a first attempt that is not stored."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from quizgen.releases.model import Student
from quizgen.service.assignments.model import Assignment, Extension
from quizgen.service.assignments.reads import extension_of, extensions_at, extensions_in
from quizgen.service.assignments.releases import students_with_papers
from quizgen.service.assignments.tables import ASSIGNMENTS, UNMARKED_CHANGES
from quizgen.service.attempts.model import Attempt
from quizgen.service.attempts.tables import ATTEMPTS, PAPER_LINKS
from quizgen.service.courses.reads import Roster
from quizgen.service.db.engine import Database

_ROWS = ATTEMPTS.c
_IN_ORDER = select(ATTEMPTS).order_by(_ROWS.attempt)
_OWN = select(ATTEMPTS).where(_ROWS.assignment == bindparam("assignment"), _ROWS.student == bindparam("student"))
_LATEST = _OWN.order_by(_ROWS.attempt.desc()).limit(1)
_LOCK = _OWN.where(_ROWS.attempt == bindparam("attempt")).with_for_update()
_LINK = select(PAPER_LINKS.c.assignment, PAPER_LINKS.c.student).where(PAPER_LINKS.c.token == bindparam("token"))


class PaperLink(NamedTuple):
    assignment: str
    student: str


def find_paper_link(database: Database, token: str) -> PaperLink | None:
    row = database.row(_LINK, token=token)
    return PaperLink(*row) if row else None


def key_of(attempt: Attempt) -> dict[str, object]:
    return {"assignment": attempt.assignment, "student": attempt.student, "attempt": attempt.number}


def latest_attempt(database: Database, assignment: str, student: Student) -> Attempt:
    row = database.row(_LATEST, assignment=assignment, student=student.id)
    attempt = Attempt(*row) if row else Attempt(assignment, student.id)
    return replace(attempt, extension=extension_of(database, assignment, student.id), roster_factor=student.time_factor)


def lock_attempt(connection: Connection, attempt: Attempt) -> Attempt:
    """Return a stored attempt as it is now, and make other writers to it wait until the transaction ends."""
    stored = Attempt(*connection.execute(_LOCK, key_of(attempt)).one())
    return replace(stored, extension=attempt.extension, roster_factor=attempt.roster_factor)


def _stored(database: Database, *conditions: ColumnElement[bool]) -> list[Attempt]:
    return [Attempt(*row) for row in database.rows(_IN_ORDER.where(*conditions))]


def attempts_at(database: Database, assignment: Assignment, roster: Roster) -> dict[str, Attempt]:
    """Return the latest attempt of each enrolled student who has a paper."""
    stored = {attempt.student: attempt for attempt in _stored(database, _ROWS.assignment == assignment.id)}
    extensions, holders = extensions_at(database, assignment.id), students_with_papers(database, assignment.release)
    return {
        name: replace(
            stored.get(name) or Attempt(assignment.id, name),
            extension=extensions.get(name, Extension()),
            roster_factor=student.time_factor,
        )
        for name, student in roster.students.items()
        if name in holders and name not in assignment.withdrawn
    }


def attempts_of(database: Database, course: str, assignments: list[str], student: Student) -> dict[str, Attempt]:
    """Return a student's latest attempt at each of these assignments."""
    found = _stored(database, _ROWS.assignment.in_(assignments), _ROWS.student == student.id)
    stored, extensions = {attempt.assignment: attempt for attempt in found}, extensions_in(database, course, student.id)
    return {
        assignment: replace(
            stored.get(assignment) or Attempt(assignment, student.id),
            extension=extensions.get((assignment, student.id), Extension()),
            roster_factor=student.time_factor,
        )
        for assignment in assignments
    }


def attempts_with_drafts(database: Database, assignment: Assignment, roster: Roster) -> list[Attempt]:
    extensions, everyone = extensions_at(database, assignment.id), roster.dropped | roster.students
    return [
        replace(
            attempt,
            extension=extensions.get(attempt.student, Extension()),
            roster_factor=everyone[attempt.student].time_factor,
        )
        for attempt in _stored(database, _ROWS.has_draft, _ROWS.assignment == assignment.id)
    ]


def last_deadline(database: Database, assignment: Assignment) -> float | None:
    """Return the latest closing time that the class or an extension has, or None if there is none."""
    extensions = (Extension(), *extensions_at(database, assignment.id).values())
    ends = [Attempt(assignment.id, "", extension=own).deadline(assignment.schedule) for own in extensions]
    return max(filter(None, ends), default=None)


def assignments_with_drafts(database: Database) -> list[str]:
    query = select(ASSIGNMENTS.c.id).where(ASSIGNMENTS.c.id.in_(select(_ROWS.assignment).where(_ROWS.has_draft)))
    return [row.id for row in database.rows(query)]


def has_anyone_started(connection: Connection, assignment: str) -> bool:
    query = select(_ROWS.student).where(_ROWS.assignment == assignment, _ROWS.started.is_not(None)).limit(1)
    return connection.execute(query).first() is not None


def work_under_way(database: Database, course: str, student: str | None = None) -> set[tuple[str, str]]:
    """Return each assignment and student with answers that the stored scores do not yet show."""
    found = set()
    for table, is_pending in ((ATTEMPTS, _ROWS.has_draft), (UNMARKED_CHANGES, UNMARKED_CHANGES.c.student != "")):
        query = select(table.c.assignment, table.c.student).join(ASSIGNMENTS)
        query = query.where(ASSIGNMENTS.c.course == course, is_pending)
        rows = database.rows(query if student is None else query.where(table.c.student == student))
        found |= {(row.assignment, row.student) for row in rows}
    return found
