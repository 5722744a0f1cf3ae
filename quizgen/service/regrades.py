"""Students' regrade requests: one for each part, and the staff's reply to it."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, select

from quizgen.errors import QuizgenError
from quizgen.service.database import Database, put
from quizgen.service.tables import REGRADE_REQUESTS

MAX_MESSAGE_LENGTH = 2_000
_ROWS = REGRADE_REQUESTS.c


@dataclass(frozen=True, slots=True)
class RegradeRequest:
    exam: str
    student: str
    question: str
    part: str
    message: str
    asked: float
    reply: str = ""
    replied_by: str = ""


def requests_at(database: Database, exam: str, student: str | None = None) -> list[RegradeRequest]:
    """Return an exam's requests, or one student's, oldest first."""
    query = select(REGRADE_REQUESTS).where(_ROWS.exam == exam, *([] if student is None else [_ROWS.student == student]))
    rows = database.rows(query.order_by(_ROWS.asked, _ROWS.student, _ROWS.question, _ROWS.part))
    return [RegradeRequest(**row._asdict()) for row in rows]


def ask(database: Database, request: RegradeRequest) -> None:
    """Store a request, unless the student has made one for this part."""
    with database.writing() as connection:
        put(connection, REGRADE_REQUESTS, [asdict(request)])


def answer(connection: Connection, request: RegradeRequest, reply: str, who: str) -> None:
    own = (column == getattr(request, column.name) for column in REGRADE_REQUESTS.primary_key)
    waiting = REGRADE_REQUESTS.update().where(*own, _ROWS.reply == "")
    if not connection.execute(waiting.values(reply=reply, replied_by=who)).rowcount:
        raise QuizgenError("Somebody has answered this request already. Your decision was not recorded.")
