"""The perceptron, and margins. A separator is one list: its weights, then its bias."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.matrix_values import eliminate
from quizgen.expressions.numbers import Number
from quizgen.solvers.calls import Function, SolverMistake, mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    Signs,
    Steps,
    Vec,
    Vector,
    after,
    applied,
    centroid,
    dot,
    mean,
    minus,
    over,
    plus,
    same_length,
    scaled,
    slip,
    total,
    transposed,
)
from quizgen.solvers.working import equals, table, tex

MAX_MARGIN_FEATURES = 6
_MOST_ROWS_SHOWN = 40


class _Visit(NamedTuple):
    example: int
    score: Number
    updated: bool
    separator: Vec


def _score(separator: Vec, x: Vec) -> Number:
    return dot(separator[:-1], x) + separator[-1]


def _train(
    X: Mat,
    y: Vec,
    epochs: int,
    is_mistake: Callable[[Number, Number], bool] = lambda label, score: label * score <= 0,
    step: Callable[[Number, Vec], Vec] = lambda label, x: scaled(label, (*x, 1)),
) -> list[_Visit]:
    same_length(X=X, y=y)
    separator: Vec = (0,) * (len(X[0]) + 1)
    visits: list[_Visit] = []
    for _ in range(epochs):
        for i, (x, label) in enumerate(zip(X, y, strict=True)):
            if updated := is_mistake(label, score := _score(separator, x)):
                separator = plus(separator, step(label, x))
            visits.append(_Visit(i, score, updated, separator))
        if not any(visit.updated for visit in visits[-len(X) :]):
            break
    return visits


def _training_mistakes(result: Function) -> list[SolverMistake]:
    def run(X: Mat, y: Vec, epochs: int, **changes: Function) -> object:
        return result(_train(X, y, epochs, **changes))

    return [
        slip(
            "zero_is_positive",
            "A score of 0 is a mistake, whatever the label.",
            run,
            is_mistake=lambda label, score: (score >= 0) != (label > 0),
        ),
        slip("always_updates", "The weights change only after a mistake.", run, is_mistake=lambda *_: True),
        slip(
            "bias_not_updated",
            "Each update also adds the label to the bias.",
            run,
            step=lambda y, x: scaled(y, (*x, 0)),
        ),
        slip(
            "label_dropped",
            "An update adds $y x$, so a negative example is subtracted.",
            run,
            step=lambda _, x: (*x, 1),
        ),
        slip(
            "update_subtracted",
            "An update adds $y x$, and does not subtract it.",
            run,
            step=lambda y, x: scaled(-y, (*x, 1)),
        ),
        changed("extra_epoch", "That makes one pass over the data too many.", epochs=lambda epochs: epochs + 1),
    ]


def _training_working(X: Mat, y: Vec, epochs: int) -> Iterator[str]:
    visits = _train(X, y, epochs)
    if len(visits) > _MOST_ROWS_SHOWN:
        visits = [visit for visit in visits if visit.updated][:_MOST_ROWS_SHOWN]
        yield f"Only the updates are listed, up to the first {_MOST_ROWS_SHOWN}."
    rows = [
        (X[i], y[i], score, "yes" if updated else "no", separator[:-1], separator[-1])
        for i, score, updated, separator in visits
    ]
    yield table(("$x$", "$y$", r"$w \cdot x + b$", "update", "$w$ after", "$b$ after"), rows)


def _updates(visits: list[_Visit]) -> int:
    return sum(visit.updated for visit in visits)


@solver(mistakes=_training_mistakes(lambda visits: visits[-1].separator), working=_training_working)
def perceptron(X: Matrix, y: Signs, epochs: Steps = 1) -> Vec:
    """Return `[w…, b]` after so many passes in order, from zero at rate 1. A score of 0 is a mistake."""
    visits = _train(X, y, epochs)
    return visits[-1].separator if visits else (0,) * (len(X[0]) + 1)


@solver(mistakes=_training_mistakes(_updates), working=_training_working)
def perceptron_updates(X: Matrix, y: Signs, epochs: Steps = 1) -> int:
    """Return how many updates `perceptron` makes."""
    return _updates(_train(X, y, epochs))


def _signed_scores(X: Mat, y: Vec, separator: Vec) -> Vec:
    same_length(X=X, y=y)
    if len(separator) != len(X[0]) + 1 or not any(separator[:-1]):
        raise MathError(f"the separator needs {len(X[0])} weights, not all zero, and then a bias")
    return tuple(label * _score(separator, x) for x, label in zip(X, y, strict=True))


def _length(v: Vec) -> Number:
    return numbers.sqrt(dot(v, v))


def _margin(
    X: Mat,
    y: Vec,
    separator: Vec,
    pick: Callable[[Vec], Number] = min,
    size: Callable[[Vec], Number] = lambda separator: _length(separator[:-1]),
) -> Number:
    return over(pick(_signed_scores(X, y, separator)), size(separator))


def _margin_working(X: Mat, y: Vec, separator: Vec) -> Iterator[str]:
    scores, w = _signed_scores(X, y, separator), separator[:-1]
    yield table(("$x$", "$y$", r"$y\,(w \cdot x + b)$"), zip(X, y, scores, strict=True))
    yield rf"The least is ${tex(min(scores))}$, and $\lVert w \rVert = \sqrt{{{tex(dot(w, w))}}} {equals(_length(w))}$."


@solver(
    latex=r"\min_i \frac{y_i (w \cdot x_i + b)}{\lVert w \rVert}",
    mistakes=[
        slip(
            "not_normalized",
            r"That is the functional margin. Divide it by $\lVert w \rVert$.",
            _margin,
            size=lambda _: 1,
        ),
        slip("bias_in_norm", "The norm is that of the weights alone, without the bias.", _margin, size=_length),
        slip("norm_squared", "Divide by the norm, not by its square.", _margin, size=lambda s: dot(s[:-1], s[:-1])),
        slip("l1_norm", "The norm is the Euclidean one.", _margin, size=lambda s: total(map(abs, s[:-1]))),
        slip("farthest_point", "The margin is set by the nearest example, not the farthest.", _margin, pick=max),
        slip("mean_distance", "The margin is the least distance, not the mean.", _margin, pick=mean),
        slip(
            "canonical_assumed",
            r"The margin is $1/\lVert w \rVert$ only if the least score is 1.",
            _margin,
            pick=lambda _: 1,
        ),
        after("full_width", "That is the width of the whole band, which is twice the margin.", lambda m, *_: 2 * m),
    ],
    working=_margin_working,
)
def margin(X: Matrix, y: Signs, separator: Vector) -> Number:
    """Return the geometric margin of `[w…, b]`. It is negative if an example is on the wrong side."""
    return _margin(X, y, separator)


def _resting_on(X: Mat, y: Vec, support: tuple[int, ...]) -> Vec | None:
    """Return the widest separator that gives these examples a signed score of 1, if no multiplier is negative."""
    signed = [scaled(y[i], X[i]) for i in support]
    system = [(*applied(signed, row), y[i]) for row, i in zip(signed, support, strict=True)]
    _, solved = eliminate([*system, (*(y[i] for i in support), 0)], [*([1] for _ in support), [0]])
    if not solved or min(multipliers := [row[0] for row in solved[:-1]]) < 0:
        return None
    return (*applied(transposed(signed), multipliers), solved[-1][0])


@lru_cache(maxsize=256)
def _widest(X: Mat, y: Vec) -> Vec:
    """Add the worst example to the support and solve again. The margin shrinks each time, so no support returns."""
    same_length(X=X, y=y)
    if len(set(y)) < 2 or len(X[0]) > MAX_MARGIN_FEATURES:
        raise MathError(f"max_margin needs examples of both classes, with at most {MAX_MARGIN_FEATURES} features")
    support: tuple[int, ...] = (y.index(1),)
    worst = y.index(-1)
    while True:
        held = (*support, worst)
        subsets = ((*rest, worst) for size in range(1, len(held)) for rest in combinations(held[:-1], size))
        for subset in subsets:
            separator = _resting_on(X, y, subset)
            if separator and all(y[i] * _score(separator, X[i]) >= 1 for i in held):
                break
        else:
            raise MathError("no line separates the classes, so there is no margin")
        scores = _signed_scores(X, y, separator)
        if min(scores) >= 1:
            return separator
        support, worst = subset, scores.index(min(scores))


def _between_means(X: Mat, y: Vec) -> Vec:
    high, low = (centroid([x for x, label in zip(X, y, strict=True) if label == side]) for side in (1, -1))
    w = scaled(over(2, dot(gap := minus(high, low), gap)), gap)
    return (*w, 1 - dot(w, high))


def _widest_working(X: Mat, y: Vec) -> Iterator[str]:
    separator = _widest(X, y)
    support = ", ".join(f"x_{{{i + 1}}}" for i in support_vectors(X, y))
    yield (
        rf"The widest band touches ${support}$. The shortest $w$ with $y\,(w \cdot x + b) = 1$ at those examples is "
        f"$w = {tex(separator[:-1])}$, with $b = {tex(separator[-1])}$. No example then scores below 1:"
    )
    yield table(("$x$", "$y$", r"$y\,(w \cdot x + b)$"), zip(X, y, _signed_scores(X, y, separator), strict=True))


@solver(
    mistakes=[
        after("sides_swapped", "The weights point towards the positive class.", lambda s, *_: scaled(-1, s)),
        after(
            "bias_sign",
            r"The boundary is $w \cdot x + b = 0$, so the bias has the other sign.",
            lambda s, *_: (*s[:-1], -s[-1]),
        ),
        after(
            "half_scale",
            r"The support vectors score $+1$ and $-1$, which is 2 apart.",
            lambda s, *_: scaled(over(1, 2), s),
        ),
        after(
            "unit_norm",
            "Scale the weights so that the nearest examples score 1, not to length 1.",
            lambda s, *_: scaled(over(1, _length(s[:-1])), s),
        ),
        mistake("class_means", "The nearest examples fix the boundary, and the class means do not.", _between_means),
    ],
    working=_widest_working,
)
def max_margin(X: Matrix, y: Signs) -> Vec:
    """Return the hard-margin support vector machine `[w…, b]`, scaled so that the least `y (w·x + b)` is 1."""
    return _widest(X, y)


@solver(working=_widest_working)
def support_vectors(X: Matrix, y: Signs) -> tuple[int, ...]:
    """Return the rows, from 0, that lie on the edge of the widest band."""
    return tuple(i for i, score in enumerate(_signed_scores(X, y, _widest(X, y))) if score == 1)
