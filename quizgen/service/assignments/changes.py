"""The changes that the stored marks have yet to follow. Whoever changes a fact notes it in the same transaction."""

from __future__ import annotations

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from quizgen.service.assignments.tables import ASSIGNMENTS, UNMARKED_CHANGES
from quizgen.service.db.engine import Database
from quizgen.service.db.tokens import new_token

_ROWS = UNMARKED_CHANGES.c
_ADD = UNMARKED_CHANGES.insert()


def note_change(connection: Connection, assignment: str, student: str = "") -> str:
    change = new_token()
    connection.execute(_ADD, {"id": change, "assignment": assignment, "student": student})
    return change


def note_change_of_all(connection: Connection, course: str, kind: str | None = None) -> None:
    query = select(ASSIGNMENTS.c.id).where(ASSIGNMENTS.c.course == course)
    for assignment in connection.scalars(query.where(ASSIGNMENTS.c.kind == kind) if kind else query).all():
        note_change(connection, assignment)


def unmarked_changes(database: Database, assignment: str) -> frozenset[str]:
    return frozenset(row.id for row in database.rows(select(_ROWS.id).where(_ROWS.assignment == assignment)))


def unmarked_changes_in(database: Database, course: str) -> set[str]:
    return {row.id for row in database.rows(select(_ROWS.id).join(ASSIGNMENTS).where(ASSIGNMENTS.c.course == course))}


def is_being_marked(database: Database, assignment: str, student: str | None = None) -> bool:
    """Say whether the stored marks are behind, or with `student`, whether they lack that student's own work."""
    query = select(_ROWS.id).where(_ROWS.assignment == assignment).limit(1)
    return database.row(query if student is None else query.where(_ROWS.student == student)) is not None


def assignments_being_marked(database: Database) -> dict[str, str]:
    """Return each one's course, by its id."""
    query = select(ASSIGNMENTS.c.id, ASSIGNMENTS.c.course).where(ASSIGNMENTS.c.id.in_(select(_ROWS.assignment)))
    return {row.id: row.course for row in database.rows(query)}


def clear_changes(connection: Connection, assignment: str, changes: Collection[str]) -> None:
    updated = ASSIGNMENTS.update().where(ASSIGNMENTS.c.id == assignment)
    connection.execute(updated.values(marks_version=ASSIGNMENTS.c.marks_version + 1))
    if changes:
        done = UNMARKED_CHANGES.delete().where(_ROWS.id == bindparam("change"))
        connection.execute(done, [{"change": change} for change in changes])
