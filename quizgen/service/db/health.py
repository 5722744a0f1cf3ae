"""Whether the database can take an answer now. Reading works on a full disk, so the check writes."""

from __future__ import annotations

import secrets
from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tables import SETTINGS

_PROBE = "health check"
_PROBE_BYTES = 20_000
_TRUSTED_SECONDS = 10


def status(database: Database, now: float) -> str:
    try:
        database.row(select(1))
    except DBAPIError:
        return "no database"
    return "ok" if _can_write(database, int(now // _TRUSTED_SECONDS), database.failed_writes) else "cannot write"


# Anybody may ask, so the write is repeated only after some seconds, or after a write has failed.
@lru_cache(maxsize=1)
def _can_write(database: Database, _period: int, _failed_writes: int) -> bool:
    try:
        with database.writing() as connection:
            upsert(connection, SETTINGS, [{"name": _PROBE, "value": secrets.token_hex(_PROBE_BYTES)}], "value")
        database.write(SETTINGS.delete().where(SETTINGS.c.name == _PROBE))
    except DBAPIError:
        return False
    return True
