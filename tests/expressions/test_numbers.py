"""Exact arithmetic, against Python's fractions and decimals."""

import operator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from quizgen.expressions import numbers

EXACT = st.fractions(-(10**6), 10**6, max_denominator=1000).map(numbers.number)
PYTHON = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "<": operator.lt}


@given(EXACT, EXACT.filter(bool), st.sampled_from(list(PYTHON)))
def test_an_operation_is_exact_and_a_whole_result_is_an_int(left, right, sign):
    result, expected = numbers.OPERATORS[sign](left, right), PYTHON[sign](Fraction(left), Fraction(right))
    assert result == expected and isinstance(result, int) == (expected.denominator == 1)


@given(st.integers(-(10**6), 10**6), st.integers(-3, 4))
def test_rounding_takes_a_half_away_from_zero(units, decimals):
    expected = (Decimal(units) / 200).quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
    assert numbers.round_to(Fraction(units, 200), decimals) == Fraction(expected)


def test_a_result_that_is_too_long_to_keep_becomes_inexact():
    longest = 2**10_000 - 1
    assert numbers.multiply(longest, -1) == -longest and numbers.divide(1, longest) == Fraction(1, longest)
    for result in (numbers.add(longest, 1), numbers.subtract(-longest, 1), numbers.divide(Fraction(1, longest), 2)):
        assert isinstance(result, numbers.Real)
