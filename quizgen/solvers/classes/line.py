"""Classes on the line. What they can label depends only on the order of the points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.values import as_whole
from quizgen.solvers.arguments import Dimension
from quizgen.solvers.classes.model import HypothesisClass, Labels, Points, alternating
from quizgen.solvers.counting import binomial_sum
from quizgen.solvers.registry import solver


@dataclass(frozen=True)
class LineClass(HypothesisClass):
    """The classifiers that change sign at most `cuts` times. Unless `signed`, they begin negative on the far left."""

    cuts: int
    signed: bool = False

    def __str__(self) -> str:
        if self.cuts > 2:
            return (
                f"unions of {self.cuts // 2} intervals{' and a ray' * (self.cuts % 2)}{' of either sign' * self.signed}"
            )
        shape = "rays" if self.cuts == 1 else "intervals"
        return f"{shape} of either sign" if self.signed else f"positive {shape}"

    @property
    def dimension(self) -> int:
        return 1

    def vc(self) -> Quantity:
        is_union = self.cuts > 2 and self.cuts % 2 == 0 and not self.signed
        return 2 * lift(self.cuts // 2) if is_union else self.cuts + self.signed

    def vc_latex(self) -> str:
        return "2k" if self.cuts > 2 else ""

    def growth(self, n: int) -> Quantity:
        if self.cuts == 1:
            return 2 * lift(n) if self.signed else lift(n) + 1
        if self.signed:
            return lift(n) ** 2 - n + 2 if self.cuts == 2 else 2 * binomial_sum(self.cuts, n - 1)
        return binomial_sum(self.cuts, n)

    def growth_latex(self) -> str:
        if self.cuts == 1:
            return "2n" if self.signed else "n + 1"
        return "n^2 - n + 2" if self.signed else rf"\sum_{{i=0}}^{{{self.cuts}}}\binom{{n}}{{i}}"

    def realizes(self, points: Points, labels: Labels) -> bool:
        ordered = [label for _, label in sorted(zip(points, labels, strict=True))]
        runs = list(groupby(ordered if self.signed else [-1, *ordered]))
        return len(runs) - 1 <= self.cuts

    def count(self, points: Points) -> Quantity:
        return self.growth(len(points))

    def shattered(self) -> Points:
        return tuple((i + 1,) for i in range(as_whole(self.vc())))

    def impossible(self) -> tuple[Points, Labels]:
        n = as_whole(self.vc()) + 1
        return tuple((i + 1,) for i in range(n)), alternating(n)

    def confusions(self) -> Mapping[str, HypothesisClass]:
        found = {"sign_fixed" if self.signed else "sign_flipped": LineClass(self.cuts, not self.signed)}
        return found | ({"one_end_each": LineClass(self.cuts // 2, self.signed)} if self.cuts > 1 else {})

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"parameters_counted": self.cuts}


@solver()
def rays() -> LineClass:
    """Return the class of thresholds on the line that are positive to the right."""
    return LineClass(1)


@solver()
def signed_rays() -> LineClass:
    """Return the class of thresholds on the line that are positive on either side."""
    return LineClass(1, signed=True)


@solver()
def intervals(k: Dimension = 1) -> LineClass:
    """Return the class of unions of at most `k` intervals on the line, positive inside."""
    return LineClass(2 * k)


@solver()
def signed_intervals() -> LineClass:
    """Return the class of intervals on the line that are positive either inside or outside."""
    return LineClass(2, signed=True)
