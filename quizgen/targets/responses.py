"""A platform's record of an answer, turned back into an ordinary response."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Sequence

from quizgen.grading.records import Answer
from quizgen.marking.widgets import LETTERS, Pick
from quizgen.prose.text import to_line
from quizgen.releases.labels import option_texts
from quizgen.variants.model import Part, Variant

_LETTERED = re.compile(r"([A-Z])\.(?:\s|$)")


def cell_answer(variant: Variant, part: Part, asked: Part, cell: str, response: str | None) -> Answer:
    """Return a platform's cell as an answer. Without a `response`, a person is asked what the cell means."""
    doubt = "The platform's export does not show for certain what was answered." * (response is None)
    text = cell if response is None else response
    return Answer(variant.slot, part.id, text, variant.id, as_choice=asked is part.as_choice, doubt=doubt)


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
    widget = part.widget
    if not isinstance(widget, Pick) or len(letters) < len(choices) or (len(letters) > 1 and not widget.many):
        return None
    return widget.response(sorted(set(letters)))
