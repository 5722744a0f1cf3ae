"""The ticks that graders gave. Marking an answer again adds a row, so every earlier mark is kept."""

from __future__ import annotations

from sqlalchemy import Connection, select

from quizgen.grading.records import RubricMark
from quizgen.service.assignments.changes import note_change
from quizgen.service.db.engine import Database, Record
from quizgen.service.grading.tables import RUBRIC_MARKS

AnswerKey = tuple[str, str, str]
"""A student, a review item and a variant."""


def rubric_mark_in(row: Record) -> RubricMark:
    ticks, offered = tuple(row.ticks.split()), tuple(row.offered.split())
    return RubricMark(row.student, row.item, row.variant, ticks, row.comment, row.who, offered)


def latest_rubric_marks(database: Database, assignment: str) -> dict[AnswerKey, tuple[int, RubricMark]]:
    """Return each written answer's latest mark, with its number."""
    query = select(RUBRIC_MARKS).where(RUBRIC_MARKS.c.assignment == assignment)
    rows = database.rows(query.order_by(*RUBRIC_MARKS.primary_key))
    return {(row.student, row.item, row.variant): (row.number, rubric_mark_in(row)) for row in rows}


def append_rubric_mark(connection: Connection, assignment: str, number: int, mark: RubricMark) -> None:
    whose = {"assignment": assignment, "student": mark.student, "item": mark.item, "variant": mark.variant}
    given = {"ticks": " ".join(mark.ticks), "offered": " ".join(mark.offered), "comment": mark.comment}
    connection.execute(RUBRIC_MARKS.insert().values(**whose, **given, number=number, who=mark.who))
    note_change(connection, assignment, mark.student)
