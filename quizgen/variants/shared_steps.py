"""Steps worked out once for all the draws that agree on the params behind them, whatever else they drew."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache, partial

from quizgen.authoring.questions import Question
from quizgen.errors import MathError
from quizgen.expressions.values import Value
from quizgen.variants.mistakes import Mistake

_MOST_KEPT = 20_000
Known = tuple[Value, Value]
"""A value, raw and finished."""


def _params_behind(question: Question, name: str, made: tuple[Mistake, ...]) -> tuple[str, ...] | None:
    """Return None for what is not shared: a param, or a step that needs every param."""
    used = [name, *(one for mistake in made for change in mistake.changes.values() for one in change.names)]
    behind = tuple(param for param in question.params if any(param in question.needs.get(one, ()) for one in used))
    return behind if name in question.steps and len(behind) < len(question.params) else None


class SharedSteps:
    def __init__(self, question: Question) -> None:
        self.params_behind = cache(partial(_params_behind, question))
        self.values: dict[Hashable, Known | MathError] = {}
        self.workings: dict[Hashable, tuple[list[str], list[str]]] = {}

    def keep(self, key: Hashable, value: Known | MathError) -> None:
        if len(self.values) >= _MOST_KEPT:
            self.forget()
        self.values[key] = value

    def forget(self) -> None:
        self.values.clear()
        self.workings.clear()
