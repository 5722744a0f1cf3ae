"""How well a student does on a choice by looking only at the options."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.expressions.values import as_number
from quizgen.kinds.options.ranking import closest_pair
from quizgen.marking.widgets import LETTERS
from quizgen.prose.text import to_text
from quizgen.variants.model import Option

MARGIN = 0.10
_FEWEST_DRAWS = 20


@dataclass(frozen=True)
class Guess:
    strategy: str
    score: float
    chance: float
    draws: int

    @property
    def gain(self) -> float:
        return self.score - self.chance

    @property
    def works(self) -> bool:
        """With few draws a fair question can pass the margin by luck, so the gain must also be four standard errors."""
        return self.gain > max(MARGIN, 4 * math.sqrt(self.chance * (1 - self.chance) / self.draws))


def _by_size(options: Sequence[Option]) -> list[tuple[float, bool]]:
    try:
        return sorted((float(as_number(parse(option.value).evaluate({}))), option.correct) for option in options)
    except (MathError, TypeError, ValueError, OverflowError):
        return []


def _scores(options: Sequence[Option], key_varies: bool) -> Iterator[tuple[str, float]]:
    lengths = sorted((len(to_text(option.text)), option.correct) for option in options)
    stands_out = lengths[-1][0] >= max(1.5 * lengths[-2][0], lengths[-2][0] + 10)
    yield "length: pick an option that is much longer than the rest", lengths[-1][1] if stands_out else 1 / len(options)
    if not key_varies:
        return
    if sized := _by_size(options):
        for rank, (_, correct) in enumerate(sized):
            yield f"rank: always pick number {rank + 1} from the smallest", correct
        closest = closest_pair([value for value, _ in sized])
        yield "a close neighbour: pick the larger of the closest pair", sized[closest + 1][1]
        yield "a close neighbour: pick the smaller of the closest pair", sized[closest][1]
    for letter, option in zip(LETTERS, options, strict=False):
        yield f"letter: always pick {letter}", option.correct


def best_guess(draws: Sequence[Sequence[Option]]) -> Guess | None:
    """Return the strategy that gains most over these draws of one part. A key that never varies has one place."""
    if len(draws) < _FEWEST_DRAWS:
        return None
    key_varies = len({option.value or option.text for options in draws for option in options if option.correct}) > 1
    totals: dict[str, float] = defaultdict(float)
    for options in draws:
        for strategy, score in _scores(options, key_varies):
            totals[strategy] += score
    strategy = max(totals, key=totals.__getitem__)
    return Guess(
        strategy, totals[strategy] / len(draws), sum(1 / len(options) for options in draws) / len(draws), len(draws)
    )
