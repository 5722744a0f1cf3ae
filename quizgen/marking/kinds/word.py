"""Marking a word or a short phrase."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher

from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Word

_NEAR = 0.7
"""difflib's ratio. One wrong letter in four gives 0.75."""
_LONGEST_COMPARED = 200


@dataclass(frozen=True)
class WordRule(Rule):
    kind = "word"

    @property
    def widget(self) -> Word:
        return Word((self.key, *self.accepted))

    def read(self, typed: str) -> str:
        return " ".join(typed.split())

    def show(self, typed: str) -> ReadAs:
        return ReadAs()

    def judge(self, typed: str) -> Mark:
        given = _folded(typed)
        if given in map(_folded, self.widget.accepted):
            return CORRECT
        if any(_is_near(typed, accepted) for accepted in self.widget.accepted):
            raise Unreadable("It is close to an accepted answer.")
        return Mark("incorrect")


def _words(text: str) -> list[str]:
    """Return the words without case or accents. A hyphen after a letter is a space, and `-1` keeps its sign."""
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not "\u0300" <= sign <= "\u036f")
    plain = re.sub("[−‐‑–—]", "-", plain.casefold().replace("’", "'")).strip(" \"'“”`$").removesuffix(".")
    return re.sub(r"(?<=[^\W\d])-(?=\w)", " ", plain).split()


def _folded(text: str) -> str:
    return "".join(_words(text))


def _is_near(typed: str, accepted: str) -> bool:
    """Say whether an answer may be the accepted one misspelt, shortened, abbreviated or inside a sentence."""
    given, right = _folded(typed), _folded(accepted)
    initials = ["".join(word[0] for word in _words(text)) for text in (typed, accepted)]
    return (
        (right in given if len(right) > 2 else right in re.findall(r"\w+", " ".join(_words(typed))))
        or (len(given) > 2 and given in right)
        or (len(given) > 1 and given == initials[1])
        or (len(right) > 1 and right == initials[0])
        or sorted(given) == sorted(right)
        or SequenceMatcher(None, given[:_LONGEST_COMPARED], right[:_LONGEST_COMPARED]).ratio() >= _NEAR
    )
