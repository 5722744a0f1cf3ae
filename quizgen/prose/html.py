"""Prose as HTML that needs no script and no other file: math is MathML, and figures are inlined."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

from quizgen.errors import QuizgenError
from quizgen.prose.figures import NO_FIGURES, Figure, Figures
from quizgen.prose.math import mathml
from quizgen.prose.text import alt_text
from quizgen.prose.tree import CACHED_TEXTS, Node, Writer

_BEFORE_PUNCTUATION = re.compile(r"</math>(?=[,.;:?!)])")
# At the size of text, Chromium merges the bar of a mean with its letter, and sets a vector's arrow beside it.
_CLEARER_ACCENTS = {
    '<mo stretchy="false">\xaf</mo>': '<mo stretchy="false">\u02c9</mo>',
    '<mo stretchy="true">\u0332</mo></mover>': '<mo stretchy="true">\u203e</mo></mover>',
    '<mo stretchy="false">\u20d7</mo>': '<mo stretchy="true">\u20d7</mo>',
}


def to_html(markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False) -> Markup:
    """Return prose as HTML. With `inline`, as for an option, a lone paragraph has no `<p>` around it."""
    if figures and "figure:" in markdown:
        return _written(markdown, figures, inline)
    return _without_figures(markdown, inline)


@lru_cache(maxsize=CACHED_TEXTS)
def _without_figures(markdown: str, inline: bool) -> Markup:
    return _written(markdown, NO_FIGURES, inline)


def _written(markdown: str, figures: Figures, inline: bool) -> Markup:
    # Without the word joiner, a browser may begin a line with the comma that follows a formula.
    written = _BEFORE_PUNCTUATION.sub("</math>\u2060", HtmlWriter(markdown, figures).written(inline=inline))
    for accent, clearer in _CLEARER_ACCENTS.items():
        written = written.replace(accent, clearer)
    return Markup(written)


class HtmlWriter(Writer):
    def text(self, node: Node) -> str:
        return escape(node.text, quote=False)

    def paragraph(self, node: Node) -> str:
        return f"<p>{self.inside(node)}</p>\n"

    def heading(self, node: Node) -> str:
        return f"<{node.text}>{self.inside(node)}</{node.text}>\n"

    def em(self, node: Node) -> str:
        return f"<em>{self.inside(node)}</em>"

    def strong(self, node: Node) -> str:
        return f"<strong>{self.inside(node)}</strong>"

    def code_inline(self, node: Node) -> str:
        return f"<code>{self.text(node)}</code>"

    def code_block(self, node: Node) -> str:
        return f"<pre>{self.code_inline(node)}</pre>\n"

    def blockquote(self, node: Node) -> str:
        return f"<blockquote>{self.inside(node)}</blockquote>\n"

    def hr(self, node: Node) -> str:
        return "<hr>\n"

    def softbreak(self, node: Node) -> str:
        return " "

    def hardbreak(self, node: Node) -> str:
        return "<br>\n"

    def link(self, node: Node) -> str:
        return f'<a href="{escape(node.text)}">{self.inside(node)}</a>'

    def math(self, node: Node) -> str:
        try:
            return mathml(self.tex(node), True) if node.kind == "display" else " ".join(map(mathml, self.runs(node)))
        except QuizgenError:
            return f"<code>${escape(self.tex(node))}$</code>"

    def display(self, node: Node) -> str:
        return self.math(node)

    def image(self, node: Node) -> str:
        figure, alt = self.figure(node), escape(alt_text(self, node))
        return f'<img src="{escape(self.address(figure))}" alt="{alt or escape(figure.alt)}">' if figure else alt

    def address(self, figure: Figure) -> str:
        return figure.data_uri

    def bullet_list(self, node: Node) -> str:
        return f"<ul>\n{self.inside(node)}</ul>\n"

    def ordered_list(self, node: Node) -> str:
        return f'<ol start="{node.text or 1}">\n{self.inside(node)}</ol>\n'

    def list_item(self, node: Node) -> str:
        lone = len(node.children) == 1 and node.children[0].kind == "paragraph"
        return f"<li>{self.inside(node.children[0] if lone else node)}</li>\n"

    def table(self, node: Node) -> str:
        head, *body = node.children
        rows = "".join(self.row(row, "td") for row in body)
        return f"<table>\n<thead>{self.row(head, 'th')}</thead>\n<tbody>{rows}</tbody></table>\n"

    def row(self, node: Node, tag: str) -> str:
        # An attribute, since a strict content security policy forbids inline styles.
        cells = (f'<{tag} align="{cell.text or "left"}">{self.inside(cell)}</{tag}>' for cell in node.children)
        return f"<tr>{''.join(cells)}</tr>\n"
