"""Values that expire, such as nonces and one-time tickets. In the database, every copy of the service sees them."""

from __future__ import annotations

from sqlalchemy import select

from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tables import EXPIRING_VALUES
from quizgen.service.db.tokens import digest, new_token

_ROWS = EXPIRING_VALUES.c


class ExpiringValues:
    def __init__(self, database: Database, now: float) -> None:
        self._database, self._now = database, now

    def keep(self, kind: str, value: str, seconds: float, name: str = "") -> str:
        """Return the value's name, which is a new secret unless one is given."""
        name = name or new_token()
        row = {"name": digest(kind, name), "value": value, "expires": self._now + seconds}
        with self._database.writing() as connection:
            connection.execute(EXPIRING_VALUES.delete().where(_ROWS.expires < self._now))
            upsert(connection, EXPIRING_VALUES, [row], "value", "expires")
        return name

    def get(self, kind: str, name: str) -> str | None:
        query = select(_ROWS.value).where(_ROWS.name == digest(kind, name), _ROWS.expires >= self._now)
        row = self._database.row(query)
        return row.value if row else None

    def take(self, kind: str, name: str) -> str | None:
        """Return a value once. Of two who ask at the same moment, only the one whose delete finds it gets it."""
        value = self.get(kind, name)
        if value is None or not self._database.write(EXPIRING_VALUES.delete().where(_ROWS.name == digest(kind, name))):
            return None
        return value
