"""Reading a symbol's declaration, such as `matrix(d, d, "symmetric")`."""

from __future__ import annotations

import re

from quizgen.errors import MathError
from quizgen.expressions.shapes import RESTRICTIONS, Shape

_DECLARATION = re.compile(r"\s*(scalar|vector|matrix)\s*\((.*)\)\s*")
_SIZES = {"scalar": 0, "vector": 1, "matrix": 2}


def read_shape(declaration: str) -> Shape:
    if not (match := _DECLARATION.fullmatch(declaration)):
        raise MathError('write a range such as [0, 1], "vector(n)" or "matrix(n, d)"')
    kind, given = match[1], [argument.strip() for argument in match[2].split(",")]
    sizes, limits = given[: _SIZES[kind]], [limit.strip("\"'") for limit in given[_SIZES[kind] :]]
    if len(sizes) < _SIZES[kind] or not all(re.fullmatch(r"[^\W\d_]\w*", size) for size in sizes):
        raise MathError("each size must be a name, as in vector(n) and matrix(n, d)")
    if len(limits) > 1 or not set(limits) <= set(RESTRICTIONS[kind]):
        raise MathError(f"a {kind} may be one of: {', '.join(RESTRICTIONS[kind])}")
    rows, columns, *_ = *sizes, "1", "1"
    shape = Shape(rows, columns, "".join(limits))
    if shape.restriction in ("symmetric", "positive_definite") and not shape.is_square:
        raise MathError(f"a {shape.restriction.replace('_', ' ')} matrix has one name for both its sizes")
    return shape
