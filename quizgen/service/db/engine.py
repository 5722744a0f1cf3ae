"""The connection to SQLite or PostgreSQL. A write that has returned is on disk."""

from __future__ import annotations

import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from quizgen.errors import Place, QuizgenError

FILE_NAME = "quizgen.sqlite"
CONNECTIONS = 8
_OWNER_ONLY = 0o600
_SQLITE_SETTINGS = ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
Record = Row[*tuple[Any, ...]]
DatabaseFailure = OperationalError
"""As on a full disk, or when the database server is away."""
FIRST_STEP: ContextVar[Callable[[Connection], None] | None] = ContextVar("first_step", default=None)
"""If set, the next transaction that commits begins with this. So a form is noted as sent together with its effect."""


class Database:
    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # Keys and students' answers are parameters, and must stay out of the log.
        self.engine = create_engine(
            url,
            pool_size=CONNECTIONS,
            max_overflow=4 * CONNECTIONS,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
        )
        self._write_lock = threading.Lock()
        self.failed_writes = 0
        self.gives_way = False
        """Whether to pause after each write, so that a run of them does not shut out the server's."""
        if self.is_sqlite:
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
                if first_step := FIRST_STEP.get():
                    first_step(connection)
                yield connection
            FIRST_STEP.set(None)
        except OperationalError:
            self.failed_writes += 1
            raise

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite has one writer at a time, and makes the others sleep. A lock of our own wakes the next at once.
        with self._write_lock, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            began = time.monotonic()
            yield connection
        if self.gives_way:
            # A writer in another process tries again after at most as long as it has waited, and so finds this gap.
            time.sleep(min(time.monotonic() - began + 0.002, 0.1))

    def write(self, statement: Executable) -> int:
        """Run one statement, and return how many rows it changed."""
        with self.writing() as connection:
            return connection.execute(statement).rowcount

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "quizgen.service.db:migrations")
        with self.writing() as connection:
            # Several copies may start together.
            lock(connection, "migrations")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for setting in _SQLITE_SETTINGS:
        connection.execute(f"PRAGMA {setting}")


def lock(connection: Connection, name: str) -> None:
    """Make other transactions that take this lock wait until this one ends. SQLite's writers always do."""
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({zlib.crc32(name.encode())})")


def upsert(
    connection: Connection, table: Table, rows: Sequence[Mapping[str, object]], *replacing: str, by: Sequence[str] = ()
) -> None:
    """Insert rows. Where one is there already, by its primary key or by the columns `by`, replace the named columns."""
    if rows:
        connection.execute(_upsert_statement(connection.dialect.name, table, replacing, tuple(by)), rows)


@cache
def _upsert_statement(dialect: str, table: Table, replacing: tuple[str, ...], by: tuple[str, ...]) -> Executable:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    key = by or [column.name for column in table.primary_key]
    fresh = {name: insert.excluded[name] for name in replacing}
    return insert.on_conflict_do_update(index_elements=key, set_=fresh) if fresh else insert.on_conflict_do_nothing()


def _postgres_url(written: str) -> URL:
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise QuizgenError("write the database's URL as postgresql://USER:PASSWORD@HOST/NAME.")
    return url.set(drivername="postgresql+psycopg")


def _make_private(folder: Path) -> None:
    """Keep other users of this machine out of the database. SQLite gives its journals the main file's permissions."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / FILE_NAME).exists():
        (folder / FILE_NAME).touch(mode=_OWNER_ONLY)
    for file in folder.glob(f"{FILE_NAME}*"):
        with suppress(FileNotFoundError):
            file.chmod(_OWNER_ONLY)


def connect(folder: Path, url: str = "") -> Database:
    """Connect to the database at `url`, or else to the one in `folder`."""
    return Database(_postgres_url(url) if url else URL.create("sqlite", database=str(folder / FILE_NAME)))


def open_database(folder: Path, url: str = "") -> Database:
    """Connect to the database, and bring its tables up to date."""
    from alembic.util import CommandError  # Worker processes only connect, and need not wait for Alembic to load.

    if not url:
        _make_private(folder)
    place = Place(f"database {_postgres_url(url).database}" if url else str(folder / FILE_NAME))
    try:
        database = connect(folder, url)
        database.migrate()
    except ImportError:
        raise QuizgenError("PostgreSQL needs its driver. Run: pip install 'quizgen-ml[postgres]'") from None
    except CommandError:
        raise QuizgenError("a newer quizgen has used this database. Upgrade quizgen.", place) from None
    except DBAPIError as error:
        raise QuizgenError(f"cannot open it: {str(error.orig).splitlines()[0]}", place) from None
    return database
