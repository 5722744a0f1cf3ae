"""From an upload part's saved text, which is the names of its pages, to pictures. Only a student's own pages count."""

from __future__ import annotations

from collections.abc import Mapping

from sqlalchemy import select

from quizgen.grading.records import Picture
from quizgen.service.db.engine import Database
from quizgen.service.uploads.tables import UPLOADED_PAGES

UploadedPages = Mapping[tuple[str, str], Picture]
"""By student and name."""
_ROWS = UPLOADED_PAGES.c


def uploaded_pages(database: Database, assignment: str, student: str | None = None) -> UploadedPages:
    query = select(UPLOADED_PAGES).where(_ROWS.assignment == assignment)
    rows = database.rows(query if student is None else query.where(_ROWS.student == student))
    return {(row.student, row.page): Picture(row.page, 0, 0, row.width, row.height) for row in rows}


def pictures_named(pages: UploadedPages, student: str, text: str) -> tuple[Picture, ...]:
    return tuple(pages[student, name] for name in text.split() if (student, name) in pages)
