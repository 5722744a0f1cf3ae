"""Comparing an imported question with its source, so that nothing is lost without a word."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator

from quizgen.importers import parts
from quizgen.importers.model import Item, Yaml

_MOST_WORDS_NAMED = 12
# An address, a LaTeX command or an environment's name is markup, which conversion is meant to change.
_MARKUP = re.compile(r"https?://\S+|```\w+|\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+")
_WORD = re.compile(r"[^\W\d_]{3,}")


def _folded(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(sign))


def _texts(value: Yaml) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _texts(entry)


def lost_words(item: Item) -> list[str]:
    """Return the source's words that are nowhere in the question, nor in a note on it."""
    held: list[Yaml] = [item.title, item.prompt, item.solution, *item.parts, item.mistakes, *item.notes, *item.markup]
    kept = _folded(html.unescape(" ".join(_texts([*held, *item.params]))))
    kept_words = set(_WORD.findall(kept))
    words = dict.fromkeys(_WORD.findall(_MARKUP.sub(" ", " ".join(item.source_texts))))
    return [word for word in words if _folded(word) not in kept_words and _folded(word) not in kept]


def note_losses(item: Item) -> None:
    if words := lost_words(item):
        more = f", and {len(words) - _MOST_WORDS_NAMED} more" if len(words) > _MOST_WORDS_NAMED else ""
        item.note(f"these words of the original are not in it: {', '.join(words[:_MOST_WORDS_NAMED])}{more}")
    if item.source_points is not None and item.source_points != item.points:
        item.note(f"the original has {parts.plain(item.source_points)} points, and it has {parts.plain(item.points)}")
