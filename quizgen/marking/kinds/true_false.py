"""Marking true or false."""

from __future__ import annotations

from dataclasses import dataclass

from quizgen.marking.letters import words_in
from quizgen.marking.marks import Unreadable
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import LETTERS, Pick

_WORDS = ("true", "false")
# Papers print the two words beside the letters A and B.
_TRUTH = (
    dict(zip(LETTERS, _WORDS, strict=False))
    | dict.fromkeys(("TRUE", "T", "YES", "Y"), "true")
    | dict.fromkeys(("FALSE", "F", "NO", "N"), "false")
)


@dataclass(frozen=True)
class TrueFalseRule(Rule):
    kind = "true_false"

    @property
    def widget(self) -> Pick:
        return Pick((LETTERS[_WORDS.index(self.key)],) if self.key else (), words=_WORDS)

    def read(self, typed: str) -> str:
        words = words_in(typed)
        if not words or not set(words) <= _TRUTH.keys():
            raise Unreadable('It is neither "true" nor "false".')
        truth, *others = {_TRUTH[word] for word in words}
        if others:
            raise Unreadable('It can be read as both "true" (A) and "false" (B).')
        return truth
