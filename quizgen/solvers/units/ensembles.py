"""AdaBoost, and majority votes."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Quantity
from quizgen.expressions.functions import ln
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import Tie
from quizgen.solvers.arguments import Probability
from quizgen.solvers.calls import Domain, mistake
from quizgen.solvers.mistakes import changed, replaced
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import Share, Vec, Vector, after, normalized, over, same_length, total, whole_from
from quizgen.solvers.working import equals, table, tex

Verdicts = Annotated[
    tuple[bool, ...],
    Domain(
        "a list of true or false", lambda value: isinstance(value, tuple) and all(one in (True, False) for one in value)
    ),
]


@solver(
    latex=r"\frac{1}{2}\ln\frac{1 - \epsilon}{\epsilon}",
    mistakes=[
        after("half_dropped", "The vote is half the log-odds.", lambda alpha, _: 2 * alpha),
        changed(
            "ratio_inverted",
            "The accuracy goes on top, so that a good classifier has a positive vote.",
            error=lambda error: 1 - error,
        ),
        replaced("log_base_2", "The logarithm is natural, not to base 2.", "ln", "log2"),
        replaced("log_base_10", "The logarithm is natural, not to base 10.", "ln", "log10"),
        replaced("log_dropped", "Take the logarithm of the odds.", "ln", None),
        ("error_only", r"The ratio is $(1 - \epsilon)/\epsilon$, not $1/\epsilon$.", lambda error: ln(1 / error) / 2),
    ],
)
def adaboost_alpha(error: Probability) -> Quantity:
    """Return the vote that AdaBoost gives to a classifier with this weighted error."""
    return ln((1 - error) / error) / Fraction(2)


def _error(weights: Vec, correct: tuple[bool, ...]) -> Number:
    same_length(weights=weights, correct=correct)
    if min(weights) < 0 or not any(weights):
        raise MathError("the weights cannot be negative, or all zero")
    error = total(weight for weight, right in zip(normalized(weights), correct, strict=True) if not right)
    if error in (0, 1):
        raise Tie("the weighted error is 0 or 1, so the vote is infinite and the new weights rest on a convention")
    return error


def _odds(weights: Vec, correct: tuple[bool, ...]) -> Number:
    return over(1 - (error := _error(weights, correct)), error)


def _raised(weights: Vec, correct: tuple[bool, ...], ratio: Number) -> Vec:
    """Return the new weights, if a wrong example grows `ratio` times as much as a right one."""
    return normalized([weight if right else weight * ratio for weight, right in zip(weights, correct, strict=True)])


def _unnormalized(weights: Vec, correct: tuple[bool, ...]) -> Vec:
    growth = numbers.sqrt(_odds(weights, correct))
    return tuple(
        over(weight, growth) if right else weight * growth for weight, right in zip(weights, correct, strict=True)
    )


def _reweighting(weights: Vec, correct: tuple[bool, ...]) -> Iterator[str]:
    error = _error(weights, correct)
    yield (
        rf"The weighted error is $\epsilon {equals(error)}$. A wrong example is multiplied by "
        rf"$e^{{\alpha}}$ and a right "
        r"one by $e^{-\alpha}$. Once the weights sum to 1, that comes to dividing a wrong one by "
        rf"$2\epsilon {equals(2 * error)}$ and a right one by $2(1 - \epsilon) {equals(2 - 2 * error)}$."
    )
    rows = zip(
        normalized(weights),
        ["right" if one else "wrong" for one in correct],
        adaboost_weights(weights, correct),
        strict=True,
    )
    yield table(("weight", "the classifier is", "new weight"), rows)


@solver(
    mistakes=[
        mistake("not_normalized", "Scale the new weights to sum to 1.", _unnormalized),
        mistake(
            "right_ones_raised",
            "The wrong examples gain weight, and the right ones lose it.",
            lambda w, c: _raised(w, c, over(1, _odds(w, c))),
        ),
        mistake("half_dropped", "The vote is half the log-odds.", lambda w, c: _raised(w, c, _odds(w, c) ** 2)),
        mistake(
            "right_ones_kept",
            r"The right examples shrink by $e^{-\alpha}$ as well.",
            lambda w, c: _raised(w, c, numbers.sqrt(_odds(w, c))),
        ),
        mistake(
            "error_unweighted",
            "The error adds the weights of the wrong examples, and does not count them.",
            lambda w, c: _raised(w, c, _odds((1,) * len(w), c)),
        ),
    ],
    working=_reweighting,
)
def adaboost_weights(weights: Vector, correct: Verdicts) -> Vec:
    """Return the examples' weights after one round, summing to 1. `correct` says which the classifier got right."""
    return _raised(weights, correct, _odds(weights, correct))


def _exactly(n: int, wrong: int, error: Number) -> Number:
    return numbers.multiply(
        comb(n, wrong), numbers.multiply(numbers.power(error, wrong), numbers.power(1 - error, n - wrong))
    )


def _at_least(n: int, wrong: int, error: Number) -> Number:
    return total(_exactly(n, count, error) for count in range(wrong, n + 1))


def _vote_working(n: int, error: Number) -> Iterator[str]:
    yield f"The vote is wrong when {n // 2 + 1} or more of the {n} are wrong."
    rows = [
        (
            k,
            rf"$\binom{{{n}}}{{{k}}} \cdot {tex(error)}^{{{k}}} \cdot {tex(1 - error)}^{{{n - k}}} "
            rf"{equals(_exactly(n, k, error))}$",
        )
        for k in range(n // 2 + 1, n + 1)
    ]
    yield table(("number wrong", "probability"), rows[:8])


@solver(
    latex=r"\sum_{k > n/2} \binom{n}{k} \epsilon^k (1 - \epsilon)^{n-k}",
    mistakes=[
        (
            "bare_majority",
            "The vote is also wrong when more than a bare majority are.",
            lambda n, error: _exactly(n, n // 2 + 1, error),
        ),
        ("all_wrong", "A majority is enough to make the vote wrong.", lambda n, error: _at_least(n, n, error)),
        ("any_wrong", "The others outvote a lone error.", lambda n, error: _at_least(n, 1, error)),
        ("minority", "More than half must be wrong.", lambda n, error: _at_least(n, n // 2, error)),
        (
            "orders_dropped",
            "Count the ways to choose which classifiers are wrong.",
            lambda n, error: total(over(_exactly(n, k, error), comb(n, k)) for k in range(n // 2 + 1, n + 1)),
        ),
        (
            "others_ignored",
            r"Each classifier that is right brings a factor $1 - \epsilon$.",
            lambda n, error: comb(n, n // 2 + 1) * error ** (n // 2 + 1),
        ),
        ("no_gain", "That is one classifier's error. Independent errors seldom coincide.", lambda n, error: error),
        (
            "divided_by_n",
            "Averaging divides a variance by $n$, but not an error rate.",
            lambda n, error: over(error, n),
        ),
        after("accuracy_for_error", "That is the probability that the vote is right.", lambda error, *_: 1 - error),
    ],
    working=_vote_working,
    range=(0, 1),
)
def majority_error(n: Annotated[int, whole_from(1, 999)], error: Share) -> Number:
    """Return the error of a majority vote among n classifiers that err independently. An even n is a tie."""
    if n % 2 == 0:
        raise Tie("an even number of classifiers can tie in their vote")
    return _at_least(n, n // 2 + 1, error)
