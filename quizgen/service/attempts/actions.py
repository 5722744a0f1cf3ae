"""Starting, extending and ending attempts, and giving out links to papers."""

from __future__ import annotations

from collections.abc import Iterable

from sqlalchemy import Connection, select

from quizgen.service.assignments.actions import write_extension
from quizgen.service.assignments.changes import note_change
from quizgen.service.assignments.model import Assignment, Extension, Schedule
from quizgen.service.attempts.model import Attempt
from quizgen.service.attempts.reads import attempts_with_drafts, key_of, lock_attempt
from quizgen.service.attempts.saving import submit_draft, update_attempt
from quizgen.service.attempts.tables import ATTEMPTS, PAPER_LINKS
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tokens import new_token

_DRAFTS_IN_A_TRANSACTION = 20


def store_and_lock(connection: Connection, attempt: Attempt) -> Attempt:
    row = key_of(attempt) | {"has_draft": False, "reopened_until": attempt.reopened_until}
    upsert(connection, ATTEMPTS, [row])
    return lock_attempt(connection, attempt)


def start_attempt(database: Database, attempt: Attempt, now: float) -> None:
    with database.writing() as connection:
        if not store_and_lock(connection, attempt).started:
            update_attempt(connection, attempt, started=now)


def note_feedback_seen(database: Database, attempt: Attempt, now: float) -> None:
    if not attempt.feedback_seen:
        with database.writing() as connection:
            update_attempt(connection, store_and_lock(connection, attempt), feedback_seen=now)


def reconsider_drafts(connection: Connection, assignment: str, student: str | None = None) -> None:
    """Have a student's saved homework, or everyone's, looked at again. What was late or had no try may count now."""
    change = ATTEMPTS.update().where(ATTEMPTS.c.assignment == assignment, ATTEMPTS.c.started.is_not(None))
    connection.execute((change.where(ATTEMPTS.c.student == student) if student else change).values(has_draft=True))


def extend_attempt(
    database: Database, attempt: Attempt, schedule: Schedule, now: float, extension: Extension, *, reopen: bool
) -> Attempt:
    with database.writing() as connection:
        changed = store_and_lock(connection, attempt).with_extension(schedule, now, extension, reopen=reopen)
        times = {name: getattr(changed, name) for name in ("submitted", "feedback_seen", "reopened_until")}
        update_attempt(connection, changed, **times)
        write_extension(connection, attempt.assignment, attempt.student, extension)
        if schedule.tries:
            reconsider_drafts(connection, attempt.assignment, attempt.student)
        note_change(connection, attempt.assignment)
    return changed


def grant_new_attempt(database: Database, attempt: Attempt, schedule: Schedule, now: float) -> Attempt:
    """End an attempt with what it has saved, and let the student begin again with no answers."""
    with database.writing() as connection:
        # Homework's drafts are checked at the due time. Handing them in would spend a try at every question.
        if (ended := store_and_lock(connection, attempt)).has_draft and not schedule.tries:
            submit_draft(connection, ended)
        return store_and_lock(connection, ended.next_attempt(schedule, now))


def submit_ended_attempts(database: Database, assignment: Assignment, now: float) -> None:
    """Hand in the drafts of those whose time is up. Someone from whom nothing ever arrived has none, and is absent."""
    if assignment.schedule.tries:
        return  # Homework's drafts are checked question by question.
    roster, schedule = roster_of(database, get_course(database, assignment.course)), assignment.schedule
    drafts = attempts_with_drafts(database, assignment, roster)
    ended = [attempt for attempt in drafts if attempt.stage(schedule, now) == "over"]
    for start in range(0, len(ended), _DRAFTS_IN_A_TRANSACTION):
        with database.writing() as connection:
            for attempt in ended[start : start + _DRAFTS_IN_A_TRANSACTION]:
                if (current := lock_attempt(connection, attempt)).has_draft and current.stage(schedule, now) == "over":
                    submit_draft(connection, current)


def ensure_paper_links(database: Database, assignment: str, students: Iterable[str]) -> dict[str, str]:
    """Return the token of each student's link to their paper. Those that are missing are made."""
    query = select(PAPER_LINKS.c.student, PAPER_LINKS.c.token).where(PAPER_LINKS.c.assignment == assignment)
    if missing := set(students) - {row.student for row in database.rows(query)}:
        rows = [{"token": new_token(), "assignment": assignment, "student": student} for student in sorted(missing)]
        with database.writing() as connection:
            upsert(connection, PAPER_LINKS, rows)
    return {row.student: row.token for row in database.rows(query)}


def revoke_paper_link(database: Database, assignment: str, student: str) -> None:
    database.write(PAPER_LINKS.delete().where(PAPER_LINKS.c.assignment == assignment, PAPER_LINKS.c.student == student))
