"""Submissions: the answers as they stood when they were handed in. Marks rest on these, and never on drafts."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from quizgen.service.assignments.changes import note_change
from quizgen.service.attempts.model import Attempt, PartKey
from quizgen.service.attempts.tables import SUBMISSIONS
from quizgen.service.db.engine import Database, Record

_ROWS = SUBMISSIONS.c
_LAST_NUMBER = select(func.max(_ROWS.number)).where(
    _ROWS.assignment == bindparam("assignment"), _ROWS.student == bindparam("student")
)
_OWN = (
    select(SUBMISSIONS)
    .where(_ROWS.assignment == bindparam("assignment"), _ROWS.student == bindparam("student"))
    .order_by(_ROWS.number)
)
_ADD = SUBMISSIONS.insert()


@dataclass(frozen=True, slots=True)
class StoredSubmission:
    student: str
    attempt: int
    question: str
    """Empty if the whole paper was handed in."""
    sent: float
    answers: dict[PartKey, str]


def append_submission(
    connection: Connection, attempt: Attempt, answers: Mapping[PartKey, str], sent: float, question: str = ""
) -> None:
    """The caller holds the attempt's lock."""
    whose = {"assignment": attempt.assignment, "student": attempt.student}
    number = (connection.scalar(_LAST_NUMBER, whose) or 0) + 1
    content = json.dumps([[*key, text] for key, text in answers.items()], ensure_ascii=False)
    about = {"number": number, "attempt": attempt.number, "question": question, "sent": sent, "answers": content}
    connection.execute(_ADD, whose | about)
    note_change(connection, attempt.assignment, attempt.student)


def submissions_at(database: Database, assignment: str, student: str | None = None) -> list[StoredSubmission]:
    """Return everybody's submissions, or one student's, each student's in the order in which they came."""
    query = select(SUBMISSIONS).where(_ROWS.assignment == assignment).order_by(_ROWS.student, _ROWS.number)
    return list(map(_submission, database.rows(query if student is None else query.where(_ROWS.student == student))))


def own_submissions(connection: Connection, attempt: Attempt) -> list[StoredSubmission]:
    return list(
        map(_submission, connection.execute(_OWN, {"assignment": attempt.assignment, "student": attempt.student}))
    )


def _submission(row: Record) -> StoredSubmission:
    answers = {(question, part): text for question, part, text in json.loads(row.answers)}
    return StoredSubmission(row.student, row.attempt, row.question, row.sent, answers)


class Check(NamedTuple):
    sent: float
    answers: dict[str, str]
    """By part."""


def checks_by_question(submissions: Iterable[StoredSubmission]) -> dict[str, list[Check]]:
    """Return one student's checks of homework. A whole paper that was handed in is a check of what it answers."""
    checks: dict[str, list[Check]] = {}
    for submission in submissions:
        for question in dict.fromkeys(question for (question, _), text in submission.answers.items() if text):
            answers = {part: text for (own, part), text in submission.answers.items() if own == question}
            checks.setdefault(question, []).append(Check(submission.sent, answers))
    return checks
