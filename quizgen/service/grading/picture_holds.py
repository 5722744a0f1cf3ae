"""Which reviewer has which scanned answers on their screen, so that two do not get the same ones."""

from __future__ import annotations

from sqlalchemy import select

from quizgen.service.courses.model import Enrollment
from quizgen.service.db.engine import Database, upsert
from quizgen.service.grading.tables import PICTURE_HOLDS

PICTURES_HELD_MINUTES = 10


def pictures_held_by_others(database: Database, assignment: str, grader: Enrollment, now: float) -> set[str]:
    rows = PICTURE_HOLDS.c
    query = select(rows.item).where(rows.assignment == assignment, rows.grader != grader.id, rows.held_until > now)
    return {row.item for row in database.rows(query)}


def hold_pictures(database: Database, assignment: str, grader: Enrollment, items: list[str], now: float) -> None:
    """Keep these pictures from other reviewers for a while, and let go of those that this one held before."""
    until = now + 60 * PICTURES_HELD_MINUTES
    rows = [{"assignment": assignment, "item": item, "grader": grader.id, "held_until": until} for item in items]
    with database.writing() as connection:
        connection.execute(PICTURE_HOLDS.delete().filter_by(assignment=assignment, grader=grader.id))
        upsert(connection, PICTURE_HOLDS, rows, "grader", "held_until")
