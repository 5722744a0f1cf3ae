"""Marking the choice of one option."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import lru_cache

from quizgen.expressions.values import Value
from quizgen.marking.letters import picked_letters
from quizgen.marking.marks import Mark, Unreadable
from quizgen.marking.option_texts import letter_of_text
from quizgen.marking.rules import Rule, ValueRule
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
    option_digests: tuple[str, ...] = field(default=(), kw_only=True)
    """Of the texts of listed options."""

    @property
    def widget(self) -> Pick:
        return _pick(self.key, *self.accepted)

    def read(self, typed: str) -> str:
        try:
            letter, *others = picked_letters(typed, len(self.option_values))
            if others:
                raise Unreadable("It gives more than one letter.")
        except Unreadable:
            if self.format < 3:
                raise
            if not (letter := letter_of_text(typed, self.option_digests, self.option_values, self.tolerance)):
                raise
        return letter

    def judge(self, typed: str) -> Mark:
        mark = super().judge(typed)
        if mark.verdict == "incorrect" and typed.strip() in (str(LETTERS.index(at) + 1) for at in self.widget.right):
            raise Unreadable("It may be an option's value or its place in the list, and one of them is right.")
        return mark

    def without_wording(self) -> Rule:
        return replace(self, option_digests=(), wrong=super().without_wording().wrong)

    def thawed(self, frozen: str) -> Value:
        return super().thawed(dict(zip(LETTERS, self.option_values, strict=False)).get(frozen, ""))
