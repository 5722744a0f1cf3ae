"""Marking letters in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizgen.marking.kinds.matching import MatchingRule
from quizgen.marking.marks import Mark
from quizgen.marking.widgets import PickEach


@dataclass(frozen=True)
class OrderingRule(MatchingRule):
    kind = "ordering"

    @property
    def widget(self) -> PickEach:
        return replace(super().widget, is_order=True)

    def judge(self, typed: str) -> Mark:
        """Each item that would have to be moved costs two shares: one where it stands, and one where it is missing."""
        mark = super().judge(typed)
        if mark.verdict == "correct" or self.scoring != "per_entry" or self.format < 3:
            return mark
        right = self.widget.right
        places = [right.index(letter) for letter in self.read(typed).split(";") if letter]
        return Mark("incorrect", max(0, 2 * _longest_rise(places) - len(right)) / len(right))


def _longest_rise(places: Sequence[int]) -> int:
    """Return how many of the items are in the right order among themselves."""
    lengths: list[int] = []
    for place in places:
        earlier = zip(places, lengths, strict=False)
        lengths.append(1 + max((length for other, length in earlier if other < place), default=0))
    return max(lengths, default=0)
