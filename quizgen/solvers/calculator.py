"""One expression on its own, as `quizgen solve` takes it."""

from __future__ import annotations

from fractions import Fraction

from quizgen.errors import MathError, suggestion
from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant, text
from quizgen.expressions.language import NAMED_VALUES, parse
from quizgen.expressions.values import Value, force
from quizgen.solvers.registry import FUNCTIONS


def value_of(source: str) -> Value:
    expression = parse(source)
    for name in sorted(expression.names - NAMED_VALUES.keys()):
        hint = f" Call it with brackets: {name}(…)." if name in FUNCTIONS else suggestion(name, FUNCTIONS)
        raise MathError(f'"{name}" is not defined.{hint}')
    value = force(expression.evaluate({}, FUNCTIONS))
    return numbers.settle(value) if isinstance(value, numbers.Real) else value


def printed(value: Value) -> str:
    if isinstance(value, Fraction):
        return as_decimal(value, 50) or significant(value, 15)
    return f"[{', '.join(map(printed, value))}]" if isinstance(value, tuple) else text(value)


def as_python(value: Value) -> object:
    """Return an int or a Fraction if exact, a float if not, a list for a list, and text for what has no such form."""
    if isinstance(value, tuple):
        return [as_python(entry) for entry in value]
    if isinstance(value, numbers.Real) and (not numbers.is_finite(value) or abs(numbers.magnitude(value)) < 308):
        return float(value)
    return value if isinstance(value, (int, Fraction, str)) else text(value)
