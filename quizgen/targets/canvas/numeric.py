"""Numeric keys within Canvas's limits: its browser page rounds an entry to four decimals and holds it in a double."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.expressions import numbers
from quizgen.marking.tolerances import roughly
from quizgen.marking.widgets import Numeric
from quizgen.targets.ranges import accepted, value_of

_STEPS = 10**4
STEP = Fraction(1, _STEPS)
_WHOLE_LIMIT = 2**53
# Past this, a double no longer holds four decimals.
_DECIMAL_LIMIT = 10**11


class AcceptedRange(NamedTuple):
    """What Canvas accepts, once the student has multiplied the answer by 10 to the `power`."""

    low: Fraction
    high: Fraction
    power: int


def entry_for(box: Numeric) -> AcceptedRange:
    """Return the range that holds every right answer after rounding, and no known mistake."""
    low, high = accepted(box)
    if (entry := _fitted(low, high, 0)) and not _takes_a_mistake(entry, box, low, high):
        return entry
    size = numbers.magnitude(max(abs(low), abs(high)))
    # Powers go in threes, so that the one asked for says little about the size of the key.
    first = -3 * ((size - 6) // 3) if size >= 11 else max(0, 3 * (-size // 3))
    for power in range(first, first + 13, 3):
        scale = Fraction(10) ** power
        if (entry := _fitted(low * scale, high * scale, power)) and not _takes_a_mistake(entry, box, low, high):
            return entry
    raise QuizgenError(
        f"Canvas cannot hold the key {box.key[:40]} to the precision asked for: it keeps four decimals, and whole "
        'numbers up to 2^53. Give the part "sigfigs", or use the question with "as: choice".'
    )


def _fitted(low: Fraction, high: Fraction, power: int) -> AcceptedRange | None:
    size = max(-low, high)
    if low == high:
        fits = size < _WHOLE_LIMIT if low.denominator == 1 else size < _DECIMAL_LIMIT and not low % STEP
        return AcceptedRange(low, high, power) if fits else None
    if high - low < STEP or size >= _WHOLE_LIMIT or (size >= _DECIMAL_LIMIT and high - low < 1):
        return None
    # An entry halfway between two steps may go either way.
    return AcceptedRange(Fraction(-_nearest_step(-low), _STEPS), Fraction(_nearest_step(high), _STEPS), power)


def _nearest_step(value: Fraction) -> int:
    """Return a value in steps, with a half rounded up."""
    top, bottom = value.as_integer_ratio()
    return (2 * top * _STEPS + bottom) // (2 * bottom)


def _takes_a_mistake(entry: AcceptedRange, box: Numeric, low: Fraction, high: Fraction) -> bool:
    if low == high:
        return False
    # Most mistakes are far off, and a double shows that sooner than an exact fraction does.
    key, reach = roughly(box.key), 2 * float(entry.high - entry.low + STEP) / 10.0 ** min(max(entry.power, -300), 300)
    near = (one.answer for one in box.wrong if not abs(roughly(one.answer) - key) > reach + abs(key) * 1e-9)
    if not (values := list(map(value_of, near))):
        return False
    scale = Fraction(10) ** entry.power
    start, end = (entry.low - STEP / 2) / scale, (entry.high + STEP / 2) / scale
    return any(value is not None and start <= value <= end and not low <= value <= high for value in values)
