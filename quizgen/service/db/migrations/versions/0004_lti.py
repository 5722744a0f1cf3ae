"""Add LTI's platforms, courses, gradebook columns, scores and nonces."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint

revision = "0004"
down_revision = "0003"


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        Column("id", Text, primary_key=True),
        *_texts("name", "issuer", "client_id", "deployments", "login_url", "token_url", "keys_url"),
        UniqueConstraint("issuer", "client_id"),
    )
    op.create_table(
        "lti_passing",
        Column("name", Text, primary_key=True),
        *_texts("value"),
        Column("expires", Double, nullable=False),
    )
    op.create_table(
        "lti_courses",
        Column("id", Text, primary_key=True),
        Column("platform", Text, ForeignKey("lti_platforms.id", ondelete="CASCADE"), nullable=False),
        *_texts("title", "teacher", "members_url"),
        Column("connected", Boolean, nullable=False),
    )
    op.create_table(
        "lti_columns",
        Column("id", Text, primary_key=True),
        Column("course", Text, ForeignKey("lti_courses.id", ondelete="CASCADE"), nullable=False),
        *_texts("target", "line_item", "stamp"),
    )
    op.create_table(
        "lti_scores",
        Column("column_id", Text, ForeignKey("lti_columns.id", ondelete="CASCADE"), primary_key=True),
        Column("subject", Text, primary_key=True),
        *_texts("student", "wanted", "sent", "failure"),
        Column("tries", Integer, nullable=False),
        Column("due", Double, nullable=False),
        Column("timestamp", Double, nullable=False),
        UniqueConstraint("column_id", "student"),
    )
