"""Finding the option that a student wrote out in place of its letter."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b

from quizgen.errors import MathError
from quizgen.expressions.codec import thaw
from quizgen.expressions.values import is_number
from quizgen.marking.marks import Unreadable
from quizgen.marking.reading import read, value_of
from quizgen.marking.tokens import Vocabulary
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance, within
from quizgen.marking.widgets import LETTERS

_LETTER_FIRST = re.compile(r"(?s)\(?([A-Za-z])[.):]\s+(.+)")


def text_digest(text: str) -> str:
    """Return what a rule keeps of an option's plain text, which the release already holds in full."""
    folded = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'").casefold().strip(" \"'“”$.")
    return blake2b("".join(folded.split()).encode(errors="replace"), digest_size=5).hexdigest()


def letter_of_text(
    typed: str, digests: Sequence[str], values: Sequence[str] = (), tolerance: Tolerance | None = None
) -> str:
    """Return the letter of the only option that reads as typed, or nothing. `C. its text` must agree with itself."""
    if len(found := _matching(typed, digests, values, tolerance)) == 1:
        return found[0]
    lettered = _LETTER_FIRST.fullmatch(typed.strip())
    if lettered and lettered[1].upper() in _matching(lettered[2], digests, values, tolerance):
        return lettered[1].upper()
    return ""


def _matching(typed: str, digests: Sequence[str], values: Sequence[str], tolerance: Tolerance | None) -> list[str]:
    """Listed options have digests. Computed ones are numbers, which may have been shown rounded."""
    if digests:
        return [letter for letter, digest in zip(LETTERS, digests, strict=False) if digest == text_digest(typed)]
    with suppress(Unreadable, MathError):
        given = value_of(read(typed, Vocabulary()).meanings[0])
        return [
            letter
            for letter, value in zip(LETTERS, map(thaw, values), strict=False)
            if is_number(value)
            and within(given, value, None if isinstance(value, int) else tolerance or USUAL_PRECISION)
        ]
    return []
