"""Evaluating a formula to any number of digits, and noticing when that number is too few."""

from __future__ import annotations

import decimal
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import COMPARISONS, OPERATIONS, Formula, chosen_case
from quizgen.expressions.numbers import Number, Power
from quizgen.marking.work import spend_on

_NOISE = 8
"""The last digits of a result, which rounding may have spoilt."""


class OutOfRange(Exception):
    """A value that exists, but is too large or too small to compute."""


@lru_cache(maxsize=64)
def _context(digits: int) -> decimal.Context:
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Underflow]
    return decimal.Context(digits, decimal.ROUND_HALF_UP, -(10**12), 10**12, traps=traps)


@lru_cache(maxsize=64)
def _pi(digits: int) -> Decimal:
    context, value, known = _context(digits + 5), numbers.PI.digits, 65
    while known < digits:
        value, known = context.add(value, numbers.sine_series(value, context)), 3 * known
    return value


class Arithmetic:
    """Evaluates formulas at one point, to `digits` digits."""

    def __init__(self, digits: int, point: Mapping[str, Decimal]) -> None:
        self.context, self._point = _context(digits), point
        self.spread = 0
        """The most digits by which something small was outweighed, as in 1 + 1e-80. It is lost without more digits."""
        self.largest = Decimal(0)
        """The largest term of any sum."""
        self.met_inexact = False
        """Whether a leaf was itself a rounded number."""

    def value(self, formula: Formula) -> Decimal | None:
        """Return the value, or None where the formula is undefined."""
        try:
            return self._value(formula)
        except (decimal.Overflow, decimal.Underflow):
            raise OutOfRange from None
        except (decimal.DecimalException, MathError):
            return None

    def _value(self, formula: Formula) -> Decimal:
        if formula.op == "symbol":
            return self._point[formula.name]
        if formula.op == "constant":
            spend_on("exp" if formula.name == "e" else "*", self.context.prec)
            return _pi(self.context.prec) if formula.name == "pi" else self.context.exp(1)
        if not formula.args:
            return self._number(formula.value)
        if formula.op == "cases":
            return self._value(chosen_case(formula, bool(self._value(formula.args[0]))))
        operands = [self._value(arg) for arg in formula.args]
        is_small_power = formula.op == "^" and operands[1].adjusted() < 2 and operands[1] == int(operands[1])
        spend_on("*" if is_small_power else formula.op, self.context.prec)
        result = _OPERATIONS[formula.op](self, *operands)
        if not result.is_finite():
            raise MathError("the value is not finite")
        return result

    def _number(self, value: Number) -> Decimal:
        if isinstance(value, Power):
            return self.power(self._number(value.base), self._number(value.exponent))
        if isinstance(value, (int, Fraction)):
            length = max(abs(value.numerator), value.denominator).bit_length() * 3 // 10
            spend_on("/", length)
            self.spread = max(self.spread, length)
            return self.context.divide(value.numerator, value.denominator)
        self.met_inexact = True
        return value.digits

    def add(self, left: Decimal, right: Decimal) -> Decimal:
        self.largest = max(self.largest, left.copy_abs(), right.copy_abs())
        if left and right:
            self.spread = max(self.spread, abs(left.adjusted() - right.adjusted()))
        return self.without_noise(self.context.add(left, right), left)

    def without_noise(self, remainder: Decimal, whole: Decimal) -> Decimal:
        is_noise = whole and remainder.adjusted() < whole.adjusted() - self.context.prec + _NOISE
        return Decimal(0) if is_noise else remainder

    def _beside_one(self, small: Decimal) -> Decimal:
        self.spread = max(self.spread, -small.adjusted() if small else 0)
        return small

    def exp(self, value: Decimal) -> Decimal:
        return self.context.exp(self._beside_one(value))

    def ln(self, value: Decimal) -> Decimal:
        return self.without_noise(self.context.ln(value), Decimal(1))

    def power(self, base: Decimal, exponent: Decimal) -> Decimal:
        exponent = self._beside_one(exponent)
        return self.context.power(base, exponent if base > 0 else self.settled(exponent)) if exponent else Decimal(1)

    def sin(self, angle: Decimal) -> Decimal:
        if angle.adjusted() > _NOISE:
            raise OutOfRange
        turn = self.context.remainder_near(self._beside_one(angle), self.context.multiply(2, _pi(self.context.prec)))
        return self.without_noise(numbers.sine_series(turn, self.context), angle)

    def cos(self, angle: Decimal) -> Decimal:
        return self.sin(self.add(angle, self.context.divide(_pi(self.context.prec), 2)))

    def settled(self, value: Decimal) -> Decimal:
        return _context(self.context.prec - _NOISE).plus(value)

    def stepped(self, op: str, *values: Decimal) -> Decimal:
        """Apply an operation that jumps, such as ceil, once noise can no longer push a value across a jump."""
        if any(abs(value.adjusted()) > numbers.MAX_DIGITS for value in values if value):
            raise OutOfRange
        self.spread = max(self.spread, *(value.adjusted() for value in values))
        result = OPERATIONS[op](*[numbers.number(Fraction(self.settled(value))) for value in values])
        exact = numbers.exact(result)
        return self.context.divide(exact.numerator, exact.denominator)


def _stepped(op: str) -> Callable[..., Decimal]:
    return lambda self, *values: self.stepped(op, *values)


_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "+": Arithmetic.add,
    "-": lambda self, left, right: self.add(left, right.copy_negate()),
    "*": lambda self, left, right: self.context.multiply(left, right),
    "/": lambda self, left, right: self.context.divide(left, right),
    "^": Arithmetic.power,
    "neg": lambda self, value: value.copy_negate(),
    "abs": lambda self, value: value.copy_abs(),
    "ln": Arithmetic.ln,
    "log2": lambda self, value: self.context.divide(self.ln(value), self.context.ln(2)),
    "log10": lambda self, value: self.context.divide(self.ln(value), self.context.ln(10)),
    "exp": Arithmetic.exp,
    "sqrt": lambda self, value: self.context.sqrt(value),
    "sin": Arithmetic.sin,
    "cos": Arithmetic.cos,
    "min": lambda self, *values: min(values),
    "max": lambda self, *values: max(values),
    **{op: _stepped(op) for op in ("ceil", "floor", "round", "factorial", "binomial", "sign", *COMPARISONS)},
}
