"""Learning platforms, their courses and accounts, and the scores that they are owed."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Integer, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, owner, required

# Every hosted Canvas has the same issuer, so the client id is part of a platform's identity.
PLATFORMS = Table(
    "lti_platforms",
    METADATA,
    *keys(id=Text),
    *required(name=Text, issuer=Text, client_id=Text, deployments=Text, login_url=Text, token_url=Text, keys_url=Text),
    UniqueConstraint("issuer", "client_id"),
)
# A context is a course on a platform. `course` is the one here that it is connected to, or empty.
CONTEXTS = Table(
    "lti_contexts",
    METADATA,
    *keys(id=Text),
    owner("platform", "lti_platforms", is_key=False),
    *required(title=Text, members_url=Text, course=Text),
)
# What a platform says of its users. It opens nothing: only a row in `grants` does.
ACCOUNTS = Table(
    "lti_accounts",
    METADATA,
    owner("context", "lti_contexts"),
    *keys(subject=Text),
    owner("user", "users", is_key=False),
    *required(name=Text, email=Text, sis_id=Text, is_staff=Boolean, has_left=Boolean),
)
# `stamp` stands for the marks that the scores were last worked out from.
COLUMNS = Table(
    "lti_line_items",
    METADATA,
    *keys(id=Text),
    owner("context", "lti_contexts", is_key=False),
    owner("assignment", "assignments", is_key=False),
    *required(line_item=Text, stamp=Text, can_be_read=Boolean),
)
# A score is owed while `wanted` differs from `sent`. `caveat` says how the platform's copy differs from what was sent.
SCORES = Table(
    "lti_results",
    METADATA,
    owner("column_id", "lti_line_items"),
    *keys(subject=Text),
    *required(student=Text, wanted=Text, sent=Text, failure=Text, caveat=Text),
    *required(tries=Integer, due=Double, timestamp=Double),
)
