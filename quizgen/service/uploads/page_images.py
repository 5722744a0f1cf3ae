"""The images of an assignment's pages, whether staff scanned them or students uploaded them."""

from __future__ import annotations

from sqlalchemy import select

from quizgen.grading.pictures import Pages
from quizgen.service.db.engine import Database, upsert
from quizgen.service.uploads.tables import SCANNED_PAGES


def store_scanned_page(database: Database, assignment: str, name: str, content: bytes) -> None:
    with database.writing() as connection:
        upsert(connection, SCANNED_PAGES, [{"assignment": assignment, "name": name, "content": content}])


def scanned_pages(database: Database, assignment: str) -> Pages:
    def read_page(name: str) -> bytes:
        own = SCANNED_PAGES.c.assignment == assignment, SCANNED_PAGES.c.name == name
        row = database.row(select(SCANNED_PAGES.c.content).where(*own))
        return bytes(row.content) if row else b""

    return read_page
