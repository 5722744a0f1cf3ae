"""Marking a word or a short phrase."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from quizgen.errors import MathError
from quizgen.expressions.codec import freeze
from quizgen.expressions.formulas import evaluate
from quizgen.expressions.latex import GREEK
from quizgen.marking.equivalence import same_formula
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable
from quizgen.marking.normalize import respelled
from quizgen.marking.reading import read_key
from quizgen.marking.rules import Rule
from quizgen.marking.tolerances import Tolerance
from quizgen.marking.widgets import Word

_NEAR = 0.7
"""difflib's ratio. One wrong letter in four gives 0.75."""
_LONGEST_COMPARED = 200
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:/[0-9]+|[eE][-+]?[0-9]{1,3})?")
_LEADING_ZERO = re.compile("[-+]?0[0-9]")
_NUMBER_WORD = re.compile(
    r"(?i)\b(zero|none|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|"
    r"half|third|quarter)s?\b"
)
_MATH_SIGN = re.compile("[-+*/^(]")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+")
_MARKED_LETTER = re.compile(r"(?<![^\W\d])(?<![\u0300-\u036f])[^\W\d][\u0302-\u0305](?![^\W\d])")
_HYPHEN = re.compile(r"(?P<before>(?<![^\W\d])[^\W\d]+|(?<=[0-9])) ?- ?(?=(?P<after>[^\W\d]+|[0-9]))")
_Likeness = Literal["same", "near", "other"]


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
        marks = [self._compare(typed, accepted) for accepted in self.widget.accepted]
        if "same" in marks:
            return CORRECT
        if "near" in marks:
            raise Unreadable("It is close to an accepted answer.")
        return Mark("incorrect")

    def _compare(self, typed: str, accepted: str) -> _Likeness:
        if self.format < 3:
            return "same" if _folded(typed) == _folded(accepted) else "near" if _is_near(typed, accepted) else "other"
        if _spelling(typed) == _spelling(accepted):
            return "same"
        if _NUMBER.fullmatch(respelled(accepted)):
            return _compare_numbers(typed, respelled(accepted))
        is_math = bool(_MATH_SIGN.search(_spelling(accepted)))
        return "near" if _is_near(typed, accepted) or (is_math and _is_same_formula(typed, accepted)) else "other"


def _compare_numbers(typed: str, accepted: str) -> _Likeness:
    """`3/2` is 1.5. A row of bits such as `010` is text, so `10` is only near it."""
    try:
        if NumberRule(freeze(evaluate(read_key(accepted)))).judge(typed).verdict == "correct":
            is_plain = _NUMBER.fullmatch(written := respelled(typed)) and not _LEADING_ZERO.match(written)
            return "same" if is_plain and not _LEADING_ZERO.match(accepted) else "near"
        rounded = NumberRule(freeze(evaluate(read_key(accepted))), Tolerance("sigfigs", "2"))
        return "near" if "/" in accepted and rounded.judge(typed).verdict == "correct" else "other"
    except (Unreadable, MathError):
        return "near" if re.search("[0-9]", typed) or _NUMBER_WORD.search(typed) else "other"


def _is_same_formula(typed: str, accepted: str) -> bool:
    """Say whether two texts are equal as formulas in their letters, as `n(n-1)` and `n^2 - n` are."""
    letters = tuple(sorted(set(re.findall("[A-Za-z]", accepted))))
    try:
        return same_formula(read_key(typed, letters), read_key(accepted, letters), dict.fromkeys(letters, (1, 9)))
    except MathError:
        return False


def _spelling(text: str) -> str:
    """Fold what does not change a word, and keep what changes a formula: a minus, a power, a hat, a gap in digits."""
    plain = _RAISED.sub(lambda run: f"^{run[0]}", text)
    plain = _MARKED_LETTER.sub(lambda letter: ascii(letter[0]).strip("'"), unicodedata.normalize("NFKD", plain))
    plain = _HYPHEN.sub(_hyphen_or_minus, _without_case_or_accents(plain))
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(plain.split()))


def _hyphen_or_minus(match: re.Match[str]) -> str:
    """It is a hyphen beside a word, as in `k-means`, `1-NN` and `top-5`, and a minus in `n-1` and `alpha-1`."""
    before, after = ("" if side in GREEK else side for side in (match["before"], match["after"]))
    return match["before"] + (" " if len(before) > 2 or len(after) > 1 else "-")


def _without_case_or_accents(text: str) -> str:
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not "\u0300" <= sign <= "\u036f")
    return re.sub("[−‐‑–—]", "-", plain.casefold().replace("’", "'")).strip(" \"'“”`$").removesuffix(".")


def _words(text: str) -> list[str]:
    """Return the words without case or accents. A hyphen after a letter is a space, and `-1` keeps its sign."""
    return re.sub(r"(?<=[^\W\d])-(?=\w)", " ", _without_case_or_accents(text)).split()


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
