"""Add requests for sign-in mail, links to Canvas, and the release of feedback by the clock."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text
from sqlalchemy.schema import SchemaItem

revision = "0009"
down_revision = "0007"


def _create(table: str, key: SchemaItem, **types: type) -> None:
    op.create_table(table, key, *(Column(name, kind, nullable=False) for name, kind in types.items()))


def upgrade() -> None:
    op.add_column("courses", Column("feedback_after_hours", Integer))
    request = Column("id", Text, primary_key=True)
    _create("mail_requests", request, address=Text, asked=Double, next_page=Text, is_handled=Boolean)
    course = Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    _create("canvas_links", course, site=Text, number=BigInteger, token=Text, stamp=Text, failure=Text)
    assignment = Column("assignment", Text, ForeignKey("assignments.id", ondelete="CASCADE"), primary_key=True)
    _create("canvas_columns", assignment, number=BigInteger, is_own=Boolean, sent=Text, stamp=Text, notes=Text)
