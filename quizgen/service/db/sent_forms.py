"""The forms that have been acted on, by their digests."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from quizgen.service.db.engine import FIRST_STEP, Database
from quizgen.service.db.tables import SENT_FORMS

_KEPT_SECONDS = 24 * 3600
_ROWS = SENT_FORMS.c


class AlreadySent(Exception):
    """Another request with this form has had its effect."""


class SentForm(NamedTuple):
    location: str | None
    """Where its reply led. None if there was none, as after a crash."""


def note_sent(connection: Connection, digest: str, now: float) -> None:
    connection.execute(SENT_FORMS.delete().where(_ROWS.sent < now - _KEPT_SECONDS))
    try:
        connection.execute(SENT_FORMS.insert().values(digest=digest, sent=now))
    except IntegrityError:
        raise AlreadySent from None


def note_location(connection: Connection, digest: str, location: str) -> None:
    connection.execute(SENT_FORMS.update().where(_ROWS.digest == digest).values(location=location))


def find_sent(database: Database, digest: str) -> SentForm | None:
    row = database.row(select(_ROWS.location).where(_ROWS.digest == digest))
    return SentForm(*row) if row else None


def forget_sent(database: Database, digest: str) -> None:
    database.write(SENT_FORMS.delete().where(_ROWS.digest == digest))


@contextmanager
def not_yet() -> Iterator[None]:
    """What is written inside only prepares a form's effect, so the form does not count as sent."""
    suspended = FIRST_STEP.set(None)
    try:
        yield
    finally:
        FIRST_STEP.reset(suspended)
