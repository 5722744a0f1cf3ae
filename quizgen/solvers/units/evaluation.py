"""Measures of a classifier. The positive class is 1 or true, and the negative one is 0, -1 or false."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Annotated, NamedTuple

from quizgen.errors import MathError
from quizgen.expressions.formulas import Formula, Quantity, lift
from quizgen.expressions.functions import sqrt
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value, as_number
from quizgen.solvers.calls import Domain, SolverMistake, mistake
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import Labels, Vec, Vector, after, over, same_length, slip, total
from quizgen.solvers.working import table, tex

Classes = Annotated[
    tuple[Value, ...],
    Domain(
        "a list of 1 or true for positive, and 0, -1 or false for negative",
        lambda labels: isinstance(labels, tuple) and len(labels) > 0 and set(labels) <= {1, 0, -1},
    ),
]
_HALF = Fraction(1, 2)


class _Counts(NamedTuple):
    tp: Formula
    fp: Formula
    fn: Formula
    tn: Formula


def _counts(y: Classes, predicted: Classes) -> _Counts:
    same_length(y=y, predicted=predicted)
    pairs = [(truth == 1, guess == 1) for truth, guess in zip(y, predicted, strict=True)]
    return _Counts(*(lift(pairs.count(pair)) for pair in ((True, True), (False, True), (True, False), (False, False))))


def _confusion(y: Classes, predicted: Classes) -> str:
    tp, fp, fn, tn = (count.value for count in _counts(y, predicted))
    rows = [("truly positive", f"$TP = {tp}$", f"$FN = {fn}$"), ("truly negative", f"$FP = {fp}$", f"$TN = {tn}$")]
    return table(("", "predicted positive", "predicted negative"), rows)


def _precision(c: _Counts) -> Formula:
    return c.tp / (c.tp + c.fp)


def _recall(c: _Counts) -> Formula:
    return c.tp / (c.tp + c.fn)


_MEASURES: dict[str, tuple[str, Callable[[_Counts], Quantity]]] = {
    "gave_precision": ("That is the precision: the share of predicted positives that are right.", _precision),
    "gave_recall": ("That is the recall: the share of true positives that are found.", _recall),
    "gave_accuracy": (
        "That is the accuracy: the share of all examples that are right.",
        lambda c: (c.tp + c.tn) / (c.tp + c.fp + c.fn + c.tn),
    ),
    "gave_specificity": (
        "That is the share of true negatives that are labelled negative.",
        lambda c: c.tn / (c.tn + c.fp),
    ),
    "share_of_all": (
        "That divides the true positives by all the examples.",
        lambda c: c.tp / (c.tp + c.fp + c.fn + c.tn),
    ),
    "both_errors": (
        "That counts both kinds of error in full against the true positives.",
        lambda c: c.tp / (c.tp + c.fp + c.fn),
    ),
    "arithmetic_mean": (
        "F1 is the harmonic mean of precision and recall, not their average.",
        lambda c: (_precision(c) + _recall(c)) / 2,
    ),
    "geometric_mean": (
        "F1 is the harmonic mean of precision and recall, not the geometric one.",
        lambda c: sqrt(_precision(c) * _recall(c)),
    ),
    "two_dropped": ("The harmonic mean of two numbers has a factor 2.", lambda c: c.tp / (2 * c.tp + c.fp + c.fn)),
    "negative_class": ("That is F1 for the negative class.", lambda c: 2 * c.tn / (2 * c.tn + c.fp + c.fn)),
    "balanced": (
        "That averages the two classes' rates, whatever their sizes.",
        lambda c: (_recall(c) + c.tn / (c.tn + c.fp)) / 2,
    ),
}
_COMPLEMENT = after("complement", "That is the share that is wrong.", lambda value, *_: 1 - value)


def _confused_with(*names: str) -> list[SolverMistake]:
    def made(name: str) -> SolverMistake:
        say, measure = _MEASURES[name]
        return mistake(name, say, lambda y, predicted: measure(_counts(y, predicted)))

    return [made(name) for name in names]


def _defined(measure: Formula, when_zero: str) -> Formula:
    """Libraries differ on 0/0, giving 0, 1 or no value."""
    if not as_number(measure.args[1]):
        raise Tie(f"{when_zero}, so the value rests on a convention for 0/0")
    return measure


@solver(
    latex=r"\frac{\text{right}}{\text{all}}",
    mistakes=[_COMPLEMENT, *_confused_with("gave_precision", "gave_recall", "share_of_all", "balanced")],
    range=(0, 1),
)
def accuracy(y: Labels, predicted: Labels) -> Quantity:
    """Return the share of the predictions that equal their labels. There may be any number of classes."""
    same_length(y=y, predicted=predicted)
    return lift(sum(truth == guess for truth, guess in zip(y, predicted, strict=True))) / len(y)


@solver(
    latex=r"\frac{TP}{TP + FP}",
    mistakes=[
        _COMPLEMENT,
        *_confused_with("gave_recall", "gave_accuracy", "gave_specificity", "share_of_all", "both_errors"),
    ],
    working=_confusion,
    range=(0, 1),
)
def precision(y: Classes, predicted: Classes) -> Quantity:
    """Return the share of the predicted positives that are positive. With none, it is a tie."""
    return _defined(_precision(_counts(y, predicted)), "no example is predicted positive")


@solver(
    latex=r"\frac{TP}{TP + FN}",
    mistakes=[
        _COMPLEMENT,
        *_confused_with("gave_precision", "gave_accuracy", "gave_specificity", "share_of_all", "both_errors"),
    ],
    working=_confusion,
    range=(0, 1),
)
def recall(y: Classes, predicted: Classes) -> Quantity:
    """Return the share of the positives that are predicted positive. With none, it is a tie."""
    return _defined(_recall(_counts(y, predicted)), "no example is positive")


@solver(
    latex=r"\frac{2\,TP}{2\,TP + FP + FN}",
    mistakes=_confused_with(
        "arithmetic_mean",
        "geometric_mean",
        "two_dropped",
        "negative_class",
        "gave_precision",
        "gave_recall",
        "gave_accuracy",
        "both_errors",
    ),
    working=_confusion,
    range=(0, 1),
)
def f1(y: Classes, predicted: Classes) -> Quantity:
    """Return the harmonic mean of precision and recall."""
    c = _counts(y, predicted)
    return _defined(2 * c.tp / (2 * c.tp + c.fp + c.fn), "no example is positive or predicted positive")


def _wins(y: Classes, scores: Vec, level: Number = _HALF) -> tuple[list[tuple[Number, Number]], int]:
    """Return each positive's score with the number of negatives that it outranks, and how many negatives there are."""
    same_length(y=y, scores=scores)
    positives, negatives = (
        [score for label, score in zip(y, scores, strict=True) if (label == 1) is side] for side in (True, False)
    )
    if not positives or not negatives:
        raise MathError("the area under an ROC curve needs examples of both classes")
    ranked = sorted(positives, reverse=True)
    return [
        (score, sum(score > other for other in negatives) + level * negatives.count(score)) for score in ranked
    ], len(negatives)


def _area(y: Classes, scores: Vec, level: Number = _HALF) -> Number:
    wins, negatives = _wins(y, scores, level)
    return over(total(count for _, count in wins), len(wins) * negatives)


def _area_working(y: Classes, scores: Vec) -> Iterator[str]:
    wins, negatives = _wins(y, scores)
    yield table(("a positive's score", "negatives below it, an equal one counting half"), wins)
    yield (
        rf"That is ${tex(total(count for _, count in wins))}$ of the ${len(wins)} \cdot {negatives}$ pairs of a "
        r"positive and a negative."
    )


@solver(
    latex=r"P(\text{a positive outscores a negative})",
    mistakes=[
        after("area_above", "That is the area above the curve.", lambda area, *_: 1 - area),
        slip("ties_lost", "A positive and a negative with equal scores count as half a pair.", _area, level=0),
        slip("ties_won", "A positive and a negative with equal scores count as only half a pair.", _area, level=1),
        after(
            "all_pairs",
            "Only pairs of one positive and one negative count.",
            lambda area, y, _: over(2 * area * y.count(1) * (len(y) - y.count(1)), len(y) * (len(y) - 1)),
        ),
        mistake(
            "one_threshold",
            "That is the accuracy at the threshold 0.5. The area covers every threshold.",
            lambda y, scores: accuracy(tuple(label == 1 for label in y), tuple(score >= _HALF for score in scores)),
        ),
    ],
    working=_area_working,
    range=(0, 1),
)
def auc(y: Classes, scores: Vector) -> Number:
    """Return the area under the ROC curve: the share of positive-negative pairs in the right order, ties as half."""
    return _area(y, scores)
