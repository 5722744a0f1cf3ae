"""Nearest neighbours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed, shortcut
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Labels,
    Mat,
    Matrix,
    Size,
    Vec,
    Vector,
    after,
    dot,
    instead,
    manhattan_distance,
    mean,
    minus,
    normalized,
    one_of,
    over,
    same_length,
    slip,
    squared_distance,
    total,
)
from quizgen.solvers.working import equals, factor, said, table

Metric = Annotated[str, one_of("euclidean", "manhattan")]
_OTHER_METRIC = changed(
    "other_metric",
    "That measures distance the other way: Euclidean distance squares the differences, and Manhattan "
    "distance does not.",
    metric=lambda metric: "manhattan" if metric == "euclidean" else "euclidean",
)
_NEAREST_ONLY = changed("nearest_only", "All $k$ neighbours count, not only the nearest.", k=lambda _: 1)


def _gaps(X: Mat, x: Vec, metric: str) -> Vec:
    """Return values that rank the examples as their distances do, and stay exact."""
    same_length(an_example=X[0], the_query=x)
    return tuple((squared_distance if metric == "euclidean" else manhattan_distance)(row, x) for row in X)


def _nearest(gaps: Vec, k: int) -> tuple[list[int], list[int]]:
    """Return the examples that are surely among the k nearest, and those that share the last distance."""
    if k > len(gaps):
        raise MathError(f"there are {len(gaps)} examples to choose from, so k cannot be {k}")
    order = sorted(range(len(gaps)), key=gaps.__getitem__)
    last = gaps[order[k - 1]]
    return [i for i in order if gaps[i] < last], [i for i in order if gaps[i] == last]


def _vote(gaps: Vec, y: Sequence[Value], k: int) -> Value:
    """Return the label that wins however the last places are shared out."""
    sure, edge = (Counter(y[i] for i in group) for group in _nearest(gaps, k))
    places = k - sure.total()
    for label in sure + edge:
        # Its worst case against a rival: the rival takes every place that it can, and third parties the rest.
        fewest = sure[label] + max(0, places - (edge.total() - edge[label]))
        if fewest and all(fewest > sure[rival] + min(places, edge[rival]) for rival in sure + edge if rival != label):
            return label
    raise Tie("the vote of the nearest neighbours rests on a tie")


def _distance_heading(metric: str) -> str:
    return "squared distance" if metric == "euclidean" else "distance"


def _ranking(X: Mat, y: Sequence[Value], x: Vec, k: int, metric: str) -> Iterator[str]:
    gaps = _gaps(X, x, metric)
    order = sorted(range(len(X)), key=gaps.__getitem__)
    yield table(
        ("example", "point", _distance_heading(metric), "label"),
        [(f"$x_{{{i + 1}}}$", X[i], gaps[i], y[i]) for i in order],
    )
    labels = ", ".join(said(y[i]) for i in order[:k])
    yield f"The nearest example has the label {labels}." if k == 1 else f"The {k} nearest have the labels {labels}."


def _distance_working(X: Mat, x: Vec, metric: str) -> str:
    def worked(row: Vec, gap: Number) -> str:
        if metric == "manhattan":
            return "$" + " + ".join(rf"\lvert {said(one)[1:-1]} \rvert" for one in minus(row, x)) + f" {equals(gap)}$"
        return rf"$\sqrt{{{' + '.join(f'{factor(one)}^2' for one in minus(row, x))}}} {equals(numbers.sqrt(gap))}$"

    gaps = _gaps(X, x, metric)
    return table(
        ("point", f"distance to {said(x)}"), [(row, worked(row, gap)) for row, gap in zip(X, gaps, strict=True)]
    )


@solver(
    mistakes=[
        _OTHER_METRIC,
        mistake("root_dropped", "Euclidean distance ends with a square root.", _gaps),
        mistake(
            "signs_kept",
            "Each difference counts by its size, whatever its sign.",
            lambda X, x, metric: [abs(total(minus(row, x))) for row in X] if metric == "manhattan" else None,
        ),
        mistake(
            "largest_difference",
            "Every coordinate adds to the distance, not only the one that differs most.",
            lambda X, x, _: [max(map(numbers.absolute, minus(row, x))) for row in X],
        ),
    ],
    working=_distance_working,
)
def distances(X: Matrix, x: Vector, metric: Metric = "euclidean") -> Vec:
    """Return the distance from each row of X to the point x."""
    return tuple(map(numbers.sqrt, _gaps(X, x, metric))) if metric == "euclidean" else _gaps(X, x, metric)


@solver(
    mistakes=[
        _OTHER_METRIC,
        shortcut(_NEAREST_ONLY),
        instead(
            "all_vote", "Only the $k$ nearest examples vote.", lambda X, y, x, k, metric: (X, y, x, len(X), metric)
        ),
    ],
    working=_ranking,
)
def knn(X: Matrix, y: Labels, x: Vector, k: Size = 1, metric: Metric = "euclidean") -> Value:
    """Return the most common label among the k examples nearest to x. It is a tie if the vote is level, or if it
    depends on which of two equally distant examples is taken."""
    same_length(X=X, y=y)
    return _vote(_gaps(X, x, metric), y, k)


def _held_out(X: Mat, y: Labels, k: int, metric: str, *, leaves_out: bool = True) -> list[tuple[list[int], Value]]:
    """Return each example's neighbours among the others, and their vote."""
    same_length(X=X, y=y)
    found = []
    for i, x in enumerate(X):
        others = [j for j in range(len(X)) if j != i or not leaves_out]
        if not others:
            raise MathError("leaving one out needs two or more examples")
        gaps = _gaps(tuple(X[j] for j in others), x, metric)
        sure, edge = _nearest(gaps, k)
        found.append(([others[j] for j in sure + edge], _vote(gaps, [y[j] for j in others], k)))
    return found


def _loocv(X: Mat, y: Labels, k: int, metric: str, *, leaves_out: bool = True) -> Number:
    votes = _held_out(X, y, k, metric, leaves_out=leaves_out)
    return over(sum(vote != label for (_, vote), label in zip(votes, y, strict=True)), len(y))


def _loocv_working(X: Mat, y: Labels, k: int, metric: str) -> Iterator[str]:
    votes = _held_out(X, y, k, metric)
    rows = [
        (
            f"$x_{{{i + 1}}}$",
            y[i],
            "$" + ", ".join(f"x_{{{j + 1}}}" for j in near) + "$",
            vote,
            "yes" if vote != y[i] else "no",
        )
        for i, (near, vote) in enumerate(votes)
    ]
    yield table(("left out", "its label", f"nearest {k}", "vote", "error"), rows)
    if any(len(near) > k for near, _ in votes):
        yield "Where more neighbours are listed, the last are equally far, and the vote is the same whichever is taken."


@solver(
    mistakes=[
        slip("own_neighbour", "The example that is left out cannot be its own neighbour.", _loocv, leaves_out=False),
        _OTHER_METRIC,
        _NEAREST_ONLY,
        after("accuracy_for_error", "That is the share labelled correctly.", lambda rate, *_: 1 - rate),
        after("count_for_rate", "Divide the errors by the number of examples.", lambda rate, X, *_: rate * len(X)),
        after(
            "n_minus_1",
            "Each of the $n$ examples is left out once, so divide by $n$.",
            lambda rate, X, *_: over(rate * len(X), len(X) - 1),
        ),
    ],
    working=_loocv_working,
    range=(0, 1),
)
def knn_loocv(X: Matrix, y: Labels, k: Size = 1, metric: Metric = "euclidean") -> Number:
    """Return the share of the examples that their k nearest others mislabel. A tie in any vote is a tie."""
    return _loocv(X, y, k, metric)


def _targets(X: Mat, y: Vec, x: Vec, k: int, metric: str) -> Vec:
    same_length(X=X, y=y)
    sure, edge = _nearest(_gaps(X, x, metric), k)
    if len(sure + edge) > k and len({y[i] for i in edge}) > 1:
        raise Tie("two examples with different targets tie for the last place among the neighbours")
    return tuple(y[i] for i in (sure + edge)[:k])


def _by_closeness(X: Mat, y: Vec, x: Vec, k: int, metric: str) -> Number:
    return dot(normalized([over(1, gap) for gap in sorted(distances(X, x, metric))[:k]]), _targets(X, y, x, k, metric))


@solver(
    latex=r"\frac{1}{k}\sum_{i \in N_k(x)} y_i",
    mistakes=[
        _OTHER_METRIC,
        _NEAREST_ONLY,
        changed("one_too_many", "That averages one neighbour too many.", k=lambda k: k + 1),
        changed("one_too_few", "That averages one neighbour too few.", k=lambda k: k - 1 or 1),
        mistake("all_averaged", "Only the $k$ nearest examples are averaged.", lambda X, y, *_: mean(y)),
        mistake("not_averaged", "Divide the sum of the targets by $k$.", lambda *given: total(_targets(*given))),
        mistake(
            "median",
            "The prediction is the mean of the targets, not their median.",
            lambda *given: sorted(_targets(*given))[given[3] // 2],
        ),
        mistake(
            "kth_only", "The nearer neighbours count too, not only the $k$th.", lambda *given: _targets(*given)[-1]
        ),
        mistake(
            "over_n",
            "Divide by $k$, not by the number of examples.",
            lambda *given: over(total(_targets(*given)), len(given[0])),
        ),
        mistake(
            "distance_weighted", "The neighbours count equally here, however near they are.", _by_closeness, rare=True
        ),
    ],
    working=_ranking,
    range=lambda X, y, *_: (min(y), max(y)),
)
def knn_regression(X: Matrix, y: Vector, x: Vector, k: Size = 1, metric: Metric = "euclidean") -> Number:
    """Return the mean target of the k examples nearest to x."""
    return mean(_targets(X, y, x, k, metric))
