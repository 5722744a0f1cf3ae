"""Marking letters in order, as a matching of places with items."""

from __future__ import annotations

from dataclasses import dataclass, replace

from quizgen.marking.kinds.matching import MatchingRule
from quizgen.marking.widgets import PickEach


@dataclass(frozen=True)
class OrderingRule(MatchingRule):
    kind = "ordering"

    @property
    def widget(self) -> PickEach:
        return replace(super().widget, is_order=True)
