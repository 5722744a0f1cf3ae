"""Prose as plain text."""

from __future__ import annotations

import textwrap
from functools import lru_cache

from quizgen.errors import QuizgenError
from quizgen.prose.tree import CACHED_TEXTS, Node, Writer
from quizgen.prose.unicode_math import math_text


@lru_cache(maxsize=CACHED_TEXTS)
def to_text(markdown: str) -> str:
    """Return prose with Unicode math, a line per paragraph, and figures as their alt text."""
    return "\n".join(line.rstrip() for line in TextWriter(markdown).written().split("\n"))


@lru_cache(maxsize=CACHED_TEXTS)
def to_line(markdown: str) -> str:
    return " ".join(_LineWriter(markdown).written().split())


class TextWriter(Writer):
    def text(self, node: Node) -> str:
        return node.text

    code_inline = text

    def paragraph(self, node: Node) -> str:
        lines = (line.strip() for line in self.inside(node).split("\n"))
        return "\n".join(filter(None, lines)) + "\n\n"

    heading = paragraph

    def code_block(self, node: Node) -> str:
        return node.text + "\n"

    def softbreak(self, node: Node) -> str:
        return " "

    def hardbreak(self, node: Node) -> str:
        return "\n"

    def math(self, node: Node) -> str:
        try:
            return math_text(self.tex(node))
        except QuizgenError:
            return f"${self.tex(node)}$"

    def display(self, node: Node) -> str:
        return f"{self.math(node)}\n\n" if node in self.document.root.children else f"\n{self.math(node)}\n"

    def link(self, node: Node) -> str:
        label = self.inside(node)
        return label if label == node.text else f"{label} ({node.text})"

    def image(self, node: Node) -> str:
        return f"[{self.inside(node)}]"

    def bullet_list(self, node: Node) -> str:
        return "".join(self._item("• ", item) for item in node.children) + "\n"

    def ordered_list(self, node: Node) -> str:
        return "".join(self._item(f"{n}. ", item) for n, item in enumerate(node.children, int(node.text or 1))) + "\n"

    def _item(self, marker: str, item: Node) -> str:
        body = self.inside(item).strip("\n").replace("\n\n", "\n")
        return marker + textwrap.indent(body, " " * len(marker)).lstrip() + "\n"

    def table(self, node: Node) -> str:
        rows = [[self.inside(cell) for cell in row.children] for row in node.children]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "".join(" │ ".join(map(str.ljust, row, widths)) + "\n" for row in rows) + "\n"


class _LineWriter(TextWriter):
    def table(self, node: Node) -> str:
        """Without line breaks, brackets keep the rows apart."""
        return "".join(f"[{' │ '.join(map(self.inside, row.children))}] " for row in node.children)


def alt_text(writer: Writer, image: Node) -> str:
    """Return an image's description in plain text, whatever the format being written."""
    plain = TextWriter("")
    plain.document = writer.document
    return plain.inside(image)
