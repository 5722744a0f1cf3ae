"""Who runs the course: the instructor and the teaching assistants, each known by a secret link."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.service.database import Database, put
from quizgen.service.tables import ASSISTANTS, SESSIONS, SETTINGS

INSTRUCTOR = "instructor"
MAX_NAME_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    token: str

    @property
    def is_instructor(self) -> bool:
        return self.id == INSTRUCTOR


def new_token() -> str:
    # Hex, because a spreadsheet or a mail program may cut a link at "-" or "_".
    return secrets.token_hex(16)


def same_secret(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def secret(database: Database, name: str, *, renew: bool = False) -> str:
    """Return a secret that every copy of the service shares. It is made when it is first asked for."""
    query = select(SETTINGS.c.value).where(SETTINGS.c.name == name)
    if renew or (row := database.row(query)) is None:
        with database.writing() as connection:
            put(connection, SETTINGS, [{"name": name, "value": new_token()}], *["value"] * renew)
        row = database.rows(query)[0]
    return str(row.value)


def assistants(database: Database) -> list[Member]:
    return [Member(**row._asdict()) for row in database.rows(select(ASSISTANTS).order_by(ASSISTANTS.c.name))]


def member_with(database: Database, token: str) -> Member | None:
    members = [Member(INSTRUCTOR, "Instructor", secret(database, INSTRUCTOR)), *assistants(database)]
    return next((member for member in members if same_secret(member.token, token)), None)


def _session_id(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()


def sign_in(database: Database, member: Member) -> str:
    """Return a secret for the cookie. Unlike the link, it stops working when they sign out."""
    cookie = new_token()
    database.write(SESSIONS.insert().values(id=_session_id(cookie), token=member.token))
    return cookie


def signed_in(database: Database, cookie: str) -> Member | None:
    row = database.row(select(SESSIONS.c.token).where(SESSIONS.c.id == _session_id(cookie)))
    return member_with(database, row.token) if row else None


def sign_out(database: Database, cookie: str) -> None:
    database.write(SESSIONS.delete().where(SESSIONS.c.id == _session_id(cookie)))


def invite(database: Database, name: str) -> None:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise QuizgenError(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    # Decisions are recorded under the name, so it must point to one person.
    if name.casefold() in (INSTRUCTOR, *(member.name.casefold() for member in assistants(database))):
        raise QuizgenError(f'"{name}" has a link already. Add a surname or an initial.')
    database.write(ASSISTANTS.insert().values(id=secrets.token_hex(4), name=name, token=new_token()))


def revoke(database: Database, member: str) -> None:
    database.write(ASSISTANTS.delete().where(ASSISTANTS.c.id == member))
