"""The platforms' courses, which LTI calls contexts, and the course here that each is connected to."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from sqlalchemy import select

from quizgen.service.courses.tables import GRANTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.errors import Refusal
from quizgen.service.lti.tables import COLUMNS, CONTEXTS

_ROWS = CONTEXTS.c


@dataclass(frozen=True, slots=True)
class Context:
    id: str
    platform: str
    title: str
    members_url: str
    course: str = ""
    """Anyone at the institution may teach there, so a context counts only once an instructor has connected it."""


def find_context(database: Database, context: str) -> Context | None:
    row = database.row(select(CONTEXTS).where(_ROWS.id == context))
    return Context(**row._asdict()) if row else None


def contexts_of(database: Database, course: str) -> list[Context]:
    rows = database.rows(select(CONTEXTS).where(_ROWS.course == course).order_by(_ROWS.title))
    return [Context(**row._asdict()) for row in rows]


def note_context(database: Database, context: Context) -> None:
    """Record what a launch says of its course. A deep link's launch may lack the roster's address."""
    replacing = ("title", "members_url") if context.members_url else ("title",)
    with database.writing() as connection:
        upsert(connection, CONTEXTS, [asdict(context)], *replacing)


def connect_context(database: Database, context: str, course: str) -> None:
    is_free = CONTEXTS.update().where(_ROWS.id == context, _ROWS.course.in_(("", course)))
    if not database.write(is_free.values(course=course)):
        raise Refusal("That course is connected to another one here. Its instructor must disconnect it first.")


def disconnect_context(database: Database, context: Context) -> None:
    """Nobody who came from it can open anything afterwards, even in a browser that is signed in."""
    with database.writing() as connection:
        connection.execute(CONTEXTS.update().where(_ROWS.id == context.id).values(course=""))
        connection.execute(GRANTS.delete().where(GRANTS.c.source == context.id))
        connection.execute(COLUMNS.delete().where(COLUMNS.c.context == context.id))
