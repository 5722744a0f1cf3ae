"""The platforms that are registered, their courses, and values that are kept for a short while."""

from __future__ import annotations

import hashlib
import importlib.util
from dataclasses import asdict, dataclass
from urllib.parse import urlsplit

from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.service.database import Database, put
from quizgen.service.lti.tables import COURSES, PASSING, PLATFORMS
from quizgen.service.staff import new_token

MAX_FIELD_LENGTH = 2_000
INSTALL = "LTI needs its library. Run: pip install 'quizgen-ml[lti]'"


@dataclass(frozen=True, slots=True)
class Platform:
    id: str
    name: str
    issuer: str
    client_id: str
    deployments: str
    """Their ids, with spaces between. With none, every deployment of this client is taken."""
    login_url: str
    token_url: str
    keys_url: str


@dataclass(frozen=True, slots=True)
class Course:
    id: str
    platform: str
    title: str
    teacher: str
    """Who first opened quizgen from it, for the instructor to recognise."""
    members_url: str
    connected: bool = False
    """Anyone at the institution may teach a course there, so its roles count only once the instructor has said so."""


def is_installed() -> bool:
    return importlib.util.find_spec("pylti1p3") is not None


def digest(*names: str) -> str:
    return hashlib.sha256("\0".join(names).encode(errors="replace")).hexdigest()[:32]


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def checked_address(address: str, what: str) -> str:
    try:
        parts = urlsplit(address)
        is_fit = parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_local(address)))
    except ValueError:
        is_fit = False
    if not is_fit or not address.isprintable():
        raise QuizgenError(f"{what} must be a whole address that begins with https://.")
    return address


class Platforms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Platform]:
        return [Platform(**row._asdict()) for row in self._database.rows(select(PLATFORMS).order_by(PLATFORMS.c.name))]

    def find(self, issuer: str, client_id: str | None) -> Platform | None:
        """A login need not name its client, and then the issuer must have only one."""
        found = [one for one in self.all() if one.issuer == issuer and (client_id or one.client_id) == one.client_id]
        return found[0] if len(found) == 1 else None

    def of(self, course: Course) -> Platform:
        return Platform(**self._database.rows(select(PLATFORMS).where(PLATFORMS.c.id == course.platform))[0]._asdict())

    def register(self, platform: Platform) -> None:
        """Add a platform, or correct the one with its issuer and client id."""
        row = asdict(platform) | {"id": digest(platform.issuer, platform.client_id)}
        if not (platform.name and platform.issuer and platform.client_id):
            raise QuizgenError("Give the platform's name, its issuer and the client id.")
        if any(len(value) > MAX_FIELD_LENGTH or "\0" in value for value in row.values()):
            raise QuizgenError(f"Each field may have at most {MAX_FIELD_LENGTH:,} characters.")
        checked_address(platform.login_url, "The authentication address")
        checked_address(platform.token_url, "The token address")
        checked_address(platform.keys_url, "The key set's address")
        with self._database.writing() as connection:
            put(connection, PLATFORMS, [row], "name", "deployments", "login_url", "token_url", "keys_url")

    def remove(self, platform: str) -> None:
        self._database.write(PLATFORMS.delete().where(PLATFORMS.c.id == platform))

    def courses(self) -> list[Course]:
        return [Course(**row._asdict()) for row in self._database.rows(select(COURSES).order_by(COURSES.c.title))]

    def course(self, course: str) -> Course | None:
        row = self._database.row(select(COURSES).where(COURSES.c.id == course))
        return Course(**row._asdict()) if row else None

    def note(self, course: Course) -> None:
        """Record what a launch says of its course. A deep link's launch may lack the roster's address."""
        with self._database.writing() as connection:
            put(connection, COURSES, [asdict(course)], "title", *["members_url"] * bool(course.members_url))

    def connect(self, course: Course, *, connected: bool) -> None:
        self._database.write(COURSES.update().where(COURSES.c.id == course.id).values(connected=connected))


class Passing:
    """Values that expire. They are in the database, so that every copy of the service sees them."""

    def __init__(self, database: Database, now: float) -> None:
        self._database, self._now = database, now

    def keep(self, kind: str, value: str, seconds: float, name: str = "") -> str:
        """Return the value's name, which is a new secret unless one is given."""
        name = name or new_token()
        row = {"name": digest(kind, name), "value": value, "expires": self._now + seconds}
        with self._database.writing() as connection:
            connection.execute(PASSING.delete().where(PASSING.c.expires < self._now))
            put(connection, PASSING, [row], "value", "expires")
        return name

    def get(self, kind: str, name: str) -> str | None:
        row = self._database.row(
            select(PASSING.c.value).where(PASSING.c.name == digest(kind, name), PASSING.c.expires >= self._now)
        )
        return row.value if row else None

    def take(self, kind: str, name: str) -> str | None:
        """Return a value once. Of two who ask at the same moment, only the one whose delete finds it gets it."""
        value = self.get(kind, name)
        is_ours = value is not None and self._database.write(
            PASSING.delete().where(PASSING.c.name == digest(kind, name))
        )
        return value if is_ours else None
