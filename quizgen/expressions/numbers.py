"""Numbers and their arithmetic: exact where possible, 70 digits where not, and never unbounded in size."""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final, final

from quizgen.errors import MathError

MAX_DIGITS = 3000
"""The longest exact numerator or denominator. A longer value becomes inexact, or stays a power."""
_MAX_BITS = MAX_DIGITS * 10 // 3
_TOO_SMALL, _TOO_LARGE = -(2**_MAX_BITS), 2**_MAX_BITS
_NO_LOGARITHM = "the logarithm needs a positive number"
_TRAPS = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Underflow]
WORKING = decimal.Context(70, decimal.ROUND_HALF_UP, -(10**15), 10**15, traps=_TRAPS)
CUT = decimal.Context(50, decimal.ROUND_HALF_UP, -(10**15), 10**15, traps=_TRAPS)
_SHORT = decimal.Context(25)


def _binary(name: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: Any, other: Any) -> Any:
        if type(other) is not Real and type(other) is not int:
            if type(other) is not Fraction and not isinstance(other, (Inexact, int, float, Fraction)):
                return NotImplemented
            other = number(other)
        return OPERATORS[name](other, self) if reflected else OPERATORS[name](self, other)

    return method


class Inexact:
    """What lets `Real` and `Power` mix with ints and fractions under Python's operators."""

    __slots__ = ()
    __add__, __radd__ = _binary("+"), _binary("+", True)
    __sub__, __rsub__ = _binary("-"), _binary("-", True)
    __mul__, __rmul__ = _binary("*"), _binary("*", True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", True)
    __pow__, __rpow__ = _binary("^"), _binary("^", True)
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")

    def __eq__(self, other: object) -> bool:
        if type(self) is Real and type(other) is Real:
            return CUT.plus(self.digits) == CUT.plus(other.digits)
        return isinstance(other, (Inexact, int, Fraction)) and compare(number(self), number(other)) == 0

    def __neg__(self) -> Real:
        return Real(to_decimal(number(self)).copy_negate())

    def __abs__(self) -> Real:
        return Real(to_decimal(number(self)).copy_abs())

    def __float__(self) -> float:
        return float(to_decimal(number(self)))


# Not frozen, which would triple the time to make one. The type checker forbids a change instead.
@final
@dataclass(eq=False, slots=True)
class Real(Inexact):
    """An inexact value, or infinity. It holds 70 digits, and is cut to 50 to be rounded or compared."""

    digits: Final[Decimal]

    def __hash__(self) -> int:
        return hash(CUT.plus(self.digits))

    def __neg__(self) -> Real:
        return Real(self.digits.copy_negate())

    def __bool__(self) -> bool:
        return bool(self.digits)

    def __float__(self) -> float:
        return float(self.digits)


@final
@dataclass(frozen=True, eq=False, slots=True)
class Power(Inexact):
    """A power of a positive base that is too long to write out."""

    base: Number
    exponent: Number

    def __hash__(self) -> int:
        return hash((self.base, self.exponent))


Number = int | Fraction | Real | Power
# The busiest functions compare types, since `isinstance` is slow to say no. It is slowest for Fraction, an abstract
# class's child, which therefore comes last.
NUMBER_TYPES = (int, Real, Power, Fraction)
INF = Real(Decimal("Infinity"))
E = Real(WORKING.exp(1))
PI = Real(Decimal("3.141592653589793238462643383279502884197169399375105820974944592307816"))


def number(value: object) -> Number:
    """Return a Python value as a number of this language. A whole fraction becomes an int."""
    if type(value) is int or type(value) is Real or type(value) is Power:
        return value
    if isinstance(value, Fraction):
        return _bounded(value)
    if isinstance(value, int):
        return value
    if isinstance(value, float) and not math.isnan(value):
        return Real(Decimal(f"{value:.15g}"))
    if isinstance(value, Decimal) and not value.is_nan():
        return Real(value)
    raise MathError(f"a number is needed, not {_describe(value)}")


def _describe(value: object) -> str:
    if isinstance(value, str):
        return f'the text "{value}"'
    return "a list" if isinstance(value, tuple) else f"a {type(value).__name__.lower()}"


def literal(text: str) -> int | Fraction:
    """Return the exact value of a decimal or scientific literal."""
    if len(text) > MAX_DIGITS:
        raise MathError(f"a number may have at most {MAX_DIGITS:,} digits")
    try:
        digits = Decimal(text)
    except decimal.InvalidOperation:
        raise MathError(f'"{text}" is not a number') from None
    return exact(Real(digits), cut=False)


def exact(value: Number, *, cut: bool = True) -> int | Fraction:
    """Return a finite value as an int or a fraction. An inexact one is first cut to 50 digits."""
    if not isinstance(value, Inexact):
        return value
    digits = CUT.plus(to_decimal(value)) if cut else to_decimal(value)
    if not digits.is_finite():
        raise MathError("the value is not finite")
    if not digits:
        return 0
    if abs(digits.adjusted()) > MAX_DIGITS:
        raise MathError(f"the value would take more than {MAX_DIGITS:,} digits to write")
    top, bottom = digits.as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)


def settle(value: Number) -> Number:
    """Return an inexact value as exact when it is a short decimal to all 50 digits, as log2(8) is."""
    if type(value) is Real and value.digits.is_finite() and abs(value.digits.adjusted()) < 25:
        cut = CUT.plus(value.digits)
        if _SHORT.plus(cut) == cut:
            return exact(value)
    return value


def is_finite(value: Number) -> bool:
    return type(value) is not Real or value.digits.is_finite()


def whole(value: object) -> int:
    """Return a value as an int, or say that it is not whole."""
    settled = value if type(value) is int else settle(number(value))
    if not isinstance(settled, int):
        raise MathError("a whole number is needed")
    return int(settled)


def to_decimal(value: Number) -> Decimal:
    if type(value) is Real:
        return value.digits
    if type(value) is Power:
        return _inexact(WORKING.power, value.base, value.exponent).digits
    return _quotient(*value.as_integer_ratio())


@lru_cache(maxsize=2048)
def _quotient(top: int, bottom: int) -> Decimal:
    return WORKING.create_decimal(top) if bottom == 1 else WORKING.divide(top, bottom)


def rough(value: Number) -> float:
    """Return the nearest double, which is infinite past 1e308."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def _inexact(operation: Callable[..., Decimal], *values: Number) -> Real:
    try:
        return Real(operation(*map(to_decimal, values)))
    except (decimal.Overflow, decimal.Underflow):
        raise MathError("the value is too large or too small to compute") from None
    except decimal.DecimalException:
        raise MathError("the value is not defined") from None


def _bounded(value: int | Fraction) -> Number:
    top, bottom = value.as_integer_ratio()
    if not (_TOO_SMALL < top < _TOO_LARGE and bottom < _TOO_LARGE):
        return Real(to_decimal(value))
    return top if bottom == 1 else value


@lru_cache(maxsize=2048)
def _ratio(top: int, bottom: int) -> Number:
    """Arithmetic on the two ends is several times as fast as Fraction's operators."""
    return _bounded(Fraction(top, bottom) if top % bottom else top // bottom)


def add(left: Number, right: Number) -> Number:
    if not isinstance(left, Inexact) and not isinstance(right, Inexact):
        (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
        return _ratio(a * d + c * b, b * d)
    total = _inexact(WORKING.add, left, right)
    # What is left when the first 55 digits cancel is rounding noise: ln(8) - 3 ln(2) is zero.
    if total.digits.is_finite() and total.digits.adjusted() < to_decimal(left).adjusted() - 55 and left:
        return 0
    return total


def subtract(left: Number, right: Number) -> Number:
    return add(left, -right)


def multiply(left: Number, right: Number) -> Number:
    if not isinstance(left, Inexact) and not isinstance(right, Inexact):
        (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
        return _ratio(a * c, b * d)
    return _inexact(WORKING.multiply, left, right)


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise MathError("division by zero")
    if not isinstance(left, Inexact) and not isinstance(right, Inexact):
        (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
        return _ratio(a * d, b * c)
    return _inexact(WORKING.divide, left, right)


def modulo(left: Number, right: Number) -> Number:
    return subtract(left, multiply(right, floor(divide(left, right))))


def power(base: Number, exponent: Number) -> Number:
    exponent = settle(exponent)
    if not exponent or base == 1:
        return 1
    if not base:
        return 0 if exponent > 0 else divide(1, 0)
    if isinstance(base, Power):
        return Power(base.base, multiply(base.exponent, exponent))
    if isinstance(exponent, int) and not isinstance(base, Real):
        bits = math.log2(max(abs(base.numerator), base.denominator))
        if not bits or abs(exponent) <= _MAX_BITS / bits:
            return _bounded(base**exponent if exponent > 0 else Fraction(base) ** exponent)
        if base > 0:
            return Power(base, exponent)
    if base < 0 and not isinstance(exponent, int):
        raise MathError("a negative number has no real fractional power")
    if isinstance(exponent, Power):
        return Power(base, exponent)
    if isinstance(exponent, Fraction) and exponent.denominator == 2:
        return power(sqrt(base), exponent.numerator)
    return _power_of(to_decimal(base), to_decimal(exponent))


@lru_cache(maxsize=1024)
def _power_of(base: Decimal, exponent: Decimal) -> Number:
    return _inexact(WORKING.power, Real(base), Real(exponent))


def compare(left: Number, right: Number) -> int:
    """Return -1, 0 or 1 as the left value is below, at or above the right one."""
    if not isinstance(left, Inexact) and not isinstance(right, Inexact):
        (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
        gap = a * d - c * b
        return (gap > 0) - (gap < 0)
    if type(left) is Power:
        return compare(ln(left), ln(right)) if type(right) is Power or right > 0 else 1
    if type(right) is Power:
        return -compare(right, left)
    one, other = CUT.plus(to_decimal(left)), CUT.plus(to_decimal(right))
    return (one > other) - (one < other)


def is_between(value: Number, low: Number, high: Number) -> bool:
    return compare(low, value) <= 0 <= compare(high, value)


@lru_cache(maxsize=8192)
def _log_of_ratio(top: int, bottom: int) -> Number:
    if top <= 0:
        raise MathError(_NO_LOGARITHM)
    return 0 if top == bottom else _inexact(WORKING.ln, Fraction(top, bottom))


@lru_cache(maxsize=1024)
def _log_of_real(digits: Decimal) -> Number:
    if digits <= 0:
        raise MathError(_NO_LOGARITHM)
    return 0 if Real(digits) == 1 else _inexact(WORKING.ln, Real(digits))


def ln(value: Number) -> Number:
    if type(value) is Power:
        return multiply(value.exponent, ln(value.base))
    return _log_of_real(value.digits) if type(value) is Real else _log_of_ratio(*value.as_integer_ratio())


def log(value: Number, base: Number) -> Number:
    return settle(divide(ln(value), ln(base)))


@lru_cache(maxsize=4096)
def _exp_of(digits: Decimal) -> Number:
    return _inexact(WORKING.exp, Real(digits))


def exp(value: Number) -> Number:
    return _exp_of(to_decimal(value)) if value else 1


def sqrt(value: Number) -> Number:
    if isinstance(value, Power):
        return power(value, Fraction(1, 2))
    if value < 0:
        raise MathError("the square root needs a number that is not negative")
    if not isinstance(value, Real):
        top, bottom = math.isqrt(value.numerator), math.isqrt(value.denominator)
        if top * top == value.numerator and bottom * bottom == value.denominator:
            return divide(top, bottom)
    return _inexact(WORKING.sqrt, value)


def sine_series(angle: Decimal, context: decimal.Context) -> Decimal:
    total, term, order = Decimal(0), angle, 1
    while (following := context.add(total, term)) != total:
        order += 2
        total = following
        term = context.divide(context.multiply(term, context.multiply(angle, angle)), order * (1 - order))
    return total


def sin(value: Number) -> Number:
    if absolute(value) > 10**12:
        raise MathError("the angle is too large")
    angle = to_decimal(value)
    turn = WORKING.remainder_near(angle, WORKING.multiply(2, PI.digits))
    total = _inexact(lambda digits: sine_series(digits, WORKING), Real(turn)).digits
    # Near a multiple of π, what is left is rounding noise.
    return Real(total) if total and total.adjusted() >= angle.adjusted() - 55 else 0


def cos(value: Number) -> Number:
    return sin(add(value, divide(PI, 2)))


def floor(value: Number) -> Number:
    if not isinstance(value, Inexact):
        return math.floor(value)
    digits = CUT.plus(to_decimal(value))
    # Past 50 digits the units are unknown, so the value stays inexact.
    if not digits.is_finite() or (digits and digits.adjusted() >= 50):
        return value
    return int(digits.to_integral_value(decimal.ROUND_FLOOR))


def ceil(value: Number) -> Number:
    return -floor(-value)


def round_to(value: Number, decimals: int = 0) -> Number:
    """Round half away from zero."""
    if abs(decimals) > MAX_DIGITS:
        raise MathError(f"at most {MAX_DIGITS:,} decimals can be kept")
    top, bottom = exact(value).as_integer_ratio()
    up, down = 10 ** max(decimals, 0), 10 ** max(-decimals, 0)
    units = (2 * abs(top) * up + bottom * down) // (2 * bottom * down)
    return _ratio((units if top > 0 else -units) * down, up)


def magnitude(value: Number) -> int:
    """Return the power of ten of the first significant digit, or 0 for zero."""
    return CUT.plus(to_decimal(value)).adjusted() if value else 0


def factorial(value: Number) -> Number:
    if not 0 <= whole(value) <= 1000:
        raise MathError("the factorial needs a whole number from 0 to 1,000")
    return math.factorial(whole(value))


def binomial(total: Number, chosen: Number) -> Number:
    n, k = whole(total), whole(chosen)
    if n < 0:
        raise MathError("the binomial coefficient needs a total that is not negative")
    if n > _MAX_BITS and min(k, n - k) * n.bit_length() > 4 * _MAX_BITS:
        raise MathError("the binomial coefficient is too large to compute")
    return _bounded(math.comb(n, k)) if k >= 0 else 0


OPERATORS: dict[str, Callable[[Number, Number], Any]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": power,
    "<": lambda left, right: compare(left, right) < 0,
    "<=": lambda left, right: compare(left, right) <= 0,
    ">": lambda left, right: compare(left, right) > 0,
    ">=": lambda left, right: compare(left, right) >= 0,
}


def absolute(value: Number) -> Number:
    return -value if value < 0 else value
