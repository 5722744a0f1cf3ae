"""The kinds of argument that solvers take, each with its domain."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, TypeGuard

from quizgen.expressions.formulas import Formula
from quizgen.expressions.numbers import Number, Power, Real, compare, is_finite
from quizgen.expressions.values import Value, is_number
from quizgen.solvers.calls import Domain

MAX_DIMENSION = 1_000_000


def is_finite_number(value: object) -> TypeGuard[Number]:
    return is_number(value) and is_finite(value)


def is_list(value: object) -> TypeGuard[tuple[Value, ...]]:
    return isinstance(value, tuple) and len(value) > 0


def is_number_list(value: object) -> TypeGuard[tuple[Number, ...]]:
    return is_list(value) and all(map(is_finite_number, value))


def _whole(value: object) -> TypeGuard[int]:
    return type(value) is int


def _is_probability(value: Value) -> bool:
    return is_number(value) and compare(value, 0) > 0 > compare(value, 1)


def _is_count(value: Value) -> bool:
    # Past 50 digits the units of an inexact value are unknown, so 2 * 3^9999 is as whole as it can be shown to be.
    return bool(
        value >= 1 if _whole(value) else isinstance(value, Real | Power) and is_finite(value) and value >= 10**50
    )


Operand = Fraction | Real | Power | Formula
"""What a solver is handed for a number that it does arithmetic on. A whole number comes as a fraction."""
Probability = Annotated[Operand, Domain("between 0 and 1", _is_probability, symbolic=True)]
Count = Annotated[Operand, Domain("a whole number from 1 up", _is_count, symbolic=True)]
Dimension = Annotated[
    int,
    Domain(f"a whole number from 1 to {MAX_DIMENSION:,}", lambda value: _whole(value) and 1 <= value <= MAX_DIMENSION),
]
Natural = Annotated[int, Domain("a whole number from 0 up", lambda value: _whole(value) and value >= 0)]
Finite = Annotated[Number, Domain("a finite number", is_finite_number)]
Numbers = Annotated[tuple[Number, ...], Domain("a list of one or more numbers", is_number_list)]
Entries = Annotated[tuple[Value, ...], Domain("a list that is not empty", is_list)]
Plain = Annotated[Value | None, Domain("any value", lambda _: True)]
"""An argument that the solver checks for itself, and that is never handed over as a closed formula."""
