"""Prose as Typst markup that needs no other file. All text is written as strings, so none of it can run."""

from __future__ import annotations

from functools import lru_cache
from html import escape
from itertools import pairwise

from quizgen.prose.figures import NO_FIGURES, Figure, Figures
from quizgen.prose.text import alt_text
from quizgen.prose.tree import CACHED_TEXTS, Node, Writer
from quizgen.prose.typst_math import math_typst, quoted

__all__ = ["image_typst", "quoted", "to_typst"]


def to_typst(markdown: str, figures: Figures = NO_FIGURES, *, inline: bool = False, roomy: bool = False) -> str:
    """Return markup to put between `[` and `]`. Math that does not parse raises QuizgenError.

    With `roomy`, as for an option on a line of its own, fractions in the text have their full size.
    """
    if figures and "figure:" in markdown:
        return _TypstWriter(markdown, figures, roomy).written(inline=inline)
    return _without_figures(markdown, inline, roomy)


@lru_cache(maxsize=CACHED_TEXTS)
def _without_figures(markdown: str, inline: bool, roomy: bool) -> str:
    return _TypstWriter(markdown, NO_FIGURES, roomy).written(inline=inline)


def image_typst(figure: Figure, alt: str = "") -> str:
    """Return a Typst expression for a picture at its own size."""
    svg = figure.data
    if figure.format != "svg":
        # Typst source holds text but not bytes, so a bitmap travels inside an SVG, which takes its size.
        svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{escape(figure.data_uri)}"/></svg>'
    return f'image(bytes({quoted(svg)}), format: "svg", alt: {quoted(alt or figure.alt)})'


class _TypstWriter(Writer):
    def __init__(self, markdown: str, figures: Figures, roomy: bool) -> None:
        super().__init__(markdown, figures)
        self.roomy = roomy

    def text(self, node: Node) -> str:
        return f"#{quoted(node.text)};" if node.text else ""

    def paragraph(self, node: Node) -> str:
        if all(child.kind in ("image", "softbreak") for child in node.children):
            return f"#align(center)[{self.inside(node)}]\n\n"
        # Typst keeps the spaces of a string, so one after displayed math would indent the next line.
        children = tuple(
            child._replace(text=child.text.lstrip()) if (before.kind, child.kind) == ("display", "text") else child
            for before, child in pairwise((node, *node.children))
        )
        return f"{self.inside(node._replace(children=children))}\n\n"

    def heading(self, node: Node) -> str:
        return f"#heading(level: {node.text[1]})[{self.inside(node)}]\n\n"

    def em(self, node: Node) -> str:
        return f"#emph[{self.inside(node)}];"

    def strong(self, node: Node) -> str:
        return f"#strong[{self.inside(node)}];"

    def code_inline(self, node: Node) -> str:
        return f"#raw({quoted(node.text)});"

    def code_block(self, node: Node) -> str:
        return f"#raw(block: true, {quoted(node.text.rstrip())})\n\n"

    def blockquote(self, node: Node) -> str:
        return f"#quote(block: true)[{self.inside(node)}]\n\n"

    def hr(self, node: Node) -> str:
        return "#line(length: 100%, stroke: 0.5pt)\n\n"

    def softbreak(self, node: Node) -> str:
        return " "

    def hardbreak(self, node: Node) -> str:
        return "#linebreak();"

    def link(self, node: Node) -> str:
        return f"#link({quoted(node.text)})[{self.inside(node)}];" if node.text else self.inside(node)

    def math(self, node: Node) -> str:
        runs = (math_typst(tex).strip() for tex in self.runs(node))
        return " ".join(f"$display({run})$" if self.roomy and "frac(" in run else f"${run}$" for run in runs)

    def display(self, node: Node) -> str:
        return f"$ {math_typst(self.tex(node))} $"

    def image(self, node: Node) -> str:
        figure = self.figure(node)
        return f"#box({image_typst(figure, alt_text(self, node))});" if figure else self.inside(node)

    def bullet_list(self, node: Node) -> str:
        return f"#list({self.inside(node)})\n\n"

    def ordered_list(self, node: Node) -> str:
        return f"#enum(start: {node.text or 1}, {self.inside(node)})\n\n"

    def list_item(self, node: Node) -> str:
        return f"[{self.inside(node).strip()}], "

    cell = list_item

    def table(self, node: Node) -> str:
        head, *body = node.children
        align = "".join(f"{cell.text or 'left'} + horizon, " for cell in head.children)
        cells = f"table.header({self.inside(head)}), {''.join(map(self.inside, body))}"
        return f"#align(center, table(columns: {len(head.children)}, align: ({align}), {cells}))\n\n"
