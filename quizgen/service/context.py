"""What every action and job works with: the database, the clock and the server's settings."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path

from quizgen.service.db.engine import Database


@dataclass(frozen=True)
class Connections:
    """The other services that this one may use. Each is read from the environment, since several hold a password."""

    smtp_url: str = field(default="", repr=False)
    mail_from: str = ""
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_secret: str = field(default="", repr=False)
    oidc_trust_email: str = ""
    canvas_url: str = ""

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Connections:
        values = {own.name: environment.get(f"QUIZGEN_{own.name.upper()}", "").strip() for own in fields(cls)}
        return cls(**values | {"canvas_url": environment.get("CANVAS_URL", "").strip()})


@dataclass(frozen=True)
class Settings:
    """How the service was started. Worker processes get a copy."""

    data: Path = Path("quizgen-data")
    database_url: str = field(default="", repr=False)
    url: str = ""
    """The address at which people reach the service, if that is not the one that it listens on."""
    banks: tuple[Path, ...] = ()
    """Folders of questions that every course may use."""
    course_folder: Path | None = None
    """The folder that the service was started in, if it is a course's. Only that course may use its files."""
    plugins: tuple[Path, ...] = ()
    scratch: Path | None = None
    """A folder for copies of what is in the database. Without one, they go into the data folder."""
    connections: Connections = Connections()


def _do_nothing() -> None:
    pass


@dataclass
class Service:
    database: Database
    settings: Settings = field(default_factory=Settings)
    clock: Callable[[], float] = time.time
    wake_workers: Callable[[], None] = _do_nothing
    """Called when there may be new work, so that it need not wait for the next look at the queue."""
