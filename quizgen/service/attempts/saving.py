"""Saving answers from several devices. A stale write never wins, and no text that reached the service is lost."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from quizgen.service.assignments.model import Schedule
from quizgen.service.attempts.model import Attempt, PartKey
from quizgen.service.attempts.reads import key_of, lock_attempt
from quizgen.service.attempts.submissions import append_submission, checks_by_question, own_submissions
from quizgen.service.attempts.tables import ANSWERS, ATTEMPTS, EARLIER_ANSWERS
from quizgen.service.db.engine import Database, upsert

Fate = Literal["replaced", "conflict", "late"]
STAFF = "staff"
"""The writer of an answer that the instructor restored."""
_LONG_TEXT = 200


@dataclass(frozen=True)
class SavedAnswer:
    text: str = ""
    version: int = 0
    writer: str = ""
    sequence: int = 0
    saved: float = 0


@dataclass(frozen=True, slots=True)
class EarlierText:
    """A text that is not the answer, or is no longer."""

    question: str
    part: str
    digest: str
    text: str
    saved: float
    fate: Fate


@dataclass(frozen=True, slots=True)
class SaveRequest:
    texts: Mapping[PartKey, str]
    bases: Mapping[PartKey, int]
    """The version of each answer that the page last showed. A text without one replaces whatever is saved."""
    writer: str = ""
    """Names the open page. Its own writes do not conflict with each other, even if a reply was lost."""
    sequence: int = 0
    """Counts the page's requests, which may arrive in any order. A form sent without the script has 0."""
    hands_in: bool = False

    def has_seen(self, key: PartKey, answer: SavedAnswer) -> bool:
        if self.writer and self.writer == answer.writer:
            return not self.sequence or self.sequence >= answer.sequence
        return self.bases.get(key, answer.version) == answer.version


@dataclass(frozen=True, slots=True)
class Receipt:
    answers: dict[PartKey, SavedAnswer]
    refused: set[PartKey]
    """The parts whose text was sent, and is not the saved answer."""
    was_open: bool
    handed_in: bool


_KEY_NAMES = "assignment", "student", "attempt"
_ANSWER_NAMES = [field.name for field in fields(SavedAnswer)]
_SAVED = select(ANSWERS.c.question, ANSWERS.c.part, *(ANSWERS.c[name] for name in _ANSWER_NAMES)).where(
    *(ANSWERS.c[name] == bindparam(name) for name in _KEY_NAMES)
)
_UPDATE_ATTEMPT = ATTEMPTS.update().where(*(ATTEMPTS.c[name] == bindparam(f"own_{name}") for name in _KEY_NAMES))


def update_attempt(connection: Connection, attempt: Attempt, **values: object) -> None:
    connection.execute(_UPDATE_ATTEMPT, {f"own_{name}": value for name, value in key_of(attempt).items()} | values)


def read_answers(connection: Connection, attempt: Attempt) -> dict[PartKey, SavedAnswer]:
    rows = connection.execute(_SAVED, key_of(attempt))
    return {(question, part): SavedAnswer(*rest) for question, part, *rest in rows}


def saved_answers(database: Database, attempt: Attempt) -> dict[PartKey, SavedAnswer]:
    with database.engine.connect() as connection:
        return read_answers(connection, attempt)


def save_answers(database: Database, attempt: Attempt, schedule: Schedule, request: SaveRequest, now: float) -> Receipt:
    if not (attempt.started and (request.texts or request.hands_in)):
        is_open = attempt.stage(schedule, now) == "writing"
        return Receipt(saved_answers(database, attempt), set(request.texts), is_open, bool(attempt.submitted))
    with database.writing() as connection:
        return write_answers(connection, lock_attempt(connection, attempt), schedule, request, now)


def write_answers(
    connection: Connection, attempt: Attempt, schedule: Schedule, request: SaveRequest, now: float
) -> Receipt:
    """Do what a page asks for. The caller holds the attempt's lock."""
    before, is_open = read_answers(connection, attempt), attempt.stage(schedule, now) == "writing"
    now, due = attempt.counts_from(schedule, now), attempt.due(schedule)
    last_saved = _last_typed(attempt, before.values())
    if is_open and due and last_saved <= due < now and attempt.has_draft and not schedule.tries:
        # What was saved on time counts as on time, whatever is changed or handed in later.
        append_submission(connection, attempt, {key: answer.text for key, answer in before.items()}, last_saved)
    # An unchanged text gets a new version too, which shuts out the page's older requests that are still under way.
    written = {
        key: SavedAnswer(text, old.version + 1, request.writer, request.sequence, now)
        for key, text in request.texts.items()
        if is_open and request.has_seen(key, old := before.get(key, SavedAnswer()))
    }
    answers = before | written
    refused = {key for key, text in request.texts.items() if text != answers.get(key, SavedAnswer()).text}
    # The script's hand-in may have waited out an outage, while the student went on writing on another device.
    is_behind = request.sequence and not all(
        request.has_seen(key, answer) or request.texts.get(key) == answer.text for key, answer in answers.items()
    )
    hands_in = request.hands_in and is_open and not (refused or is_behind)
    _store_answers(connection, attempt, before, written)
    if hands_in:
        append_submission(connection, attempt, {key: answer.text for key, answer in answers.items()}, now)
        update_attempt(connection, attempt, submitted=now, has_draft=False)
    elif written and not attempt.has_draft:
        update_attempt(connection, attempt, has_draft=True)
    for key in refused:
        is_own = request.writer and request.writer == answers.get(key, SavedAnswer()).writer
        is_overtaken = is_own and not request.has_seen(key, answers[key])
        fate: Fate = "replaced" if is_overtaken else "conflict" if is_open else "late"
        _keep_text(connection, attempt, key, request.texts[key], now, fate)
    return Receipt(answers, refused, is_open, hands_in or bool(attempt.submitted))


def submit_draft(connection: Connection, attempt: Attempt) -> None:
    """Hand in what is saved, for a student whose time is up. It counts from when it was saved."""
    answers = read_answers(connection, attempt)
    sent = attempt.submitted or _last_typed(attempt, answers.values())
    append_submission(connection, attempt, {key: answer.text for key, answer in answers.items()}, sent)
    update_attempt(connection, attempt, has_draft=False)


def _last_typed(attempt: Attempt, answers: Iterable[SavedAnswer]) -> float:
    """Return when the student last saved one of these. A text that staff restore must not make the work late."""
    return max((answer.saved for answer in answers if answer.writer != STAFF), default=attempt.started or 0)


def _row_key(attempt: Attempt, key: PartKey) -> dict[str, object]:
    return key_of(attempt) | {"question": key[0], "part": key[1]}


def _store_answers(
    connection: Connection,
    attempt: Attempt,
    before: Mapping[PartKey, SavedAnswer],
    written: Mapping[PartKey, SavedAnswer],
) -> None:
    upsert(connection, ANSWERS, [_row_key(attempt, key) | vars(new) for key, new in written.items()], *_ANSWER_NAMES)
    for key, new in written.items():
        if (old := before.get(key)) and old.text != new.text and not _only_grew(old, new):
            _keep_text(connection, attempt, key, old.text, old.saved, "replaced")


def _only_grew(old: SavedAnswer, new: SavedAnswer) -> bool:
    """Say whether a long text was only added to. Keeping each such step would take the square of its length."""
    pairs = enumerate(zip(old.text, new.text, strict=False))
    start = next((position for position, (was, now) in pairs if was != now), len(old.text))
    return (
        _LONG_TEXT < len(old.text) < len(new.text)
        and old.writer == new.writer
        and new.text[start:].endswith(old.text[start:])
    )


def _keep_text(connection: Connection, attempt: Attempt, key: PartKey, text: str, saved: float, fate: Fate) -> None:
    if text:
        row = {"digest": hashlib.sha256(text.encode()).hexdigest(), "text": text, "saved": saved, "fate": fate}
        # A late text is sent again and again, and staff must see when it first came.
        replacing = ("saved", "fate") if fate == "replaced" else ()
        upsert(connection, EARLIER_ANSWERS, [_row_key(attempt, key) | row], *replacing)


def earlier_texts(database: Database, attempt: Attempt) -> list[EarlierText]:
    """Return the newest first."""
    rows = EARLIER_ANSWERS.c
    query = select(*(rows[field.name] for field in fields(EarlierText)))
    query = query.where(*(rows[name] == value for name, value in key_of(attempt).items())).order_by(rows.saved.desc())
    return [EarlierText(**row._asdict()) for row in database.rows(query)]


def students_with_unsaved_text(database: Database, assignment: str) -> set[str]:
    """Return the students whose last text for some part came late or in conflict, so that it does not count."""
    earlier = EARLIER_ANSWERS.c
    same_part = (ANSWERS.c[name] == earlier[name] for name in (*_KEY_NAMES, "question", "part"))
    is_superseded = (ANSWERS.c.saved > earlier.saved) | (ANSWERS.c.text == earlier.text)
    superseding = select(ANSWERS).where(*same_part, is_superseded)
    query = select(earlier.student).where(
        earlier.assignment == assignment, earlier.fate != "replaced", ~superseding.exists()
    )
    return {row.student for row in database.rows(query.distinct())}


def restore_text(database: Database, attempt: Attempt, schedule: Schedule, earlier: EarlierText, now: float) -> None:
    """Make an earlier text the answer, even after the end."""
    key = earlier.question, earlier.part
    with database.writing() as connection:
        attempt = lock_attempt(connection, attempt)
        before = read_answers(connection, attempt)
        restored = SavedAnswer(earlier.text, before.get(key, SavedAnswer()).version + 1, STAFF, 0, now)
        _store_answers(connection, attempt, before, {key: restored})
        is_over, due = attempt.stage(schedule, now) == "over", attempt.due(schedule)
        if schedule.tries and (is_over or (due and due < now)):
            _check_restored(connection, attempt, before, earlier)
        elif is_over:
            submit_draft(connection, attempt)
        else:
            update_attempt(connection, attempt, has_draft=True)


def _check_restored(
    connection: Connection, attempt: Attempt, before: Mapping[PartKey, SavedAnswer], earlier: EarlierText
) -> None:
    """Check only the restored text's question, as of the student's last work on it. Other drafts may have no try."""
    own = {key: answer for key, answer in before.items() if key[0] == earlier.question}
    checks = checks_by_question(own_submissions(connection, attempt)).get(earlier.question, [])
    sent = max([_last_typed(attempt, own.values()), *(check.sent for check in checks)])
    texts = {key: answer.text for key, answer in own.items()} | {(earlier.question, earlier.part): earlier.text}
    append_submission(connection, attempt, texts, sent, earlier.question)
