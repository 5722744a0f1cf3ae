"""Bounds in the VC dimension. Their constants differ between textbooks, so each names its source."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from quizgen.expressions.formulas import Quantity
from quizgen.expressions.functions import ceil, ln, log2, maximum, power, sqrt
from quizgen.expressions.numbers import Number, exact
from quizgen.expressions.values import as_number, force
from quizgen.solvers.arguments import Count, Dimension, Operand, Probability
from quizgen.solvers.bounds import (
    ACCURACY,
    BASES,
    CONFIDENCE,
    NO_ROOT,
    NOT_SQUARED,
    ROUNDING,
    SQUARED,
    SWAPPED,
    agnostic_error,
)
from quizgen.solvers.calls import Domain
from quizgen.solvers.mistakes import changed, replaced
from quizgen.solvers.registry import solver

_BREAK_POINT = changed("break_point_for_d", "The bound takes the VC dimension, not the break point.", d=lambda d: d + 1)
_VC_REALIZABLE = {
    "blumer": r"\left\lceil\max\left(\frac{4}{\epsilon}\log_2\frac{2}{\delta},\ "
    r"\frac{8d}{\epsilon}\log_2\frac{13}{\epsilon}\right)\right\rceil",
    "mitchell": r"\left\lceil\frac{1}{\epsilon}\left(4\log_2\frac{2}{\delta} + "
    r"8d\log_2\frac{13}{\epsilon}\right)\right\rceil",
}
_Version = Annotated[str, Domain('"blumer" or "mitchell"', lambda value: value in _VC_REALIZABLE)]


@solver(
    latex=lambda d, eps, delta, version: _VC_REALIZABLE[version],
    mistakes=[
        SWAPPED,
        CONFIDENCE,
        ACCURACY,
        _BREAK_POINT,
        replaced("natural_log", "This bound uses logarithms to base 2, not natural ones.", "log2", "ln"),
        replaced("log_base_10", "This bound uses logarithms to base 2, not to base 10.", "log2", "log10"),
        replaced("smaller_term", "Both conditions must hold, so take the larger term.", "max", "min"),
        changed("d_dropped", "The second term is multiplied by the VC dimension.", d=lambda _: 1),
        changed("eps_squared", SQUARED, eps=lambda eps: eps**2),
        changed(
            "other_version",
            "One form of this bound adds its two terms and another takes the larger; use the form that is given.",
            version=lambda version: "blumer" if version == "mitchell" else "mitchell",
        ),
        *ROUNDING,
    ],
)
def vc_realizable(d: Count, eps: Probability, delta: Probability, version: _Version) -> Quantity:
    """Return how many examples suffice in the realizable case for VC dimension `d`. The version is "blumer", the
    larger of two terms, or "mitchell", their sum."""
    if version == "blumer":
        return ceil(maximum(4 / eps * log2(2 / delta), 8 * d / eps * log2(13 / eps)))
    return ceil(1 / eps * (4 * log2(2 / delta) + 8 * d * log2(13 / eps)))


def _vc_log(d: Quantity, points: Quantity, delta: Operand) -> Quantity:
    return ln(4 * (power(points, d) + 1) / delta)


_NOT_DOUBLED = "The growth function is taken at $2n$ points, not at $n$."
_NO_EIGHT = "The factor 8 is missing."


@solver(
    latex=r"\sqrt{\frac{8}{n}\ln\frac{4\left((2n)^d + 1\right)}{\delta}}",
    mistakes=[
        *BASES,
        CONFIDENCE,
        NO_ROOT,
        _BREAK_POINT,
        ("n_not_doubled", _NOT_DOUBLED, lambda d, n, delta: sqrt(8 / n * _vc_log(d, n, delta))),
        ("eight_dropped", _NO_EIGHT, lambda d, n, delta: sqrt(1 / n * _vc_log(d, 2 * n, delta))),
        ("d_for_size", "That is the bound for a finite class, with $d$ in place of $|H|$.", agnostic_error),
    ],
)
def vc_error(d: Count, n: Count, delta: Probability) -> Quantity:
    """Return the gap between training and true error that, with probability 1 − δ over `n` examples, no hypothesis
    in a class of VC dimension `d` exceeds. The constants are those of *Learning from Data*."""
    return sqrt(8 / n * _vc_log(d, 2 * n, delta))


@lru_cache(maxsize=8192)
def _least_size(scale: Quantity, d: int, delta: Quantity, copies: int = 2) -> Quantity:
    """Return the least n with n ≥ scale · ln(…n…). The right side rises with n, so iterating climbs to it."""
    n: Number = 1
    scale, chance = as_number(scale), Fraction(exact(as_number(delta)))
    while (needed := as_number(ceil(scale * _vc_log(d, copies * n, chance)))) > n:
        n = needed
    return n


@solver(
    latex=r"\min\left\{n : n \ge \frac{8}{\epsilon^2}\ln\frac{4\left((2n)^d + 1\right)}{\delta}\right\}",
    mistakes=[
        SWAPPED,
        CONFIDENCE,
        _BREAK_POINT,
        ("eps_not_squared", NOT_SQUARED, lambda d, eps, delta: _least_size(force(8 / eps), d, force(delta))),
        ("eight_dropped", _NO_EIGHT, lambda d, eps, delta: _least_size(force(1 / eps**2), d, force(delta))),
        ("n_not_doubled", _NOT_DOUBLED, lambda d, eps, delta: _least_size(force(8 / eps**2), d, force(delta), 1)),
        ("log_base_2", BASES[0].say, lambda d, eps, delta: _least_size(force(8 / eps**2 / ln(2)), d, force(delta))),
        ("log_base_10", BASES[1].say, lambda d, eps, delta: _least_size(force(8 / eps**2 / ln(10)), d, force(delta))),
    ],
)
def vc_agnostic(d: Dimension, eps: Probability, delta: Probability) -> Quantity:
    """Return the least n for which `vc_error(d, n, delta)` is at most ε."""
    return _least_size(force(8 / eps**2), d, force(delta))
