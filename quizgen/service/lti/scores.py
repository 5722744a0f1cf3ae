"""Keeping a platform's gradebook equal to quizgen's. What has not arrived stays owed, and is tried again."""

from __future__ import annotations

import json
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, and_, select

from quizgen.errors import Place, QuizgenError
from quizgen.polls.plain_text import polls_of
from quizgen.polls.scoring import judged
from quizgen.polls.votes import Vote
from quizgen.service import ballots
from quizgen.service.context import Service
from quizgen.service.database import Database, Record, put
from quizgen.service.exams import StoredExam
from quizgen.service.live import ENDED, LivePoll
from quizgen.service.lti.platforms import Course, Platforms, digest
from quizgen.service.lti.tables import COLUMNS, COURSES, SCORES

PAUSE_SECONDS = 20
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 60, 3600
_POLL_REFRESH_SECONDS = 600
_IS_OWED = SCORES.c.wanted != SCORES.c.sent
_Scores = Callable[[str], str]
"""Gives a student's message, or nothing if they have no score to report."""


def came_as(database: Database, course: Course, target: str, subject: str) -> str:
    """Return the id under which a user opened this exam or poll before, if they did."""
    own = COLUMNS.c.course == course.id, COLUMNS.c.target == target, SCORES.c.subject == subject
    row = database.row(select(SCORES.c.student).join(COLUMNS).where(*own))
    return row.student if row else ""


def enrol(database: Database, course: Course, target: str, line_item: str, subject: str, student: str) -> bool:
    """Note who a user is, and where their score goes. False if another user has already come as this student."""
    column = digest(course.id, target, line_item)
    theirs = select(SCORES).join(COLUMNS).where(COLUMNS.c.course == course.id, COLUMNS.c.target == target)
    with database.writing() as connection:
        known = connection.execute(theirs.where((SCORES.c.subject == subject) | (SCORES.c.student == student))).all()
        if any((row.subject, row.student) != (subject, student) for row in known):
            return False
        if not any(row.column_id == column for row in known):
            about = {"id": column, "course": course.id, "target": target, "line_item": line_item, "stamp": ""}
            put(connection, COLUMNS, [about], "stamp")
            blank = dict.fromkeys(("wanted", "sent", "failure"), "") | dict.fromkeys(("tries", "due", "timestamp"), 0)
            put(connection, SCORES, [{"column_id": column, "subject": subject, "student": student, **blank}])
    return True


def _message(activity: str, grading: str, score: float | None = None, most: float = 0, comment: str = "") -> str:
    fields: dict[str, object] = {"activityProgress": activity, "gradingProgress": grading}
    if score is not None and most > 0:
        fields |= {"scoreGiven": max(0, round(score, 4)), "scoreMaximum": most}
    return json.dumps(fields | ({"comment": comment} if comment else {}))


def _exam_scores(service: Service, exam: StoredExam, now: float) -> _Scores:
    messages = {}
    for result in service.gradebooks.of(exam, now).grades.students:
        if result.status == "final":
            messages[result.student.id] = _message("Completed", "FullyGraded", result.score, result.max_score)
        elif result.status == "review":
            messages[result.student.id] = _message("Submitted", "PendingManual")
        elif result.status == "excused":
            messages[result.student.id] = _message("Completed", "PendingManual", comment="Excused.")
    return lambda student: messages.get(student, "")


def _poll_scores(service: Service, poll: LivePoll) -> _Scores:
    """Score the questions on which anybody voted, by the poll file's policy."""
    release, steps = service.polls.release(poll), service.polls.steps(poll)
    labels = {(one.variant.slot, one.part.id): one.label for one in polls_of(release)}
    cast, totals = ballots.counted(ballots.in_poll(service.database, poll)), defaultdict[str, float](float)
    votes = []
    for one in cast:
        label, when = (
            labels[steps[one.step].variant.slot, steps[one.step].part.id],
            datetime.fromtimestamp(one.saved, UTC),
        )
        votes.append((one.voter, Vote(label, {}, "", one.answer, Place(poll.code), time=when)))
    for outcome in judged(release, votes):
        totals[outcome.voter] += outcome.score
    most = sum(steps[step].part.points for step in {one.step for one in cast})
    voter = service.seats.student_for
    return lambda student: _message("Completed", "FullyGraded", totals[voter(student).casefold()], most) if most else ""


def _work_out(service: Service, column: Record, now: float) -> None:
    """Bring a column's scores up to date. Grading is skipped while nothing that it depends on has changed."""
    kind, _, name = column.target.partition(":")
    exam = service.exams.find(name) if kind == "exam" else None
    poll = service.polls.find(name) if kind == "poll" else None
    if exam:
        stamp = digest(repr(service.gradebooks.basis(exam, now)))
    else:
        # Corrections of who voted leave no mark on the poll.
        stamp = str(now // _POLL_REFRESH_SECONDS) if poll and poll.phase == ENDED else column.stamp
    if stamp == column.stamp:
        return
    scores = _exam_scores(service, exam, now) if exam else _poll_scores(service, poll) if poll else None
    assert scores is not None
    rows = service.database.rows(select(SCORES).where(SCORES.c.column_id == column.id))
    # A score that no longer stands, as when a quiz is reopened, is taken back.
    wanted = [(row, scores(row.student) or (row.wanted and _message("InProgress", "NotReady"))) for row in rows]
    with service.database.writing() as connection:
        for row, message in wanted:
            if message != row.wanted:
                connection.execute(SCORES.update().where(_same(row)).values(wanted=message, tries=0, due=0))
        # Somebody who has launched since the rows were read still needs their score.
        if len(connection.execute(select(SCORES.c.subject).where(SCORES.c.column_id == column.id)).all()) == len(rows):
            connection.execute(COLUMNS.update().where(COLUMNS.c.id == column.id).values(stamp=stamp))


def _same(row: Record) -> ColumnElement[bool]:
    return and_(SCORES.c.column_id == row.column_id, SCORES.c.subject == row.subject)


def _send(service: Service, column: Record, course: Course) -> None:
    database = service.database
    rows = database.rows(
        select(SCORES).where(SCORES.c.column_id == column.id, _IS_OWED, SCORES.c.due <= service.clock())
    )
    if not rows:
        return
    from quizgen.service.lti.protocol import Services, Unreachable

    platform = Services(database, Platforms(database).of(course))
    for row in rows:
        now, own = service.clock(), SCORES.update().where(_same(row))
        # Moodle refuses a score that is not a whole second later than the one before.
        timestamp, pause = (
            max(now, row.timestamp + 1),
            min(_FIRST_RETRY_SECONDS * 2 ** min(row.tries, 9), _LAST_RETRY_SECONDS),
        )
        # This claims it against other copies of the service. Until a reply comes, what the platform holds is unknown.
        claim = own.where(SCORES.c.timestamp == row.timestamp, SCORES.c.wanted == row.wanted)
        if not database.write(claim.values(timestamp=timestamp, tries=row.tries + 1, due=now + pause, sent="")):
            continue
        try:
            when = datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="milliseconds")
            platform.send_score(column.line_item, row.subject, when, json.loads(row.wanted))
        except QuizgenError as error:
            database.write(own.values(failure=error.message.replace("\0", "")))
            if isinstance(error, Unreachable):
                return
        else:
            database.write(
                own.where(SCORES.c.timestamp == timestamp).values(sent=row.wanted, failure="", tries=0, due=0)
            )


def send_what_is_owed(service: Service) -> None:
    courses = {course.id: course for course in Platforms(service.database).courses() if course.connected}
    for column in service.database.rows(select(COLUMNS).where(COLUMNS.c.line_item != "")) if courses else ():
        if column.course in courses:
            try:
                _work_out(service, column, service.clock())
                _send(service, column, courses[column.course])
            except Exception:
                logging.getLogger(__name__).exception("The scores of %s could not be sent.", column.target)


def keep_sending(service: Service) -> None:
    """Run for as long as the service does. A quiz can end by the clock, with no request to prompt this."""
    while True:
        time.sleep(PAUSE_SECONDS)
        try:
            send_what_is_owed(service)
        except Exception:
            logging.getLogger(__name__).exception("Scores could not be sent. They will be tried again.")


def hurry(database: Database) -> None:
    """Make every score that is owed due at once."""
    with database.writing() as connection:
        connection.execute(COLUMNS.update().values(stamp=""))
        connection.execute(SCORES.update().values(due=0))


def standing(database: Database) -> dict[tuple[str, str], list[Record]]:
    """Return the score of everyone who has launched, by course and target."""
    found = defaultdict(list)
    query = select(SCORES, COLUMNS.c.course, COLUMNS.c.target, COLUMNS.c.line_item).join(COLUMNS).join(COURSES)
    for row in database.rows(query.order_by(SCORES.c.student)):
        found[row.course, row.target].append(row)
    return found
