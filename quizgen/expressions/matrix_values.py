"""The value of a formula in vector and matrix symbols. Every value is a list of rows here, and a scalar is 1×1."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import reduce

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import OPERATIONS, Formula, chosen_case
from quizgen.expressions.numbers import Number

Rows = list[list[Number]]
Count = Callable[[str, int], None]
"""Is told each operation, and how many times it is about to be done."""


def eliminate(left: Iterable[Iterable[Number]], right: Iterable[Iterable[Number]]) -> tuple[Number, Rows]:
    """Return the determinant of `left`, and the X for which left @ X = right. X is empty if the determinant is 0."""
    rows = [[*own, *other] for own, other in zip(left, right, strict=True)]
    side = len(rows)
    determinant: Number = 1
    for i in range(side):
        found = next((j for j in range(i, side) if rows[j][i]), None)
        if found is None:
            return 0, []
        rows[i], rows[found] = rows[found], rows[i]
        pivot = rows[i][i]
        determinant = numbers.multiply(determinant, pivot if found == i else -pivot)
        rows[i][i:] = [numbers.divide(entry, pivot) for entry in rows[i][i:]]
        for row in rows:
            if row is not rows[i] and (factor := row[i]):
                pairs = zip(row[i:], rows[i][i:], strict=True)
                row[i:] = [numbers.subtract(entry, numbers.multiply(factor, own)) for entry, own in pairs]
    return determinant, [row[side:] for row in rows]


def total(entries: Iterable[Number]) -> Number:
    return reduce(numbers.add, entries)


def flipped(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def multiplied(left: Rows, right: Rows) -> Rows:
    if len(left[0]) != len(right):
        raise MathError("the shapes do not fit")
    columns = flipped(right)
    return [[total(map(numbers.multiply, row, column)) for column in columns] for row in left]


def entries_in(rows: Rows) -> list[Number]:
    return [entry for row in rows for entry in row]


def _diagonal(entries: list[Number]) -> Rows:
    return [[entry if i == j else 0 for j in range(len(entries))] for i, entry in enumerate(entries)]


def _square(rows: Rows) -> Rows:
    if len(rows) != len(rows[0]):
        raise MathError("the matrix is not square")
    return rows


def _inverse(rows: Rows) -> Rows:
    if not (solved := eliminate(_square(rows), _diagonal([1] * len(rows)))[1]):
        raise MathError("the matrix has no inverse")
    return solved


def _softmax(rows: Rows) -> Rows:
    if len(rows[0]) == 1 < len(rows):
        return flipped(_softmax(flipped(rows)))
    powers = [list(map(numbers.exp, row)) for row in rows]
    return [[numbers.divide(power, total(row)) for power in row] for row in powers]


def _sigmoid(value: Number) -> Number:
    return numbers.divide(1, numbers.add(1, numbers.exp(-value)))


_ON_ENTRIES: dict[str, Callable[..., Number]] = OPERATIONS | {
    "sigmoid": _sigmoid,
    "tanh": lambda value: numbers.subtract(numbers.multiply(2, _sigmoid(numbers.multiply(2, value))), 1),
    "relu": lambda value: max(value, 0),
}
_ON_MATRICES: dict[str, Callable[..., Rows]] = {
    "@": multiplied,
    "transpose": flipped,
    "inverse": _inverse,
    "det": lambda rows: [[eliminate(_square(rows), [()] * len(rows))[0]]],
    "trace": lambda rows: [[total(row[i] for i, row in enumerate(_square(rows)))]],
    "norm": lambda rows: [[numbers.sqrt(total(numbers.multiply(entry, entry) for entry in entries_in(rows)))]],
    "norm1": lambda rows: [[total(map(numbers.absolute, entries_in(rows)))]],
    "sum": lambda rows: [[total(entries_in(rows))]],
    "diag": lambda rows: _diagonal(entries_in(rows)),
    "identity": lambda size: _diagonal([1] * numbers.whole(size[0][0])),
    "ones": lambda size: [[1] for _ in range(numbers.whole(size[0][0]))],
    "softmax": _softmax,
}


def _entry_by_entry(operation: Callable[..., Number], operands: list[Rows]) -> Rows:
    sizes = {(len(rows), len(rows[0])) for rows in operands} - {(1, 1)}
    if len(sizes) > 1:
        raise MathError("the shapes do not fit")
    height, width = sizes.pop() if sizes else (1, 1)
    full = [rows if len(rows) * len(rows[0]) > 1 else [rows[0] * width] * height for rows in operands]
    return [list(map(operation, *rows)) for rows in zip(*full, strict=True)]


def evaluate_rows(formula: Formula, point: Mapping[str, Rows], count: Count = lambda op, times: None) -> Rows:
    """Return a formula's value, with `point` for its symbols and sizes."""
    if formula.op == "symbol" and formula.name not in point:
        raise MathError(f'a value is needed for "{formula.name}"')
    if not formula.args:
        return point[formula.name] if formula.op == "symbol" else [[formula.value]]
    if formula.op == "cases":
        holds = bool(evaluate_rows(formula.args[0], point, count)[0][0])
        return evaluate_rows(chosen_case(formula, holds), point, count)
    op, operands = formula.op, [evaluate_rows(arg, point, count) for arg in formula.args]
    entries = max(len(rows) * len(rows[0]) for rows in operands)
    if op in ("@", "inverse", "det"):
        count("*", 2 * len(operands[0]) * len(operands[0][0]) * len(operands[-1][0]))
    else:
        count("exp" if op in ("sigmoid", "tanh", "softmax") else op, entries)
    if op in _ON_MATRICES:
        return _ON_MATRICES[op](*operands)
    if op not in _ON_ENTRIES:
        raise MathError(f"{op} has no value here")
    return _entry_by_entry(_ON_ENTRIES[op], operands)
