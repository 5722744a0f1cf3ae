"""Courses, their enrollments, and which user opens which enrollment."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Index, Integer, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, optional, owner, required

COURSES = Table(
    "courses",
    METADATA,
    *keys(id=Text),
    *required(title=Text, timezone=Text, policy=Text, folder=Text, created=Double, is_archived=Boolean),
    *required(roster_version=Integer, files_version=Integer),
    *optional(feedback_after_hours=Integer),
)
# `student` is the roster's id, and null for staff. `details` holds the rest of a student's row on the roster.
ENROLLMENTS = Table(
    "enrollments",
    METADATA,
    *keys(id=Text),
    owner("course", "courses", is_key=False),
    *required(role=Text, name=Text, email=Text, email_key=Text, details=Text, is_dropped=Boolean),
    *optional(student=Text),
    UniqueConstraint("course", "student"),
    Index("ix_enrollments_email_key", "email_key"),
)
# `source` is empty for a personal link, and otherwise names the platform's course that the user came from.
GRANTS = Table(
    "grants",
    METADATA,
    owner("user", "users"),
    owner("enrollment", "enrollments"),
    *required(source=Text),
    Index("ix_grants_enrollment", "enrollment"),
)
