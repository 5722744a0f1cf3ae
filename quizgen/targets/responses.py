"""A platform's record of an answer, turned back into an ordinary response."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.marking.rules import LETTERS
from quizgen.prose.text import to_line
from quizgen.targets.labels import option_texts
from quizgen.variants.model import Part

_LETTERED = re.compile(r"([A-Z])\.(?:\s|$)")


@dataclass(frozen=True, slots=True)
class CellAnswer:
    question: str
    """The slot's id."""
    part: str
    variant: str
    answer: str
    """As in the plain response file: `C`, `A;C`, `true`, or what was typed."""
    as_choice: bool = False
    """The part was asked as a choice, so the rule of `Part.as_choice` marks it."""
    unmapped: bool = False
    """The cell does not say for certain what the student answered. `answer` is the cell, for a person to review."""


def _bare(text: str) -> str:
    return re.sub(r"\\[(),]|[$\s\u2060]", "", unicodedata.normalize("NFKC", html.unescape(text))).lower()


def _letter(part: Part, choice: str) -> str | None:
    texts = option_texts(part)
    # Exports put each option's letter before its text, since platforms mangle the text itself.
    if (lettered := _LETTERED.match(choice)) and lettered[1] in LETTERS[: len(texts)]:
        return lettered[1]
    same = [LETTERS[n] for n, text in enumerate(texts) if _bare(choice) in (_bare(text), _bare(to_line(text)))]
    return same[0] if len(same) == 1 else None


def chosen(part: Part, choices: Sequence[str]) -> str | None:
    """Return the response that the texts of the chosen options stand for, or None if they are not this part's."""
    letters = [letter for choice in choices if (letter := _letter(part, choice.strip()))]
    if len(letters) < len(choices) or (len(letters) > 1 and part.kind != "select"):
        return None
    if part.kind == "true_false" and letters:
        return "true" if letters == ["A"] else "false"
    return ";".join(sorted(set(letters)))
