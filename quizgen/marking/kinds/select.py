"""Marking a selection of any number of options."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from quizgen.marking.letters import picked_letters
from quizgen.marking.marks import CORRECT, Mark, diagnosed
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Pick, net_share

Scoring = Literal["per_option", "all_or_nothing"]


@dataclass(frozen=True)
class SelectRule(Rule):
    """The key is written `A;C`."""

    kind = "select"
    option_values: tuple[str, ...] = ()
    scoring: Scoring = "per_option"

    @property
    def widget(self) -> Pick:
        return Pick(tuple(filter(None, self.key.split(";"))), many=True, scoring=self.scoring)

    def read(self, typed: str) -> str:
        return ";".join(picked_letters(typed, len(self.option_values)))

    def judge(self, typed: str) -> Mark:
        chosen, right = set(self.read(typed).split(";")), set(self.key.split(";"))
        if chosen == right:
            return CORRECT
        share = net_share(len(chosen & right), len(chosen - right), len(right)) if self.scoring == "per_option" else 0.0
        return replace(diagnosed(wrong for wrong in self.wrong if wrong.answer in chosen ^ right), credit=share)

    def brief(self, frozen: str) -> str:
        return f"{frozen} {'left out' if frozen in self.key.split(';') else 'chosen'}"
