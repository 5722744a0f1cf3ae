"""How far from its key a number may lie."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, is_number


@dataclass(frozen=True, slots=True)
class Tolerance:
    kind: Literal["abs_tol", "rel_tol", "decimals", "sigfigs"]
    amount: str


USUAL_PRECISION = Tolerance("sigfigs", "3")
_DOUBLE_STEP, _FLOAT_NOISE, _LARGEST_NOISY = 1e-17, 1e-13, 10**9


@lru_cache(maxsize=256)
def _amount(written: str) -> int | Fraction:
    top, _, bottom = written.partition("/")
    return Fraction(numbers.literal(top), numbers.literal(bottom)) if bottom else numbers.literal(top)


@lru_cache(maxsize=1024)
def _half_unit(power: int) -> Fraction:
    return Fraction(10) ** power / 2


def margin(key: Number, tolerance: Tolerance | None) -> int | Fraction:
    """Return the greatest distance from the key that is still correct."""
    if tolerance is None:
        return 0
    amount = _amount(tolerance.amount)
    if tolerance.kind == "abs_tol":
        return amount
    if tolerance.kind == "rel_tol":
        return amount * abs(Fraction(numbers.exact(key)))
    if tolerance.kind == "decimals":
        return _half_unit(-int(amount))
    return _half_unit(numbers.magnitude(key) - int(amount) + 1) if key else 0


def within(value: Number, key: Number, tolerance: Tolerance | None) -> bool:
    """Say whether a finite value is correct for a finite key, limits included."""
    if tolerance is None:
        return numbers.compare(value, key) == 0
    (a, b), (c, d) = numbers.exact(value).as_integer_ratio(), numbers.exact(key).as_integer_ratio()
    top, bottom = margin(key, tolerance).as_integer_ratio()
    return abs(a * d - c * b) * bottom <= top * b * d


def is_float_noise(value: Number, key: Number) -> bool:
    """Say whether a value is a whole key as floating point gives it: 1e-17 for 0, or 2.9999999999999996 for 3."""
    if isinstance(value, int) or not isinstance(key, int):
        return False
    gap = abs(numbers.rough(value - key))
    return _DOUBLE_STEP < gap / min(abs(key), _LARGEST_NOISY) <= _FLOAT_NOISE if key else gap <= _FLOAT_NOISE


def rounded(value: Number, tolerance: Tolerance | None) -> Number:
    """Return a value as a student who meets this tolerance with the fewest digits would write it."""
    if tolerance is None or not (reach := margin(value, tolerance)):
        return value
    return numbers.round_to(value, -numbers.magnitude(2 * reach))


def all_within(value: Value, key: Value, tolerance: Tolerance | None) -> bool:
    """Say whether a number, or every entry of a list, is correct for a key of the same shape."""
    if isinstance(value, tuple) and isinstance(key, tuple):
        return len(value) == len(key) and all(all_within(*pair, tolerance) for pair in zip(value, key, strict=True))
    if is_number(value) and is_number(key) and tolerance and numbers.is_finite(value) and numbers.is_finite(key):
        return within(value, key, tolerance)
    return is_number(value) == is_number(key) and value == key


def roughly(frozen: str) -> float:
    """Return a frozen number in floating point, or NaN if it is more than a decimal or a fraction."""
    top, _, bottom = frozen.partition("/")
    try:
        return int(top) / int(bottom) if bottom else float(top)
    except (ValueError, ArithmeticError):
        return math.nan


def near_range(key: float, tolerance: Tolerance | None) -> tuple[float, float]:
    """Return a range that holds every right answer, with room to spare for the errors of floating point."""
    kind, amount = (tolerance.kind, _amount(tolerance.amount)) if tolerance else ("sigfigs", 3)
    if not 1e-100 < abs(key) < 1e100 or not -100 <= amount <= 100:
        return -math.inf, math.inf
    if kind in ("sigfigs", "decimals"):
        reach = abs(key) * 10.0 ** (1 - int(amount)) if kind == "sigfigs" else 10.0 ** -int(amount)
    else:
        reach = 2 * float(amount) * (abs(key) if kind == "rel_tol" else 1)
    reach += 1e-9 * abs(key)
    return key - reach, key + reach


def is_far(value: float, key: float, tolerance: Tolerance | None) -> bool:
    """Rule out a value quickly, in floating point. False decides nothing, so `within` must then be asked."""
    low, high = near_range(key, tolerance)
    return value < low or value > high
