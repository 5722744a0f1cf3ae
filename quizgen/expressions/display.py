"""Values as plain text: for people, and exactly, as source that reads back as the same value."""

from __future__ import annotations

import decimal
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from quizgen.expressions import numbers
from quizgen.expressions.formulas import COMPARISONS, Formula
from quizgen.expressions.numbers import Number, Power
from quizgen.expressions.shapes import shape_of
from quizgen.expressions.values import Row, Value

SUM, PRODUCT, SIGN, POWER, ATOM = range(5)
_BINDING = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "neg": SIGN, "^": POWER, "@": PRODUCT}


@lru_cache(maxsize=64)
def _rounding_to(figures: int) -> decimal.Context:
    return decimal.Context(figures, decimal.ROUND_HALF_UP, numbers.CUT.Emin, numbers.CUT.Emax)


def significant(value: Number, figures: int, *, keep_zeros: bool = False) -> str:
    """Return a value rounded to so many significant figures, in scientific notation if it is extreme."""
    if not numbers.is_finite(value):
        return "inf" if value > 0 else "-inf"
    context = _rounding_to(figures)
    digits = context.normalize(numbers.CUT.plus(numbers.to_decimal(value))) if value else Decimal(0)
    if keep_zeros and value:
        digits = context.quantize(digits, context.scaleb(1, digits.adjusted() - figures + 1))
    return f"{digits:f}" if -7 < digits.adjusted() < 15 else f"{digits:e}".replace("e+", "e")


def as_decimal(value: int | Fraction, longest: int = numbers.MAX_DIGITS) -> str | None:
    """Return an exact value as a decimal, if it ends within so many significant digits."""
    top, bottom = value.as_integer_ratio()
    return str(top) if bottom == 1 else _ending_decimal(top, bottom, longest)


@lru_cache(maxsize=4096)
def _ending_decimal(top: int, bottom: int, longest: int) -> str | None:
    context = decimal.Context(longest)
    digits = context.divide(top, bottom)
    return None if context.flags[decimal.Inexact] else f"{digits:f}"


def number_text(value: Number, figures: int = 15) -> str:
    """Return a short decimal or a fraction if the value is exact, and so many figures if it is not."""
    if type(value) is numbers.Real:
        return significant(value, figures)
    if type(value) is Power:
        return _source(Formula("number", value=value))[0]
    return as_decimal(value, 12) or f"{value.numerator}/{value.denominator}"


def text(value: Value) -> str:
    """Return any value as plain text."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, numbers.NUMBER_TYPES):
        return number_text(value)
    if isinstance(value, Formula):
        return source(value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(text, value))}]"
    if isinstance(value, Row):
        return "{" + ", ".join(f"{name}: {text(cell)}" for name, cell in value.cells) + "}"
    return str(value)


def source(value: Number | Formula) -> str:
    """Return text that both the expression language and the answer reader take back, to all 50 digits."""
    return _source(value)[0] if isinstance(value, Formula) else number_text(value, 50)


def _source(formula: Formula) -> tuple[str, int]:
    op, args = formula.op, formula.args
    if op in ("number", "drawn"):
        value = formula.value
        if isinstance(value, Power):
            return _source(Formula("^", (Formula("number", value=value.base), Formula("number", value=value.exponent))))
        written = number_text(value, 50)
        return written, SUM if written.startswith("-") else PRODUCT if "/" in written else ATOM
    if not args:
        return formula.name, ATOM
    if op == "=":
        return f"{args[0].name}={source(args[1])}", ATOM
    if written_otherwise := _special_source(formula):
        return written_otherwise, ATOM
    if op not in _BINDING:
        return f"{op}({', '.join(map(source, args))})", ATOM
    if op == "neg":
        return f"-{_operand(args[0], PRODUCT)}", SUM
    binding = _BINDING[op]
    left, right = _operand(args[0], ATOM if op == "^" else binding), _operand(args[1], binding + 1)
    return f"{left} {op} {right}" if binding == SUM else f"{left}{op}{right}", binding


def _special_source(formula: Formula) -> str:
    op, args = formula.op, formula.args
    if op in COMPARISONS:
        return f"({source(args[0])} {op} {source(args[1])})"
    if op == "cases":
        otherwise = f" else {source(args[2])}" if len(args) == 3 else ""
        return f"({source(args[1])} if {source(args[0])}{otherwise})"
    if op == "list":
        return f"[{', '.join(map(source, args))}]"
    if op == "norm1":
        return f"norm({source(args[0])}, 1)"
    # On square matrices, * and ^ could be read as the matrix's own product and power.
    if op in ("*", "^") and shape_of(args[0]).is_square and (op == "^" or shape_of(args[1]).is_square):
        return f"{'multiply' if op == '*' else 'power'}({source(args[0])}, {source(args[1])})"
    return ""


def _operand(formula: Formula, needed: int) -> str:
    written, binding = _source(formula)
    return written if binding >= needed else f"({written})"
