"""Classes that shatter sets of every size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from quizgen.expressions.formulas import Quantity
from quizgen.expressions.numbers import INF
from quizgen.solvers.classes.model import HypothesisClass, Labels, Points
from quizgen.solvers.classes.separation import positive_mask, radon_partitions
from quizgen.solvers.registry import solver


@dataclass(frozen=True)
class _Unbounded(HypothesisClass):
    def vc(self) -> Quantity:
        return INF


@dataclass(frozen=True)
class ConvexSets(_Unbounded):
    def __str__(self) -> str:
        return "convex sets in the plane"

    def realizes(self, points: Points, labels: Labels) -> bool:
        # A dependency with one point alone on its side puts that point in the hull of the others.
        positive = positive_mask(labels)
        partitions = radon_partitions(tuple((*point, 1) for point in points))
        return not any(inner.bit_count() == 1 and positive & (hull | inner) == hull for hull, inner in partitions)

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 2, "separator_assumed": 3}


@dataclass(frozen=True)
class SineWaves(_Unbounded):
    def __str__(self) -> str:
        return "sine waves on the line"

    @property
    def dimension(self) -> int:
        return 1

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"parameters_counted": 1}


@dataclass(frozen=True)
class NearestNeighbour(_Unbounded):
    def __str__(self) -> str:
        return "nearest-neighbour classifiers"

    @property
    def dimension(self) -> None:
        return None

    def realizes(self, points: Points, labels: Labels) -> bool:
        return True


@solver()
def convex_sets() -> ConvexSets:
    """Return the class of all convex sets in the plane, positive inside."""
    return ConvexSets()


@solver()
def sine_waves() -> SineWaves:
    """Return the class of classifiers sign(sin(ωx)) on the line, which has one parameter and infinite VC dimension."""
    return SineWaves()


@solver()
def nearest_neighbour() -> NearestNeighbour:
    """Return the class of 1-nearest-neighbour classifiers, with any number of stored examples."""
    return NearestNeighbour()
