"""Saving answers from several devices. A stale write never wins, and no text that reached the service is lost."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from quizgen.service.attempts import Attempt, Schedule, locked
from quizgen.service.database import Database, put
from quizgen.service.tables import ANSWERS, EARLIER_ANSWERS, LINKS

Key = tuple[str, str]
"""A question and a part."""
Fate = Literal["replaced", "conflict", "late"]
STAFF = "staff"
"""The writer of an answer that the instructor restored."""
_LONG_TEXT = 200


@dataclass(frozen=True)
class Held:
    """An answer as the service holds it."""

    text: str = ""
    version: int = 0
    writer: str = ""
    sequence: int = 0
    saved: float = 0


@dataclass(frozen=True, slots=True)
class Earlier:
    """A text that is not the answer, or is no longer."""

    question: str
    part: str
    digest: str
    text: str
    saved: float
    fate: Fate


@dataclass(frozen=True, slots=True)
class Save:
    """What one request of a page asks for."""

    texts: Mapping[Key, str]
    bases: Mapping[Key, int]
    """The version of each answer that the page last showed. A text without one replaces whatever is held."""
    writer: str = ""
    """Names the open page. Its own writes do not conflict with each other, even if a reply was lost."""
    sequence: int = 0
    """Counts the page's requests, which may arrive in any order. A form sent without the script has 0."""
    hands_in: bool = False

    def has_seen(self, key: Key, held: Held) -> bool:
        if self.writer and self.writer == held.writer:
            return not self.sequence or self.sequence >= held.sequence
        return self.bases.get(key, held.version) == held.version

    def refused(self, held: Mapping[Key, Held]) -> set[Key]:
        return {key for key, text in self.texts.items() if text != held.get(key, Held()).text}


@dataclass(frozen=True, slots=True)
class Receipt:
    held: dict[Key, Held]
    refused: set[Key]
    """The parts whose text was sent, and is not what is held."""
    was_open: bool
    handed_in: bool


_OWN = ANSWERS.c.exam == bindparam("exam"), ANSWERS.c.student == bindparam("student")
_HELD_NAMES = [field.name for field in fields(Held)]
_HELD = select(ANSWERS.c.question, ANSWERS.c.part, *(ANSWERS.c[name] for name in _HELD_NAMES)).where(*_OWN)
_COUNT = (
    LINKS.update()
    .where(LINKS.c.exam == bindparam("at"), LINKS.c.student == bindparam("who"))
    .values(saves=LINKS.c.saves + bindparam("more"), submitted=bindparam("handed_in"))
)


def _held(connection: Connection, attempt: Attempt) -> dict[Key, Held]:
    rows = connection.execute(_HELD, {"exam": attempt.exam, "student": attempt.student})
    return {(question, part): Held(*rest) for question, part, *rest in rows}


def held_for(database: Database, attempt: Attempt) -> dict[Key, Held]:
    with database.engine.connect() as connection:
        return _held(connection, attempt)


def save(database: Database, attempt: Attempt, schedule: Schedule, asked: Save, now: float) -> Receipt:
    if not (attempt.started and (asked.texts or asked.hands_in)):
        is_open = attempt.stage(schedule, now) == "writing"
        return Receipt(held_for(database, attempt), set(asked.texts), is_open, bool(attempt.submitted))
    with database.writing() as connection:
        attempt = locked(connection, attempt)
        before, is_open = _held(connection, attempt), attempt.stage(schedule, now) == "writing"
        # An unchanged text gets a new version too, which shuts out the page's older requests that are still under way.
        written = {
            key: Held(text, old.version + 1, asked.writer, asked.sequence, now)
            for key, text in asked.texts.items()
            if is_open and asked.has_seen(key, old := before.get(key, Held()))
        }
        held = before | written
        refused = asked.refused(held)
        # The script's hand-in may have waited out an outage, while the student went on writing on another device.
        is_behind = asked.sequence and not all(
            asked.has_seen(key, one) or asked.texts.get(key) == one.text for key, one in held.items()
        )
        hands_in = asked.hands_in and is_open and not (refused or is_behind)
        _write(connection, attempt, before, written, now if hands_in else attempt.submitted)
        for key in refused:
            is_own = asked.writer and asked.writer == held.get(key, Held()).writer
            is_overtaken = is_own and not asked.has_seen(key, held[key])
            fate: Fate = "replaced" if is_overtaken else "conflict" if is_open else "late"
            _keep(connection, attempt, key, asked.texts[key], now, fate)
    return Receipt(held, refused, is_open, hands_in or bool(attempt.submitted))


def _write(
    connection: Connection,
    attempt: Attempt,
    before: Mapping[Key, Held],
    written: Mapping[Key, Held],
    handed_in: float | None,
) -> None:
    connection.execute(
        _COUNT, {"at": attempt.exam, "who": attempt.student, "more": len(written), "handed_in": handed_in}
    )
    put(connection, ANSWERS, [_place(attempt, key) | vars(one) for key, one in written.items()], *_HELD_NAMES)
    for key, new in written.items():
        if (old := before.get(key)) and old.text != new.text and not _only_grew(old, new):
            _keep(connection, attempt, key, old.text, old.saved, "replaced")


def _only_grew(old: Held, new: Held) -> bool:
    """Say whether a long text was only added to. Keeping each such step would take the square of its length."""
    start = next(
        (at for at, (was, now) in enumerate(zip(old.text, new.text, strict=False)) if was != now), len(old.text)
    )
    return (
        _LONG_TEXT < len(old.text) < len(new.text)
        and old.writer == new.writer
        and new.text[start:].endswith(old.text[start:])
    )


def _place(attempt: Attempt, key: Key) -> dict[str, object]:
    return {"exam": attempt.exam, "student": attempt.student, "question": key[0], "part": key[1]}


def _keep(connection: Connection, attempt: Attempt, key: Key, text: str, saved: float, fate: Fate) -> None:
    if text:
        row = {"digest": hashlib.sha256(text.encode()).hexdigest(), "text": text, "saved": saved, "fate": fate}
        # A late text is sent again and again, and staff must see when it first came.
        put(connection, EARLIER_ANSWERS, [_place(attempt, key) | row], *("saved", "fate") * (fate == "replaced"))


def earlier_for(database: Database, attempt: Attempt) -> list[Earlier]:
    """Return the newest first."""
    table = EARLIER_ANSWERS.c
    query = select(*(table[field.name] for field in fields(Earlier)))
    query = query.where(table.exam == attempt.exam, table.student == attempt.student).order_by(table.saved.desc())
    return [Earlier(**row._asdict()) for row in database.rows(query)]


def with_unsaved_text(database: Database, exam: str) -> set[str]:
    """Return the students whose last text for some part came late or in conflict, so that it does not count."""
    earlier = EARLIER_ANSWERS.c
    same_part = (ANSWERS.c[name] == earlier[name] for name in ("exam", "student", "question", "part"))
    settled = select(ANSWERS).where(*same_part, (ANSWERS.c.saved > earlier.saved) | (ANSWERS.c.text == earlier.text))
    query = select(earlier.student).where(earlier.exam == exam, earlier.fate != "replaced", ~settled.exists())
    return {row.student for row in database.rows(query.distinct())}


def restore(database: Database, attempt: Attempt, earlier: Earlier, now: float) -> None:
    """Make an earlier text the answer, even after the end."""
    key = earlier.question, earlier.part
    with database.writing() as connection:
        attempt = locked(connection, attempt)
        before = _held(connection, attempt)
        restored = Held(earlier.text, before.get(key, Held()).version + 1, STAFF, 0, now)
        _write(connection, attempt, before, {key: restored}, attempt.submitted)
