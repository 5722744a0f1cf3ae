"""The functions that draw a parameter. All their randomness comes from `below`."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, pairwise

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.functions import MAX_LIST
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.solvers.sampling import sample

MAX_POINTS = 50
_TENTH = Fraction(1, 10)
Below = Callable[[int], int]


def _span(lo: Number, hi: Number) -> tuple[int, int]:
    low, high = numbers.whole(lo), numbers.whole(hi)
    if low > high:
        raise MathError(f"the range from {low} to {high} is empty")
    return low, high - low + 1


def _how_many(n: Number, most: int) -> int:
    if not 0 <= (count := numbers.whole(n)) <= most:
        raise MathError(f"from 0 to {most:,} values can be drawn, not {count:,}")
    return count


def integer(below: Below, lo: Number, hi: Number) -> int:
    """A whole number from lo to hi, both included."""
    low, width = _span(lo, hi)
    return low + below(width)


def choice(below: Below, *values: Value) -> Value:
    """One of the arguments, or one entry of a single list."""
    entries = values[0] if len(values) == 1 and isinstance(values[0], tuple) else values
    if not entries:
        raise MathError("there is nothing to choose from")
    return entries[below(len(entries))]


def decimal(below: Below, lo: Number, hi: Number, step: Number) -> Value:
    """One of lo, lo + step, … up to hi."""
    if step <= 0 or hi < lo:
        raise MathError("decimal(lo, hi, step) needs lo at most hi, and a positive step")
    return numbers.number(lo + step * integer(below, 0, numbers.floor(numbers.divide(hi - lo, step))))


def integers(below: Below, n: Number, lo: Number, hi: Number) -> tuple[int, ...]:
    """n whole numbers from lo to hi, which may repeat."""
    return tuple(integer(below, lo, hi) for _ in range(_how_many(n, MAX_LIST)))


def distinct_integers(below: Below, n: Number, lo: Number, hi: Number) -> tuple[int, ...]:
    """n different whole numbers from lo to hi, in random order."""
    low, width = _span(lo, hi)
    moved: dict[int, int] = {}
    drawn = []
    for last in range(width - 1, width - 1 - _how_many(n, min(width, MAX_LIST)), -1):
        index = below(last + 1)
        drawn.append(low + moved.get(index, index))
        moved[index] = moved.get(last, last)
    return tuple(drawn)


def shuffled(below: Below, values: tuple[Value, ...]) -> tuple[Value, ...]:
    """A list in random order."""
    return tuple(values[index] for index in distinct_integers(below, len(values), 0, len(values) - 1))


def points(below: Below, n: Number, lo: Number, hi: Number) -> tuple[tuple[int, int], ...]:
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


def integer_matrix(below: Below, rows: Number, columns: Number, lo: Number, hi: Number) -> Value:
    """A matrix of whole numbers from lo to hi."""
    height = _how_many(rows, MAX_LIST // 2)
    width = _how_many(columns, MAX_LIST // max(height, 1) - 1)
    return tuple(integers(below, width, lo, hi) for _ in range(height))


def distribution(below: Below, n: Number, step: Number = _TENTH) -> tuple[Number, ...]:
    """n probabilities that sum to 1, each a positive multiple of the step."""
    count, units = _how_many(n, MAX_LIST), numbers.divide(1, step)
    if not isinstance(units, int) or not 1 <= count <= units:
        raise MathError("distribution(n, step) needs a step that divides 1 into n or more pieces")
    cuts = [0, *sorted(distinct_integers(below, count - 1, 1, units - 1) if count > 1 else ()), units]
    return tuple(numbers.divide(end - start, units) for start, end in pairwise(cuts))


def acyclic_graph(below: Below, nodes: tuple[Value, ...], n: Number) -> Value:
    """n edges [from, to] that leave no node out and no part cut off. Each leads to a later node of the list."""
    size = _how_many(len(nodes), MAX_POINTS)
    if size < 2 or not size - 1 <= numbers.whole(n) <= size * (size - 1) // 2:
        raise MathError(f"a connected graph on {size} nodes cannot have {numbers.whole(n)} edges")
    order = distinct_integers(below, size, 0, size - 1)
    tree = {tuple(sorted((order[below(i)], order[i]))) for i in range(1, size)}
    spare = [pair for pair in combinations(range(size), 2) if pair not in tree]
    more = distinct_integers(below, numbers.whole(n) - len(tree), 0, max(len(spare) - 1, 0))
    return tuple((nodes[start], nodes[end]) for start, end in sorted([*tree, *(spare[index] for index in more)]))


DRAW_FUNCTIONS: dict[str, Callable[..., Value]] = {
    draw.__name__: draw for draw in (integer, choice, decimal, integers, distinct_integers, shuffled, points)
} | {draw.__name__: draw for draw in (sample, integer_matrix, distribution, acyclic_graph)}
