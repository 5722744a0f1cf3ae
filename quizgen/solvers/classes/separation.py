"""Linear separability, decided exactly.

By Gordan's theorem, no w has yᵢ w·xᵢ > 0 for all i exactly when some linear dependency among the xᵢ has the signs
of the labels. Minimal dependencies are enough, so finding them once answers for every labelling of the points.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from quizgen.errors import MathError
from quizgen.solvers.classes.model import MAX_SUBSETS, Labels, Points

MAX_VECTORS = 40
MAX_FEATURES = 300


def _dependencies(vectors: Sequence[Sequence[int]]) -> list[list[int]]:
    """Return a basis of the weights that sum the vectors to zero, by elimination in whole numbers."""
    width, found = len(vectors[0]), []
    pivots: list[tuple[int, list[int]]] = []
    for position, vector in enumerate(vectors):
        row = [*vector, *(int(i == position) for i in range(len(vectors)))]
        for column, pivot in pivots:
            if row[column]:
                row = [own * pivot[column] - other * row[column] for own, other in zip(row, pivot, strict=True)]
                common = math.gcd(*row)
                row = [entry // common for entry in row]
        lead = next((column for column in range(width) if row[column]), None)
        if lead is None:
            found.append(row[width:])
        else:
            pivots.append((lead, row))
    return found


@lru_cache(maxsize=1024)
def radon_partitions(vectors: Points) -> frozenset[tuple[int, int]]:
    """Return each minimal dependency as two bit masks: the vectors with positive weight, and those with negative."""
    if len(vectors) > MAX_VECTORS or len(vectors[0]) > MAX_FEATURES:
        raise MathError(f"at most {MAX_VECTORS} points with {MAX_FEATURES} features each can be separated")
    scale = math.lcm(*(entry.denominator for vector in vectors for entry in vector))
    whole = [[int(entry * scale) for entry in vector] for vector in vectors]
    size = len(whole) - len(_dependencies(whole)) + 1
    if math.comb(len(whole), size) > MAX_SUBSETS:
        raise MathError(f"separating these points would take more than {MAX_SUBSETS:,} subsets. Use fewer points")
    partitions = set()
    for subset in combinations(range(len(whole)), size):
        for weights in _dependencies([whole[i] for i in subset]):
            above = sum(1 << i for i, weight in zip(subset, weights, strict=True) if weight > 0)
            below = sum(1 << i for i, weight in zip(subset, weights, strict=True) if weight < 0)
            partitions |= {(above, below), (below, above)}
    return frozenset(partitions)


def positive_mask(labels: Labels) -> int:
    return sum(1 << i for i, label in enumerate(labels) if label > 0)


def separable(vectors: Points, labels: Labels) -> bool:
    """Say whether some hyperplane through the origin has every vector strictly on its label's side."""
    positive = positive_mask(labels)
    return not any(positive & (above | below) == above for above, below in radon_partitions(vectors))
