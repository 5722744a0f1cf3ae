"""LTI's tables. A change here needs a new file in `migrations/versions`."""

from __future__ import annotations

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table, Text, UniqueConstraint

from quizgen.service.tables import METADATA

# Every hosted Canvas has the same issuer, so the client id is part of a platform's identity.
PLATFORMS = Table(
    "lti_platforms",
    METADATA,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("name", "issuer", "client_id", "deployments")),
    *(Column(name, Text, nullable=False) for name in ("login_url", "token_url", "keys_url")),
    UniqueConstraint("issuer", "client_id"),
)

# Nonces, tickets and cached keys.
PASSING = Table(
    "lti_passing",
    METADATA,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("expires", Double, nullable=False),
)

COURSES = Table(
    "lti_courses",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("platform", ForeignKey("lti_platforms.id", ondelete="CASCADE"), nullable=False),
    *(Column(name, Text, nullable=False) for name in ("title", "teacher", "members_url")),
    Column("connected", Boolean, nullable=False),
)

COLUMNS = Table(
    "lti_columns",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("course", ForeignKey("lti_courses.id", ondelete="CASCADE"), nullable=False),
    Column("target", Text, nullable=False),
    Column("line_item", Text, nullable=False),
    # What the scores were last worked out from.
    Column("stamp", Text, nullable=False),
)

SCORES = Table(
    "lti_scores",
    METADATA,
    Column("column_id", ForeignKey("lti_columns.id", ondelete="CASCADE"), primary_key=True),
    Column("subject", Text, primary_key=True),
    # A score is owed to the platform while `wanted` differs from `sent`.
    *(Column(name, Text, nullable=False) for name in ("student", "wanted", "sent", "failure")),
    Column("tries", Integer, nullable=False),
    Column("due", Double, nullable=False),
    Column("timestamp", Double, nullable=False),
    UniqueConstraint("column_id", "student"),
)
