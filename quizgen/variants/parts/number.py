"""A part that is answered by typing a number."""

from __future__ import annotations

from typing import Any

from quizgen.expressions import numbers
from quizgen.expressions.display import significant, source, text
from quizgen.expressions.latex import digits_latex, latex
from quizgen.expressions.values import is_number
from quizgen.marking.rules import Rule, Tolerance
from quizgen.marking.tolerances import within
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Part
from quizgen.variants.parts.context import Asked, is_ordinary
from quizgen.variants.printing import as_prose, reads_exactly


def checked_key(asked: Asked) -> Any:
    """Return the key, unless it is not a finite number or its tolerance would accept zero."""
    key = asked.key
    if not is_number(key):
        raise asked.fault(f"the key must be a number, not {text(key)}.", "answer")
    if not is_ordinary(key):
        raise asked.fault(f"the key is not finite, or is too large to type: {text(key)}.", "answer")
    if key != 0 and within(0, key, asked.tolerance):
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


def _written(key: Any, tolerance: Tolerance | None) -> str:
    if isinstance(key, int) or reads_exactly(key):
        return text(key)
    digits = significant(key, 15)
    return digits if within(numbers.literal(digits), key, tolerance) else source(key)


def build(asked: Asked) -> Part:
    return asked.solved.once(("number", asked.id), lambda: _build(asked))


def _build(asked: Asked) -> Part:
    key, tolerance, arithmetic = checked_key(asked), asked.tolerance, asked.fields.arithmetic
    follow = follow_through(asked.solved.run, asked.id)
    rule = Rule(
        "number",
        source(key),
        tolerance,
        arithmetic,
        asked.symbols if follow else {},
        wrong=asked.typed_mistakes(),
        follow=follow,
    )
    instruction = "Give the exact value." if tolerance is None else f"Give your answer to {precision(tolerance)}."
    if not arithmetic:
        instruction += " Write one number, not a calculation."
    rounded = digits_latex(significant(key, 6))
    if isinstance(key, int) and not reads_exactly(key):
        shown = text(key)
    elif not reads_exactly(key):
        shown = rf"$\approx {rounded}$"
    else:
        shown = rf"${latex(key)} \approx {rounded}$" if "/" in text(key) else as_prose(key)
    return asked.part("number", rule, instruction=instruction, answer=_written(key, tolerance), shown_answer=shown)
