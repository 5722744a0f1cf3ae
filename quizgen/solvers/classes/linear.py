"""Classes that are linear in some features of a point. Their growth functions are Cover's (1965)."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

from quizgen.errors import MathError
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import binomial
from quizgen.expressions.values import Value, as_whole
from quizgen.solvers.arguments import Dimension
from quizgen.solvers.classes.model import HypothesisClass, Labels, Point, Points, alternating, axis_point, space
from quizgen.solvers.classes.separation import MAX_FEATURES, separable
from quizgen.solvers.counting import binomial_sum
from quizgen.solvers.registry import solver


@dataclass(frozen=True)
class Halfspaces(HypothesisClass):
    d: int
    bias: bool = True

    def __str__(self) -> str:
        return f"linear separators{'' if self.bias else ' through the origin'} {space(self.d)}"

    @property
    def dimension(self) -> int:
        return self.d

    def point(self, given: Value) -> Point:
        point = super().point(given)
        if not self.bias and not any(point):
            raise MathError("the origin lies on every separator through the origin, so it has no label")
        return point

    def vc(self) -> Quantity:
        return lift(self.d) + 1 if self.bias else self.d

    def vc_latex(self) -> str:
        return "d + 1" if self.bias else "d"

    def growth(self, n: int) -> Quantity:
        return 2 * binomial_sum(self.d - 1 + self.bias, n - 1)

    def growth_latex(self) -> str:
        return rf"2\sum_{{i=0}}^{{{'d' if self.bias else 'd-1'}}}\binom{{n-1}}{{i}}"

    def realizes(self, points: Points, labels: Labels) -> bool:
        return separable(tuple((*point, 1) for point in points) if self.bias else points, labels)

    def shattered(self) -> Points:
        return tuple(axis_point(self.d, axis) for axis in range(-self.bias, self.d))

    def impossible(self) -> tuple[Points, Labels]:
        if not self.bias:
            return (*self.shattered(), (2,) * self.d), (*[1] * self.d, -1)
        if self.d == 1:
            return ((0,), (1,), (2,)), alternating(3)
        corner = (1, 1, *[0] * (self.d - 2))
        return (*self.shattered(), corner), (1, -1, -1, *[1] * (self.d - 1))

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"bias_forgotten" if self.bias else "bias_added": Halfspaces(self.d, not self.bias)}

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 1 + self.bias, "two_per_dimension": 2 * self.d, "plane_assumed": 2 + self.bias}


@lru_cache(maxsize=64)
def _monomials(d: int, q: int) -> tuple[tuple[int, ...], ...]:
    """Return the exponents of every monomial of degree at most q in d variables."""
    if min(d, q) > MAX_FEATURES or math.comb(d + q, q) > MAX_FEATURES:
        raise MathError(f"labellings can be computed for polynomials of at most {MAX_FEATURES} terms")
    return tuple(tuple(map(chosen.count, range(d))) for chosen in combinations_with_replacement(range(-1, d), q))


@dataclass(frozen=True)
class PolynomialSeparators(HypothesisClass):
    d: int
    q: int

    def __str__(self) -> str:
        return f"polynomial separators of degree at most {self.q} {space(self.d)}"

    @property
    def dimension(self) -> int:
        return self.d

    def vc(self) -> Quantity:
        return binomial(lift(self.d) + self.q, self.q)

    def vc_latex(self) -> str:
        return r"\binom{d+q}{q}"

    def growth(self, n: int) -> Quantity:
        return 2 * binomial_sum(as_whole(self.vc()) - 1, n - 1)

    def realizes(self, points: Points, labels: Labels) -> bool:
        exponents = _monomials(self.d, self.q)
        features = tuple(tuple(math.prod(map(pow, point, each)) for each in exponents) for point in points)
        return separable(features, labels)

    def shattered(self) -> Points:
        # A polynomial of degree q takes any values on the lattice points whose coordinates sum to at most q.
        return _monomials(self.d, self.q)

    def impossible(self) -> tuple[Points, Labels]:
        # Along the first axis it has at most q roots, so q + 2 points there cannot alternate.
        points = (*self.shattered(), axis_point(self.d, 0, self.q + 1))
        return points, tuple(-1 if point[0] % 2 else 1 for point in points)

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"degree_ignored": Halfspaces(self.d)}

    def wrong_dimensions(self) -> Mapping[str, int]:
        d, q = self.d, self.q
        return {
            "bias_forgotten": as_whole(self.vc()) - 1,
            "cross_terms_forgotten": d * q + 1,
            "top_degree_only": as_whole(binomial(lift(d + q - 1), q)),
            "orders_counted": as_whole((lift(d) ** (q + 1) - 1) / (d - 1)) if d > 1 else q + 1,
            "degree_per_variable": as_whole(lift(q + 1) ** d),
        }


@solver()
def halfspaces(d: Dimension) -> Halfspaces:
    """Return the class of linear separators with a bias, sign(w·x + b), in `d` dimensions."""
    return Halfspaces(d)


@solver()
def homogeneous_halfspaces(d: Dimension) -> Halfspaces:
    """Return the class of linear separators through the origin, sign(w·x), in `d` dimensions. No point may lie on
    the separator."""
    return Halfspaces(d, bias=False)


@solver()
def polynomial_separators(d: Dimension, q: Dimension) -> PolynomialSeparators:
    """Return the class of signs of polynomials of degree at most `q` in `d` variables."""
    return PolynomialSeparators(d, q)
