"""A poll or a review sheet on the class's commonest open mistakes, as an exam file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import yaml

from quizgen.course.study.mistakes import ClassMistake

MOST_QUESTIONS = 5


def review_questions(mistakes: Sequence[ClassMistake], usable: Callable[[ClassMistake], Iterable[str]]) -> list[str]:
    """Return a question for each of the commonest open mistakes. `usable` gives those that may show one, best first."""
    chosen: list[str] = []
    for mistake in mistakes:
        questions = list(usable(mistake)) if mistake.open and len(chosen) < MOST_QUESTIONS else []
        if questions and set(questions).isdisjoint(chosen):
            chosen.append(questions[0])
    return chosen


def review_file(questions: Sequence[str], *, as_poll: bool) -> str:
    poll = {"poll": {"credit": "participation"}} if as_poll else {}
    fields = {"title": "Poll on common mistakes" if as_poll else "Review sheet", **poll, "questions": list(questions)}
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)
