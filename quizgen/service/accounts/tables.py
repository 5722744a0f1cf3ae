"""Users and their sessions."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, owner, required

USERS = Table(
    "users",
    METADATA,
    *keys(id=Text),
    *required(kind=Text, subject=Text, is_owner=Boolean),
    UniqueConstraint("kind", "subject"),
)
# `id` is a hash of what the cookie holds.
SESSIONS = Table("sessions", METADATA, *keys(id=Text), owner("user", "users", is_key=False), *required(began=Double))
# Kept for an hour, to count them. Any address gets a row, so that the reply does not tell who is enrolled.
MAIL_REQUESTS = Table(
    "mail_requests", METADATA, *keys(id=Text), *required(address=Text, asked=Double, next_page=Text, is_handled=Boolean)
)
