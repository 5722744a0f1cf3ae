"""Create the tables."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text, UniqueConstraint
from sqlalchemy.schema import SchemaItem

revision = "0001"
down_revision = None


def _keys(**kinds: type) -> list[SchemaItem]:
    return [Column(name, kind, primary_key=True) for name, kind in kinds.items()]


def _needed(**kinds: type) -> list[SchemaItem]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _optional(**kinds: type) -> list[SchemaItem]:
    return [Column(name, kind) for name, kind in kinds.items()]


def _owner(name: str, column: str, *, primary_key: bool = True) -> Column[str]:
    return Column(name, Text, ForeignKey(column, ondelete="CASCADE"), primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table("settings", *_keys(name=Text), *_needed(value=Text))
    op.create_table("assistants", *_keys(id=Text), *_needed(name=Text, token=Text), UniqueConstraint("token"))
    op.create_table(
        "exams",
        *_keys(id=Text),
        *_needed(title=Text, created=Double, edition=Integer, revision=Integer, online=Boolean),
        *_optional(opens=Double, closes=Double, minutes=Integer),
        *_needed(timezone=Text, feedback=Boolean, practice=Boolean),
    )
    op.create_table("documents", _owner("exam", "exams.id"), *_keys(name=Text), *_needed(content=LargeBinary))
    op.create_table(
        "links",
        *_keys(token=Text),
        _owner("exam", "exams.id", primary_key=False),
        *_needed(student=Text, time_factor=Double, extra_minutes=Integer),
        *_optional(started=Double, submitted=Double),
        *_needed(saves=Integer),
        UniqueConstraint("exam", "student"),
    )
    op.create_table(
        "answers",
        _owner("exam", "exams.id"),
        *_keys(student=Text, question=Text, part=Text),
        *_needed(text=Text, saved=Double),
    )
    op.create_table(
        "polls", *_keys(code=Text), *_needed(title=Text, created=Double, step=Integer, phase=Text, release=LargeBinary)
    )
    op.create_table(
        "votes",
        _owner("poll", "polls.code"),
        *_keys(step=Integer, voter=Text),
        *_needed(student=Text, answer=Text, saved=Double),
    )
