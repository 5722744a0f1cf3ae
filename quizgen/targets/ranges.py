"""A numeric rule as the range of right answers, for platforms that compare decimals."""

from __future__ import annotations

import re
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.expressions import numbers
from quizgen.marking.tolerances import margin
from quizgen.marking.widgets import Numeric

# Doubles end near 1e308, so a platform has no use for a longer exponent, or for a power that was never multiplied out.
_LITERAL = re.compile(r"-?[0-9]{1,300}(?:/[0-9]{1,300}|(?:\.[0-9]{1,300})?(?:e[-+]?[12]?[0-9]{1,2})?)")


def value_of(text: str) -> Fraction | None:
    return Fraction(text) if _LITERAL.fullmatch(text) else None


def accepted(box: Numeric) -> tuple[Fraction, Fraction]:
    """Return the least and the greatest right answer, whether or not earlier answers were rounded on the way."""
    key = value_of(box.key)
    if key is None:
        raise QuizgenError(f'the key {box.key[:40]} does not fit a numeric field. Use the question with "as: choice".')
    keys = [key, *(value for other in box.from_rounded if (value := value_of(other)) is not None)]
    return min(keys) - margin(min(keys), box.tolerance), max(keys) + margin(max(keys), box.tolerance)


def key_and_margin(box: Numeric) -> tuple[str, str]:
    """Return the right answers as two decimals, for a platform that compares doubles."""
    low, high = accepted(box)
    key, reach = (low + high) / 2, (high - low) / 2
    if not reach and key.denominator == 1:
        return str(key), "0"
    places = max(1, 6 - numbers.magnitude(reach)) if reach else 14 - min(0, numbers.magnitude(key))
    # The last place covers the rounding of the key, and a double's error at the very edge.
    return decimal_text(key, places), decimal_text(reach + 2 * Fraction(10) ** -places, places)


def decimal_text(value: Fraction, places: int) -> str:
    """Write a number to at most so many decimals, without an exponent."""
    whole, rest = divmod(abs(round(value * 10**places)), 10**places)
    return f"{'-' * (value.numerator < 0)}{whole}.{rest:0{places}}".rstrip("0").rstrip(".")
