"""Add versions and earlier texts of answers, rounds and seats of polls, sessions, and sent forms."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, false

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _quizzes()
    _polls()
    op.create_table("sessions", Column("id", Text, primary_key=True), Column("token", Text, nullable=False))
    op.create_table(
        "sent_forms",
        Column("digest", Text, primary_key=True),
        Column("sent", Double, nullable=False),
        Column("location", Text),
    )


def _quizzes() -> None:
    op.add_column("links", Column("reopened_until", Double))
    op.add_column("links", Column("feedback_seen", Double))
    op.add_column("answers", Column("version", Integer, nullable=False, server_default="1"))
    op.add_column("answers", Column("writer", Text, nullable=False, server_default=""))
    op.add_column("answers", Column("sequence", Integer, nullable=False, server_default="0"))
    op.create_table(
        "earlier_answers",
        Column("exam", Text, ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
        *(Column(name, Text, primary_key=True) for name in ("student", "question", "part", "digest")),
        Column("text", Text, nullable=False),
        Column("saved", Double, nullable=False),
        Column("fate", Text, nullable=False),
    )


def _polls() -> None:
    op.add_column("polls", Column("round", Integer, nullable=False, server_default="1"))
    op.add_column("polls", Column("hides_bars", Boolean, nullable=False, server_default=false()))
    op.add_column("polls", Column("overtime", Boolean, nullable=False, server_default=false()))
    # SQLite cannot change a primary key, so the votes move to a new table.
    op.create_table(
        "ballots",
        Column("poll", Text, ForeignKey("polls.code", ondelete="CASCADE"), primary_key=True),
        *(Column(name, Integer, primary_key=True) for name in ("step", "round")),
        *(Column(name, Text, primary_key=True) for name in ("browser", "typed")),
        Column("answer", Text, nullable=False),
        *(Column(name, Double, nullable=False) for name in ("saved", "sequence")),
    )
    op.create_table(
        "seats",
        *(Column(name, Text, primary_key=True) for name in ("browser", "typed")),
        Column("student", Text, nullable=False),
        Column("joined", Double, nullable=False),
        Column("named_by", Text, nullable=False),
    )
    op.create_table("id_corrections", Column("typed", Text, primary_key=True), Column("student", Text, nullable=False))
    op.execute("INSERT INTO ballots SELECT poll, step, 1, voter, student, answer, saved, 0 FROM votes")
    op.execute("INSERT INTO seats SELECT voter, student, student, min(saved), '' FROM votes GROUP BY voter, student")
    op.drop_table("votes")
