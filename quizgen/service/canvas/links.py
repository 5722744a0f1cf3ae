"""Reading and changing a course's link to Canvas."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field

from sqlalchemy import select

from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.canvas.tables import COLUMNS, LINKS
from quizgen.service.db.engine import Database, upsert


@dataclass(frozen=True)
class Link:
    course: str
    site: str
    number: int
    token: str = field(repr=False)
    stamp: str = ""
    failure: str = ""


@dataclass(frozen=True)
class Column:
    assignment: str
    number: int
    is_own: bool
    sent: dict[str, str] = field(default_factory=dict)
    stamp: str = ""
    notes: str = ""


def links_to(database: Database, site: str) -> dict[str, Link]:
    """Return them by course. A token never goes to another site than the one that it was given for."""
    return {row.course: Link(**row._asdict()) for row in database.rows(select(LINKS).where(LINKS.c.site == site))}


def columns_in(database: Database, course: str) -> dict[str, Column]:
    rows = database.rows(select(COLUMNS).join(ASSIGNMENTS).where(ASSIGNMENTS.c.course == course))
    return {row.assignment: Column(**row._asdict() | {"sent": json.loads(row.sent)}) for row in rows}


def store_column(database: Database, column: Column) -> None:
    row = asdict(column) | {"sent": json.dumps(column.sent)}
    with database.writing() as connection:
        upsert(connection, COLUMNS, [row], "number", "is_own", "sent", "stamp", "notes")


def note_look(database: Database, course: str, stamp: str, failure: str) -> None:
    database.write(LINKS.update().where(LINKS.c.course == course).values(stamp=stamp, failure=failure))


def set_link(database: Database, course: str, link: Link | None) -> None:
    """What was posted is remembered only while the link leads to the same course on Canvas."""
    own = COLUMNS.c.assignment.in_(select(ASSIGNMENTS.c.id).where(ASSIGNMENTS.c.course == course))
    with database.writing() as connection:
        old = connection.execute(LINKS.delete().where(LINKS.c.course == course).returning(LINKS)).first()
        if not (link and old and (old.site, old.number) == (link.site, link.number)):
            connection.execute(COLUMNS.delete().where(own))
        if link:
            connection.execute(LINKS.insert().values(asdict(link)))
