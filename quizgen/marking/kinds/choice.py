"""Marking the choice of one option."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from quizgen.expressions.values import Value
from quizgen.marking.letters import picked_letters
from quizgen.marking.marks import Unreadable
from quizgen.marking.rules import ValueRule
from quizgen.marking.widgets import LETTERS, Pick


@lru_cache(maxsize=256)
def _pick(*right: str) -> Pick:
    return Pick(tuple(sorted(set(right) - {""})))


@dataclass(frozen=True)
class ChoiceRule(ValueRule):
    """The key is a letter. Only a rekey can leave further right letters, and only follow-through uses the tolerance."""

    kind = "choice"
    option_values: tuple[str, ...] = ()
    """Frozen, in the order of the letters. The entry of an option that is only prose is empty."""

    @property
    def widget(self) -> Pick:
        return _pick(self.key, *self.accepted)

    def read(self, typed: str) -> str:
        letter, *others = picked_letters(typed, len(self.option_values))
        if others:
            raise Unreadable("It gives more than one letter.")
        return letter

    def thawed(self, frozen: str) -> Value:
        return super().thawed(dict(zip(LETTERS, self.option_values, strict=False)).get(frozen, ""))
