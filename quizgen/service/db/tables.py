"""The tables that belong to no feature, and the columns that all tables are made of.

Each feature has a `tables.py`, and a change to any needs a new file in `migrations/versions`. Times are seconds since
1970.
"""

from __future__ import annotations

from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, MetaData, Table, Text
from sqlalchemy.schema import SchemaItem

METADATA = MetaData()


def keys(**types: type) -> list[SchemaItem]:
    return [Column(name, kind, primary_key=True) for name, kind in types.items()]


def required(**types: type) -> list[SchemaItem]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def optional(**types: type) -> list[SchemaItem]:
    return [Column(name, kind) for name, kind in types.items()]


def owner(name: str, table: str, *, is_key: bool = True) -> Column[str]:
    """Return a column that names a row of `table`, with which this row is deleted."""
    reference = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, reference, primary_key=is_key, nullable=False, index=not is_key)


SETTINGS = Table("settings", METADATA, *keys(name=Text), *required(value=Text))
EXPIRING_VALUES = Table("expiring_values", METADATA, *keys(name=Text), *required(value=Text, expires=Double))
# `location` is where the reply led.
SENT_FORMS = Table("sent_forms", METADATA, *keys(digest=Text), *required(sent=Double), *optional(location=Text))
# A file with no `discard_after` is kept.
FILES = Table(
    "files", METADATA, *keys(id=Text), owner("course", "courses", is_key=False), *optional(discard_after=Double)
)
FILE_CHUNKS = Table(
    "file_chunks", METADATA, owner("file", "files"), *keys(number=Integer), *required(content=LargeBinary)
)
