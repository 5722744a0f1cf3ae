"""Linear algebra on lists. Entries stay exact where they can, and may be formulas unless a pivot must be chosen."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, Quantity
from quizgen.expressions.functions import MAX_LIST, Functions, apply, checked_list, maximum
from quizgen.expressions.matrix_values import eliminate
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, as_number, as_whole, force

MAX_SIDE = 30
"""The most rows of a matrix that is inverted, or whose determinant is taken."""
MAX_PRODUCTS = 100_000
"""The most multiplications in one matrix product."""
_ENTRY_TYPES = (Formula, *numbers.NUMBER_TYPES)

_Vector = tuple[Quantity, ...]
_Matrix = tuple[_Vector, ...]


def shape(value: Value) -> tuple[int, ...]:
    """Return () for a lone value, (n,) for a vector and (rows, columns) for a matrix."""
    if not isinstance(value, tuple):
        return ()
    lengths = [len(row) if isinstance(row, tuple) else None for row in value]
    if len(set(lengths)) > 1:
        if None in lengths:
            raise MathError("the list mixes rows with single values")
        raise MathError(f"the rows differ in length: {', '.join(map(str, lengths[:12]))}")
    return (len(value),) if not value or lengths[0] is None else (len(value), lengths[0])


def shape_text(value: Value) -> str:
    size = shape(value)
    if len(size) == 2:
        return f"a {size[0]}×{size[1]} matrix"
    return f"a vector of {size[0]}" if size else "a single value"


def _vector(value: Value, caller: str) -> _Vector:
    if not isinstance(value, tuple) or not value or len(shape(value)) != 1:
        raise MathError(f"{caller} needs a vector, not {shape_text(value)}")
    for entry in value:
        if not isinstance(entry, _ENTRY_TYPES):
            numbers.number(entry)
    return cast(_Vector, value)


def _rows(value: Value, caller: str) -> tuple[tuple[Value, ...], ...]:
    if len(shape(value)) != 2 or 0 in shape(value):
        raise MathError(f"{caller} needs a matrix, not {shape_text(value)}")
    return cast(tuple[tuple[Value, ...], ...], value)


def _matrix(value: Value, caller: str) -> _Matrix:
    return tuple(_vector(row, caller) for row in _rows(value, caller))


def _square(value: Value, caller: str) -> _Matrix:
    rows = _matrix(value, caller)
    if len(rows) != len(rows[0]) or len(rows) > MAX_SIDE:
        raise MathError(f"{caller} needs a square matrix of at most {MAX_SIDE} rows, not {shape_text(value)}")
    return rows


def _sum(terms: Iterable[Quantity]) -> Quantity:
    total, *rest = terms
    for term in rest:
        # A long sum is of no use written out, and would nest too deeply.
        total = apply("+", force(total) if len(rest) > 16 else total, term)
    return total


def _inner(left: _Vector, right: _Vector) -> Quantity:
    return _sum([apply("*", one, other) for one, other in zip(left, right, strict=True)])


def product(left: Value, right: Value) -> Value:
    """Return `left @ right`. A vector is a row on the left and a column on the right."""
    first, second = shape(left), shape(right)
    if not first or not second or first[-1] != second[0]:
        hint = ". Scale with *" * (not first or not second)
        raise MathError(f"@ cannot multiply {shape_text(left)} by {shape_text(right)}{hint}")
    rows = _matrix(left, "@") if len(first) == 2 else (_vector(left, "@"),)
    columns = tuple(zip(*_matrix(right, "@"), strict=True)) if len(second) == 2 else (_vector(right, "@"),)
    if len(rows) * len(columns) * first[-1] > MAX_PRODUCTS:
        raise MathError(f"a matrix product may take at most {MAX_PRODUCTS:,} multiplications")
    entries = [tuple(_inner(row, column) for column in columns) for row in rows]
    result = checked_list(tuple(row if len(second) == 2 else row[0] for row in entries))
    return result if len(first) == 2 else result[0]


def transpose(matrix: Value) -> Value:
    """A vector has no orientation, so it is its own transpose."""
    return matrix if len(shape(matrix)) == 1 else tuple(zip(*_rows(matrix, "transpose"), strict=True))


def dot(u: Value, v: Value) -> Quantity:
    left, right = _vector(u, "dot"), _vector(v, "dot")
    if len(left) != len(right):
        raise MathError(f"dot cannot multiply {shape_text(u)} by {shape_text(v)}")
    return _inner(left, right)


def outer(u: Value, v: Value) -> Value:
    return product(tuple((entry,) for entry in _vector(u, "outer")), (_vector(v, "outer"),))


def norm(v: Value, p: Value = 2) -> Value:
    """Of a matrix, it is the Frobenius norm."""
    order = as_number(p)
    is_matrix = len(shape(v)) == 2 and order == 2
    entries = tuple(entry for row in _matrix(v, "norm") for entry in row) if is_matrix else _vector(v, "norm")
    if order < 1:
        raise MathError("norm needs p of 1 or more, or inf")
    if order == 2:
        return apply("sqrt", _sum([apply("^", entry, 2) for entry in entries]))
    sizes = tuple(apply("abs", entry) for entry in entries)
    if order == 1:
        return _sum(sizes)
    if not numbers.is_finite(order):
        return maximum(sizes)
    return apply("^", _sum([apply("^", size, order) for size in sizes]), numbers.divide(1, order))


def column(matrix: Value, j: Value) -> Value:
    rows, index = _rows(matrix, "column"), as_whole(j)
    if not -len(rows[0]) <= index < len(rows[0]):
        raise MathError(f"there is no column {index} in {shape_text(matrix)}; the first is 0")
    return tuple(row[index] for row in rows)


def identity(n: Value) -> tuple[tuple[int, ...], ...]:
    if not 1 <= (side := as_whole(n)) <= 99:
        raise MathError("identity needs a size from 1 to 99")
    return tuple(tuple(int(i == j) for j in range(side)) for i in range(side))


def _numbers(rows: _Matrix) -> list[list[Number]]:
    return [[as_number(entry) for entry in row] for row in rows]


def det(matrix: Value) -> Quantity:
    rows = _square(matrix, "det")
    # The 2×2 formula needs no pivot, so it shows its working and carries a student's earlier answer.
    if len(rows) == 2:
        (a, b), (c, d) = rows
        return apply("-", apply("*", a, d), apply("*", b, c))
    return eliminate(_numbers(rows), [()] * len(rows))[0]


def inverse(matrix: Value) -> Value:
    rows = _square(matrix, "inverse")
    if len(rows) == 2 and force(determinant := det(rows)) != 0:
        (a, b), (c, d) = rows
        return apply("/", ((d, apply("neg", b)), (apply("neg", c), a)), determinant)
    if not (solved := eliminate(_numbers(rows), identity(len(rows)))[1]):
        raise MathError("the matrix has no inverse, since its determinant is 0")
    return tuple(map(tuple, solved))


def ones(n: Value) -> tuple[int, ...]:
    if not 1 <= (length := as_whole(n)) <= MAX_LIST:
        raise MathError(f"ones needs a length from 1 to {MAX_LIST:,}")
    return (1,) * length


def trace(matrix: Value) -> Quantity:
    return _sum([row[i] for i, row in enumerate(_square(matrix, "trace"))])


def diag(value: Value) -> Value:
    """Return a vector as a diagonal matrix, or a matrix's diagonal as a vector."""
    if len(shape(value)) == 2:
        return tuple(row[i] for i, row in enumerate(_square(value, "diag")))
    entries = _vector(value, "diag")
    rows = zip(entries, identity(len(entries)), strict=True)
    return tuple(tuple(entry if unit else 0 for unit in row) for entry, row in rows)


LINEAR: Functions = {
    "@": product,
    "transpose": transpose,
    "inverse": inverse,
    "det": det,
    "dot": dot,
    "outer": outer,
    "norm": norm,
    "column": column,
    "identity": identity,
    "ones": ones,
    "trace": trace,
    "diag": diag,
}
