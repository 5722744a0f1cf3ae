"""k-means."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from quizgen.expressions.functions import median
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.ties import Tie, best_of
from quizgen.expressions.values import as_number
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    OpenMatrix,
    Steps,
    Vec,
    after,
    centroid,
    manhattan_distance,
    of,
    over,
    same_length,
    slip,
    squared_distance,
    total,
    transposed,
)
from quizgen.solvers.working import equals, multiple, table, tex

_MOST_STEPS_SHOWN = 4
_Distance = Callable[[Vec, Vec], Number]
_MANHATTAN = "k-means measures Euclidean distance, not Manhattan distance."


def _gaps(X: Mat, centres: Mat, distance: _Distance = squared_distance) -> list[Vec]:
    same_length(a_point=X[0], a_centre=centres[0])
    return [tuple(distance(x, centre) for centre in centres) for x in X]


def _assigned(X: Mat, centres: Mat, distance: _Distance = squared_distance) -> tuple[int, ...]:
    return tuple(best_of(row, "nearest centres", least=True) for row in _gaps(X, centres, distance))


def _clusters(X: Mat, centres: Mat, distance: _Distance = squared_distance) -> list[list[Vec]]:
    assigned = _assigned(X, centres, distance)
    if len(set(assigned)) < len(centres):
        raise Tie("a centre has no points, so where it moves rests on a convention")
    return [[x for x, own in zip(X, assigned, strict=True) if own == k] for k in range(len(centres))]


def _history(
    X: Mat,
    centres: Mat,
    steps: int,
    distance: _Distance = squared_distance,
    move: Callable[[Vec, Sequence[Vec]], Vec] = lambda _, points: centroid(points),
) -> list[Mat]:
    history = [centres]
    while len(history) <= steps and history[-1] not in history[-2:-1]:
        history.append(tuple(map(move, history[-1], _clusters(X, history[-1], distance))))
    return history


def _distance_table(X: Mat, centres: Mat) -> str:
    rows = [(x, *gaps, gaps.index(min(gaps)) + 1) for x, gaps in zip(X, _gaps(X, centres), strict=True)]
    return table(("point", *(f"squared distance to ${tex(centre)}$" for centre in centres), "nearest"), rows)


def _mean_working(points: Sequence[Vec]) -> str:
    share, sums = rf"\frac{{1}}{{{len(points)}}}", tuple(map(total, transposed(points)))
    return f"{multiple(share, sums)} {equals(centroid(points))}"


def _kmeans_working(X: Mat, centres: Mat, steps: int) -> Iterator[str]:
    for before in _history(X, centres, steps)[:-1][:_MOST_STEPS_SHOWN]:
        yield _distance_table(X, before)
        yield " ".join(
            f"Centre {k} moves to the mean of its points, ${_mean_working(points)}$."
            for k, points in enumerate(_clusters(X, before), 1)
        )


@solver(mistakes=[slip("manhattan", _MANHATTAN, _assigned, distance=manhattan_distance)], working=_distance_table)
def nearest_centres(X: Matrix, centres: Matrix) -> tuple[int, ...]:
    """Return the centre, from 0, that is nearest to each point. Two nearest centres are a tie."""
    return _assigned(X, centres)


def _moved(X: Mat, centres: Mat, steps: int, **changes: Callable[..., object]) -> Mat:
    run: Callable[..., list[Mat]] = _history
    return run(X, centres, steps, **changes)[-1]


@solver(
    mistakes=[
        slip("manhattan", _MANHATTAN, _moved, distance=manhattan_distance),
        slip(
            "old_centre_included",
            "The old centre is not one of the points that are averaged.",
            _moved,
            move=lambda old, points: centroid([old, *points]),
        ),
        slip(
            "sum_for_mean",
            "Divide each sum by the number of points in the cluster.",
            _moved,
            move=lambda _, points: tuple(map(total, transposed(points))),
        ),
        slip(
            "median",
            "A centre moves to the mean of its points, not their median.",
            _moved,
            move=lambda _, points: tuple(as_number(median(one)) for one in transposed(points)),
        ),
        slip(
            "moved_halfway",
            "A centre moves all the way to the mean.",
            _moved,
            move=lambda old, points: centroid([old, centroid(points)]),
        ),
        changed("one_step_more", "That takes one step too many.", steps=lambda steps: steps + 1),
    ],
    working=_kmeans_working,
)
def kmeans(X: Matrix, centres: Matrix, steps: Steps = 1) -> Mat:
    """Return the centres after so many steps, each of which assigns the points and then takes means. A point with two
    nearest centres is a tie, and so is a centre with no points."""
    return _history(X, centres, steps)[-1]


def _cost(
    X: Mat,
    centres: Mat,
    distance: _Distance = squared_distance,
    pick: Callable[[Vec], Number] = lambda gaps: of("min", *gaps),
) -> Number:
    return total(map(pick, _gaps(X, centres, distance)))


@solver(
    latex=r"\sum_i \min_k \lVert x_i - \mu_k \rVert^2",
    mistakes=[
        slip("not_squared", "The cost adds squared distances.", _cost, pick=lambda gaps: of("sqrt", min(gaps))),
        slip("manhattan", _MANHATTAN, _cost, distance=manhattan_distance),
        slip(
            "manhattan_squared",
            "Square each difference, and then add.",
            _cost,
            distance=lambda *pair: manhattan_distance(*pair) ** 2,
        ),
        slip("all_centres", "Each point counts only its nearest centre.", _cost, pick=total),
        slip("farthest_centre", "Each point belongs to its nearest centre.", _cost, pick=max),
        slip(
            "first_centre",
            "Each point is measured from its own centre, not all from one.",
            _cost,
            pick=lambda gaps: gaps[0],
        ),
        after("mean_for_sum", "The cost is a sum, not a mean.", lambda cost, X, _: over(cost, len(X))),
        after(
            "averaged_over_centres",
            "The clusters' costs are added, not averaged.",
            lambda cost, _, centres: over(cost, len(centres)),
        ),
        mistake(
            "centres_moved",
            "The cost is wanted at the centres as they are given.",
            lambda X, centres: _cost(X, kmeans(X, centres)),
        ),
    ],
    working=_distance_table,
    range=(0, INF),
)
def kmeans_cost(X: Matrix, centres: OpenMatrix) -> Number:
    """Return the sum of the squared distances from each point to its nearest centre."""
    return _cost(X, centres)
