"""What every hypothesis class can be asked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.values import Structure, Value
from quizgen.solvers.arguments import is_finite_number, is_number_list

MAX_POINTS = 12
"""The most points whose labellings are tried one by one."""
MAX_SUBSETS = 30_000
"""The most subsets of points that one search may visit."""

Point = tuple[int | Fraction, ...]
Points = tuple[Point, ...]
Labels = tuple[int, ...]


@dataclass(frozen=True)
class HypothesisClass(Structure):
    """A set of classifiers. Its methods take distinct points that `point` has read."""

    @property
    def dimension(self) -> int | None:
        """How many coordinates a point has, or None if any number will do."""
        return 2

    def vc(self) -> Quantity:
        raise NotImplementedError

    def vc_latex(self) -> str:
        """Return the VC dimension as a formula in the arguments of the class, if it has any."""
        return ""

    def growth(self, n: int) -> Quantity:
        """Return the most labellings of `n` points, for `n` above the VC dimension."""
        raise MathError(f"the growth function of {self} is known only up to its VC dimension; sauer(d, n) bounds it")

    def growth_latex(self) -> str:
        return ""

    def realizes(self, points: Points, labels: Labels) -> bool:
        raise MathError(f"the labellings of {self} cannot be computed")

    def count(self, points: Points) -> Quantity:
        """Return how many labellings the class gives to these points."""
        return sum(self.realizes(points, labels) for labels in all_labels(len(points)))

    def shattered(self) -> Points:
        """Return a largest set that the class shatters."""
        raise MathError(f"{self} shatter sets of every size, so there is no largest one")

    def impossible(self) -> tuple[Points, Labels]:
        """Return a set of one more point, and a labelling of it that the class cannot make."""
        raise MathError(f"{self} shatter sets of every size")

    def confusions(self) -> Mapping[str, HypothesisClass]:
        """Return the classes that students take this one for, by the name of the mistake."""
        return {}

    def wrong_dimensions(self) -> Mapping[str, int]:
        """Return the wrong VC dimensions that are particular to this class, by the name of the mistake."""
        return {}

    def point(self, given: Value) -> Point:
        coordinates = (given,) if is_finite_number(given) else given
        if not is_number_list(coordinates) or self.dimension not in (None, len(coordinates)):
            shape = "a number" if self.dimension == 1 else f"a list of {self.dimension or 'its'} coordinates"
            raise MathError(f"for {self}, a point must be {shape}, not {text(given)[:80]}")
        return tuple(map(numbers.exact, coordinates))


def all_labels(n: int) -> list[Labels]:
    if n > MAX_POINTS:
        raise MathError(f"the labellings of at most {MAX_POINTS} points can be searched, not of {n}")
    return list(product((-1, 1), repeat=n))


def alternating(n: int) -> Labels:
    return tuple((-1) ** i for i in range(n))


def axis_point(dimension: int, axis: int, length: int = 1) -> Point:
    return tuple(length * (i == axis) for i in range(dimension))


def space(dimension: int) -> str:
    return {1: "on the line", 2: "in the plane"}.get(dimension, f"in {dimension} dimensions")


def all_of(n: int) -> Quantity:
    return 2 ** lift(n)
