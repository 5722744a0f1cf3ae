"""Add written answers with their rubric marks, and regrade requests."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, UniqueConstraint

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("exams", Column("regrades_until", Double))
    texts = "student", "item", "variant", "question", "source", "part", "text", "pictures", "comment", "marked_by"
    op.create_table(
        "written_answers",
        Column("id", Text, primary_key=True),
        Column("exam", Text, ForeignKey("exams.id", ondelete="CASCADE"), nullable=False),
        *(Column(name, Text, nullable=False) for name in (*texts, "grader")),
        *(Column(name, Double, nullable=False) for name in ("place", "held_until")),
        Column("counts", Boolean, nullable=False),
        Column("saves", Integer, nullable=False),
        Column("ticks", Text),
        UniqueConstraint("exam", "student", "item", "variant"),
    )
    op.create_table(
        "regrade_requests",
        Column("exam", Text, ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
        *(Column(name, Text, primary_key=True) for name in ("student", "question", "part")),
        *(Column(name, Text, nullable=False) for name in ("message", "reply", "replied_by")),
        Column("asked", Double, nullable=False),
    )
