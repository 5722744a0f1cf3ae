"""A user is one proof of who somebody is: a personal link, an email address or a platform's account.

A user has no rights of their own. Each course decides which of its enrollments a user opens.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from quizgen.service.accounts.tables import SESSIONS, USERS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tokens import new_id, new_token

SESSION_SECONDS = 180 * 24 * 3600
Kind = Literal["link", "email", "lti"]


@dataclass(frozen=True, slots=True)
class User:
    id: str
    kind: Kind
    subject: str
    """The link's token, the address in lower case, or a digest of the platform and its account."""
    is_owner: bool = False
    """The owner has the link that the service prints. They can start courses and register platforms."""


_BY_SUBJECT = select(USERS).where(USERS.c.kind == bindparam("kind"), USERS.c.subject == bindparam("subject"))
_BY_SESSION = (
    select(USERS).join(SESSIONS).where(SESSIONS.c.id == bindparam("session"), SESSIONS.c.began > bindparam("since"))
)


def find_user(database: Database, kind: Kind, subject: str) -> User | None:
    row = database.row(_BY_SUBJECT, kind=kind, subject=subject)
    return User(**row._asdict()) if row else None


def ensure_user(connection: Connection, kind: Kind, subject: str) -> User:
    upsert(connection, USERS, [{"id": new_id(), "kind": kind, "subject": subject, "is_owner": False}])
    return User(**connection.execute(_BY_SUBJECT, {"kind": kind, "subject": subject}).one()._asdict())


def find_owner(database: Database) -> User:
    return User(**database.rows(select(USERS).where(USERS.c.is_owner))[0]._asdict())


def replace_link(database: Database, user: User) -> User:
    """Give a user another link, and sign out whoever came by the old one."""
    renewed = replace(user, subject=new_token())
    with database.writing() as connection:
        connection.execute(USERS.update().where(USERS.c.id == user.id).values(subject=renewed.subject))
        connection.execute(SESSIONS.delete().where(SESSIONS.c.user == user.id))
    return renewed


def _session_id(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()


def create_session(database: Database, user: User, now: float) -> str:
    """Return a secret for the cookie. Unlike a link, it stops working when they sign out."""
    cookie = new_token()
    database.write(SESSIONS.insert().values(id=_session_id(cookie), user=user.id, began=now))
    return cookie


def user_of_session(database: Database, cookie: str, now: float) -> User | None:
    row = database.row(_BY_SESSION, session=_session_id(cookie), since=now - SESSION_SECONDS)
    return User(**row._asdict()) if row else None


def delete_session(database: Database, cookie: str) -> None:
    database.write(SESSIONS.delete().where(SESSIONS.c.id == _session_id(cookie)))
