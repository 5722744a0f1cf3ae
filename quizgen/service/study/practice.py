"""Drawing a student's next practice question, and recording their one answer to it."""

from __future__ import annotations

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select

from quizgen.course.study.choosing import choices, draw_for, topic_ratings
from quizgen.course.study.mistakes import by_priority, mistake_records
from quizgen.course.study.observations import MistakeKind, observe
from quizgen.marking.marks import Mark
from quizgen.marking.parts import mark_parts
from quizgen.service.assignments.releases import pack_variant, unpack_variant
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.courses.policy import zone_of
from quizgen.service.db.engine import Database, upsert
from quizgen.service.grading.reads import summaries_in
from quizgen.service.study.history import History
from quizgen.service.study.questions import Syllabus, practice_pool, usable_questions
from quizgen.service.study.tables import PRACTICE
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Variant

_ROWS = PRACTICE.c
_RECENT = 3
"""So many of the last questions are not given again while there is another, so that skipping one moves on."""


@dataclass(frozen=True)
class Practice:
    number: int
    variant: Variant
    topic: str
    mistake: MistakeKind | None
    """The open mistake that it was drawn for."""
    answers: dict[str, str] | None

    def mark(self, answers: Mapping[str, str]) -> dict[str, Mark]:
        return mark_parts({part.id: part.rule for part in self.variant.parts}, answers)


def find_practice(database: Database, course: str, student: str, number: int) -> Practice | None:
    row = database.row(select(PRACTICE).where(_ROWS.course == course, _ROWS.student == student, _ROWS.number == number))
    if row is None:
        return None
    kinds = (MistakeKind(*kind) for kind in json.loads(row.kinds).values())
    mistake = next((kind for kind in kinds if kind.key == row.mistake), None)
    return Practice(number, unpack_variant(row.variant), row.topic, mistake, json.loads(row.answers or "null"))


def draw_next(service: Service, course: Course, student: str, syllabus: Syllabus, history: History) -> int | None:
    """Store a new question and return its number, or None if there is nothing to practise yet."""
    database, now, zone = service.database, service.clock(), zone_of(course)
    observations, questions = history.observations[student], usable_questions(database, syllabus)
    pool = practice_pool(questions, by_priority(mistake_records(observations, zone)))
    difficulties = {
        question: rating
        for summary in summaries_in(database, course.id).values()
        for question, rating in summary.difficulties.items()
    }
    own = select(_ROWS.number, _ROWS.question).where(_ROWS.course == course.id, _ROWS.student == student)
    recent = database.rows(own.order_by(_ROWS.number.desc()).limit(_RECENT))
    options = choices(observations, pool, topic_ratings(observations, history.topics, difficulties), now, zone)
    last = {row.question for row in recent}
    for choice in sorted(options, key=lambda choice: choice.question in last):
        known = questions[choice.question]
        if variant := draw_for(VariantGenerator(known.question, secrets.token_hex(16)), student, choice.mistake):
            names = {name for part in variant.parts for wrong in part.rule.wrong for name in wrong.mistakes}
            row = {
                "course": course.id,
                "student": student,
                "number": (number := recent[0].number + 1 if recent else 1),
                "question": choice.question,
                "title": variant.title,
                "topic": known.topic,
                "mistake": choice.mistake if choice.is_open else "",
                "kinds": json.dumps({name: kind for name, kind in known.kinds.items() if name in names}),
                "variant": pack_variant(variant),
                "drawn": now,
            }
            # Of two requests at once, the first one's question serves both.
            with database.writing() as connection:
                upsert(connection, PRACTICE, [row | {"answers": "", "observation": ""}])
            return int(number)
    return None


def record_answer(
    service: Service,
    course: str,
    student: str,
    practice: Practice,
    answers: Mapping[str, str],
    marks: Mapping[str, Mark],
) -> None:
    """Only the first answer counts, since the key is shown after it."""
    variant, now = practice.variant, service.clock()
    seen = observe(now, "", variant.question, [(part, marks[part.id]) for part in variant.parts])
    own = _ROWS.course == course, _ROWS.student == student, _ROWS.number == practice.number, _ROWS.answered.is_(None)
    values = {"answers": json.dumps(answers), "observation": json.dumps(seen) if seen else "", "answered": now}
    service.database.write(PRACTICE.update().where(*own).values(values))
