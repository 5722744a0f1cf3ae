"""Ids, secret tokens, and the secrets that every copy of the service shares."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from collections.abc import Callable

from sqlalchemy import select

from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tables import SETTINGS


def new_id() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    # Hex, because a spreadsheet or a mail program may cut a link at "-" or "_".
    return secrets.token_hex(16)


def digest(*names: str) -> str:
    return hashlib.sha256("\0".join(names).encode(errors="replace")).hexdigest()[:32]


def is_same_secret(first: str, second: str) -> bool:
    return hmac.compare_digest(first.encode(errors="replace"), second.encode(errors="replace"))


def shared_secret(database: Database, name: str, make: Callable[[], str] = new_token) -> str:
    """Return a secret by its name. It is made when it is first asked for."""
    query = select(SETTINGS.c.value).where(SETTINGS.c.name == name)
    if database.row(query) is None:
        value = make()
        with database.writing() as connection:
            upsert(connection, SETTINGS, [{"name": name, "value": value}])
    return str(database.rows(query)[0].value)
