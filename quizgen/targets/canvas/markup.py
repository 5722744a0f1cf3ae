"""Prose as the HTML that survives a Canvas import."""

from __future__ import annotations

from functools import partial

from quizgen.prose.figures import Figure
from quizgen.targets.mathjax import MathJaxWriter, platform_html


def image_path(figure: Figure) -> str:
    return f"images/{figure.digest}.{figure.format}"


class _CanvasWriter(MathJaxWriter):
    def address(self, figure: Figure) -> str:
        return f"$IMS-CC-FILEBASE$/{image_path(figure)}"


canvas_html = partial(platform_html, _CanvasWriter)
