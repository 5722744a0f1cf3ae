"""Whether two formulas in vectors and matrices are equal. A row is equal to the column with the same entries."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.formulas import COMPARISONS, Formula, walk
from quizgen.expressions.matrix_symbols import transposed
from quizgen.expressions.matrix_values import Rows, entries_in, evaluate_rows
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import misfit, shape_of
from quizgen.marking.matrix_points import Point, point_for
from quizgen.marking.work import spend_on

_SMOOTH_POINTS, _KINKED_POINTS, _MOST_TRIES = 6, 40, 80
_KINKS = {"abs", "norm1", "sign", "relu", "max", "min", "cases", "ceil", "floor", "round", *COMPARISONS}
_NOISE = Fraction(1, 10**35)
"""Values have 70 digits and a key's own decimals have 50, which leaves room for what inverting a matrix loses."""
_Domains = Mapping[str, tuple[Number, Number]]


def _value(formula: Formula, point: Point) -> Rows | None:
    try:
        return evaluate_rows(formula, point, lambda op, times: spend_on(op, 70, times))
    except MathError:
        return None


def has_matrix_value(formula: Formula, domains: _Domains) -> bool:
    for index in range(_MOST_TRIES // 4):
        try:
            if _value(formula, point_for([formula], domains, index)) is not None:
                return True
        except MathError:
            continue
    return False


def _are_close(answer: Rows, key: Rows) -> bool:
    own, right = entries_in(answer), entries_in(key)
    if len(own) != len(right):
        # A plain 0 stands for a vector or a matrix of zeros.
        return 1 in (len(own), len(right)) and all(numbers.absolute(entry) < _NOISE for entry in own + right)
    reach = numbers.multiply(_NOISE, max(map(numbers.absolute, right + own)) if any(right) and any(own) else 1)
    return all(numbers.absolute(numbers.subtract(*pair)) <= reach for pair in zip(own, right, strict=True))


def agree_as_matrices(answer: Formula, key: Formula, domains: _Domains, *, strict: bool) -> bool | None:
    """Return None if no point gives both a value. With `strict`, the answer must have one wherever the key has."""
    is_ill_shaped = bool(misfit(key))
    if bool(misfit(answer)) != is_ill_shaped:
        return False
    if is_ill_shaped and tidy(answer) == tidy(key):
        return True
    own, right = shape_of(answer), shape_of(key)
    if own.is_vector and right.is_vector and (own.rows == "1") != (right.rows == "1"):
        answer = transposed(answer)
    if shape_of(answer).size != right.size and not (own.is_scalar or right.is_scalar):
        return False
    is_kinked = any(inner.op in _KINKS for formula in (answer, key) for inner in walk(formula))
    needed, agreed = _KINKED_POINTS if is_kinked else _SMOOTH_POINTS, 0
    for index in range(_MOST_TRIES):
        try:
            # A mistake such as a lost transpose has a value only where all the sizes are equal.
            point = point_for([answer, key], domains, index, is_square=is_ill_shaped)
        except MathError:
            continue
        if (wanted := _value(key, point)) is None:
            if is_ill_shaped:
                return False
            continue
        given = _value(answer, point)
        if strict if given is None else not _are_close(given, wanted):
            return False
        if (agreed := agreed + (given is not None)) == needed:
            break
    return True if agreed else None
