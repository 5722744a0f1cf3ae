"""The functions that every expression may call. Each takes numbers or formulas, and maps over a list."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import overload

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import derivative
from quizgen.expressions.broadcasting import pair_entries
from quizgen.expressions.formulas import (
    OPERATIONS,
    Formula,
    Quantity,
    awaits_answer,
    lift,
    node,
    substitute,
    symbol,
    symbols_in,
)
from quizgen.expressions.gradients import gradient
from quizgen.expressions.matrix_symbols import has_shape
from quizgen.expressions.matrix_values import Rows, entries_in, evaluate_rows
from quizgen.expressions.shapes import shape_of
from quizgen.expressions.values import Value, as_number, force

MAX_LIST = 10_000
_NUMBERS = frozenset(numbers.NUMBER_TYPES)
Functions = Mapping[str, Callable[..., Value]]


@overload
def apply(op: str, *operands: Quantity) -> Quantity: ...
@overload
def apply(op: str, *operands: Value) -> Value: ...
def apply(op: str, *operands: Value) -> Value:
    """Carry out one operation: on numbers at once, on formulas as a tree, and on lists entry by entry."""
    if _NUMBERS.issuperset(map(type, operands)):
        return OPERATIONS[op](*map(numbers.number, operands))
    symbolic = False
    for operand in operands:
        if isinstance(operand, (tuple, list)):
            return tuple([apply(op, *entry) for entry in pair_entries(operands)])
        if isinstance(operand, Formula):
            symbolic = True
    return node(op, *operands) if symbolic else OPERATIONS[op](*map(numbers.number, operands))


def checked_list(entries: tuple[Value, ...]) -> tuple[Value, ...]:
    """Return a new list, unless it holds too many entries, counting those of the lists inside it."""
    pending, count = [entries], 0
    while pending:
        inner = pending.pop()
        count += len(inner)
        if count > MAX_LIST:
            raise MathError(f"a list may hold at most {MAX_LIST:,} entries")
        pending += [entry for entry in inner if isinstance(entry, tuple)]
    return entries


def _unary(op: str) -> Callable[..., Quantity]:
    return lambda value: apply(op, value)


ln, log2, log10, exp, sqrt = map(_unary, ("ln", "log2", "log10", "exp", "sqrt"))
ceil, floor, factorial = map(_unary, ("ceil", "floor", "factorial"))


def power(base: Quantity, exponent: Quantity) -> Quantity:
    return apply("^", base, exponent)


def binomial(n: Quantity, k: Quantity) -> Quantity:
    return apply("binomial", n, k)


def log(value: Quantity, base: Quantity | None = None) -> Quantity:
    return ln(value) if base is None else apply("/", ln(value), ln(base))


def entries_of(values: Value | Sequence[Value]) -> tuple[Value, ...]:
    if not isinstance(values, (tuple, list)):
        raise MathError("a list is needed")
    return tuple(values)


def some_of(values: Value | Sequence[Value]) -> tuple[Value, ...]:
    if not (entries := entries_of(values)):
        raise MathError("the list is empty")
    return entries


@overload
def total(values: Sequence[Quantity]) -> Quantity: ...
@overload
def total(values: Value) -> Value: ...
def total(values: Value | Sequence[Value]) -> Value:
    terms = entries_of(values)
    # A long sum is of no use written out.
    return (
        reduce(lambda left, right: apply("+", left, right), terms if len(terms) <= 8 else force(terms)) if terms else 0
    )


def mean(values: Sequence[Quantity]) -> Quantity:
    some_of(values)
    return apply("/", total(values), len(values))


def median(values: Sequence[Quantity]) -> Quantity:
    ordered = sorted(map(as_number, some_of(values)))
    return apply("/", apply("+", ordered[len(ordered) // 2], ordered[(len(ordered) - 1) // 2]), 2)


def maximum(*values: Value) -> Value:
    return apply("max", *some_of(values[0] if len(values) == 1 else values))


def minimum(*values: Value) -> Value:
    return apply("min", *some_of(values[0] if len(values) == 1 else values))


def _range(start: Value, stop: Value | None = None) -> tuple[Value, ...]:
    low, high = (0, start) if stop is None else (start, stop)
    return checked_list(tuple(range(numbers.whole(force(low)), numbers.whole(force(high)))[: MAX_LIST + 1]))


def _index(values: Value, value: Value) -> int:
    entries = force(entries_of(values))
    if force(value) not in entries:
        raise MathError("the value is not in the list")
    return int(entries.index(force(value)))


def in_order(entries: tuple[Value, ...]) -> tuple[Value, ...]:
    # Entries that have no order raise TypeError, which evaluation reports as a value of the wrong kind.
    return tuple(sorted(entries))  # type: ignore[type-var]


def variable_name(variable: Value) -> str:
    if not isinstance(variable, Formula) or variable.op != "symbol":
        raise MathError('a name from "symbols" is needed')
    return variable.name


def diff(formula: Value, variable: Value) -> Formula:
    name = variable_name(variable)
    if awaits_answer(lift(formula)):
        return node("diff", formula, variable)
    is_in_matrices = has_shape(formula) or has_shape(variable)
    return gradient(lift(formula), lift(variable)) if is_in_matrices else derivative(lift(formula), name)


def at(formula: Value, /, **values: Value) -> Value:
    """Return a formula with values in place of the named symbols. Lists stand for vectors and matrices."""
    if awaits_answer(whole := lift(formula)):
        return node("at", whole, *[node("=", symbol(name), _listed(value)) for name, value in values.items()])
    if any(isinstance(value, tuple) for value in values.values()):
        return _at_lists(whole, {name: force(value) for name, value in values.items()})
    return substitute(whole, {name: lift(value) for name, value in values.items()})


def _listed(value: Value) -> Formula:
    return node("list", *map(_listed, value)) if isinstance(value, tuple) else lift(value)


def _at_lists(formula: Formula, values: Mapping[str, Value]) -> Value:
    """The lists' lengths give the sizes."""
    point: dict[str, Rows] = {}
    for name, value in values.items():
        rows = value if isinstance(value, tuple) else (value,)
        point[name] = [list(map(numbers.number, row if isinstance(row, tuple) else (row,))) for row in some_of(rows)]
    for name, leaf in symbols_in(formula).items():
        if name in values:
            for size, length in zip(shape_of(leaf).size, (len(point[name]), len(point[name][0])), strict=True):
                if point.setdefault(size, [[1 if size == "1" else length]]) != [[length]]:
                    raise MathError(f"the value of {name} is not {shape_of(leaf)}, as the other values have it")
    result, shape = evaluate_rows(formula, point), shape_of(formula)
    if shape.is_scalar:
        return result[0][0]
    return tuple(entries_in(result)) if shape.is_vector else tuple(map(tuple, result))


ELEMENTARY: Functions = {
    **{op: _unary(op) for op in ("ln", "log2", "log10", "exp", "sqrt", "abs", "ceil", "floor", "sin", "cos")},
    "tan": lambda value: apply("/", apply("sin", value), apply("cos", value)),
    "log": log,
    "power": power,
    "multiply": lambda left, right: apply("*", left, right),
    "round": lambda value, decimals=0: apply("round", value, decimals),
    "factorial": factorial,
    "binomial": binomial,
    "comb": binomial,
    "min": minimum,
    "max": maximum,
    "sum": total,
    "prod": lambda values: reduce(lambda left, right: apply("*", left, right), some_of(values)),
    "mean": mean,
    "median": median,
    "len": lambda values: len(values if isinstance(values, str) else entries_of(values)),
    "sorted": lambda values: in_order(force(entries_of(values))),
    "distinct": lambda values: tuple(dict.fromkeys(force(entries_of(values)))),
    "count": lambda values, value: force(entries_of(values)).count(force(value)),
    "index": _index,
    "range": _range,
    "diff": diff,
    "at": at,
}
