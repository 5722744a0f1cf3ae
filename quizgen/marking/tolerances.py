"""How far from its key a number may lie."""

from __future__ import annotations

from fractions import Fraction

from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.marking.rules import Tolerance


def margin(key: Number, tolerance: Tolerance | None) -> int | Fraction:
    """Return the greatest distance from the key that is still correct."""
    if tolerance is None:
        return 0
    top, _, bottom = tolerance.amount.partition("/")
    amount = Fraction(numbers.literal(top), numbers.literal(bottom)) if bottom else numbers.literal(top)
    if tolerance.kind == "abs_tol":
        return amount
    if tolerance.kind == "rel_tol":
        return amount * abs(Fraction(numbers.exact(key)))
    if tolerance.kind == "decimals":
        return Fraction(10) ** -int(amount) / 2
    return Fraction(10) ** (numbers.magnitude(key) - int(amount) + 1) / 2 if key else 0


def within(value: Number, key: Number, tolerance: Tolerance | None) -> bool:
    """Say whether a finite value is correct for a finite key, limits included."""
    if tolerance is None:
        return numbers.compare(value, key) == 0
    return abs(Fraction(numbers.exact(value)) - numbers.exact(key)) <= margin(key, tolerance)
