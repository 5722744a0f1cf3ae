"""Who uploaded which page."""

from __future__ import annotations

from sqlalchemy import Integer, LargeBinary, Table, Text

from quizgen.service.db.tables import METADATA, keys, owner, required

# The picture itself is among the assignment's scanned pages, under the name `page`.
UPLOADED_PAGES = Table(
    "uploaded_pages",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text, page=Text),
    *required(width=Integer, height=Integer),
)
SCANNED_PAGES = Table(
    "scanned_pages", METADATA, owner("assignment", "assignments"), *keys(name=Text), *required(content=LargeBinary)
)
