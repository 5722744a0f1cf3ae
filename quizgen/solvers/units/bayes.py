"""Naive Bayes with categorical features."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import prod

from quizgen.errors import MathError
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import in_order
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value
from quizgen.solvers.arguments import Natural
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Labels,
    NotNegative,
    Records,
    Size,
    Vec,
    normalized,
    over,
    same_length,
    slip,
    total,
)
from quizgen.solvers.working import table, tex

_Ratio = tuple[Number, Number]
_Estimate = Callable[[int, int, Number, int], _Ratio]
"""From a count, its class's size, the smoothing and how many values the feature takes, a fraction's two parts."""


def _smoothed(count: int, size: int, smoothing: Number, values: int) -> _Ratio:
    return count + smoothing, size + smoothing * values


def _factors(
    X: Records,
    y: Labels,
    x: Labels,
    smoothing: Number,
    estimate: _Estimate = _smoothed,
    prior: _Estimate = lambda count, size, *_: (count, size),
) -> dict[Value, list[_Ratio]]:
    """Return each class's prior, followed by its likelihood of each feature."""
    same_length(X=X, y=y)
    same_length(a_row_of_X=X[0], x=x)
    if len({isinstance(label, str) for label in y}) > 1:
        raise MathError("the classes must be all numbers or all words, so that they can be sorted")
    classes, factors = in_order(tuple(set(y))), {}
    values = [len({*column, value}) for column, value in zip(zip(*X, strict=True), x, strict=True)]
    for label in classes:
        rows = [row for row, own in zip(X, y, strict=True) if own == label]
        counts = [sum(row[j] == value for row in rows) for j, value in enumerate(x)]
        factors[label] = [
            prior(len(rows), len(X), smoothing, len(classes)),
            *(estimate(count, len(rows), smoothing, size) for count, size in zip(counts, values, strict=True)),
        ]
    return factors


def _joint(factors: dict[Value, list[_Ratio]], join: Callable[[Vec], Number] = prod) -> Vec:
    return tuple(join(tuple(over(*ratio) for ratio in ratios)) for ratios in factors.values())


def _posterior(X: Records, y: Labels, x: Labels, smoothing: Number, **changes: _Estimate) -> Vec:
    if not any(joint := _joint(_factors(X, y, x, smoothing, **changes))):
        raise Tie("every class ties at probability 0 for this example, so it has no posterior. Use smoothing")
    return normalized(joint)


def _working(X: Records, y: Labels, x: Labels, smoothing: Number) -> Iterator[str]:
    factors = _factors(X, y, x, smoothing)
    written = [[rf"\frac{{{tex(top)}}}{{{tex(bottom)}}}" for top, bottom in ratios] for ratios in factors.values()]
    rows = [
        (label, f"${prior}$", "$" + r" \cdot ".join(rest) + "$", joint)
        for label, (prior, *rest), joint in zip(factors, written, _joint(factors), strict=True)
    ]
    yield table(("class", "prior", "likelihood of each feature", "product"), rows)
    yield f"Divide each product by their sum, ${tex(total(_joint(factors)))}$."


_NUMERATOR_ONLY = "What is added to each value's count is also added to the total, once for each value."
_ADDED_ONCE = "The total gains the smoothing once for each value that the feature can take."


@solver(
    mistakes=[
        mistake(
            "not_normalized",
            "Those are joint probabilities. Divide each by their sum.",
            lambda *given: _joint(_factors(*given)),
        ),
        slip(
            "prior_ignored", "Each class's likelihood is multiplied by its prior.", _posterior, prior=lambda *_: (1, 1)
        ),
        slip(
            "prior_smoothed",
            "Only the features' probabilities are smoothed here, not the prior.",
            _posterior,
            prior=_smoothed,
        ),
        changed("smoothing_ignored", "The counts are to be smoothed.", smoothing=lambda _: 0),
        slip(
            "numerator_only", _NUMERATOR_ONLY, _posterior, estimate=lambda count, size, alpha, _: (count + alpha, size)
        ),
        slip(
            "added_once", _ADDED_ONCE, _posterior, estimate=lambda count, size, alpha, _: (count + alpha, size + alpha)
        ),
        slip(
            "counts_for_likelihoods",
            "Each count is divided by the size of its own class, not of the whole data set.",
            _posterior,
            estimate=lambda count, size, alpha, _: (count + alpha, 1),
        ),
        mistake(
            "likelihoods_added",
            "Independent features' probabilities multiply.",
            lambda *given: normalized(_joint(_factors(*given), lambda ratios: ratios[0] * total(ratios[1:]))),
        ),
    ],
    working=_working,
)
def naive_bayes(X: Records, y: Labels, x: Labels, smoothing: NotNegative = 0) -> Vec:
    """Return the posterior of each class, in sorted order. `smoothing` is added to the count of each value that a
    feature takes in X or x. The prior is not smoothed."""
    return _posterior(X, y, x, smoothing)


@solver(
    latex=r"\frac{c + \alpha}{n + \alpha V}",
    mistakes=[
        changed("smoothing_ignored", "The counts are to be smoothed.", smoothing=lambda _: 0),
        changed("numerator_only", _NUMERATOR_ONLY, values=lambda _: 0),
        changed("added_once", _ADDED_ONCE, values=lambda _: 1),
        changed("two_values", "The total gains the smoothing for every value, not for two.", values=lambda _: 2),
        (
            "denominator_only",
            "The smoothing is added to the count too.",
            lambda c, n, values, alpha: over(c, n + alpha * values),
        ),
        (
            "total_dropped",
            "The denominator holds the real counts too.",
            lambda c, n, values, alpha: over(c + alpha, alpha * values),
        ),
        (
            "count_dropped",
            "That is the estimate for a value that was never seen.",
            lambda c, n, values, alpha: over(alpha, n + alpha * values),
        ),
        (
            "uniform_guess",
            "That is the estimate before any data are seen.",
            lambda c, n, values, alpha: over(1, values),
        ),
        (
            "total_smoothed",
            "The smoothing is added once for each value, not for each observation.",
            lambda c, n, values, alpha: over(c + alpha, n + alpha * n),
        ),
    ],
    range=(0, 1),
)
def smoothed_estimate(count: Natural, n: Natural, values: Size, smoothing: NotNegative = 1) -> Quantity:
    """Return the probability of a value seen `count` times in `n`, with `smoothing` added to each of so many values."""
    if count > n:
        raise MathError(f"a value cannot be seen {count} times in {n}")
    return (lift(count) + smoothing) / (n + lift(smoothing) * values)
