"""Prose as HTML for a learning platform, where MathJax sets the math and figures are files."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from quizgen.prose.figures import NO_FIGURES, Figures
from quizgen.prose.html import HtmlWriter
from quizgen.prose.math import check_math
from quizgen.prose.portable import for_browsers
from quizgen.prose.tree import CACHED_TEXTS, Node


def platform_html(
    writer: Callable[..., MathJaxWriter], markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False
) -> Markup:
    if figures and "figure:" in markdown:
        return Markup(writer(markdown, figures).written(inline=inline))
    return _without_figures(writer, markdown, inline)


@lru_cache(maxsize=CACHED_TEXTS)
def _without_figures(writer: Callable[..., MathJaxWriter], markdown: str, inline: bool) -> Markup:
    return Markup(writer(markdown).written(inline=inline))


@lru_cache(maxsize=CACHED_TEXTS)
def _for_mathjax(tex: str) -> str:
    return escape(for_browsers(tex).replace("<", r"\lt ").replace(">", r"\gt "), quote=False)


@lru_cache(maxsize=CACHED_TEXTS)
def _unbroken(tex: str) -> str:
    check_math(tex)
    return rf"\({_for_mathjax(tex)}\)"


class MathJaxWriter(HtmlWriter):
    """A subclass gives each figure its `address`."""

    def tex(self, node: Node) -> str:
        check_math(tex := super().tex(node))
        return tex

    def math(self, node: Node) -> str:
        if "," not in (whole := self.document.formulas[node.formula]):
            return _unbroken(whole)
        return " ".join(rf"\({_for_mathjax(tex)}\)" for tex in self.runs(node))

    def display(self, node: Node) -> str:
        # Only \( starts MathJax in Canvas.
        formula = rf"\(\displaystyle {_for_mathjax(self.tex(node))}\)"
        return f'<span style="display: block; margin: 0.6em 0; text-align: center">{formula}</span>'

    def table(self, node: Node) -> str:
        opening = '<table border="1" cellpadding="5" style="border-collapse: collapse; margin: 0.6em 0">'
        return super().table(node).replace("<table>", opening, 1)
