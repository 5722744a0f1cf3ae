"""Comparisons. A list is compared entry by entry, except that `==` and `!=` between two lists compare them whole."""

from __future__ import annotations

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.broadcasting import pair_entries
from quizgen.expressions.formulas import COMPARISONS, Formula, node, symbols_in
from quizgen.expressions.matrix_symbols import as_symbolic
from quizgen.expressions.values import Value


def compare(op: str, left: Value, right: Value, *, is_entrywise: bool = False) -> Value:
    """With `is_entrywise`, even two lists are compared entry by entry, as in `sum(y == guess)`."""
    if isinstance(left, Formula) or isinstance(right, Formula):
        return _compare_formulas(op, left, right)
    if op in ("in", "not in"):
        return _contains(right, left) == (op == "in")
    lists = isinstance(left, tuple) + isinstance(right, tuple)
    if lists == 1 or (lists == 2 and (is_entrywise or op not in ("==", "!="))):
        return tuple(compare(op, *pair, is_entrywise=True) for pair in pair_entries((left, right)))
    if op in ("==", "!="):
        return (left == right) == (op == "==")
    return bool(numbers.OPERATORS[op](numbers.number(left), numbers.number(right)))


def _compare_formulas(op: str, left: Value, right: Value) -> Formula:
    """Return the condition of a formula with cases."""
    sides = [side for side in (left, right) if isinstance(side, Formula)]
    if op not in COMPARISONS or not any(map(symbols_in, sides)):
        raise MathError("a formula with symbols cannot be compared")
    return node(op, as_symbolic(left), as_symbolic(right))


def both(first: Value, second: Value) -> Value:
    """Join the two halves of a chain such as `0 < x < 1`."""
    if isinstance(first, tuple) or isinstance(second, tuple):
        return tuple(both(*pair) for pair in pair_entries((first, second)))
    if isinstance(first, Formula) or isinstance(second, Formula):
        return node("*", first, second)
    return bool(first and second)


def _contains(entries: Value, entry: Value) -> bool:
    if isinstance(entries, str) and isinstance(entry, str):
        return entry in entries
    if not isinstance(entries, tuple):
        raise MathError('"in" needs a list after it')
    if isinstance(entry, tuple) and entries and not any(isinstance(other, tuple) for other in entries):
        raise MathError('"in" looks for one value. For each entry of a list, write [x in values for x in list]')
    return entry in entries
