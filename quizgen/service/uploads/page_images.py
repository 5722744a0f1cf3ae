"""The images of an assignment's pages, whether staff scanned them or students uploaded them."""

from __future__ import annotations

from collections.abc import Iterable

from sqlalchemy import Connection, select

from quizgen.grading.pictures import Pages
from quizgen.grading.records import Picture
from quizgen.service.db.engine import Database, upsert
from quizgen.service.uploads.tables import SCANNED_PAGES, UPLOADED_PAGES


def store_scanned_page(database: Database, assignment: str, name: str, content: bytes) -> None:
    with database.writing() as connection:
        upsert(connection, SCANNED_PAGES, [{"assignment": assignment, "name": name, "content": content}])


def scanned_pages(database: Database, assignment: str) -> Pages:
    def read_page(name: str) -> bytes:
        own = SCANNED_PAGES.c.assignment == assignment, SCANNED_PAGES.c.name == name
        row = database.row(select(SCANNED_PAGES.c.content).where(*own))
        return bytes(row.content) if row else b""

    return read_page


def note_uploaded_pages(connection: Connection, assignment: str, student: str, pictures: Iterable[Picture]) -> None:
    whose = {"assignment": assignment, "student": student}
    rows = [whose | {"page": picture.page, "width": picture.width, "height": picture.height} for picture in pictures]
    upsert(connection, UPLOADED_PAGES, rows)
