"""Whether a wrong answer looks like a slip, or like something invented to make the later parts easy.

Only a slip earns follow-through by itself. These tests are rough, so what fails them goes to a person.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from quizgen.expressions import numbers
from quizgen.expressions.codec import flattened
from quizgen.expressions.formulas import Formula, symbols_in
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, force, is_number

MAX_FACTOR = 10
LEAST_OVERLAP = 0.6
"""Of the ways in which two formulas use their symbols, by Dice's coefficient."""
_Use = tuple[str, frozenset[str]]


def is_slip(answer: Value, right: Value, constant_in: str = "") -> bool:
    answer, right = force(answer), force(right)
    if isinstance(answer, Formula) and isinstance(right, Formula):
        own, true = (
            Counter(use for term in _terms(one, constant_in) for use in _uses(term)) for one in (answer, right)
        )
        return 2 * (own & true).total() >= LEAST_OVERLAP * (own.total() + true.total())
    own_entries, true_entries = ([one for one in flattened(value) if is_number(one)] for value in (answer, right))
    return bool(own_entries and true_entries) and _is_near(own_entries, true_entries)


def _is_near(answer: list[Number], right: list[Number]) -> bool:
    """Say whether numbers are of the key's size, and still between 0 and 1 if the key may be a probability."""
    own, true = (max(map(numbers.absolute, entries)) for entries in (answer, right))
    if all(0 < one < 1 for one in right) and not all(0 < one < 1 for one in answer):
        return False
    # Among small whole numbers, any other is a miscount.
    if isinstance(true, int) and true <= 1:
        return bool(own <= MAX_FACTOR)
    return bool(true <= MAX_FACTOR * own and own <= MAX_FACTOR * true)


def _terms(formula: Formula, variable: str) -> Iterator[Formula]:
    """Yield the terms of a sum, without those that are constant in `variable`."""
    if formula.op in ("+", "-", "neg"):
        for term in formula.args:
            yield from _terms(term, variable)
    elif not variable or variable in symbols_in(formula):
        yield formula


def _uses(formula: Formula, inside: frozenset[str] = frozenset()) -> Iterator[_Use]:
    """Yield each symbol with the operations around it. Slips are in signs, sums and factors, so those are left out."""
    if formula.op == "symbol":
        yield formula.name, inside
    for position, arg in enumerate(formula.args):
        op = "ln" if formula.op in ("log2", "log10") else formula.op
        if op in ("*", "/") and (op == "*" or position == 0):
            op = "" if formula.args[1 - position].closed else "*"
        yield from _uses(arg, inside | ({op} - {"", "+", "-", "neg", "transpose"}))
