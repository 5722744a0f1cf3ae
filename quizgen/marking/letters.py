"""Reading the letters of options."""

from __future__ import annotations

import re
import unicodedata

from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS


def picked_letters(typed: str, options: int) -> list[str]:
    """Return the letters in an answer such as `A;C`, `(c)` or `a and c`, in alphabetical order."""
    offered = LETTERS[:options] or LETTERS
    words = re.findall(r"[^\s,;/&+|.()\[\]'\"]+", unicodedata.normalize("NFKC", typed).upper())
    words = [word for word in words if word not in ("AND", "OPTION", "OPTIONS")]
    letters = sorted(set("".join(words)))
    # Letters run together only in order, so that a word such as "bad" is not taken for three options.
    if not letters or any(list(word) != sorted(set(word)) for word in words) or not set(letters) <= set(offered):
        raise Unreadable(f"It is not among the letters {offered[0]} to {offered[-1]}.")
    return letters
