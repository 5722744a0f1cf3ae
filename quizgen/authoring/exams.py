"""An exam whose questions have been found and whose ids, points and times have been checked."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypeVar

from quizgen.authoring.documents import Address, Document
from quizgen.authoring.exam_fields import EntryFields, ExamFields, SectionFields
from quizgen.authoring.fields import validate
from quizgen.authoring.macro_files import in_markdown
from quizgen.authoring.questions import Question
from quizgen.authoring.times import read_time, read_zone
from quizgen.errors import QuizgenError, suggestion

MAX_QUESTIONS = 500
Result = TypeVar("Result")


@dataclass(frozen=True)
class Item:
    """One entry of the exam: a question, or a pool to pick from."""

    id: str
    entry: EntryFields
    questions: tuple[Question, ...]
    points: float
    section: int
    address: Address

    @property
    def slots(self) -> tuple[str, ...]:
        count = self.entry.pick or 1
        return (self.id,) if count == 1 else tuple(f"{self.id}-{number + 1}" for number in range(count))


@dataclass(frozen=True)
class Exam:
    document: Document
    fields: ExamFields
    sections: tuple[SectionFields, ...]
    items: tuple[Item, ...]
    timezone: str
    opens: datetime | None
    closes: datetime | None

    @property
    def questions(self) -> dict[str, Question]:
        return {question.id: question for item in self.items for question in item.questions}


def read_exam(document: Document, find: Callable[[str], Question]) -> Exam:
    if "parts" in document.data:
        raise document.error('this is a question, not an exam. List it under "questions" in an exam file.')
    document = in_markdown(document)
    if "poll" not in document.data and ("poll",) in document.lines:
        document.data["poll"] = {}
    fields = validate(ExamFields, document)
    if bool(fields.questions) == bool(fields.sections):
        raise document.error('an exam needs either "questions" or "sections".', "sections")
    sections = tuple(
        section if "shuffle" in section.model_fields_set else section.model_copy(update={"shuffle": fields.shuffle})
        for section in fields.sections or [SectionFields(questions=fields.questions)]
    )
    items: list[Item] = []
    taken: dict[str, Address] = {}
    for number, section in enumerate(sections):
        for index, entry in enumerate(section.questions):
            address = (*(("sections", number) if fields.sections else ()), "questions", index)
            for name in sorted(entry.model_fields_set & {"twin", "short"}) if fields.poll is None else ():
                raise document.error(f'"{name}" is only for polls. Add a "poll" block, or remove it.', *address, name)
            if entry.bonus and fields.poll is not None:
                raise document.error('"bonus" is only for exams. Remove it.', *address, "bonus")
            items.append(_item(document, entry, number, address, find))
            for slot in {items[-1].id, *items[-1].slots}:
                if (first := taken.setdefault(slot.casefold(), address)) != address:
                    message = f'"{slot}" is used here and on line {document.place(*first).line}. Give one its own "id".'
                    raise document.error(message, *address)
            if len(taken) > MAX_QUESTIONS:
                raise document.error(f"an exam may have at most {MAX_QUESTIONS} questions.", *address)
    if any(item.entry.bonus for item in items) and not any(item.points for item in items if not item.entry.bonus):
        raise document.error("an exam needs some points that are not a bonus.", *items[0].address)
    zone = _at(document, ("timezone",), partial(read_zone, fields.timezone)) if fields.timezone else None
    opens, closes = (
        _at(document, (name,), partial(read_time, text, zone)) if text else None
        for name, text in (("opens", fields.opens), ("closes", fields.closes))
    )
    if opens and closes and closes <= opens:
        raise document.error('"closes" must come after "opens".', "closes")
    return Exam(document, fields, sections, tuple(items), zone.key if zone else "", opens, closes)


def _at(document: Document, address: Address, read: Callable[[], Result]) -> Result:
    """Give an error that has no place of its own this one."""
    try:
        return read()
    except QuizgenError as error:
        raise (error if error.place else document.error(error.message, *address)) from None


def _item(
    document: Document, entry: EntryFields, section: int, address: Address, find: Callable[[str], Question]
) -> Item:
    if bool(entry.use) == bool(entry.pool) or (entry.pick and not entry.pool):
        raise document.error('an entry needs either "use", or "pick" with "from".', *address)
    if entry.pool and not entry.id:
        raise document.error('an entry with "pick" needs an "id".', *address)
    if entry.pool and entry.short:
        raise document.error('"short" words one question, so it cannot go with "pick".', *address, "short")
    questions = tuple(_at(document, address, partial(find, name)) for name in entry.pool or [str(entry.use)])
    if len({question.id for question in questions}) < max(len(questions), entry.pick or 1):
        raise document.error(f'"from" needs at least {entry.pick or 1} questions, each listed once.', *address, "from")
    item_id = entry.id or questions[0].id
    if entry.id and (not re.fullmatch(r"\w[\w ./-]{0,99}", item_id) or ".." in item_id):
        raise document.error('an id is made of letters, digits, "_", "-" and "/".', *address, "id")
    params = {name for question in questions for name in question.params}
    for name in sorted(entry.pins.keys() - params):
        raise document.error(f'"{item_id}" has no param "{name}".{suggestion(name, params)}', *address, "with", name)
    totals = {sum(part.points for part in question.fields.parts.values()) for question in questions}
    if entry.points is None and len(totals) > 1:
        raise document.error('these questions differ in their points. Give the entry "points".', *address)
    if entry.points and 0 in totals:
        raise document.error("a question whose parts have no points cannot be scaled.", *address, "points")
    return Item(item_id, entry, questions, totals.pop() if entry.points is None else entry.points, section, address)
