"""The precision that a numeric part asks for."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.expressions import numbers
from quizgen.expressions.display import significant, source, text
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import is_number
from quizgen.marking.tolerances import Tolerance, within
from quizgen.variants.context import Kind, PartContext, is_ordinary
from quizgen.variants.printing import as_prose, reads_exactly


def checked_key(asked: PartContext[Kind]) -> Number:
    """Return the key, unless it is not a finite number or its tolerance would accept zero."""
    key = asked.key
    if not is_number(key):
        raise asked.fault(f"the key must be a number, not {text(key)}.", "answer")
    if not is_ordinary(key):
        raise asked.fault(f"the key is not finite, or is too large to type: {text(key)}.", "answer")
    if key != 0 and not asked.fields.condition(asked) and within(0, key, asked.tolerance):
        message = f"zero is inside the tolerance of the key {text(key)}. Tighten it, or use sigfigs."
        raise asked.fault(message, asked.tolerance.kind if asked.tolerance else "answer")
    return key


def precision(tolerance: Tolerance) -> str:
    """Return a tolerance in words, to follow "to"."""
    amount = numbers.literal(tolerance.amount)
    if tolerance.kind == "abs_tol":
        return f"within {as_prose(amount)}"
    if tolerance.kind == "rel_tol":
        return f"within {as_prose(numbers.multiply(amount, 100))}%"
    if not amount:
        return "the nearest whole number"
    return f"{amount} {'decimal place' if tolerance.kind == 'decimals' else 'significant figure'}{'s' * (amount != 1)}"


def shown_figures(key: Number, tolerance: Tolerance | None) -> int:
    """Return to how many figures a key is shown: six, or as many more as it takes to be marked right."""
    enough = (n for n in range(6, 31) if within(numbers.literal(significant(key, n)), key, tolerance))
    return next(enough, 6) if tolerance else 6


def written(key: Number, tolerance: Tolerance | None) -> str:
    """Return a key as a response that is marked right."""
    if isinstance(key, int) or reads_exactly(key):
        return text(key)
    digits = significant(key, 15)
    return digits if within(numbers.literal(digits), key, tolerance) else source(key)


def rounded_working_note(others: Sequence[str]) -> str:
    """Return what follows a key, so that a person who marks accepts working from rounded earlier answers."""
    return f" (or {' or '.join(others)}, from rounded earlier answers)" if others else ""
