"""Decision stumps. Their VC dimension is that of Leboeuf, LeBlanc and Marchand (2020)."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, count

from quizgen.errors import MathError
from quizgen.expressions.formulas import Quantity
from quizgen.solvers.arguments import Dimension
from quizgen.solvers.classes.linear import Halfspaces
from quizgen.solvers.classes.model import HypothesisClass, Labels, Points, all_labels, space
from quizgen.solvers.registry import solver

MAX_WITNESS_FEATURES = 17
_Subset = frozenset[int]


@dataclass(frozen=True)
class Stumps(HypothesisClass):
    d: int

    def __str__(self) -> str:
        return f"decision stumps {space(self.d)}"

    @property
    def dimension(self) -> int:
        return self.d

    def vc(self) -> int:
        return next(n for n in count(1) if math.comb(n + 1, (n + 1) // 2) > 2 * self.d)

    def vc_latex(self) -> str:
        return r"\max\left\{n : \binom{n}{\lfloor n/2\rfloor} \le 2d\right\}"

    def growth(self, n: int) -> Quantity:
        return 2 * n if self.d == 1 else super().growth(n)

    def realizes(self, points: Points, labels: Labels) -> bool:
        for column in zip(*points, strict=True):
            plus, minus = ([x for x, label in zip(column, labels, strict=True) if label == sign] for sign in (1, -1))
            if not plus or not minus or max(plus) < min(minus) or max(minus) < min(plus):
                return True
        return False

    def shattered(self) -> Points:
        """Let each feature order the points so that two half-sized subsets, and chains within them, are its ends."""
        if self.d > MAX_WITNESS_FEATURES:
            raise MathError(f"a shattered set can be built for stumps on at most {MAX_WITNESS_FEATURES} features")
        n = self.vc()
        orders = []
        for first, last in _paired([frozenset(half) for half in combinations(range(n), n // 2)], self.d) or []:
            middle = sorted(set(range(n)) - first - last)
            orders.append([*_chain(first, n), *middle, *reversed(_chain(last, n))])
        return tuple(tuple(orders[axis % len(orders)].index(i) + 1 for axis in range(self.d)) for i in range(n))

    def impossible(self) -> tuple[Points, Labels]:
        points = (*self.shattered(), (self.vc() + 1,) * self.d)
        return points, next(labels for labels in all_labels(len(points)) if not self.realizes(points, labels))

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"separator_assumed": Halfspaces(self.d)}

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 2, "two_per_dimension": 2 * self.d}


def _paired(subsets: list[_Subset], room: int) -> list[tuple[_Subset, _Subset]] | None:
    """Return the subsets in at most `room` disjoint pairs, some perhaps paired with nothing."""
    if not subsets or len(subsets) > 2 * room:
        return None if subsets else []
    first, *rest = subsets
    for partner in [*filter(first.isdisjoint, rest), frozenset[int]()]:
        if (others := _paired([one for one in rest if one != partner], room - 1)) is not None:
            return [(first, partner), *others]
    return None


def _chain(subset: _Subset, n: int) -> list[int]:
    """Order a subset so that its prefixes follow its symmetric chain. These chains pass through every smaller set."""
    matched, unmatched, open_brackets = [], [], 0
    for i in range(n):
        if i not in subset:
            open_brackets += 1
        elif open_brackets:
            open_brackets -= 1
            matched.append(i)
        else:
            unmatched.append(i)
    return matched + unmatched


@solver()
def stumps(d: Dimension) -> Stumps:
    """Return the class of thresholds on any one of `d` real features, positive on either side."""
    return Stumps(d)
