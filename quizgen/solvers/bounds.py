"""Bounds for finite classes, and the same bounds solved for their other quantities."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.expressions.formulas import Quantity
from quizgen.expressions.functions import ceil, exp, floor, ln, power, sqrt
from quizgen.expressions.values import as_number
from quizgen.solvers.arguments import Count, Operand, Probability
from quizgen.solvers.calls import Function, SolverMistake, mistake
from quizgen.solvers.mistakes import changed, log_base, not_rounded, rare, replaced, rounded_down, swapped
from quizgen.solvers.registry import solver

SWAPPED = swapped("eps", "delta", r"The error $\epsilon$ and the failure probability $\delta$ have changed places.")
CONFIDENCE = changed(
    "confidence_for_delta",
    r"$\delta$ is the probability of failure, not the confidence $1 - \delta$.",
    delta=lambda delta: 1 - delta,
)
ACCURACY = rare(
    changed(
        "accuracy_for_eps",
        r"$\epsilon$ is the error allowed, not the accuracy $1 - \epsilon$.",
        eps=lambda eps: 1 - eps,
    )
)
NO_ROOT = replaced("root_dropped", "The bound ends with a square root.", "sqrt", None)
BASES = (log_base(2), log_base(10))
ROUNDING = (rounded_down, not_rounded)

_AGNOSTIC = "That is the agnostic bound, but here some hypothesis has zero error."
_REALIZABLE = "That is the realizable bound, which needs a hypothesis with zero error."
_NO_LOG_SIZE = r"The bound grows with $\ln|H|$, not with $|H|$."
_NO_LOG_DELTA = r"The failure probability $\delta$ enters through a logarithm."
_NO_SIZE = "The bound must hold for all hypotheses at once, so it depends on $|H|$."
_NO_DELTA = r"The term in $\delta$, which pays for the confidence, is missing."
_DELTA_SIGN = r"The bound adds $\ln(1/\delta)$, which is positive, not $\ln\delta$."
_ONE_SIDED = r"The error may stray in either direction, which is why this bound has $2/\delta$."
_TWO_SIDED = r"The realizable bound has $1/\delta$; it is the agnostic one that has $2/\delta$."
NOT_SQUARED = r"The agnostic bound has $\epsilon^2$, not $\epsilon$."
SQUARED = r"The realizable bound has $\epsilon$, not $\epsilon^2$."
_NO_TWO = "The factor 2 from the exponent of Hoeffding's inequality is missing."
_TWO_MISPLACED = "The factor 2 from Hoeffding's inequality is on the wrong side of the fraction."
_MULTIPLIED = "The logarithm of a product is the sum of the logarithms, not their product."


def _one_sided(size: Operand, delta: Operand) -> Quantity:
    return ln(size) + ln(1 / delta)


def _two_sided(size: Operand, delta: Operand) -> Quantity:
    return ln(size) + ln(2 / delta)


def _numerator_mistakes(sides: int, finish: Callable[..., Quantity]) -> list[SolverMistake]:
    """Return the ways to get ln|H| + ln(sides/δ) wrong. `finish` makes the bound from that sum and ε or n."""
    other = ("two_over_delta", _TWO_SIDED) if sides == 1 else ("one_over_delta", _ONE_SIDED)
    sums = [
        ("size_for_log_size", _NO_LOG_SIZE, lambda size, delta: size + ln(sides / delta)),
        ("delta_without_log", _NO_LOG_DELTA, lambda size, delta: ln(size) + sides / delta),
        ("logs_multiplied", _MULTIPLIED, lambda size, delta: ln(size) * ln(sides / delta)),
        ("size_dropped", _NO_SIZE, lambda size, delta: ln(sides / delta)),
        ("delta_dropped", _NO_DELTA, lambda size, delta: ln(size)),
        ("delta_sign", _DELTA_SIGN, lambda size, delta: ln(size) + ln(delta)),
        (*other, lambda size, delta: ln(size) + ln((3 - sides) / delta)),
    ]

    def using(wrong_sum: Callable[..., Quantity]) -> Function:
        def wrong(size: Operand, scale: Operand, delta: Operand) -> Quantity | None:
            found = wrong_sum(size, delta)
            return finish(found, scale) if as_number(found) > 0 else None

        return wrong

    usual = ("size_for_log_size", other[0])
    return [mistake(name, say, using(wrong_sum), rare=name not in usual) for name, say, wrong_sum in sums]


@solver(
    latex=r"\left\lceil\frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)\right\rceil",
    mistakes=[
        SWAPPED,
        *BASES,
        CONFIDENCE,
        ACCURACY,
        ("other_theorem", _AGNOSTIC, lambda size, eps, delta: ceil(1 / (2 * eps**2) * _two_sided(size, delta))),
        changed("eps_squared", SQUARED, eps=lambda eps: eps**2),
        rare(changed("two_added", "Only the agnostic bound has a 2 in its denominator.", eps=lambda eps: 2 * eps)),
        *_numerator_mistakes(1, lambda logs, eps: ceil(1 / eps * logs)),
        *ROUNDING,
    ],
)
def finite_realizable(size: Count, eps: Probability, delta: Probability) -> Quantity:
    """Return how many examples ensure, with probability 1 − δ, that every consistent hypothesis in a class of
    `size` hypotheses has true error at most ε."""
    return ceil(1 / eps * _one_sided(size, delta))


@solver(
    latex=r"\left\lceil\frac{1}{2\epsilon^2}\left(\ln|H| + \ln\frac{2}{\delta}\right)\right\rceil",
    mistakes=[
        SWAPPED,
        *BASES,
        CONFIDENCE,
        ("other_theorem", _REALIZABLE, finite_realizable),
        ("eps_not_squared", NOT_SQUARED, lambda size, eps, delta: ceil(1 / (2 * eps) * _two_sided(size, delta))),
        ("two_dropped", _NO_TWO, lambda size, eps, delta: ceil(1 / eps**2 * _two_sided(size, delta))),
        ("two_misplaced", _TWO_MISPLACED, lambda size, eps, delta: ceil(2 / eps**2 * _two_sided(size, delta))),
        (
            "two_squared",
            r"In $2\epsilon^2$, only $\epsilon$ is squared.",
            lambda size, eps, delta: ceil(1 / (2 * eps) ** 2 * _two_sided(size, delta)),
        ),
        *_numerator_mistakes(2, lambda logs, eps: ceil(1 / (2 * eps**2) * logs)),
        *ROUNDING,
    ],
)
def finite_agnostic(size: Count, eps: Probability, delta: Probability) -> Quantity:
    """Return how many examples ensure, with probability 1 − δ, that training error is within ε of true error for
    every one of `size` hypotheses."""
    return ceil(1 / (2 * eps**2) * _two_sided(size, delta))


@solver(
    latex=r"\frac{1}{n}\left(\ln|H| + \ln\frac{1}{\delta}\right)",
    mistakes=[
        *BASES,
        CONFIDENCE,
        ("other_theorem", _AGNOSTIC, lambda size, n, delta: sqrt(1 / (2 * n) * _two_sided(size, delta))),
        SolverMistake(
            "root_taken", "Only the agnostic bound has a square root.", lambda right, given: sqrt(right(**given))
        ),
        changed("two_added", "Only the agnostic bound divides by $2n$.", n=lambda n: 2 * n),
        *_numerator_mistakes(1, lambda logs, n: 1 / n * logs),
    ],
)
def realizable_error(size: Count, n: Count, delta: Probability) -> Quantity:
    """Return the true error that, with probability 1 − δ, no hypothesis consistent with `n` examples exceeds."""
    return 1 / n * _one_sided(size, delta)


@solver(
    latex=r"\sqrt{\frac{1}{2n}\left(\ln|H| + \ln\frac{2}{\delta}\right)}",
    mistakes=[
        *BASES,
        CONFIDENCE,
        NO_ROOT,
        ("other_theorem", _REALIZABLE, realizable_error),
        ("two_dropped", _NO_TWO, lambda size, n, delta: sqrt(1 / n * _two_sided(size, delta))),
        ("two_misplaced", _TWO_MISPLACED, lambda size, n, delta: sqrt(2 / n * _two_sided(size, delta))),
        *_numerator_mistakes(2, lambda logs, n: sqrt(1 / (2 * n) * logs)),
    ],
)
def agnostic_error(size: Count, n: Count, delta: Probability) -> Quantity:
    """Return the gap between training and true error that, with probability 1 − δ over `n` examples, none of `size`
    hypotheses exceeds."""
    return sqrt(1 / (2 * n) * _two_sided(size, delta))


_LOG_SIZE = changed("log_size_for_size", r"The union bound multiplies by $|H|$, not by $\ln|H|$.", size=ln)
_COMPLEMENT = SolverMistake("confidence_for_delta", CONFIDENCE.say, lambda right, given: 1 - right(**given))
_ONE_HYPOTHESIS = changed("size_dropped", _NO_SIZE, size=lambda _: 1)


@solver(
    latex=r"|H|\, e^{-n\epsilon}",
    mistakes=[
        _ONE_HYPOTHESIS,
        _LOG_SIZE,
        changed("eps_squared", SQUARED, eps=lambda eps: eps**2),
        changed("two_over_delta", "Only the agnostic bound has a leading factor 2.", size=lambda size: 2 * size),
        changed("two_added", "Only the agnostic bound has a 2 in its exponent.", n=lambda n: 2 * n),
        ("other_theorem", _AGNOSTIC, lambda size, n, eps: 2 * size * exp(-(2 * n * eps**2))),
        ("base_2", "The bound is a power of $e$, not of 2.", lambda size, n, eps: size * power(2, -(n * eps))),
        ("base_10", "The bound is a power of $e$, not of 10.", lambda size, n, eps: size * power(10, -(n * eps))),
        _COMPLEMENT,
    ],
)
def realizable_failure(size: Count, n: Count, eps: Probability) -> Quantity:
    """Return the bound δ on the probability that some hypothesis with true error above ε fits `n` examples."""
    return size * exp(-(n * eps))


@solver(
    latex=r"2|H|\, e^{-2n\epsilon^2}",
    mistakes=[
        _ONE_HYPOTHESIS,
        _LOG_SIZE,
        ("one_over_delta", _ONE_SIDED, lambda size, n, eps: size * exp(-(2 * n * eps**2))),
        ("two_dropped", _NO_TWO, lambda size, n, eps: 2 * size * exp(-(n * eps**2))),
        ("eps_not_squared", NOT_SQUARED, lambda size, n, eps: 2 * size * exp(-(2 * n * eps))),
        ("other_theorem", _REALIZABLE, realizable_failure),
        ("base_2", "The bound is a power of $e$, not of 2.", lambda size, n, eps: 2 * size * power(2, -2 * n * eps**2)),
        _COMPLEMENT,
    ],
)
def agnostic_failure(size: Count, n: Count, eps: Probability) -> Quantity:
    """Return the bound δ on the probability that, over `n` examples, training and true error differ by more than ε
    for some one of `size` hypotheses."""
    return 2 * size * exp(-(2 * n * eps**2))


@solver(
    latex=r"\left\lfloor \delta\, e^{n\epsilon}\right\rfloor",
    mistakes=[
        SWAPPED,
        CONFIDENCE,
        changed("delta_sign", _DELTA_SIGN, delta=lambda delta: 1 / delta),
        changed("two_over_delta", _TWO_SIDED, delta=lambda delta: delta / 2),
        ("delta_dropped", _NO_DELTA, lambda n, eps, delta: floor(exp(n * eps))),
        ("log_size_for_size", r"That is $\ln|H|$, not $|H|$.", lambda n, eps, delta: floor(n * eps - ln(1 / delta))),
        (
            "base_2",
            "Undo a natural logarithm with a power of $e$.",
            lambda n, eps, delta: floor(delta * power(2, n * eps)),
        ),
        replaced("rounded_up", "Round down: one more hypothesis breaks the bound.", "floor", "ceil", rounding=True),
    ],
)
def realizable_size(n: Count, eps: Probability, delta: Probability) -> Quantity:
    """Return the largest |H| for which `n` examples meet the finite realizable bound, or 0 if none does."""
    return floor(delta * exp(n * eps))
