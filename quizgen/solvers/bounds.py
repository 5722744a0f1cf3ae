"""Sample-complexity and error bounds."""

from __future__ import annotations

from typing import Any

from quizgen.expressions.functions import ceil, ln
from quizgen.solvers.arguments import Count, Probability
from quizgen.solvers.mistakes import log_base, not_rounded, rounded_down, swapped
from quizgen.solvers.registry import solver

_SWAPPED = swapped("eps", "delta", r"The error $\epsilon$ and the failure probability $\delta$ have changed places.")


@solver(
    latex=r"\left\lceil\frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)\right\rceil",
    mistakes=[_SWAPPED, log_base(2), log_base(10), rounded_down, not_rounded],
)
def finite_realizable(size: Count, eps: Probability, delta: Probability) -> Any:
    """Return how many examples make every consistent hypothesis probably approximately correct."""
    return ceil(1 / eps * (ln(size) + ln(1 / delta)))
