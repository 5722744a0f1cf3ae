"""The kinds of argument that solvers take, each with its domain."""

from __future__ import annotations

from typing import Annotated, Any

from quizgen.expressions.numbers import NUMBER_TYPES, Power, Real, is_finite
from quizgen.solvers.registry import Domain

MAX_DIMENSION = 1_000_000


def is_number(value: object) -> bool:
    return isinstance(value, NUMBER_TYPES) and not isinstance(value, bool) and is_finite(value)


def is_list(value: object) -> bool:
    return isinstance(value, tuple) and len(value) > 0


def is_number_list(value: Any) -> bool:
    return is_list(value) and all(map(is_number, value))


def _whole(value: object) -> bool:
    return type(value) is int


def _is_count(value: Any) -> bool:
    # Past 50 digits the units of an inexact value are unknown, so 2 * 3^9999 is as whole as it can be shown to be.
    return bool(
        value >= 1 if _whole(value) else isinstance(value, Real | Power) and is_finite(value) and value >= 10**50
    )


# `Any` stands for a number of any kind or a formula, which Python's operators and `expressions.functions` both take.
Probability = Annotated[Any, Domain("between 0 and 1", lambda value: 0 < value < 1, symbolic=True)]
Count = Annotated[Any, Domain("a whole number from 1 up", _is_count, symbolic=True)]
Dimension = Annotated[
    int,
    Domain(f"a whole number from 1 to {MAX_DIMENSION:,}", lambda value: _whole(value) and 1 <= value <= MAX_DIMENSION),
]
Natural = Annotated[int, Domain("a whole number from 0 up", lambda value: _whole(value) and value >= 0)]
Number = Annotated[Any, Domain("a finite number", is_number)]
Numbers = Annotated[tuple[Any, ...], Domain("a list of one or more numbers", is_number_list)]
Entries = Annotated[tuple[Any, ...], Domain("a list that is not empty", is_list)]
Plain = Annotated[Any, Domain("any value", lambda _: True)]
"""An argument that the solver checks for itself, and that is never handed over as a closed formula."""
