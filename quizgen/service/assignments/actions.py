"""Adding, changing and deleting assignments, and granting extensions."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count

from sqlalchemy import Connection, select

from quizgen.course.deadlines import seconds_of
from quizgen.grading.records import FORMAT
from quizgen.releases.model import Release, Student
from quizgen.service.assignments.changes import note_change, note_change_of_all
from quizgen.service.assignments.model import Assignment, Extension, Kind, Schedule
from quizgen.service.assignments.releases import StoredRelease, discard_release, keep_release
from quizgen.service.assignments.tables import ASSIGNMENTS, EXTENSIONS
from quizgen.service.courses.actions import write_roster
from quizgen.service.courses.model import Course
from quizgen.service.db.engine import Database, lock, upsert
from quizgen.service.errors import Conflict

_ROWS = ASSIGNMENTS.c


@dataclass(frozen=True)
class NewAssignment:
    id: str
    name: str
    """If it is taken, a number is added."""
    kind: Kind
    title: str
    points: float
    schedule: Schedule = field(default_factory=Schedule)
    category: str = ""
    source: str = ""
    is_for_everyone: bool = True
    is_counted: bool = True
    own_title: str = ""
    scaled_points: float | None = None
    score_column: str = ""
    free_retries: bool = False
    is_open_to_study: bool = False


def name_for(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:55].rstrip("-") or "exam"


def times_in(release: Release) -> dict[str, float | None]:
    """Return the part of a schedule that an exam file can state."""
    return {"minutes": release.minutes, "opens": seconds_of(release.opens), "closes": seconds_of(release.closes)}


def add_assignment(
    connection: Connection, course: str, new: NewAssignment, release: StoredRelease | None, now: float
) -> None:
    lock(connection, f"assignments {course}")
    # In a course's folder, the gradebook has a place beside the assignments.
    taken = {"gradebook", *map(str.casefold, connection.scalars(select(_ROWS.name).where(_ROWS.course == course)))}
    names = (new.name if number == 1 else f"{new.name}-{number}" for number in count(1))
    row = asdict(new) | asdict(new.schedule) | {"name": next(name for name in names if name.casefold() not in taken)}
    del row["schedule"], row["late_days"]
    records = {"records_format": FORMAT, "records_version": 0, "records_options": "{}", "withdrawn": "[]"}
    records["marks_version"] = 0
    place = {"course": course, "created": now, "release": release.id if release else ""}
    connection.execute(ASSIGNMENTS.insert().values(row | records | place))
    if release:
        keep_release(connection, release)
    note_change(connection, new.id)


def switch_release(
    connection: Connection, assignment: Assignment, staged: StoredRelease, release: Release, now: float
) -> None:
    """Move an assignment on to a staged release, unless it has had another since it was read."""
    unchanged = ASSIGNMENTS.update().where(_ROWS.id == assignment.id, _ROWS.release == assignment.release)
    if not connection.execute(unchanged.values(release=staged.id, title=release.title, points=release.points)).rowcount:
        raise Conflict
    keep_release(connection, staged)
    discard_release(connection, assignment.release, now)
    note_change(connection, assignment.id)


def write_settings(connection: Connection, assignment: str, **values: object) -> None:
    """Change an assignment's schedule, or its place in the gradebook."""
    if values:
        connection.execute(ASSIGNMENTS.update().where(_ROWS.id == assignment).values(values))
        note_change(connection, assignment)


def change_settings(database: Database, assignment: str, **values: object) -> None:
    with database.writing() as connection:
        write_settings(connection, assignment, **values)


def delete_assignment(database: Database, assignment: Assignment, now: float) -> None:
    with database.writing() as connection:
        for release in connection.scalars(
            ASSIGNMENTS.delete().where(_ROWS.id == assignment.id).returning(_ROWS.release)
        ).all():
            discard_release(connection, release, now)


def write_extension(connection: Connection, assignment: str, student: str, extension: Extension) -> None:
    values = asdict(extension)
    upsert(connection, EXTENSIONS, [{"assignment": assignment, "student": student} | values], *values)


def change_roster(
    connection: Connection, course: Course, students: Sequence[Student], dropped: Collection[str] = ()
) -> None:
    """Write a change of the roster, and have every assignment follow it."""
    write_roster(connection, course, students, dropped)
    note_change_of_all(connection, course.id)
