"""How well a student does on a choice by looking only at the options."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.expressions.values import as_number
from quizgen.kinds.options.outlines import odd_one_out
from quizgen.kinds.options.ranking import closest_pair
from quizgen.marking.widgets import LETTERS, Pick, net_share
from quizgen.prose.text import to_text
from quizgen.variants.model import Option

MARGIN = 0.10
_FEWEST_DRAWS = 20
_Scores = Callable[[Sequence[Option]], Iterator[tuple[str, float]]]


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


def _is_math(prose: str) -> bool:
    return bool(re.fullmatch(r"\$[^$]+\$|-?[0-9.,]+", prose))


def _scores(options: Sequence[Option], key_varies: bool) -> Iterator[tuple[str, float]]:
    lengths = sorted((len(to_text(option.text)), option.correct) for option in options)
    stands_out = lengths[-1][0] >= max(1.5 * lengths[-2][0], lengths[-2][0] + 10)
    yield "length: pick an option that is much longer than the rest", lengths[-1][1] if stands_out else 1 / len(options)
    odd = odd_one_out([option.text for option in options]) if all(_is_math(one.text) for one in options) else None
    yield (
        "form: pick the only sum, or the only formula that is not one",
        options[odd].correct if odd is not None else 1 / len(options),
    )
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


@cache
def _ticking_at_random(right: int, wrong: int, is_shared: bool) -> float:
    """Return the mean share that a selection earns, over every way to tick one box or more."""
    ways = ((hits, misses) for hits in range(right + 1) for misses in range(wrong + 1))
    earned = sum(math.comb(right, a) * math.comb(wrong, b) * net_share(a, b, right) for a, b in ways)
    return float((earned if is_shared else 1) / (2 ** (right + wrong) - 1))


def _best(draws: Sequence[Sequence[Option]], scores: _Scores, chance: Callable[[Sequence[Option]], float]) -> Guess:
    totals: dict[str, float] = defaultdict(float)
    for options in draws:
        for strategy, score in scores(options):
            totals[strategy] += score
    strategy = max(totals, key=totals.__getitem__)
    return Guess(strategy, totals[strategy] / len(draws), sum(map(chance, draws)) / len(draws), len(draws))


def best_guess(draws: Sequence[Sequence[Option]], widget: Pick) -> Guess | None:
    """Return the strategy that gains most over these draws of one part. A key that never varies has one place."""
    if len(draws) < _FEWEST_DRAWS:
        return None
    if widget.many:
        return _best_selection(draws, widget.scoring == "per_option")
    key_varies = len({option.value or option.text for options in draws for option in options if option.correct}) > 1
    return _best(draws, lambda options: _scores(options, key_varies), lambda options: 1 / len(options))


def _best_selection(draws: Sequence[Sequence[Option]], is_shared: bool) -> Guess:
    def counts(options: Sequence[Option]) -> tuple[int, int]:
        right = sum(option.correct for option in options)
        return right, len(options) - right

    def ticking_all(options: Sequence[Option]) -> Iterator[tuple[str, float]]:
        right, wrong = counts(options)
        yield "ticking every box", net_share(right, wrong, right) if is_shared else not wrong

    return _best(draws, ticking_all, lambda options: _ticking_at_random(*counts(options), is_shared))
