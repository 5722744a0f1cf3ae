"""Marking a selection of any number of options."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from quizgen.marking.letters import picked_letters
from quizgen.marking.marks import CORRECT, Mark, Unreadable, diagnosed
from quizgen.marking.option_texts import letter_of_text
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Pick, net_share

Scoring = Literal["per_option", "all_or_nothing"]
_SEPARATORS = ("(?!)", r"[;\n]", r"[;,\n]", r",? and |[;,\n]")
"""An option's own text may hold a comma, so the fewest cuts are tried first."""


@dataclass(frozen=True)
class SelectRule(Rule):
    """The key is written `A;C`."""

    kind = "select"
    option_values: tuple[str, ...] = ()
    scoring: Scoring = "per_option"
    option_digests: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def widget(self) -> Pick:
        return Pick(tuple(filter(None, self.key.split(";"))), many=True, scoring=self.scoring)

    def read(self, typed: str) -> str:
        try:
            return ";".join(picked_letters(typed, len(self.option_values)))
        except Unreadable:
            for separator in () if self.format < 3 else _SEPARATORS:
                letters = {letter_of_text(text, self.option_digests) for text in re.split(separator, typed)}
                if "" not in letters:
                    return ";".join(sorted(letters))
            raise

    def without_wording(self) -> Rule:
        return replace(self, option_digests=(), wrong=super().without_wording().wrong)

    def judge(self, typed: str) -> Mark:
        chosen, right = set(self.read(typed).split(";")), set(self.key.split(";"))
        if chosen == right:
            return CORRECT
        share = net_share(len(chosen & right), len(chosen - right), len(right)) if self.scoring == "per_option" else 0.0
        return replace(diagnosed(wrong for wrong in self.wrong if wrong.answer in chosen ^ right), credit=share)

    def brief(self, frozen: str) -> str:
        return f"{frozen} {'left out' if frozen in self.key.split(';') else 'chosen'}"
