"""Steps worked out once for all the draws that agree on the params behind them, whatever else they drew."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from quizgen.authoring.questions import Question
from quizgen.errors import MathError
from quizgen.expressions.values import Value
from quizgen.variants.mistakes import Mistake

_MOST_KEPT = 512
Known = tuple[Value, Value]
"""A value, raw and finished."""


def _params_behind(question: Question, name: str, made: tuple[Mistake, ...]) -> tuple[str, ...] | None:
    """Return None for what is not shared: a param, or a step that needs every param."""
    used = [name, *(one for mistake in made for change in mistake.changes.values() for one in change.names)]
    behind = tuple(param for param in question.params if any(param in question.needs.get(one, ()) for one in used))
    return behind if name in question.steps and len(behind) < len(question.params) else None


@dataclass(slots=True)
class Shared:
    """What follows from one choice of values for some of the params."""

    values: dict[tuple[str, tuple[Mistake, ...]], Known | MathError] = field(default_factory=dict)
    """By step, and the mistakes made on the way to it."""
    workings: dict[str, tuple[list[str], list[str]]] = field(default_factory=dict)


class SharedSteps:
    def __init__(self, question: Question) -> None:
        self.params_behind = cache(partial(_params_behind, question))
        self.following_from = lru_cache(_MOST_KEPT)(lambda params, values: Shared())

    def forget(self) -> None:
        self.following_from.cache_clear()
