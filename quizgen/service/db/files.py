"""Large files. Each is written and deleted in small transactions, so that no student's save has to wait for it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, select

from quizgen.errors import QuizgenError
from quizgen.service.db.engine import Database
from quizgen.service.db.tables import FILE_CHUNKS, FILES
from quizgen.service.db.tokens import new_token

TEMPORARY_SECONDS = 2 * 24 * 3600
"""How long a new file stays, unless something keeps it."""
_CHUNK_BYTES = 500_000
_CHUNKS = FILE_CHUNKS.c


class Upload(NamedTuple):
    name: str
    data: bytes


class StoredFile(NamedTuple):
    name: str
    id: str


def store_file(database: Database, course: str, content: bytes, now: float) -> str:
    """Store a temporary file, and return its id."""
    file = new_token()
    database.write(FILES.insert().values(id=file, course=course, discard_after=now + TEMPORARY_SECONDS))
    for number, start in enumerate(range(0, len(content), _CHUNK_BYTES)):
        chunk = content[start : start + _CHUNK_BYTES]
        database.write(FILE_CHUNKS.insert().values(file=file, number=number, content=chunk))
    return file


def keep_file(connection: Connection, file: str) -> None:
    connection.execute(FILES.update().where(FILES.c.id == file).values(discard_after=None))


def discard_file(connection: Connection, file: str, after: float) -> None:
    connection.execute(FILES.update().where(FILES.c.id == file).values(discard_after=after))


def _chunk_numbers(database: Database, file: str) -> list[int]:
    query = select(_CHUNKS.number).where(_CHUNKS.file == file).order_by(_CHUNKS.number)
    return [row.number for row in database.rows(query)]


def read_chunks(database: Database, file: str) -> Iterator[bytes]:
    if database.row(select(FILES.c.id).where(FILES.c.id == file)) is None:
        raise QuizgenError("That file is no longer kept. Send it, or ask for it, again.")
    queries = (
        select(_CHUNKS.content).where(_CHUNKS.file == file, _CHUNKS.number == number)
        for number in _chunk_numbers(database, file)
    )
    return (bytes(database.rows(query)[0].content) for query in queries)


def read_file(database: Database, file: str) -> bytes:
    return b"".join(read_chunks(database, file))


def delete_discarded_files(database: Database, now: float) -> None:
    for row in database.rows(select(FILES.c.id).where(FILES.c.discard_after < now)):
        for number in _chunk_numbers(database, row.id):
            database.write(FILE_CHUNKS.delete().where(_CHUNKS.file == row.id, _CHUNKS.number == number))
        database.write(FILES.delete().where(FILES.c.id == row.id))
