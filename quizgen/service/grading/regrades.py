"""Students' regrade requests: one for each part, and the staff's reply to it."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, func, select

from quizgen.service.assignments.changes import note_change
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.errors import Refusal
from quizgen.service.grading.tables import REGRADES

MAX_MESSAGE_LENGTH = 2_000
_ROWS = REGRADES.c


@dataclass(frozen=True, slots=True)
class RegradeRequest:
    assignment: str
    student: str
    question: str
    part: str
    message: str
    asked: float
    reply: str = ""
    replied_by: str = ""
    correction: int | None = None

    @property
    def is_answered(self) -> bool:
        """A reply whose points were undone is kept as a draft, and its request waits again."""
        return bool(self.replied_by)


def requests_at(database: Database, assignment: str, student: str | None = None) -> list[RegradeRequest]:
    """Return an assignment's requests, or one student's, oldest first."""
    query = select(REGRADES).where(_ROWS.assignment == assignment)
    query = query if student is None else query.where(_ROWS.student == student)
    rows = database.rows(query.order_by(_ROWS.asked, _ROWS.student, _ROWS.question, _ROWS.part))
    return [RegradeRequest(**row._asdict()) for row in rows]


def count_waiting_requests(database: Database, course: str) -> dict[str, int]:
    query = select(_ROWS.assignment, func.count()).join(ASSIGNMENTS).group_by(_ROWS.assignment)
    return {
        row[0]: row[1] for row in database.rows(query.where(ASSIGNMENTS.c.course == course, _ROWS.replied_by == ""))
    }


def add_request(database: Database, request: RegradeRequest) -> None:
    """Store a request, unless the student has made one for this part."""
    with database.writing() as connection:
        upsert(connection, REGRADES, [asdict(request)])
        # Updating the marks finds who else gave this answer.
        note_change(connection, request.assignment)


def store_reply(connection: Connection, request: RegradeRequest, reply: str, who: str, correction: int | None) -> None:
    own = (column == getattr(request, column.name) for column in REGRADES.primary_key)
    waiting = REGRADES.update().where(*own, _ROWS.replied_by == "")
    if not connection.execute(waiting.values(reply=reply, replied_by=who, correction=correction)).rowcount:
        raise Refusal("Somebody has answered this request already. Your decision was not recorded.")
