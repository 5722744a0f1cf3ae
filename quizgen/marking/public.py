"""`quizgen.mark_number` and `quizgen.mark_formula`: marking one answer against a key that a person typed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.expressions.codec import freeze, thaw_number
from quizgen.expressions.formulas import evaluate
from quizgen.expressions.shapes import misfit
from quizgen.marking.declarations import read_shape
from quizgen.marking.equivalence import has_value
from quizgen.marking.kinds.formula import FormulaRule
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.marks import BLANK, Mark, Unreadable
from quizgen.marking.reading import read_key
from quizgen.marking.rules import Rule
from quizgen.marking.tolerances import Tolerance
from quizgen.marking.work import TOO_MUCH_WORK, TooMuchWork, limit_work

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
    return _marked(NumberRule(_frozen_number(key), given[0] if given else None, arithmetic), typed)


def _frozen_number(written: object) -> str:
    return str(written) if str(written) in ("inf", "-inf") else freeze(evaluate(read_key(str(written))))


def _marked(rule: Rule, typed: str) -> Mark:
    try:
        with limit_work():
            return rule.judge(typed) if typed.strip() else BLANK
    except TooMuchWork:
        return Mark("unreadable", reason=TOO_MUCH_WORK)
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


def mark_formula(
    typed: str, key: str, *, symbols: Mapping[str, Sequence[object]], up_to_constant_in: str | None = None
) -> Mark:
    """Mark a typed formula. It must equal the key wherever each symbol lies in its open interval.

    In place of an interval, a symbol may have a shape such as "vector(n)" or "matrix(n, d)".
    """
    arrays = tuple((name, read_shape(written)) for name, written in symbols.items() if isinstance(written, str))
    intervals = {size: ("1", "inf") for _, shape in arrays for size in shape.size if size != "1"}
    for name, written in symbols.items():
        if isinstance(written, str):
            continue
        ends = [_frozen_number(end) for end in written]
        if len(ends) != 2 or not thaw_number(ends[0]) < thaw_number(ends[1]):
            raise QuizgenError(f'the symbol "{name}" needs an interval with its lower end first, such as (0, 1).')
        intervals[name] = ends[0], ends[1]
    if up_to_constant_in and up_to_constant_in not in symbols:
        raise QuizgenError(f'up_to_constant_in is "{up_to_constant_in}", which is not one of the symbols.')
    formula = read_key(key, tuple(intervals), arrays)
    if problem := misfit(formula):
        raise QuizgenError(f'the shapes in the key "{key[:70]}" do not fit: {problem}.')
    rule = FormulaRule(freeze(formula), symbols=intervals, arrays=arrays, up_to_constant_in=up_to_constant_in or "")
    if not has_value(formula, rule.domains):
        raise QuizgenError(f'the key "{key[:70]}" has no value on the intervals of its symbols.')
    return _marked(rule, typed)
