"""What students' answers have shown, over the whole course: in assignments and in practice."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import select

from quizgen.course.study.observations import MistakeKind, Observation, Translator, observation_from_json
from quizgen.service.db.engine import Database
from quizgen.service.grading.tables import SCORES
from quizgen.service.study.questions import Syllabus, questions_of
from quizgen.service.study.tables import PRACTICE


@dataclass(frozen=True)
class History:
    observations: dict[str, list[Observation]]
    """By student. A source is an assignment's id."""
    kinds: dict[str, MistakeKind]
    titles: dict[str, str]
    topics: dict[str, str]
    """These two are by question."""


def history_of(
    database: Database, course: str, syllabus: Syllabus, sources: Collection[str], student: str | None = None
) -> History:
    """Read practice and the assignments in `sources`, for one student or for all."""
    history, scores, practice = History(defaultdict(list), {}, {}, {}), SCORES.c, PRACTICE.c
    for key in sources:
        assignment = syllabus.assignments[key]
        for name, known in questions_of(database, assignment.release).items():
            history.titles[name], history.topics[name] = known.question.title, known.topic
    query = select(scores.assignment, scores.student, scores.observations).where(scores.assignment.in_(list(sources)))
    translators: dict[str, Translator] = {}
    for key, whose, stored in database.rows(query if student is None else query.where(scores.student == student)):
        assignment = syllabus.assignments[key]
        if key not in translators:
            questions = questions_of(database, assignment.release)
            translators[key] = Translator({name: known.kinds for name, known in questions.items()})
        # Answers from files may have no time of their own.
        date = assignment.schedule.due or assignment.schedule.closes or assignment.created
        for seen in map(observation_from_json, json.loads(stored or "[]")):
            history.observations[whose].append(
                translators[key].translate(seen)._replace(time=seen.time or date, source=key)
            )
    for translator in translators.values():
        history.kinds.update(translator.kinds)
    columns = practice.student, practice.question, practice.title, practice.topic, practice.kinds, practice.observation
    query = select(*columns).where(practice.course == course, practice.observation != "")
    _add_practice(history, database.rows(query if student is None else query.where(practice.student == student)))
    return history


def _add_practice(history: History, rows: Iterable[Iterable[str]]) -> None:
    for whose, question, title, topic, kinds, stored in rows:
        translator = Translator({question: {name: MistakeKind(*kind) for name, kind in json.loads(kinds).items()}})
        history.observations[whose].append(translator.translate(observation_from_json(json.loads(stored))))
        history.kinds.update(translator.kinds)
        history.titles[question], history.topics[question] = title, topic
