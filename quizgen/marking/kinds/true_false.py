"""Marking true or false."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

from quizgen.marking.marks import Unreadable
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import LETTERS, Pick

_WORDS = ("true", "false")
_TRUTH = dict.fromkeys(("true", "t", "yes", "y"), "true") | dict.fromkeys(("false", "f", "no", "n"), "false")


@dataclass(frozen=True)
class TrueFalseRule(Rule):
    kind = "true_false"

    @property
    def widget(self) -> Pick:
        return Pick((LETTERS[_WORDS.index(self.key)],) if self.key else (), words=_WORDS)

    def read(self, typed: str) -> str:
        word = unicodedata.normalize("NFKC", typed).strip().removesuffix(".").lower()
        if word not in _TRUTH:
            raise Unreadable('It is neither "true" nor "false".')
        return _TRUTH[word]
