"""Reading the letters of options."""

from __future__ import annotations

import re
import unicodedata

from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS


def words_in(typed: str) -> list[str]:
    """Return the words that name options, in capitals, without the punctuation and filler around them."""
    words = re.findall(r"[^\s,;/&+|.()\[\]'\"]+", unicodedata.normalize("NFKC", typed).upper())
    return [word for word in words if word not in ("AND", "OPTION", "OPTIONS")]


def picked_letters(typed: str, options: int) -> list[str]:
    """Return the letters in an answer such as `A;C`, `(c)` or `a and c`, in alphabetical order."""
    offered = LETTERS[:options] or LETTERS
    words = words_in(typed)
    letters = sorted(set("".join(words)))
    # Letters run together only in order, so that a word such as "bad" is not taken for three options.
    if not letters or any(list(word) != sorted(set(word)) for word in words) or not set(letters) <= set(offered):
        raise Unreadable(f"It is not among the letters {offered[0]} to {offered[-1]}.")
    return letters


def letter_for_each(typed: str, rows: int, options: int) -> list[str]:
    """Return the letters in `C;A;B`, `CAB` or `1-C, 2-A, 3-B`. A row that was left out has an empty one."""
    text = unicodedata.normalize("NFKC", typed).upper().strip().strip("()[].")
    numbered = re.findall(r"([0-9]{1,2})(?:ST|ND|RD|TH)?[^\w,;]*([A-Z])\b", text)
    if numbered and len(numbered) == len(re.findall("[0-9]+", text)) == len({number for number, _ in numbered}):
        by_number = {int(number): letter for number, letter in numbered}
        letters = [by_number.pop(row + 1, "") for row in range(rows)] + list(by_number.values())
    elif re.search("[,;]", text):
        letters = [piece.strip(" ()-_?'\"") for piece in re.split("[,;]", text)]
        letters = letters[:rows] + list(filter(None, letters[rows:]))
    else:
        letters = list(re.sub(r"\s|->|[-→</|]", "", text))
    offered = LETTERS[:options]
    if len(letters) != rows or not set(letters) <= {"", *offered}:
        raise Unreadable(f"It should be {rows} of the letters {offered[0]} to {offered[-1]}, with ; between them.")
    return letters
