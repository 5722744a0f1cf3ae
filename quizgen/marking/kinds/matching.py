"""Marking a letter for each row."""

from __future__ import annotations

from dataclasses import dataclass

from quizgen.marking.letters import letter_for_each
from quizgen.marking.marks import CORRECT, Mark
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import EntryScoring, PickEach


@dataclass(frozen=True)
class MatchingRule(Rule):
    """The key is written `C;A;B`."""

    kind = "matching"
    options: int = 26
    scoring: EntryScoring = "per_entry"

    @property
    def widget(self) -> PickEach:
        return PickEach(tuple(self.key.split(";")), scoring=self.scoring)

    def read(self, typed: str) -> str:
        return ";".join(letter_for_each(typed, len(self.widget.right), self.options))

    def judge(self, typed: str) -> Mark:
        hits = [given == right for given, right in zip(self.read(typed).split(";"), self.widget.right, strict=True)]
        return CORRECT if all(hits) else Mark("incorrect", sum(hits) / len(hits) * (self.scoring == "per_entry"))
