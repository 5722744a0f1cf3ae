"""Prose as the Markdown of Gradescope's outline editor, where `$$` is inline math and some brackets are fields."""

from __future__ import annotations

import re
import textwrap

from quizgen.prose.figures import Figure, Figures
from quizgen.prose.math import mathml
from quizgen.prose.portable import for_browsers
from quizgen.prose.text import alt_text
from quizgen.prose.tree import Node, Writer

# The editor has no documented escape for its fields, so an invisible word joiner breaks up what looks like one.
_LIKE_A_FIELD = re.compile(r"(?i)\((?=[x ]\))|\[(?=[x ]\]|\[|_)|\](?=[\](])|\|(?=_|files\|)|\$(?=\$|$)")
_RULES = {"right": "---:", "center": ":---:"}
_EMPHASIS = re.compile(r"[\\*_`]")
_BEGINS_A_BLOCK = re.compile(r"(?m)^(?=[-+#>=]|[0-9]+[.)] )")


def figure_file(figure: Figure) -> str:
    return f"figures/{figure.digest}.{'png' if figure.format == 'svg' else figure.format}"


def to_gradescope(markdown: str, figures: Figures, *, line: bool = False) -> str:
    """With `line`, as for an option, the result has no line break."""
    written = _GradescopeWriter(markdown, figures).written()
    return " ".join(written.split()) if line else written


def _inert(text: str) -> str:
    return _LIKE_A_FIELD.sub("\\g<0>\u2060", text)


class _GradescopeWriter(Writer):
    def text(self, node: Node) -> str:
        return re.sub(r"<(?=[A-Za-z/!])", "&lt;", _EMPHASIS.sub(r"\\\g<0>", _inert(node.text)))

    def paragraph(self, node: Node) -> str:
        return _BEGINS_A_BLOCK.sub("\u2060", re.sub(r" *\n\n\s*", "\n\n", self.inside(node)).strip()) + "\n\n"

    def heading(self, node: Node) -> str:
        return f"**{self.inside(node)}**\n\n"

    def em(self, node: Node) -> str:
        return f"*{self.inside(node)}*"

    def strong(self, node: Node) -> str:
        return f"**{self.inside(node)}**"

    def code_inline(self, node: Node) -> str:
        return f"`` {_inert(node.text)} ``" if "`" in node.text else f"`{_inert(node.text)}`"

    def code_block(self, node: Node) -> str:
        return textwrap.indent(_inert(node.text), "    ") + "\n"

    def blockquote(self, node: Node) -> str:
        return textwrap.indent(self.inside(node).strip(), "> ") + "\n\n"

    def softbreak(self, node: Node) -> str:
        return " "

    def hardbreak(self, node: Node) -> str:
        return "  \n"

    def link(self, node: Node) -> str:
        return f"[{self.inside(node)}]({node.text})"

    def tex(self, node: Node) -> str:
        tex = super().tex(node)
        mathml(tex)
        # An empty group is as invisible to TeX as a word joiner is in text.
        tex = for_browsers(tex)
        return re.sub(r"\[(?=\[|__)|\](?=\])|\|(?=__|files)|\$(?=\$|$)", r"\g<0>{}", tex)

    def math(self, node: Node) -> str:
        return " ".join(f"$${tex}$$" for tex in self.runs(node))

    def display(self, node: Node) -> str:
        before = "" if node in self.document.root.children else "\n\n"
        return f"{before}$$\\displaystyle {self.tex(node)}$$\n\n"

    def image(self, node: Node) -> str:
        figure, alt = self.figure(node), self.text(Node("text", alt_text(self, node)))
        return f"**INSERT {figure_file(figure)} HERE** ({alt})" if figure else alt

    def bullet_list(self, node: Node) -> str:
        return "".join(self._item("- ", item) for item in node.children) + "\n"

    def ordered_list(self, node: Node) -> str:
        return "".join(self._item(f"{n}. ", item) for n, item in enumerate(node.children, int(node.text or 1))) + "\n"

    def _item(self, marker: str, item: Node) -> str:
        return marker + textwrap.indent(self.inside(item).strip(), " " * len(marker)).lstrip() + "\n"

    def table(self, node: Node) -> str:
        head, *body = ([self._cell(cell) for cell in row.children] for row in node.children)
        rules = [_RULES.get(cell.text, "---") for cell in node.children[0].children]
        return "".join(f"| {' | '.join(row)} |\n" for row in (head, rules, *body)) + "\n"

    def _cell(self, cell: Node) -> str:
        pieces = self.inside(cell).split("$$")
        return "$$".join(
            piece.replace(r"\|", r"\Vert ").replace("|", r"\vert ") if index % 2 else piece.replace("|", r"\|")
            for index, piece in enumerate(pieces)
        )
