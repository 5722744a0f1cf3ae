"""Keeping a platform's gradebook equal to quizgen's. What has not arrived stays owed, and is tried again."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import TYPE_CHECKING

from pydantic import JsonValue
from sqlalchemy import ColumnElement, and_, select

from quizgen.errors import QuizgenError
from quizgen.grading.results import amount
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course
from quizgen.service.db.engine import Database, Record, upsert
from quizgen.service.db.tokens import digest
from quizgen.service.gradebook.reads import grade_inputs, grades_stamp
from quizgen.service.grading.reads import Score, scores_in
from quizgen.service.lti.accounts import accounts_of
from quizgen.service.lti.contexts import Context, contexts_of
from quizgen.service.lti.platforms import Platforms
from quizgen.service.lti.tables import COLUMNS, CONTEXTS, SCORES

if TYPE_CHECKING:
    from quizgen.service.lti.protocol import Services

_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 60, 3600
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_IS_OWED = SCORES.c.wanted != SCORES.c.sent


def add_column(database: Database, context: Context, assignment: str, line_item: str, *, can_be_read: bool) -> None:
    """Note where a link's scores go."""
    row = {"id": digest(context.id, assignment, line_item), "context": context.id, "assignment": assignment}
    known = select(COLUMNS.c.id).filter_by(context=context.id, assignment=assignment, line_item=line_item)
    if line_item and database.row(known.filter_by(can_be_read=can_be_read)) is None:
        with database.writing() as connection:
            row["id"] = connection.scalar(known) or row["id"]
            upsert(
                connection,
                COLUMNS,
                [row | {"line_item": line_item, "stamp": "", "can_be_read": can_be_read}],
                "can_be_read",
            )


def _iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _message(activity: str, grading: str, *, keeps_score: bool = True, **fields: JsonValue) -> str:
    """Unless told otherwise, Canvas takes each message for a new submission, and lets one with no score erase it."""
    canvas = {"new_submission": False, "preserve_score": keeps_score and "scoreGiven" not in fields}
    return json.dumps({"activityProgress": activity, "gradingProgress": grading, _CANVAS_SUBMISSION: canvas, **fields})


def _message_for(score: Score, class_deadline: float) -> str:
    """Return a student's message, or nothing if they have no score to report.

    Work that was not handed in here counts as on time, since the day of marking says nothing about it.
    """
    submission: JsonValue = {"submittedAt": _iso_time(score.handed_in or class_deadline)}
    if score.status == "final" and score.score is not None and score.max_score > 0:
        given = max(0, round(score.score, 4))
        return _message(
            "Completed", "FullyGraded", scoreGiven=given, scoreMaximum=score.max_score, submission=submission
        )
    if score.status == "review":
        return _message("Submitted", "PendingManual", submission=submission)
    if score.status == "excused":
        return _message("Completed", "PendingManual", comment="Excused.", submission=submission)
    return ""


def _same(row: Record) -> ColumnElement[bool]:
    return and_(SCORES.c.column_id == row.column_id, SCORES.c.subject == row.subject)


def _scores_after_lateness(service: Service, course: str) -> dict[str, dict[str, Score]]:
    """Return the stored scores by assignment and student, with the gradebook's points in those that count."""
    inputs, found = (
        grade_inputs(service, get_course(service.database, course)),
        defaultdict[str, dict[str, Score]](dict),
    )
    grades = {
        (inputs.assignments[name].id, row.student.id): grade
        for row in inputs.grade().students
        for name, grade in row.assignments.items()
    }
    for score in scores_in(service.database, course):
        grade = grades.get((score.assignment, score.student))
        is_counted = grade and grade.score is not None and score.status == "final"
        found[score.assignment][score.student] = (
            replace(score, score=grade.score, max_score=grade.points) if grade and is_counted else score
        )
    return found


def _work_out(service: Service, context: Context, column: Record, stamp: str, scores: Mapping[str, Score]) -> None:
    """Bring a column's wanted scores up to date."""
    database = service.database
    # Whatever changes from here on resets the stamp, or makes it differ.
    database.write(COLUMNS.update().where(COLUMNS.c.id == column.id).values(stamp="being worked out"))
    students = {account.subject: account.student for account in accounts_of(database, context) if account.student}
    on_time = min(time for time in (column.opens, column.due, column.closes, column.created) if time)
    stored = {row.subject: row for row in database.rows(select(SCORES).where(SCORES.c.column_id == column.id))}
    rows = []
    for subject in students.keys() | stored.keys():
        student, old = students.get(subject, ""), stored.get(subject)
        wanted = _message_for(scores[student], on_time) if student in scores else ""
        if old and old.wanted and not wanted:
            # A classmate's score must not stay with an account that was wrongly matched.
            wanted = (
                _message("Initialized", "NotReady", keeps_score=old.student == student)
                if student or old.student
                else old.wanted
            )
        if wanted and (old is None or (old.wanted, old.student) != (wanted, student)):
            blank = dict.fromkeys(("sent", "failure", "caveat"), "") | dict.fromkeys(("tries", "due", "timestamp"), 0)
            rows.append({"column_id": column.id, "subject": subject, "student": student, "wanted": wanted, **blank})
    with database.writing() as connection:
        upsert(connection, SCORES, rows, "student", "wanted", "tries", "due")
        unchanged = COLUMNS.update().where(COLUMNS.c.id == column.id, COLUMNS.c.stamp != "")
        connection.execute(unchanged.values(stamp=stamp))


def _check_stored(platform: Services, column: Record, subject: str, message: dict[str, JsonValue]) -> str:
    """Say how the platform's copy differs from a score above the maximum. Moodle cuts such a score off silently."""
    given, most = message.get("scoreGiven"), message.get("scoreMaximum")
    if not (isinstance(given, (int, float)) and isinstance(most, (int, float)) and given > most):
        return ""
    advice = "Allow grades above the maximum there, or enter the rest as extra credit."
    try:
        share = platform.read_share(column.line_item, subject) if column.can_be_read else None
    except QuizgenError:
        share = None
    if share is None:
        return f"The score is above the maximum, and the platform may have cut it off. {advice}"
    return (
        ""
        if share * most > given - 0.01
        else f"The platform cut the score off at {amount(share * most)} points. {advice}"
    )


def _send(service: Service, context: Context, column: Record) -> None:
    database = service.database
    owed = select(SCORES).where(SCORES.c.column_id == column.id, _IS_OWED, SCORES.c.due <= service.clock())
    if not (rows := database.rows(owed)):
        return
    from quizgen.service.lti.protocol import Services, Unreachable

    platform = Services(database, Platforms(database).get(context.platform))
    for row in rows:
        now, own, message = service.clock(), SCORES.update().where(_same(row)), json.loads(row.wanted)
        # Moodle refuses a score that is not a whole second later than the one before.
        timestamp = max(now, row.timestamp + 1)
        retry = now + min(_FIRST_RETRY_SECONDS * 2 ** min(row.tries, 9), _LAST_RETRY_SECONDS)
        # Until a reply comes, what the platform holds is unknown.
        database.write(own.values(timestamp=timestamp, tries=row.tries + 1, sent=""))
        try:
            platform.send_score(column.line_item, row.subject, _iso_time(timestamp), message)
        except QuizgenError as error:
            failure = {"failure": error.message.replace("\0", ""), "due": retry}
            if isinstance(error, Unreachable):
                database.write(SCORES.update().where(SCORES.c.column_id == column.id, _IS_OWED).values(failure))
                return
            database.write(own.values(failure))
        else:
            caveat = _check_stored(platform, column, row.subject, message)
            database.write(own.values(sent=row.wanted, failure="", caveat=caveat, tries=0, due=0))


def _columns(database: Database, context: Context) -> list[Record]:
    times = (ASSIGNMENTS.c[name] for name in ("opens", "due", "closes", "created"))
    return list(database.rows(select(COLUMNS, *times).join(ASSIGNMENTS).where(COLUMNS.c.context == context.id)))


def send_scores(service: Service, course: str) -> None:
    stamp, scores = grades_stamp(service.database, course), cache(partial(_scores_after_lateness, service, course))
    for context in contexts_of(service.database, course):
        for column in _columns(service.database, context):
            if column.stamp != stamp:
                _work_out(service, context, column, stamp, scores()[column.assignment])
            _send(service, context, column)


def courses_with_scores_to_send(database: Database, now: float) -> set[str]:
    columns = select(CONTEXTS.c.course, COLUMNS.c.stamp).join(COLUMNS).where(CONTEXTS.c.course != "").distinct()
    owing = (
        select(CONTEXTS.c.course)
        .select_from(CONTEXTS.join(COLUMNS).join(SCORES, SCORES.c.column_id == COLUMNS.c.id))
        .where(_IS_OWED, SCORES.c.due <= now)
        .distinct()
    )
    behind = {course for course, stamp in database.rows(columns) if stamp != grades_stamp(database, course)}
    return behind | {row.course for row in database.rows(owing)}


def send_again_now(database: Database, course: str) -> None:
    """Make what is owed due at once, and send again what the platform did not store whole."""
    own = SCORES.c.column_id.in_(select(COLUMNS.c.id).join(CONTEXTS).where(CONTEXTS.c.course == course))
    with database.writing() as connection:
        connection.execute(SCORES.update().where(own).values(due=0))
        connection.execute(SCORES.update().where(own, SCORES.c.caveat != "").values(sent=""))


def scores_by_assignment(database: Database, context: Context) -> dict[str, list[Record]]:
    found = defaultdict(list)
    query = (
        select(SCORES, COLUMNS.c.assignment, (~_IS_OWED).label("is_sent"))
        .join(COLUMNS)
        .where(COLUMNS.c.context == context.id)
    )
    for row in database.rows(query.order_by(SCORES.c.student)):
        found[row.assignment].append(row)
    return found


def assignments_with_columns(database: Database, course: str) -> set[str]:
    query = select(COLUMNS.c.assignment).join(CONTEXTS).where(CONTEXTS.c.course == course)
    return {row.assignment for row in database.rows(query)}
