"""Add the runs of students' programs, and their uploaded pages."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "0007"
down_revision = "0006"


def _assignment() -> Column[str]:
    return Column("assignment", Text, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "program_runs",
        _assignment(),
        Column("id", Text, primary_key=True),
        Column("student", Text, nullable=False),
        Column("request", LargeBinary, nullable=False),
        Column("content", LargeBinary, nullable=False),
        Column("problem", Text, nullable=False),
        Column("due", Double),
    )
    op.create_index("ix_program_runs_due", "program_runs", ["due"])
    op.create_table(
        "uploaded_pages",
        _assignment(),
        Column("student", Text, primary_key=True),
        Column("page", Text, primary_key=True),
        Column("width", Integer, nullable=False),
        Column("height", Integer, nullable=False),
    )
