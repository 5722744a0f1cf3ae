"""What square brackets pick from a list: `v[0]`, `v[1:3]`, `v[y == 1]`, `A[i, j]` and `A[:, j]`."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.values import Row, Value

Position = Value | slice


def pick(entries: Value, positions: Sequence[Position]) -> Value:
    """Return what the positions pick, one for each axis."""
    first, *inner = positions
    picked = _pick_along(entries, first)
    if not inner:
        return picked
    if sum(isinstance(position, tuple) for position in positions) > 1:
        raise MathError("only one index can be a list. For one entry of each row, write [A[i, j] for i, j in zip(…)]")
    if isinstance(first, (slice, tuple)) and isinstance(picked, tuple):
        return tuple(pick(row, inner) for row in picked)
    return pick(picked, inner)


def _pick_along(entries: Value, position: Position) -> Value:
    if isinstance(entries, Row):
        return entries[str(position)]
    if not isinstance(entries, (tuple, str)):
        raise MathError("only a list can be indexed")
    if isinstance(position, slice):
        return entries[position]
    if isinstance(position, tuple):
        return _pick_several(entries, position)
    index = numbers.whole(position)
    if not -len(entries) <= index < len(entries):
        raise MathError(f"there is no entry {index} in a list of {len(entries)}; the first is 0")
    return entries[index]


def _pick_several(entries: tuple[Value, ...] | str, positions: tuple[Value, ...]) -> Value:
    if not positions or not all(isinstance(position, bool) for position in positions):
        return tuple(_pick_along(entries, numbers.whole(position)) for position in positions)
    if len(positions) != len(entries):
        raise MathError(f"a mask of {len(positions)} cannot pick from a list of {len(entries)}")
    return tuple(entry for entry, is_kept in zip(entries, positions, strict=True) if is_kept)
