"""Written answers that are marked by rubric. Each is lent to one grader at a time."""

from __future__ import annotations

import json
import random
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, ScalarSelect, and_, func, select

from quizgen.grading.records import Picture, RubricMark
from quizgen.marking.programs import NOT_RUN
from quizgen.service.courses.model import Enrollment
from quizgen.service.courses.tables import ENROLLMENTS
from quizgen.service.db.engine import Database, upsert
from quizgen.service.errors import Refusal
from quizgen.service.grading.rubric_marks import AnswerKey, append_rubric_mark, rubric_mark_in
from quizgen.service.grading.tables import PILE_ANSWERS, RUBRIC_MARKS
from quizgen.workflows.grade import Gradebook

HELD_MINUTES = 30
"""After this long, an answer that its grader has left unmarked goes to somebody else."""
_ROWS_IN_A_TRANSACTION = 200
_ROWS = PILE_ANSWERS.c
_KEY = "student", "item", "variant"
_WITH_MARK = select(PILE_ANSWERS, *(RUBRIC_MARKS.c[name] for name in ("ticks", "offered", "comment", "who"))).outerjoin(
    RUBRIC_MARKS,
    and_(
        RUBRIC_MARKS.c.number == _ROWS.saves, *(RUBRIC_MARKS.c[name] == _ROWS[name] for name in ("assignment", *_KEY))
    ),
)


class Pile(NamedTuple):
    """The answers that share a rubric. `source` is the question's id in its bank, as a pool has several."""

    assignment: str
    question: str
    source: str
    part: str

    @property
    def rows(self) -> ColumnElement[bool]:
        return and_(*(_ROWS[name] == value for name, value in self._asdict().items()))


@dataclass(frozen=True, slots=True)
class WrittenAnswer:
    id: str
    pile: Pile
    key: AnswerKey
    """It names the student, so no page shows it."""
    text: str
    pictures: tuple[Picture, ...]
    is_marked: bool
    mark: RubricMark | None
    """The latest. An answer that has one waits again if its items have left the rubric."""
    set_score: float | None
    """From a correction or a file of scores, which outranks the ticks."""
    place: float
    saves: int

    @property
    def variant(self) -> str:
        return self.key[2]


class Progress(NamedTuple):
    marked: int
    total: int


def _answers(database: Database, *conditions: ColumnElement[bool], most: int | None = None) -> list[WrittenAnswer]:
    return [
        WrittenAnswer(
            row.id,
            Pile(row.assignment, row.question, row.source, row.part),
            (row.student, row.item, row.variant),
            row.text,
            tuple(Picture(*picture) for picture in json.loads(row.pictures)),
            row.is_marked,
            None if row.ticks is None else rubric_mark_in(row),
            row.set_score,
            row.place,
            row.saves,
        )
        for row in database.rows(_WITH_MARK.where(*conditions).order_by(_ROWS.place.desc()).limit(most))
    ]


def find_answer(database: Database, assignment: str, answer: str) -> WrittenAnswer | None:
    return next(iter(_answers(database, _ROWS.assignment == assignment, _ROWS.id == answer)), None)


def marked_answers(database: Database, pile: Pile) -> list[WrittenAnswer]:
    return _answers(database, pile.rows, _ROWS.is_marked)


def count_marked_without(database: Database, pile: Pile, items: Sequence[str]) -> int:
    """Count the answers that were marked before one of these items existed."""
    offered = _WITH_MARK.with_only_columns(RUBRIC_MARKS.c.offered, func.count()).where(pile.rows, _ROWS.is_marked)
    groups = database.rows(offered.group_by(RUBRIC_MARKS.c.offered))
    return sum(count for known, count in groups if known and not set(items) <= set(known.split()))


def previous_answer(database: Database, pile: Pile, grader: Enrollment, shown: WrittenAnswer | None) -> str:
    """Return the id of the answer that this grader marked before the one shown, if there is one."""
    earlier = [_ROWS.place < shown.place] if shown and shown.is_marked else []
    found = _answers(database, pile.rows, _ROWS.is_marked, _ROWS.grader == grader.id, *earlier, most=1)
    return found[0].id if found else ""


def pile_progress(database: Database, assignment: str) -> dict[Pile, Progress]:
    names = [_ROWS[name] for name in Pile._fields]
    query = select(*names, func.count().filter(_ROWS.is_marked), func.count()).where(_ROWS.assignment == assignment)
    rows = database.rows(query.group_by(*names).order_by(*names))
    return {Pile._make(row[:4]): Progress._make(row[4:]) for row in rows}


def _pile_rows(assignment: str, book: Gradebook, numbers: Mapping[AnswerKey, int]) -> Iterator[dict[str, object]]:
    for result in book.grades.students:
        for part in result.parts:
            key = result.student.id, part.item, part.variant
            if part.mark.reason == NOT_RUN:
                continue
            if part.concern == "text" and part.points and (part.score is None or key in numbers):
                pile = Pile(assignment, part.question, book.release.variants[part.variant].question, part.part)
                is_by_ticks = part.score is None or (part.rubric and not part.is_overruled)
                yield {
                    **pile._asdict(),
                    **dict(zip(_KEY, key, strict=True)),
                    "text": part.answer,
                    "pictures": json.dumps([astuple(picture) for picture in part.pictures]),
                    "is_marked": part.score is not None,
                    "set_score": None if is_by_ticks else part.score,
                    "saves": numbers.get(key, 0),
                }


def update_piles(database: Database, assignment: str, book: Gradebook, numbers: Mapping[AnswerKey, int]) -> None:
    """Add the answers that have come in, and take out those that were replaced or scored in another way."""
    wanted = {tuple(row[name] for name in _KEY): row for row in _pile_rows(assignment, book, numbers)}
    state = "is_marked", "set_score"
    query = select(_ROWS.id, *(_ROWS[name] for name in (*_KEY, *state))).where(_ROWS.assignment == assignment)
    stored = {tuple(row[1:4]): row for row in database.rows(query)}
    # Neither the id nor the order tells a grader whose answer it is.
    new = [
        row | {"id": secrets.token_hex(8), "place": random.random(), "grader": "", "held_until": 0}
        for key, row in wanted.items()
        if key not in stored
    ]
    for start in range(0, len(new), _ROWS_IN_A_TRANSACTION):
        with database.writing() as connection:
            upsert(connection, PILE_ANSWERS, new[start : start + _ROWS_IN_A_TRANSACTION])
    statements: list[Executable] = []
    for key, row in stored.items():
        if key not in wanted:
            statements.append(PILE_ANSWERS.delete().where(_ROWS.id == row.id))
        elif (values := {name: wanted[key][name] for name in state}) != dict(zip(state, row[4:], strict=True)):
            # An answer that was marked again meanwhile is left to the next update.
            unchanged = _ROWS.id == row.id, _ROWS.saves == wanted[key]["saves"]
            statements.append(PILE_ANSWERS.update().where(*unchanged).values(**values, held_until=0))
    for start in range(0, len(statements), _ROWS_IN_A_TRANSACTION):
        with database.writing() as connection:
            for statement in statements[start : start + _ROWS_IN_A_TRANSACTION]:
                connection.execute(statement)


def lend_answer(database: Database, pile: Pile, grader: Enrollment, now: float) -> WrittenAnswer | None:
    """Return the answer that this grader holds, or else lend them the next that nobody on the staff does."""
    is_own, is_unmarked = _ROWS.grader == grader.id, and_(pile.rows, ~_ROWS.is_marked)
    has_left = _ROWS.grader.in_(
        select(ENROLLMENTS.c.id).where(ENROLLMENTS.c.course == grader.course, ENROLLMENTS.c.is_dropped)
    )
    is_free = is_unmarked & (is_own | (_ROWS.held_until <= now) | has_left)
    while row := database.row(select(_ROWS.id).where(is_free).order_by(is_own.desc(), _ROWS.place).limit(1)):
        # Of two graders who found the same row, the update succeeds for one.
        lend = PILE_ANSWERS.update().where(_ROWS.id == row.id, is_free)
        if database.write(lend.values(grader=grader.id, held_until=now + 60 * HELD_MINUTES)):
            return find_answer(database, pile.assignment, row.id)
    return None


def _last_place(assignment: str) -> ScalarSelect[float]:
    others = PILE_ANSWERS.alias()
    return select(func.max(others.c.place) + 1).where(others.c.assignment == assignment).scalar_subquery()


def put_back(database: Database, answer: WrittenAnswer, grader: Enrollment) -> None:
    """Return an unmarked answer to the bottom of its pile."""
    own = PILE_ANSWERS.update().where(_ROWS.id == answer.id, _ROWS.grader == grader.id, ~_ROWS.is_marked)
    database.write(own.values(grader="", held_until=0, place=_last_place(answer.pile.assignment)))


def mark_answer(database: Database, answer: WrittenAnswer, grader: Enrollment, mark: RubricMark, saves: int) -> None:
    """Store a grader's ticks. `saves` is what the answer's count was when they were shown it."""
    change = PILE_ANSWERS.update().where(_ROWS.id == answer.id, _ROWS.saves == saves)
    if not answer.is_marked:
        change = change.where(_ROWS.grader == grader.id).values(place=_last_place(answer.pile.assignment))
    with database.writing() as connection:
        if not connection.execute(change.values(is_marked=True, saves=saves + 1)).rowcount:
            raise Refusal(
                "That answer has been marked, or passed to another grader, since it was shown. Nothing changed."
            )
        append_rubric_mark(connection, answer.pile.assignment, saves + 1, mark)
