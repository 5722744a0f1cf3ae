"""The platforms that are registered."""

from __future__ import annotations

import importlib.util
from dataclasses import asdict, dataclass
from urllib.parse import urlsplit

from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.service.courses.tables import GRANTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tokens import digest
from quizgen.service.lti.tables import CONTEXTS, PLATFORMS

MAX_FIELD_LENGTH = 2_000
INSTALL = "LTI needs its library. Run: pip install 'quizgen-ml[lti]'"


@dataclass(frozen=True, slots=True)
class Platform:
    id: str
    name: str
    issuer: str
    client_id: str
    deployments: str
    """Their ids, with spaces between. It is empty only until the first launch."""
    login_url: str
    token_url: str
    keys_url: str


def is_installed() -> bool:
    return importlib.util.find_spec("pylti1p3") is not None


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
        found = [known for known in self.all() if known.issuer == issuer and client_id in (None, "", known.client_id)]
        return found[0] if len(found) == 1 else None

    def get(self, platform: str) -> Platform:
        return Platform(**self._database.rows(select(PLATFORMS).where(PLATFORMS.c.id == platform))[0]._asdict())

    def pin_deployment(self, platform: Platform, deployment: str) -> None:
        """If the registration named no deployment, take the first that launches, and no other afterwards."""
        unnamed = PLATFORMS.update().where(PLATFORMS.c.id == platform.id, PLATFORMS.c.deployments == "")
        self._database.write(unnamed.values(deployments=deployment))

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
            upsert(connection, PLATFORMS, [row], "name", "deployments", "login_url", "token_url", "keys_url")

    def remove(self, platform: str) -> None:
        its_contexts = select(CONTEXTS.c.id).where(CONTEXTS.c.platform == platform)
        with self._database.writing() as connection:
            connection.execute(GRANTS.delete().where(GRANTS.c.source.in_(its_contexts)))
            connection.execute(PLATFORMS.delete().where(PLATFORMS.c.id == platform))
