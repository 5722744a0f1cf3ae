"""Prose as the HTML and the plain text that survive a Canvas import, and its report."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from quizgen.prose.figures import Figure
from quizgen.prose.text import to_line
from quizgen.prose.tree import CACHED_TEXTS
from quizgen.targets.mathjax import MathJaxWriter, platform_html
from quizgen.targets.responses import LESS_THAN

FILE_BASE = "$IMS-CC-FILEBASE$"
_LONGEST_LINE = 100


def image_path(figure: Figure) -> str:
    return f"images/{figure.digest}.{figure.format}"


class _CanvasWriter(MathJaxWriter):
    def address(self, figure: Figure) -> str:
        return f"{FILE_BASE}/{image_path(figure)}"


canvas_html = partial(platform_html, _CanvasWriter)


@lru_cache(maxsize=CACHED_TEXTS)
def feedback_html(markdown: str) -> str:
    """Canvas strips a lone `<p>` that has no attribute, and stores what is left as plain text, entities and all."""
    return str(canvas_html(markdown)).replace("<p>", '<p class="feedback">', 1) if markdown else ""


def plain_lines(texts: Sequence[str]) -> list[str] | None:
    """Return prose as the short lines of plain text that a dropdown holds, unless something would be lost."""
    if any("figure:" in text or "\\begin" in text for text in texts):
        return None
    lines = [to_line(text).replace("<", LESS_THAN) for text in texts]
    return lines if len(set(lines)) == len(lines) and all(len(line) <= _LONGEST_LINE for line in lines) else None
