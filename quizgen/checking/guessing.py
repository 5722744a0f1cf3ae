"""How well a student does by looking only at the options, their order and their wording."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.expressions.values import as_number
from quizgen.kinds.options.outlines import odd_one_out
from quizgen.kinds.options.ranking import closest_pair
from quizgen.marking.widgets import LETTERS, Pick, net_share
from quizgen.prose.text import to_text
from quizgen.variants.model import Option, Part
from quizgen.variants.rng import Rng

MARGIN = 0.10
_FEWEST_DRAWS, _DEALS = 20, 4
_FEWEST_ABSOLUTE, _LEAST_TRUE = 6, 0.25
_ABSOLUTE = re.compile(r"(?i)\b(always|must|only|just|cannot)\b")
"""Words that test-wise students take for the sign of a false statement."""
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


def is_absolute(prose: str) -> bool:
    return bool(_ABSOLUTE.search(prose))


def _is_math(prose: str) -> bool:
    return bool(re.fullmatch(r"\$[^$]+\$|-?[0-9.,]+", prose))


def _scores(options: Sequence[Option], key_varies: bool, any_is_right: bool) -> Iterator[tuple[str, float]]:
    lengths = sorted((len(to_text(option.text)), option.correct) for option in options)
    stands_out = lengths[-1][0] >= max(1.5 * lengths[-2][0], lengths[-2][0] + 10)
    yield "length: pick an option that is much longer than the rest", lengths[-1][1] if stands_out else 1 / len(options)
    odd = odd_one_out([option.text for option in options]) if all(_is_math(one.text) for one in options) else None
    yield (
        "form: pick the only sum, or the only formula that is not one",
        options[odd].correct if odd is not None else 1 / len(options),
    )
    hedged = [option for option in options if not is_absolute(option.text)] or list(options)
    yield (
        'wording: avoid options with "always", "must", "only", "just" or "cannot"',
        fmean(option.correct for option in hedged),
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
        if any_is_right:
            yield f"habit: always pick option {(option.listed or 0) + 1} of the file", option.correct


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
    listed = {(option.listed, option.correct) for options in draws for option in options}
    # To rule out an option that is never right takes knowledge, so a habit counts only where each has its turn.
    any_is_right = all(position is not None and (position, True) in listed for position, _ in listed)
    return _best(draws, lambda options: _scores(options, key_varies, any_is_right), lambda options: 1 / len(options))


def _best_selection(draws: Sequence[Sequence[Option]], is_shared: bool) -> Guess:
    def counts(options: Sequence[Option]) -> tuple[int, int]:
        right = sum(option.correct for option in options)
        return right, len(options) - right

    def ticking_all(options: Sequence[Option]) -> Iterator[tuple[str, float]]:
        right, wrong = counts(options)
        yield "ticking every box", net_share(right, wrong, right) if is_shared else not wrong
        hits, misses = counts([option for option in options if not is_absolute(option.text)])
        share = net_share(hits, misses, right) if is_shared else (hits, misses) == (right, 0)
        yield 'wording: tick every option without "always", "must", "only", "just" or "cannot"', share

    return _best(draws, ticking_all, lambda options: _ticking_at_random(*counts(options), is_shared))


def best_truth_guess(keys: Sequence[Part]) -> Guess | None:
    """Return the better of always answering true and always answering false. A fixed statement has one key anyway."""
    letters = Counter(part.rule.key for part in keys)
    if len(keys) < _FEWEST_DRAWS or len({(part.ask, part.rule.key) for part in keys}) == 1:
        return None
    ((word, count),) = letters.most_common(1)
    return Guess(f"habit: always answer {word}", count / len(keys), 1 / 2, len(keys))


def _words(prose: str) -> set[str]:
    return {word[:5] for word in re.findall("[a-z]{4,}", to_text(prose).lower())}


def _blind_answers(part: Part, rows: int) -> Iterator[tuple[str, list[str]]]:
    letters = list(LETTERS[: len(part.options)])
    texts = dict(zip(letters, (option.text for option in part.options), strict=True))
    yield "letter: A, B, C and so on", (letters * rows)[:rows]
    yield "letter: from the last to the first", (letters[::-1] * rows)[:rows]
    if part.rows:
        alike = [max(letters, key=lambda letter: len(_words(row) & _words(texts[letter]))) for row in part.rows]
        yield "wording: match the sides that share a word", alike
    else:
        by_length = sorted(letters, key=lambda letter: len(texts[letter]))
        yield "length: from the shortest item to the longest", by_length
        yield "length: from the longest item to the shortest", by_length[::-1]


def best_arrangement_guess(draws: Sequence[Part]) -> Guess | None:
    """Return the best way to match or to order without thought. Chance is the letters dealt at random."""
    if len(draws) < _FEWEST_DRAWS:
        return None
    scores: dict[str, float] = defaultdict(float)
    chance, rng = 0.0, Rng("arrangements")
    for part in draws:
        rows, letters = len(part.rule.key.split(";")), LETTERS[: len(part.options)]
        for strategy, answer in _blind_answers(part, rows):
            scores[strategy] += part.rule.judge(";".join(answer)).credit / len(draws)
        dealt = (";".join((rng.shuffled(letters) * rows)[:rows]) for _ in range(_DEALS))
        chance += fmean(part.rule.judge(answer).credit for answer in dealt) / len(draws)
    strategy = max(scores, key=scores.__getitem__)
    return Guess(strategy, scores[strategy], max(chance, 1 / len(draws)), len(draws))


def wording_bias(options: Iterable[tuple[str, bool]]) -> str:
    """Say so if, over many questions, the statements with an absolute word are nearly all false."""
    verdicts = [is_true for prose, is_true in options if is_absolute(prose)]
    if len(verdicts) < _FEWEST_ABSOLUTE or fmean(verdicts) >= _LEAST_TRUE:
        return ""
    counted = f"{len(verdicts) - sum(verdicts)} of the {len(verdicts)} options"
    return f'{counted} with "always", "must", "only", "just" or "cannot" are false. Reword some, or add true ones.'
