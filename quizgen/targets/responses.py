"""A platform's record of an answer, turned back into an ordinary response."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from quizgen.grading.readers import HANDED_IN_APART
from quizgen.grading.records import Answer
from quizgen.marking.widgets import LETTERS, Pick, Word
from quizgen.prose.text import to_line
from quizgen.releases.labels import option_texts
from quizgen.variants.model import Part, Variant

LESS_THAN = "＜"
"""Reports read each cell as HTML, where a plain `<` would open a tag that swallows the answers after it."""
_LETTERED = re.compile(r"([A-Z])\.(?:\s|$)")


def cell_answer(variant: Variant, part: Part, asked: Part, cell: str, response: str | None) -> Answer:
    """Return a platform's cell as an answer. Without a `response`, a person is asked what the cell means."""
    doubt = "The platform's export does not show for certain what was answered." * (response is None)
    text = cell if response is None else response
    if part.is_handed_in_as_file:
        # A report keeps neither a program's indentation nor a picture, so what is in the box is never run or marked.
        text, doubt = "", HANDED_IN_APART
    return Answer(variant.slot, part.id, text, variant.id, as_choice=asked is part.as_choice, doubt=doubt)


def flag_if_cut(answer: Answer, part: Part, platform: str, who: str) -> Answer:
    """Have a person look where a report may have dropped text from a `<` on, which leaves no trace in the cell."""
    widget = part.widget
    expects_sign = isinstance(widget, Word) and any("<" in text for text in widget.accepted)
    if answer.doubt or not answer.text or "<" in answer.text or not (expects_sign or not part.has_written_key):
        return answer
    doubt = f'{platform}\'s report drops text from a "<" on. If this answer breaks off, read the attempt on {platform}.'
    # Equal answers are reviewed as one, and equal cells may hide different answers.
    return replace(answer, doubt=doubt, text=f"{answer.text} [{who}]" if expects_sign else answer.text)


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
