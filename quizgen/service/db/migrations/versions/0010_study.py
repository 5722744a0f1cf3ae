"""Add practice questions, and what each score's answers show of a student's mistakes."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("scores", Column("observations", Text, nullable=False, server_default=""))
    texts = "question", "title", "topic", "mistake", "kinds", "answers", "observation"
    op.create_table(
        "practice",
        Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        Column("student", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        *(Column(name, Text, nullable=False) for name in texts),
        Column("variant", LargeBinary, nullable=False),
        Column("drawn", Double, nullable=False),
        Column("answered", Double),
    )
