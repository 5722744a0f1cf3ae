"""The functions that draw a parameter. All their randomness comes from `below`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import Any

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.functions import MAX_LIST
from quizgen.solvers.sampling import sample

MAX_POINTS = 50
Below = Callable[[int], int]


def _span(lo: Any, hi: Any) -> tuple[int, int]:
    low, high = numbers.whole(lo), numbers.whole(hi)
    if low > high:
        raise MathError(f"the range from {low} to {high} is empty")
    return low, high - low + 1


def _how_many(n: Any, most: int) -> int:
    if not 0 <= (count := numbers.whole(n)) <= most:
        raise MathError(f"from 0 to {most:,} values can be drawn, not {count:,}")
    return count


def integer(below: Below, lo: Any, hi: Any) -> int:
    """A whole number from lo to hi, both included."""
    low, width = _span(lo, hi)
    return low + below(width)


def choice(below: Below, *values: Any) -> Any:
    """One of the arguments, or one entry of a single list."""
    entries = values[0] if len(values) == 1 and isinstance(values[0], tuple) else values
    if not entries:
        raise MathError("there is nothing to choose from")
    return entries[below(len(entries))]


def decimal(below: Below, lo: Any, hi: Any, step: Any) -> Any:
    """One of lo, lo + step, … up to hi."""
    if step <= 0 or hi < lo:
        raise MathError("decimal(lo, hi, step) needs lo at most hi, and a positive step")
    return numbers.number(lo + step * integer(below, 0, numbers.floor(numbers.divide(hi - lo, step))))


def integers(below: Below, n: Any, lo: Any, hi: Any) -> tuple[int, ...]:
    """n whole numbers from lo to hi, which may repeat."""
    return tuple(integer(below, lo, hi) for _ in range(_how_many(n, MAX_LIST)))


def distinct_integers(below: Below, n: Any, lo: Any, hi: Any) -> tuple[int, ...]:
    """n different whole numbers from lo to hi, in random order."""
    low, width = _span(lo, hi)
    moved: dict[int, int] = {}
    drawn = []
    for last in range(width - 1, width - 1 - _how_many(n, min(width, MAX_LIST)), -1):
        index = below(last + 1)
        drawn.append(low + moved.get(index, index))
        moved[index] = moved.get(last, last)
    return tuple(drawn)


def shuffled(below: Below, values: Any) -> tuple[Any, ...]:
    """A list in random order."""
    return tuple(values[index] for index in distinct_integers(below, len(values), 0, len(values) - 1))


def points(below: Below, n: Any, lo: Any, hi: Any) -> tuple[tuple[int, int], ...]:
    """n different points of the plane with whole coordinates from lo to hi, no three on a line."""
    count = _how_many(n, MAX_POINTS)
    if count > 2 * _span(lo, hi)[1]:
        raise MathError(f"that grid cannot hold {count} points with no three on a line")
    drawn: list[tuple[int, int]] = []
    for _ in range(30 * count):
        x, y = integer(below, lo, hi), integer(below, lo, hi)
        in_line = ((ax - x) * (by - y) == (ay - y) * (bx - x) for (ax, ay), (bx, by) in combinations(drawn, 2))
        if (x, y) not in drawn and not any(in_line):
            drawn.append((x, y))
        if len(drawn) == count:
            break
    if len(drawn) < count:
        raise MathError(f"no room was found for {count} points with no three on a line. Widen the grid")
    return tuple(drawn)


DRAW_FUNCTIONS: dict[str, Callable[..., Any]] = {
    draw.__name__: draw for draw in (integer, choice, decimal, integers, distinct_integers, shuffled, points)
} | {"sample": sample}
