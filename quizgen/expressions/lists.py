"""Joining and searching lists, and the activation functions, which apply to each entry."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, symbols_in
from quizgen.expressions.functions import Functions, apply, checked_list, entries_of, some_of, total
from quizgen.expressions.ties import best_of
from quizgen.expressions.values import Value, as_number, force, truth

MAX_SUBSET_ENTRIES = 10


def _zip(*lists: Value) -> Value:
    columns = [entries_of(one) for one in some_of(lists)]
    if len({len(one) for one in columns}) > 1:
        raise MathError(f"zip needs lists of one length, not of {' and '.join(str(len(one)) for one in columns)}")
    return checked_list(tuple(zip(*columns, strict=True)))


def _concat(*pieces: Value) -> Value:
    return checked_list(tuple(entry for one in pieces for entry in (one if isinstance(one, tuple) else (one,))))


def _subsets(values: Value) -> Value:
    if len(entries := entries_of(values)) > MAX_SUBSET_ENTRIES:
        raise MathError(f"subsets takes a list of at most {MAX_SUBSET_ENTRIES} entries")
    return checked_list(tuple(one for size in range(len(entries) + 1) for one in combinations(entries, size)))


def _position(*, least: bool) -> Callable[..., int]:
    def find(values: Value, ties: Value = "") -> int:
        scores = [as_number(entry) for entry in some_of(values)]
        if ties == "first":
            return scores.index(min(scores) if least else max(scores))
        if ties != "":
            raise MathError('ties may only be "first"')
        return best_of(scores, f"{'least' if least else 'greatest'} entries", least=least)

    return find


def sigmoid(value: Value) -> Value:
    return apply("/", 1, apply("+", 1, apply("exp", apply("neg", value))))


def tanh(value: Value) -> Value:
    rising, falling = apply("exp", value), apply("exp", apply("neg", value))
    return apply("/", apply("-", rising, falling), apply("+", rising, falling))


def relu(value: Value) -> Value:
    return apply("max", 0, value)


def sign(value: Value) -> Value:
    if isinstance(value, Formula) and symbols_in(value):
        return apply("sign", value)
    return tuple(map(sign, value)) if isinstance(value, tuple) else numbers.compare(as_number(value), 0)


def softmax(values: Value) -> Value:
    """A matrix is taken row by row."""
    if isinstance((scores := some_of(values))[0], tuple):
        return tuple(map(softmax, scores))
    powers = apply("exp", scores)
    return apply("/", powers, total(powers))


LISTS: Functions = {
    "zip": _zip,
    "concat": _concat,
    "subsets": _subsets,
    "argmax": _position(least=False),
    "argmin": _position(least=True),
    "any": lambda tests: any(map(truth, force(entries_of(tests)))),
    "all": lambda tests: all(map(truth, force(entries_of(tests)))),
    **{one.__name__: one for one in (sigmoid, tanh, relu, sign, softmax)},
}
