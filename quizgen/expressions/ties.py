"""Ties. A key that rests on one would mark a student wrong for breaking it the other way."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.errors import MathError
from quizgen.expressions.numbers import Number


class Tie(MathError):
    """A value that rests on a tie or on an open convention. The draw is not faulty, but it is made again."""


def best_of(scores: Sequence[Number], what: str, *, least: bool = False) -> int:
    """Return the position of the greatest score, or of the least. `what` names them, in the plural, in a tie."""
    best = min(scores) if least else max(scores)
    if scores.count(best) > 1:
        raise Tie(f"two {what} tie")
    return scores.index(best)
