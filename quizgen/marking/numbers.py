"""Marking a typed number."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError, QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, evaluate, lift
from quizgen.expressions.numbers import Number, Power
from quizgen.marking.marks import BLANK, CORRECT, Mark, Unreadable, diagnosed
from quizgen.marking.reading import Reading, read, read_key, value_of
from quizgen.marking.rules import Rule, Tolerance
from quizgen.marking.tokens import Vocabulary
from quizgen.marking.tolerances import within

MAX_PRECISION = 1000
"""The most decimals or significant figures that can be asked for."""

_Amount = str | int | float | Fraction


def mark_number(
    typed: str,
    key: _Amount,
    *,
    abs_tol: _Amount | None = None,
    rel_tol: _Amount | None = None,
    decimals: int | None = None,
    sigfigs: int | None = None,
    arithmetic: bool = True,
) -> Mark:
    """Mark a typed number against a key such as "156" or "2/7". With no tolerance, it must equal the key."""
    offered = (
        Tolerance("abs_tol", str(abs_tol)),
        Tolerance("rel_tol", str(rel_tol)),
        Tolerance("decimals", str(decimals)),
        Tolerance("sigfigs", str(sigfigs)),
    )
    given = [_checked(tolerance) for tolerance in offered if tolerance.amount != "None"]
    if len(given) > 1:
        raise QuizgenError(f"give one tolerance, not both {given[0].kind} and {given[1].kind}.")
    rule = Rule("number", str(key), given[0] if given else None, arithmetic)
    key_value(rule.key)
    try:
        return judge_number(rule, typed) if typed.strip() else BLANK
    except Unreadable as error:
        return Mark("unreadable", reason=error.message)


def _checked(tolerance: Tolerance) -> Tolerance:
    kind, amount = tolerance.kind, tolerance.amount
    if kind in ("decimals", "sigfigs"):
        least = 1 if kind == "sigfigs" else -MAX_PRECISION
        if not re.fullmatch("-?[0-9]{1,4}", amount) or not least <= int(amount) <= MAX_PRECISION:
            raise QuizgenError(f"{kind} must be a whole number from {least} to {MAX_PRECISION}, not {amount}.")
    elif not re.fullmatch(r"[0-9]*\.?[0-9]+([eE][-+]?[0-9]{1,3}|/[1-9][0-9]*)?", amount):
        raise QuizgenError(f"{kind} must be a number that is not negative, not {amount}.")
    return tolerance


@lru_cache(maxsize=8192)
def key_value(key: str) -> Number:
    return numbers.literal(key) if key.isascii() and key.isdigit() else evaluate(read_key(key))


def read_number(rule: Rule, typed: str) -> Reading:
    reading = read(typed, Vocabulary())
    if not rule.arithmetic and not all(map(_is_literal, reading.meanings)):
        raise Unreadable("Give the number itself, without arithmetic.")
    return reading


def _unsigned(formula: Formula) -> Formula:
    return formula.args[0] if formula.op == "neg" else formula


def _is_literal(formula: Formula) -> bool:
    formula = _unsigned(formula)
    if formula.op == "/":
        return all(arg.op == "number" and isinstance(arg.value, int) for arg in map(_unsigned, formula.args))
    return formula.op == "number"


def number_in(rule: Rule, typed: str) -> Number:
    return value_of(read_number(rule, typed).meanings[0])


def judge_number(rule: Rule, typed: str) -> Mark:
    reading, key = read_number(rule, typed), key_value(rule.key)
    if isinstance(key, Power):
        # The only value of this size that is not runaway input is the key itself.
        with suppress(MathError):
            if all(evaluate(meaning) == key for meaning in reading.meanings):
                return CORRECT
    reading = _worked_out(reading)
    if reading.is_right(_near(key, rule.tolerance)):
        return CORRECT
    return diagnosed(wrong for wrong in rule.wrong if reading.may_mean(_near_mistake(wrong.answer, rule.tolerance)))


def _worked_out(reading: Reading) -> Reading:
    fallbacks = []
    for formula in reading.fallbacks:
        with suppress(Unreadable):
            fallbacks.append(lift(value_of(formula)))
    return Reading(tuple(lift(value_of(meaning)) for meaning in reading.meanings), tuple(fallbacks), reading.is_chain)


def _near(key: Number, tolerance: Tolerance | None) -> Callable[[Formula], bool]:
    return lambda leaf: not isinstance(key, Power) and within(leaf.value, key, tolerance)


def _near_mistake(answer: str, tolerance: Tolerance | None) -> Callable[[Formula], bool]:
    def matches(leaf: Formula) -> bool:
        value = key_value(answer)
        # An exact key is whole, but a mistake such as not rounding leads to a number that nobody types in full.
        if tolerance is None and not isinstance(value, int) and not isinstance(numbers.settle(leaf.value), int):
            return within(leaf.value, value, Tolerance("sigfigs", "3")) and abs(leaf.value - value) <= Fraction(1, 20)
        return within(leaf.value, value, tolerance)

    return matches
