"""Group fairness: how a classifier's rates differ between two groups. Each is a matrix `[[TP, FN], [FP, TN]]`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from quizgen.expressions.numbers import Number
from quizgen.solvers.calls import Decorated, Domain, mistake
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import Mat, after, is_matrix, over, total
from quizgen.solvers.working import equals, tex

Counts = Annotated[
    Mat,
    Domain(
        "counts as [[TP, FN], [FP, TN]]",
        lambda rows: is_matrix(rows) and len(rows) == len(rows[0]) == 2 and min(*rows[0], *rows[1]) >= 0,
    ),
]
_CELLS = ("TP", "FN", "FP", "TN")


class _Rate(NamedTuple):
    words: str
    above: str
    below: str
    """The cells that are added up, with spaces between them."""

    def sums(self, counts: Mat) -> tuple[Number, Number]:
        cells = dict(zip(_CELLS, counts[0] + counts[1], strict=True))
        above, below = (total(cells[name] for name in names.split()) for names in (self.above, self.below))
        return above, below

    def gap(self, first: Mat, second: Mat) -> Number:
        return over(*self.sums(first)) - over(*self.sums(second))

    def working(self, first: Mat, second: Mat) -> str:
        one, other = (rf"\frac{{{tex(above)}}}{{{tex(below)}}}" for above, below in map(self.sums, (first, second)))
        formula = rf"\frac{{{self.above.replace(' ', ' + ')}}}{{{self.below.replace(' ', ' + ')}}}"
        return f"The {self.words} is ${formula}$, so the gap is ${one} - {other} {equals(self.gap(first, second))}$."


_RATES = {
    "selection_rates": _Rate("selection rate", "TP FP", "TP FN FP TN"),
    "true_positive_rates": _Rate("true positive rate", "TP", "TP FN"),
    "false_positive_rates": _Rate("false positive rate", "FP", "FP TN"),
    "precisions": _Rate("precision", "TP", "TP FP"),
    "base_rates": _Rate("base rate", "TP FN", "TP FN FP TN"),
    "accuracies": _Rate("accuracy", "TP TN", "TP FN FP TN"),
}


def _over_everyone(rate: _Rate, first: Mat, second: Mat) -> Number:
    return rate._replace(below=" ".join(_CELLS)).gap(first, second)


def _gap_solver(name: str) -> Callable[[Decorated], Decorated]:
    """Return the decorator of the solver that compares this rate. Comparing any other is one of its mistakes."""
    rate = _RATES[name]
    others = [
        mistake(other_name, f"That compares the groups' {other.words}, and not their {rate.words}.", other.gap)
        for other_name, other in _RATES.items()
        if other is not rate
    ]
    slips = [
        after("groups_swapped", "Subtract the second group's rate from the first's.", lambda gap, *_: -gap),
        mistake(
            "over_whole_group", f"The {rate.words} divides by only part of the group.", partial(_over_everyone, rate)
        ),
    ]
    return solver(mistakes=[*others, *slips], working=rate.working, range=(-1, 1))


@_gap_solver("selection_rates")
def demographic_parity_gap(first: Counts, second: Counts) -> Number:
    """Return the first group's share of positive predictions, less the second's."""
    return _RATES["selection_rates"].gap(first, second)


@_gap_solver("true_positive_rates")
def equal_opportunity_gap(first: Counts, second: Counts) -> Number:
    """Return the first group's true positive rate, less the second's."""
    return _RATES["true_positive_rates"].gap(first, second)


@_gap_solver("false_positive_rates")
def false_positive_gap(first: Counts, second: Counts) -> Number:
    """Return the first group's false positive rate, less the second's."""
    return _RATES["false_positive_rates"].gap(first, second)


@_gap_solver("precisions")
def predictive_parity_gap(first: Counts, second: Counts) -> Number:
    """Return the first group's precision, less the second's."""
    return _RATES["precisions"].gap(first, second)
