"""Mistakes that reach the key anyway, so that a student who skips the idea under test is not found out."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from quizgen.checking.guessing import Guess
from quizgen.expressions.values import Value
from quizgen.marking.widgets import Pick
from quizgen.variants.context import Kind, PartContext
from quizgen.variants.mistakes import Mistake
from quizgen.variants.model import Part

_FEWEST_DRAWS = 20
_MOSTLY, _WELL_ABOVE_CHANCE = 2 / 3, 0.25


@dataclass(frozen=True)
class Shortcut:
    part: str
    mistake: Mistake
    guess: Guess

    @property
    def is_common(self) -> bool:
        return self.guess.works and self.guess.score > _MOSTLY and self.guess.gain > _WELL_ABOVE_CHANCE

    @property
    def is_fault(self) -> bool:
        """A solver's slips are many, and most questions are not about them, so only its shortcuts are faults."""
        return self.guess.works if self.mistake.is_shortcut else self.mistake.own and self.is_common

    def __str__(self) -> str:
        figures = f"{self.guess.score:.0%} of draws, where chance is {self.guess.chance:.0%}"
        return f'part "{self.part}": the mistake "{self.mistake.name}" gives the key in {figures}.'


class ShortcutTally:
    """Counts, for each part, the draws in which each mistake gives the key."""

    def __init__(self) -> None:
        self._wins: dict[str, Counter[Mistake]] = defaultdict(Counter)
        self._chances: dict[str, list[float]] = defaultdict(list)
        self._last_keys: dict[str, Value] = {}
        self._ever_wrong: set[tuple[str, Mistake]] = set()

    def add(self, asked: PartContext[Kind], part: Part) -> None:
        self._chances[part.id].append(self._chance(asked, part))
        self._last_keys[part.id] = asked.key
        wrong = {combination[0] for combination, _ in asked.single_mistakes()}
        self._ever_wrong.update((part.id, mistake) for mistake in wrong)
        for mistake in asked.solved.mistakes_reaching(asked.name):
            if mistake not in wrong and not mistake.rounding:
                value = asked.solved.outcome((mistake,), asked.name)
                self._wins[part.id][mistake] += value is not None and asked.is_right(value)

    def _chance(self, asked: PartContext[Kind], part: Part) -> float:
        """Among fixed options it is one in so many. Elsewhere it is how often another paper's key is right here."""
        if isinstance(widget := part.widget, Pick) and all(option.listed is not None for option in part.options):
            return 1 / (len(widget.words) or sum(not option.toxic for option in part.options))
        return float(part.id in self._last_keys and asked.is_right(self._last_keys[part.id]))

    def shortcuts(self) -> Iterator[Shortcut]:
        """A mistake that never changes a part, such as 1-NN for k-NN where k is 1, does not apply to it."""
        for part_id, wins in self._wins.items():
            draws = len(self._chances[part_id])
            # No sample shows a chance of zero, and the standard error needs one above it.
            chance = max(fmean(self._chances[part_id]), 1 / draws)
            for mistake, count in wins.items() if draws >= _FEWEST_DRAWS else ():
                if (part_id, mistake) in self._ever_wrong:
                    yield Shortcut(part_id, mistake, Guess(mistake.name, count / draws, chance, draws))
