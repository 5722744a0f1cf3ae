"""Agglomerative clustering: the two nearest clusters merge, again and again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Annotated, NamedTuple

from quizgen.errors import MathError
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.solvers.calls import SolverMistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import Mat, Matrix, Size, Vec, mean, one_of
from quizgen.solvers.units.neighbours import Metric, distances
from quizgen.solvers.working import table

MAX_POINTS = 20
_LINKAGES: dict[str, Callable[[Sequence[Number]], Number]] = {"single": min, "complete": max, "average": mean}
Linkage = Annotated[str, one_of(*_LINKAGES)]
_Cluster = tuple[int, ...]


class _Merge(NamedTuple):
    pair: tuple[_Cluster, _Cluster]
    height: Number
    clusters: list[_Cluster]
    """After it, in the order of their first points."""


def _merges(X: Mat, linkage: str, metric: str, until: int = 1) -> list[_Merge]:
    if not until <= len(X) <= MAX_POINTS:
        raise MathError(f"hierarchical clustering takes at most {MAX_POINTS} points, and no more clusters than points")
    gaps = [distances(X, point, metric) for point in X]
    clusters: list[_Cluster] = [(index,) for index in range(len(X))]
    merges = []
    while len(clusters) > until:
        pairs = list(combinations(clusters, 2))
        heights = [_LINKAGES[linkage]([gaps[i][j] for i in first for j in second]) for first, second in pairs]
        pair = pairs[nearest := best_of(heights, "nearest pairs of clusters", least=True)]
        clusters = sorted([*(cluster for cluster in clusters if cluster not in pair), tuple(sorted(pair[0] + pair[1]))])
        merges.append(_Merge(pair, heights[nearest], clusters))
    return merges


def _working(X: Mat, linkage: str, metric: str, until: int = 1) -> str:
    def named(cluster: _Cluster) -> str:
        return r"$\{" + ", ".join(f"x_{{{index + 1}}}" for index in cluster) + r"\}$"

    merges = enumerate(_merges(X, linkage, metric, until), 1)
    rows = [(number, " and ".join(map(named, merge.pair)), merge.height) for number, merge in merges]
    return table(("merge", "clusters", "distance"), rows)


def _other_linkage(name: str, meaning: str) -> SolverMistake:
    return changed(f"{name}_linkage", f"That is {name} linkage, which takes {meaning}.", linkage=lambda _: name)


_MISTAKES = (
    _other_linkage("single", "the closest pair of points"),
    _other_linkage("complete", "the farthest pair of points"),
    _other_linkage("average", "the mean over all pairs of points"),
    changed(
        "other_metric",
        "That uses the other of Euclidean and Manhattan distance.",
        metric=lambda metric: "manhattan" if metric == "euclidean" else "euclidean",
    ),
)


@solver(mistakes=_MISTAKES, working=_working)
def merge_heights(X: Matrix, linkage: Linkage, metric: Metric = "euclidean") -> Vec:
    """Return the distance at which each merge happens, in order. Two nearest pairs of clusters are a tie."""
    return tuple(merge.height for merge in _merges(X, linkage, metric))


@solver(mistakes=_MISTAKES, working=lambda X, k, linkage, metric: _working(X, linkage, metric, k))
def hierarchical_clusters(X: Matrix, k: Size, linkage: Linkage, metric: Metric = "euclidean") -> tuple[int, ...]:
    """Return each point's cluster once k are left. Clusters count from 0, in the order of their first points."""
    merges = _merges(X, linkage, metric, k)
    clusters = merges[-1].clusters if merges else [(index,) for index in range(len(X))]
    numbers = {index: number for number, cluster in enumerate(clusters) for index in cluster}
    return tuple(numbers[index] for index in range(len(X)))
