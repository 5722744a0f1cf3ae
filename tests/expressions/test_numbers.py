"""Exact arithmetic, against Python's fractions and decimals."""

import operator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from quizgen.expressions import numbers
from quizgen.marking.tolerances import Tolerance, margin, near_range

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


@given(
    EXACT.filter(bool),
    st.sampled_from([-400, -99, -6, 0, 20, 99, 400]),
    st.sampled_from(
        [("abs_tol", "1/3"), ("abs_tol", "1e-30"), ("rel_tol", "0.01"), ("decimals", "0"), ("sigfigs", "30")]
    ),
)
def test_the_rough_range_of_a_key_holds_the_ends_of_its_tolerance(digits, power, stated):
    key, tolerance = numbers.number(digits * Fraction(10) ** power), Tolerance(*stated)
    low, high = near_range(numbers.rough(key), tolerance)
    assert low <= numbers.rough(key - margin(key, tolerance)) <= numbers.rough(key + margin(key, tolerance)) <= high


def test_a_result_that_is_too_long_to_keep_becomes_inexact():
    longest = 2**10_000 - 1
    assert numbers.multiply(longest, -1) == -longest and numbers.divide(1, longest) == Fraction(1, longest)
    for result in (numbers.add(longest, 1), numbers.subtract(-longest, 1), numbers.divide(Fraction(1, longest), 2)):
        assert isinstance(result, numbers.Real)
