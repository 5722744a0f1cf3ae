"""Prose as LaTeX for XeLaTeX. It uses the commands that `templates/latex/preamble.tex` defines."""

from __future__ import annotations

import re
from collections.abc import Callable

from quizgen.prose.figures import Figure, Figures
from quizgen.prose.math import mathml
from quizgen.prose.portable import portable
from quizgen.prose.tree import Node, Writer, printable

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
    | {"'": r"\textquotesingle{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}"}
)
_LIGATURE = re.compile(r"([-<>,])(?=\1)")
_CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u052f]+")
_SYMBOL = re.compile("[\u2100-\u2121\u2190-\u23ff]")
# With unicode-math, these take their letters from the text font, which has no Greek.
_TEXT_ALPHABET = re.compile(r"\\math(bf|sf)(?![a-zA-Z])")


def escaped(text: str) -> str:
    """Return LaTeX that shows text as it was typed."""
    written = _SYMBOL.sub(r"\\ensuremath{\g<0>}", _LIGATURE.sub(r"\1\\mbox{}", printable(text).translate(_ESCAPES)))
    return _OTHER_SCRIPT.sub(r"\\otherscript{\g<0>}", _CJK.sub(r"\\cjk{\g<0>}", written))


def to_latex(markdown: str, figures: Figures, file_of: Callable[[Figure], str], *, inline: bool = False) -> str:
    """Return prose as LaTeX, with each picture read from the file that `file_of` gives."""
    return _LatexWriter(markdown, figures, file_of).written(inline=inline)


class _LatexWriter(Writer):
    def __init__(self, markdown: str, figures: Figures, file_of: Callable[[Figure], str]) -> None:
        super().__init__(markdown, figures)
        self.file_of = file_of

    def _within(self, environment: str, body: str) -> str:
        return f"\\begin{{{environment}}}\n{body.strip()}\n\\end{{{environment}}}\n\n"

    def text(self, node: Node) -> str:
        return escaped(node.text)

    def paragraph(self, node: Node) -> str:
        if all(child.kind in ("image", "softbreak") for child in node.children):
            return self._within("center", self.inside(node))
        return f"{self.inside(node)}\n\n"

    def heading(self, node: Node) -> str:
        return f"\\{'sub' * (node.text != 'h1')}section*{{{self.inside(node)}}}\n\n"

    def em(self, node: Node) -> str:
        return f"\\emph{{{self.inside(node)}}}"

    def strong(self, node: Node) -> str:
        return f"\\textbf{{{self.inside(node)}}}"

    def code_inline(self, node: Node) -> str:
        return f"\\texttt{{{self.text(node)}}}"

    def code_block(self, node: Node) -> str:
        lines = (f"\\mbox{{{escaped(line).replace(' ', '~')}}}" for line in node.text.splitlines())
        return self._within("flushleft", "\\ttfamily\n" + "\\\\\n".join(lines))

    def blockquote(self, node: Node) -> str:
        return self._within("quote", self.inside(node))

    def hr(self, node: Node) -> str:
        return "\\noindent\\hrulefill\n\n"

    def softbreak(self, node: Node) -> str:
        return "\n"

    def hardbreak(self, node: Node) -> str:
        return "\\leavevmode\\newline\n"

    def link(self, node: Node) -> str:
        label, address = self.inside(node), escaped(node.text)
        return label if label == address else f"{label} (\\texttt{{{address}}})"

    def tex(self, node: Node) -> str:
        tex = super().tex(node)
        # Only mathematics parses, so commands that read or write files never reach TeX.
        mathml(tex)
        # Latin Modern Math has no glyph for \setminus.
        tex = re.sub(r"\s+", " ", portable(tex)).replace(r"\setminus", r"\smallsetminus")
        return _TEXT_ALPHABET.sub(r"\\sym\1up", tex)

    def math(self, node: Node) -> str:
        return " ".join(f"\\({tex}\\)" for tex in self.runs(node))

    def display(self, node: Node) -> str:
        return f"\\[ {self.tex(node)} \\]%\n"

    def image(self, node: Node) -> str:
        figure = self.figure(node)
        return f"\\figurefile{{{self.file_of(figure)}}}" if figure else self.inside(node)

    def bullet_list(self, node: Node) -> str:
        return self._within("itemize", "".join(f"\\item {self.inside(item).strip()}\n" for item in node.children))

    def ordered_list(self, node: Node) -> str:
        items = enumerate(node.children, int(node.text or 1))
        return self._within("enumerate", "".join(f"\\item[{n}.] {self.inside(item).strip()}\n" for n, item in items))

    def table(self, node: Node) -> str:
        columns = "".join((cell.text or "left")[0] for cell in node.children[0].children)
        head, *body = (" & ".join(map(self.inside, row.children)) + " \\\\\n" for row in node.children)
        rows = f"\\hline\n{head}\\hline\n{''.join('{}' + row for row in body)}\\hline\n"
        return self._within("center", f"\\shrunk{{\\begin{{tabular}}{{{columns}}}\n{rows}\\end{{tabular}}}}")
