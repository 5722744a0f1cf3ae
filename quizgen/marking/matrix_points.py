"""Fixed, scattered values for vector and matrix symbols, at which two formulas in them are compared."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, walk
from quizgen.expressions.matrix_values import Rows, flipped, multiplied, total
from quizgen.expressions.numbers import INF, Number, Real
from quizgen.expressions.shapes import Shape, shape_of

MAX_SIZES = 6
_REACH = 2
"""How far from zero, or from the one end of its range, a value is drawn."""
Point = dict[str, Rows]


def _share(*purpose: object) -> Real:
    """Return a number between 0 and 1 that depends on the purpose alone."""
    digest = hashlib.blake2b(repr(purpose).encode(), digest_size=4).digest()
    return Real(Decimal(int.from_bytes(digest, "big") % 999_983 + 1).scaleb(-6))


def size_names(formulas: Iterable[Formula]) -> list[str]:
    shapes = (shape_of(inner) for formula in formulas for inner in walk(formula))
    return sorted({size for shape in shapes for size in shape.size} - {"1"})


def point_for(
    formulas: list[Formula], domains: Mapping[str, tuple[Number, Number]], index: int, *, is_square: bool = False
) -> Point:
    """Return a value for every symbol. The sizes all differ, so a lost transpose cannot pass, unless `is_square`."""
    names = size_names(formulas)
    choices = sorted(range(2, max(len(names), 3) + 2), key=lambda size: _share("size", size, index))
    sizes = {name: 3 if is_square else size for name, size in zip(names, choices, strict=False)}
    point: Point = {name: [[size]] for name, size in sizes.items()}
    for leaf in (inner for formula in formulas for inner in walk(formula) if inner.op == "symbol"):
        if leaf.name in point:
            continue
        if leaf.shape is None:
            low, high = domains.get(leaf.name) or leaf.domain or (-INF, INF)
            point[leaf.name] = [[_scalar(leaf.name, low, high, index)]]
        else:
            height, width = (sizes.get(size, 1) for size in leaf.shape.size)
            point[leaf.name] = _array(leaf.name, leaf.shape, height, width, index)
    return point


def _scalar(name: str, low: Number, high: Number, index: int) -> Number:
    if not numbers.is_finite(low):
        low = high - 2 * _REACH if numbers.is_finite(high) else -_REACH
    if not numbers.is_finite(high):
        high = low + 2 * _REACH
    return numbers.number(low + (high - low) * _share(name, index))


@lru_cache(maxsize=4096)
def _array(name: str, shape: Shape, height: int, width: int, index: int) -> Rows:
    shares: Rows = [[_share(name, index, i, j) for j in range(width)] for i in range(height)]
    free: Rows = [[_REACH * (2 * share - 1) for share in row] for row in shares]
    match shape.restriction:
        case "positive":
            return [[_REACH * share for share in row] for row in shares]
        case "fractions":
            return shares
        case "signs" | "bits":
            return [[1 if entry > 0 else -1 if shape.restriction == "signs" else 0 for entry in row] for row in free]
        case "one_hot":
            return [[int(row is max(shares))] for row in shares]
        case "probabilities":
            lines = flipped(shares) if width == 1 else shares
            scaled = [[numbers.divide(share, total(line)) for share in line] for line in lines]
            return flipped(scaled) if width == 1 else scaled
        case "unit" | "orthonormal":
            return _orthonormal(free)
        case "symmetric":
            return [[free[min(i, j)][max(i, j)] for j in range(width)] for i in range(height)]
        case "positive_definite":
            gram = multiplied(flipped(free), free)
            return [[numbers.add(entry, int(i == j)) for j, entry in enumerate(row)] for i, row in enumerate(gram)]
    return free


def _orthonormal(rows: Rows) -> Rows:
    """Return a matrix with orthonormal columns, by Gram and Schmidt's method."""
    if len(rows) < len(rows[0]):
        raise MathError("a matrix with more columns than rows cannot have orthonormal columns")
    basis: Rows = []
    for column in flipped(rows):
        for unit in basis:
            along = total(map(numbers.multiply, column, unit))
            column = [
                numbers.subtract(own, numbers.multiply(along, part)) for own, part in zip(column, unit, strict=True)
            ]
        length = numbers.sqrt(total(map(numbers.multiply, column, column)))
        basis.append([numbers.divide(entry, length) for entry in column])
    return flipped(basis)
