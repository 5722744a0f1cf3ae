"""The connection to SQLite or PostgreSQL. A write that has returned is on disk."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Executable, Row, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from quizgen.errors import Place, QuizgenError

FILE_NAME = "quizgen.sqlite"
CONNECTIONS = 8
_MIGRATION_LOCK = 0x7175697A
_SQLITE_SETTINGS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
Record = Row[Any]


class Database:
    def __init__(self, url: URL) -> None:
        self._is_sqlite = url.get_backend_name() == "sqlite"
        # Keys and students' answers are parameters, and must stay out of the log.
        self.engine = create_engine(url, pool_size=CONNECTIONS, pool_pre_ping=not self._is_sqlite, hide_parameters=True)
        self._turn = threading.Lock()
        self.failed_writes = 0
        if self._is_sqlite:
            event.listen(self.engine, "connect", _set_up_sqlite)

    def rows(self, query: Executable, **values: object) -> Sequence[Record]:
        with self.engine.connect() as connection:
            return connection.execute(query, values).all()

    def row(self, query: Executable, **values: object) -> Record | None:
        return next(iter(self.rows(query, **values)), None)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        try:
            with self._transaction() as connection:
                yield connection
        except OperationalError:
            self.failed_writes += 1
            raise

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        if not self._is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite has one writer at a time, and makes the others sleep. A lock of our own wakes the next at once.
        with self._turn, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def write(self, statement: Executable) -> int:
        """Run one statement, and return how many rows it changed."""
        with self.writing() as connection:
            return connection.execute(statement).rowcount

    def migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "quizgen.service:migrations")
        with self.writing() as connection:
            if not self._is_sqlite:
                # Several copies may start together.
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for setting in _SQLITE_SETTINGS:
        connection.execute(f"PRAGMA {setting}")


def put(
    connection: Connection, table: Table, rows: Sequence[Mapping[str, object]], *replacing: str, by: Sequence[str] = ()
) -> None:
    """Insert rows. Where one is there already, by its primary key or by the columns `by`, replace the named columns."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, replacing, tuple(by)), rows)


@cache
def _upsert(dialect: str, table: Table, replacing: tuple[str, ...], by: tuple[str, ...]) -> Executable:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    key, fresh = by or [column.name for column in table.primary_key], {at: insert.excluded[at] for at in replacing}
    return insert.on_conflict_do_update(index_elements=key, set_=fresh) if fresh else insert.on_conflict_do_nothing()


def _postgres_url(written: str) -> URL:
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise QuizgenError("write the database's URL as postgresql://USER:PASSWORD@HOST/NAME.")
    return url.set(drivername="postgresql+psycopg")


def open_database(folder: Path, url: str = "") -> Database:
    """Open the database at `url`, or else the one in `folder`, and bring its tables up to date."""
    if not url:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    address = _postgres_url(url) if url else URL.create("sqlite", database=str(folder / FILE_NAME))
    place = Place(f"database {address.database}" if url else str(folder / FILE_NAME))
    try:
        database = Database(address)
        database.migrate()
    except ImportError:
        raise QuizgenError("PostgreSQL needs its driver. Run: pip install 'quizgen-ml[postgres]'") from None
    except CommandError:
        raise QuizgenError("a newer quizgen has used this database. Upgrade quizgen.", place) from None
    except DBAPIError as error:
        raise QuizgenError(f"cannot open it: {str(error.orig).splitlines()[0]}", place) from None
    return database
