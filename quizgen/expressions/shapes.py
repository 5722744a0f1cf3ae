"""The shape of a formula in vector and matrix symbols. A vector is a column, and a size is a name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

UNKNOWN_SIZE = "?"
"""The size of a typed `I` or `1`, until what stands beside it decides."""
RESTRICTIONS = {
    "scalar": ("signs", "bits"),
    "vector": ("positive", "fractions", "probabilities", "unit", "signs", "bits", "one_hot"),
    "matrix": ("symmetric", "positive_definite", "positive", "probabilities", "orthonormal"),
}


class Shape(NamedTuple):
    rows: str = "1"
    columns: str = "1"
    restriction: str = ""
    """Of a symbol, what its values are limited to."""

    @property
    def size(self) -> tuple[str, str]:
        return self.rows, self.columns

    @property
    def is_scalar(self) -> bool:
        return self.rows == self.columns == "1"

    @property
    def is_vector(self) -> bool:
        """Whether it is a column or a row."""
        return (self.rows == "1") != (self.columns == "1")

    @property
    def is_square(self) -> bool:
        return self.rows == self.columns != "1"

    def __str__(self) -> str:
        return "a scalar" if self.is_scalar else f"{self.rows}×{self.columns}"


class Shaped(Protocol):
    """What shapes need to know of a formula."""

    @property
    def op(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def args(self) -> Sequence[Shaped]: ...
    @property
    def shape(self) -> Shape | None: ...


SCALAR = Shape()
_TO_SCALAR = frozenset({"det", "trace", "norm", "norm1", "sum"})
_NOT_ENTRYWISE = _TO_SCALAR | {"@", "diff", "root", "at", "=", "list"}


def shape_of(formula: Shaped) -> Shape:
    return formula.shape or SCALAR


def result_shape(op: str, args: Sequence[Shaped]) -> Shape:
    """Return the shape of an operation. One whose operands do not fit has a shape too, so that it can be a mistake."""
    first, last = shape_of(args[0]), shape_of(args[-1])
    if op in _TO_SCALAR:
        return SCALAR
    if op == "@":
        return Shape(first.rows, last.columns)
    if op == "transpose":
        return Shape(first.columns, first.rows)
    if op in ("identity", "ones"):
        return Shape(args[0].name, args[0].name if op == "identity" else "1")
    if op == "diag":
        length = first.columns if first.rows == "1" else first.rows
        return Shape(length, length)
    if op == "root" or (op == "diff" and first.is_scalar):
        return Shape(*last.size)
    if op == "diff":
        return Shape(first.rows, last.rows)
    return next((Shape(*shape.size) for shape in map(shape_of, args) if not shape.is_scalar), SCALAR)


def misfit(formula: Shaped) -> str:
    """Say where the shapes in a formula do not fit, or return nothing if they do."""
    if formula.shape is None or not formula.args:
        return ""
    if problem := next(filter(None, map(misfit, formula.args)), ""):
        return problem
    op, shapes = formula.op, list(map(shape_of, formula.args))
    arrays = [shape for shape in shapes if not shape.is_scalar]
    if op == "@" and shapes[0].columns != shapes[1].rows:
        return f"{shapes[0]} cannot be multiplied by {shapes[1]}"
    if op in ("inverse", "det", "trace") and shapes[0].rows != shapes[0].columns:
        return f"{shapes[0]} is not square, so it has no {'determinant' if op == 'det' else op}"
    if op == "diag" and not shapes[0].is_vector:
        return f"diag needs a vector, not {shapes[0]}"
    if op == "cases" and not shapes[0].is_scalar:
        return f"the condition of a case must be one truth value, not {shapes[0]}"
    if op not in _NOT_ENTRYWISE and len({shape.size for shape in arrays}) > 1:
        joined = {"+": "added to", "-": "subtracted from"}.get(op, "paired entry by entry with")
        return f"{arrays[-1]} cannot be {joined} {arrays[0]}"
    return ""
