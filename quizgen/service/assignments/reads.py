"""Looking up assignments and extensions."""

from __future__ import annotations

import json
from dataclasses import fields

from sqlalchemy import Connection, bindparam, select

from quizgen.service.assignments.model import Assignment, Extension, Schedule
from quizgen.service.assignments.tables import ASSIGNMENTS, EXTENSIONS
from quizgen.service.courses.policy import parse_policy
from quizgen.service.courses.tables import COURSES
from quizgen.service.db.engine import Database, Record
from quizgen.service.errors import Refusal

_SCHEDULE = [field.name for field in fields(Schedule) if field.name != "late_days"]
_WITH_ZONE = select(ASSIGNMENTS, COURSES.c.timezone.label("course_zone"), COURSES.c.policy).join(COURSES)
_BY_ID = _WITH_ZONE.where(ASSIGNMENTS.c.id == bindparam("assignment"))
_BY_COURSE = _WITH_ZONE.where(ASSIGNMENTS.c.course == bindparam("course")).order_by(
    ASSIGNMENTS.c.created, ASSIGNMENTS.c.name
)
_EXTENSION = [EXTENSIONS.c[field.name] for field in fields(Extension)]
_AT_ASSIGNMENT = EXTENSIONS.c.assignment == bindparam("assignment")
_OWN_EXTENSION = select(*_EXTENSION).where(_AT_ASSIGNMENT, EXTENSIONS.c.student == bindparam("student"))


def _assignment(row: Record) -> Assignment:
    values = row._asdict()
    late, course_zone = parse_policy(values.pop("policy")).late, values.pop("course_zone")
    late_days = min(late.days, late.most) + len(late.credit)
    schedule = Schedule(**{name: values.pop(name) for name in _SCHEDULE}, late_days=late_days)
    values["title"] = values["own_title"] or values["title"].strip() or "Untitled"
    values["withdrawn"] = frozenset(json.loads(values["withdrawn"]))
    return Assignment(**values, schedule=schedule, zone=schedule.timezone or course_zone)


def find_assignment(database: Database, assignment: str) -> Assignment | None:
    row = database.row(_BY_ID, assignment=assignment)
    return _assignment(row) if row else None


def assignment_in(connection: Connection, assignment: str) -> Assignment:
    return _assignment(connection.execute(_BY_ID, {"assignment": assignment}).one())


def get_assignment(database: Database, assignment: str) -> Assignment:
    if (found := find_assignment(database, assignment)) is None:
        raise Refusal("This assignment has been deleted.")
    return found


def assignments_of(database: Database, course: str) -> list[Assignment]:
    """Return the oldest first."""
    return [_assignment(row) for row in database.rows(_BY_COURSE, course=course)]


def extension_of(database: Database, assignment: str, student: str) -> Extension:
    row = database.row(_OWN_EXTENSION, assignment=assignment, student=student)
    return Extension(*row) if row else Extension()


def extensions_at(database: Database, assignment: str) -> dict[str, Extension]:
    rows = database.rows(select(EXTENSIONS.c.student, *_EXTENSION).where(_AT_ASSIGNMENT), assignment=assignment)
    return {student: Extension(*values) for student, *values in rows}


def extensions_in(database: Database, course: str, student: str | None = None) -> dict[tuple[str, str], Extension]:
    """Return a course's extensions, or one student's, by assignment and student."""
    query = select(EXTENSIONS.c.assignment, EXTENSIONS.c.student, *_EXTENSION).join(ASSIGNMENTS)
    query = query.where(ASSIGNMENTS.c.course == course)
    rows = database.rows(query if student is None else query.where(EXTENSIONS.c.student == student))
    return {(assignment, whose): Extension(*values) for assignment, whose, *values in rows}
