"""Which entries of two lists meet in arithmetic. The rules are numpy's, less those that textbooks read another way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from quizgen.errors import MathError
from quizgen.expressions.formulas import Formula
from quizgen.expressions.matrix_symbols import SYMBOL_BESIDE_LIST
from quizgen.expressions.values import Value

_VECTOR_BESIDE_MATRIX = (
    "a matrix meets a plain vector, which could be meant as a row or as a column. "
    "For a vector b, write [b] to pair it with each row, or transpose([b]) to pair it with each column"
)


def _depth(value: object) -> int:
    """Return 0 for a single value, 1 for a vector and 2 for a matrix."""
    if not isinstance(value, (tuple, list)):
        return 0
    return 1 + _depth(value[0]) if value else 1


def _stretch_rows(operand: Value, width: int) -> Value:
    if _depth(operand) != 2 or not isinstance(operand, (tuple, list)):
        return operand
    return tuple(row * width if isinstance(row, tuple) and len(row) == 1 else row for row in operand)


def pair_entries(operands: Sequence[Value]) -> Iterator[tuple[Value, ...]]:
    """Yield the operands of each entry of the result. A single value, a 1×n row and an n×1 column are repeated."""
    lists = [operand for operand in operands if isinstance(operand, (tuple, list))]
    lengths = {len(entries) for entries in lists}
    for operand in operands:
        if type(operand) is Formula and operand.shape is not None and not operand.shape.is_scalar:
            raise MathError(SYMBOL_BESIDE_LIST)
    if len(lists) > 1:
        depths = {_depth(entries) for entries in lists}
        if len(depths) > 1:
            raise MathError(_VECTOR_BESIDE_MATRIX)
        if depths == {2}:
            lengths = lengths - {1} or lengths
            width = max(len(entries[0]) for entries in lists if isinstance(entries[0], (tuple, list)))
            operands = [_stretch_rows(operand, width) for operand in operands]
    if len(lengths) > 1:
        raise MathError(f"the lists differ in length: {' and '.join(map(str, sorted(lengths)))}")
    length = lengths.pop()
    columns = [operand if isinstance(operand, (tuple, list)) else (operand,) for operand in operands]
    return zip(*[column if len(column) == length else column * length for column in columns], strict=True)
