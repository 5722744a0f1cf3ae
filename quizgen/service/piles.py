"""Written answers that are marked by rubric. Each is lent to one grader at a time.

They are copied out of the gradebook into a table, so that handing out the next one grades nothing.
"""

from __future__ import annotations

import json
import random
import secrets
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, and_, bindparam, func, select

from quizgen.errors import QuizgenError
from quizgen.grading.records import Picture, RubricMark
from quizgen.service.database import Database, put
from quizgen.service.staff import Member
from quizgen.service.tables import WRITTEN_ANSWERS
from quizgen.workflows.grade import Gradebook

HELD_MINUTES = 30
"""After this long, an answer that its grader has left unmarked goes to somebody else."""
_ROWS = WRITTEN_ANSWERS.c
_UNMARKED = _ROWS.ticks.is_(None)


class Pile(NamedTuple):
    """The answers that share a rubric. `source` is the question's id in its bank, as a pool has several."""

    exam: str
    question: str
    source: str
    part: str

    @property
    def rows(self) -> ColumnElement[bool]:
        return and_(_ROWS.counts, *(_ROWS[name] == value for name, value in self._asdict().items()))


@dataclass(frozen=True, slots=True)
class WrittenAnswer:
    """What a grader is shown. It leaves out whose answer it is."""

    id: str
    pile: Pile
    variant: str
    text: str
    pictures: tuple[Picture, ...]
    ticks: tuple[str, ...] | None
    comment: str
    marked_by: str
    place: float
    saves: int


class Progress(NamedTuple):
    marked: int
    total: int


def _answers(database: Database, *conditions: ColumnElement[bool], last: int | None = None) -> list[WrittenAnswer]:
    query = select(WRITTEN_ANSWERS).where(*conditions).order_by(_ROWS.place.desc()).limit(last)
    return [
        WrittenAnswer(
            row.id,
            Pile(row.exam, row.question, row.source, row.part),
            row.variant,
            row.text,
            tuple(Picture(*one) for one in json.loads(row.pictures)),
            None if row.ticks is None else tuple(row.ticks.split()),
            row.comment,
            row.marked_by,
            row.place,
            row.saves,
        )
        for row in database.rows(query)
    ]


def find(database: Database, exam: str, answer: str) -> WrittenAnswer | None:
    return next(iter(_answers(database, _ROWS.exam == exam, _ROWS.id == answer)), None)


def marked_in(database: Database, pile: Pile) -> list[WrittenAnswer]:
    return _answers(database, pile.rows, ~_UNMARKED)


def marked_before(database: Database, pile: Pile, grader: Member, shown: WrittenAnswer | None) -> str:
    """Return the id of the answer that this grader marked before the one shown, if there is one."""
    earlier = [_ROWS.place < shown.place] if shown and shown.ticks is not None else []
    found = _answers(database, pile.rows, ~_UNMARKED, _ROWS.grader == grader.id, *earlier, last=1)
    return found[0].id if found else ""


def progress(database: Database, exam: str) -> dict[Pile, Progress]:
    names = [_ROWS[name] for name in Pile._fields]
    query = select(*names, func.count(_ROWS.ticks), func.count()).where(_ROWS.exam == exam, _ROWS.counts)
    rows = database.rows(query.group_by(*names).order_by(*names))
    return {Pile._make(row[:4]): Progress._make(row[4:]) for row in rows}


def _to_mark(exam: str, book: Gradebook) -> Iterator[dict[str, object]]:
    unmarked = {"grader": "", "held_until": 0, "comment": "", "marked_by": "", "saves": 0, "counts": True}
    for result in book.grades.students:
        for part in result.parts:
            if part.concern == "text" and part.points and (part.score is None or part.rubric):
                pile = Pile(exam, part.question, book.release.variants[part.variant].question, part.part)
                whose = {"student": result.student.id, "item": part.item, "variant": part.variant}
                answer = {"text": part.answer, "pictures": json.dumps([astuple(one) for one in part.pictures])}
                # Neither the id nor the order tells a grader whose answer it is.
                yield (
                    pile._asdict() | whose | answer | unmarked | {"id": secrets.token_hex(8), "place": random.random()}
                )


def refill(database: Database, exam: str, book: Gradebook) -> None:
    """Add the answers that have come in, and set aside those that were replaced or scored in another way."""
    key = "student", "item", "variant"
    wanted = {tuple(row[name] for name in key): row for row in _to_mark(exam, book)}
    query = select(_ROWS.id, *(_ROWS[name] for name in key)).where(_ROWS.exam == exam, _ROWS.counts)
    held: dict[tuple[object, ...], str] = {tuple(row[1:]): row.id for row in database.rows(query)}
    if wanted.keys() != held.keys():
        with database.writing() as connection:
            new = [row for whose, row in wanted.items() if whose not in held]
            put(connection, WRITTEN_ANSWERS, new, "counts", by=("exam", *key))
            if gone := [{"gone": id_} for whose, id_ in held.items() if whose not in wanted]:
                connection.execute(
                    WRITTEN_ANSWERS.update().where(_ROWS.id == bindparam("gone")).values(counts=False), gone
                )


def overruled(database: Database, pile: Pile, book: Gradebook) -> dict[str, float]:
    """Return the scores that ticks do not decide, by the answer's id: those from a correction or a file of scores."""
    scores = {
        (result.student.id, part.item, part.variant): part.score
        for result in book.grades.students
        for part in result.parts
        if part.concern == "text" and part.score is not None and (part.is_overruled or not part.rubric)
    }
    rows = database.rows(select(_ROWS.id, _ROWS.student, _ROWS.item, _ROWS.variant).where(pile.rows)) if scores else []
    return {row.id: scores[whose] for row in rows if (whose := (row.student, row.item, row.variant)) in scores}


def take(database: Database, pile: Pile, grader: Member, now: float) -> WrittenAnswer | None:
    """Return the answer that this grader holds, or else lend them the next that nobody does."""
    is_own = _ROWS.grader == grader.id
    is_open = and_(pile.rows, _UNMARKED, is_own | (_ROWS.held_until <= now))
    while row := database.row(select(_ROWS.id).where(is_open).order_by(is_own.desc(), _ROWS.place).limit(1)):
        # Of two graders who found the same row, the update succeeds for one.
        lend = WRITTEN_ANSWERS.update().where(_ROWS.id == row.id, is_open)
        if database.write(lend.values(grader=grader.id, held_until=now + 60 * HELD_MINUTES)):
            return find(database, pile.exam, row.id)
    return None


def _last_place(exam: str) -> ScalarSelect[float]:
    others = WRITTEN_ANSWERS.alias()
    return select(func.max(others.c.place) + 1).where(others.c.exam == exam).scalar_subquery()


def put_back(database: Database, answer: WrittenAnswer, grader: Member) -> None:
    """Return an unmarked answer to the bottom of its pile."""
    own = WRITTEN_ANSWERS.update().where(_ROWS.id == answer.id, _ROWS.grader == grader.id, _UNMARKED)
    database.write(own.values(grader="", held_until=0, place=_last_place(answer.pile.exam)))


def mark(database: Database, answer: WrittenAnswer, grader: Member, ticks: list[str], comment: str, saves: int) -> None:
    """Store a grader's ticks. `saves` is what the answer's count was when they were shown it."""
    change = WRITTEN_ANSWERS.update().where(_ROWS.id == answer.id, _ROWS.saves == saves)
    if answer.ticks is None:
        change = change.where(_ROWS.grader == grader.id).values(place=_last_place(answer.pile.exam))
    given = {"ticks": " ".join(ticks), "comment": comment, "marked_by": grader.name, "saves": saves + 1}
    if not database.write(change.values(given)):
        raise QuizgenError(
            "That answer has been marked, or passed to another grader, since it was shown. Nothing changed."
        )


def saves_at(database: Database, exam: str) -> int:
    """Return a count that grows whenever an answer is marked."""
    return int(database.rows(select(func.sum(_ROWS.saves)).where(_ROWS.exam == exam))[0][0] or 0)


def marks_at(database: Database, exam: str) -> tuple[RubricMark, ...]:
    columns = _ROWS.student, _ROWS.item, _ROWS.variant, _ROWS.ticks, _ROWS.comment, _ROWS.marked_by
    rows = database.rows(select(*columns).where(_ROWS.exam == exam, ~_UNMARKED).order_by(*columns[:3]))
    return tuple(
        RubricMark(row.student, row.item, row.variant, tuple(row.ticks.split()), row.comment, row.marked_by)
        for row in rows
    )
