"""LaTeX text as Markdown with `$…$` math. pylatexenc parses it."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from pylatexenc import latex2text, latexwalker, macrospec
from pylatexenc.latexwalker import (
    LatexCharsNode,
    LatexEnvironmentNode,
    LatexGroupNode,
    LatexMacroNode,
    LatexMathNode,
    LatexNode,
    LatexSpecialsNode,
)

from quizgen.errors import QuizgenError
from quizgen.prose.markdown import as_code, as_code_block, as_math, as_table, as_text, emphasized, tidied
from quizgen.prose.portable import DISPLAYS

_CODE = re.compile(
    r"\\verb\*?(?P<sign>[^a-zA-Z\s])(?P<inline>.*?)(?P=sign)|\\(?:lstinline|pyth)[{|](?P<listed>[^}|]*)[}|]"
    r"|\\begin\{(?P<name>verbatim|Verbatim|lstlisting|python|minted|alltt)\}(?:\[[^\]\n]*\])?(?:\{\w+\})?"
    r"(?P<block>(?s:.*?))(?:\\end\{(?P=name)\}|\Z)|\\.|(?P<comment>%.*(?:\n[ \t]*(?=\S))?)"
)
_HELD = re.compile("\uf8f0([0-9]+)\uf8f1")
_MARKS = dict.fromkeys(("textbf", "bf", "bfseries", "paragraph"), "**")
_MARKS |= dict.fromkeys(("emph", "textit", "textsl", "underline", "em", "it", "itshape"), "*")
_MARKS |= dict.fromkeys(("section", "subsection", "subsubsection"), "**")
_SWITCHES = ("bf", "bfseries", "em", "it", "itshape")
# By the arguments that each takes: `{` is required, `[` optional and `*` a star.
_KEPT = {"text": "{", "textrm": "{", "textsf": "{", "textsc": "{", "textnormal": "{", "mbox": "{", "fbox": "{"}
_KEPT |= {"textcolor": "{{", "makebox": "[[{", "framebox": "[[{", "parbox": "[{{", "caption": "[{", "centerline": "{"}
_KEPT |= {
    "multicolumn": "{{{",
    "resizebox": "{{{",
    "scalebox": "{{",
    "rotatebox": "[{{",
    "raisebox": "{[[{",
    "hbox": "{",
}
LAYOUT = {"vspace": "*{", "hspace": "*{", "label": "{", "cline": "{", "color": "{", "setlength": "{{", "rule": "[{{"}
LAYOUT |= dict.fromkeys(("fillwithlines", "fillwithdottedlines", "makeemptybox", "pagestyle", "thispagestyle"), "{")
_BARE_LAYOUT = (
    "noindent indent centering newpage clearpage pagebreak smallskip medskip bigskip vfill hfill hline toprule midrule "
    "bottomrule tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf tt sc normalfont "
    "ttfamily xspace protect relax raggedright nopagebreak droppoints hrule fill sloppy raggedleft "
    "columnbreak begingroup endgroup null"
)
LAYOUT |= dict.fromkeys(_BARE_LAYOUT.split(), "")
_OTHERS = {"href": "{{", "url": "{", "footnote": "[{", "includegraphics": "*[{", "ensuremath": "{", "texttt": "{"}
_OTHERS |= {"textsuperscript": "{", "textsubscript": "{", "paragraph": "*{", "item": "[", "ref": "{", "eqref": "{"}
_PLAIN_ENVIRONMENTS = {"center": "", "flushleft": "", "flushright": "", "figure": "[", "table": "[", "multicols": "{"}
_PLAIN_ENVIRONMENTS |= {"minipage": "[{", "small": "", "document": "", "framed": "", "samepage": "", "adjustbox": "{"}
_PLAIN_ENVIRONMENTS |= {"wrapfigure": "[{{", "wraptable": "[{{", "subfigure": "[{", "subtable": "[{", "spacing": "{"}
_LISTS = {"itemize": "[", "enumerate": "[", "description": "[", "list": ""}
_TABLES = {"tabular": "[{", "tabularx": "{{", "longtable": "[{", "tabular*": "{[{"}
ENVIRONMENTS = {**_PLAIN_ENVIRONMENTS, **_LISTS, **_TABLES, "quote": "", "verbatim": "", "lstlisting": ""}


def without_code(source: str, held: list[str]) -> str:
    """Drop comments, and set verbatim text aside in `held`. Lines keep their numbers."""

    def hold(match: re.Match[str]) -> str:
        lines = "%\n" * match[0].count("\n")
        if match["comment"]:
            return lines
        if match["name"]:
            held.append(as_code_block(match["block"]))
        elif match["sign"] or match["listed"]:
            held.append(as_code(match["inline"] or match["listed"] or ""))
        else:
            return match[0]
        return f"\uf8f0{len(held) - 1}\uf8f1{lines}"

    return _CODE.sub(hold, source.replace("\uf8f0", ""))


def parse_latex(source: str, commands: dict[str, str], environments: dict[str, str]) -> list[LatexNode]:
    """`commands` and `environments` give the arguments of further ones."""
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "quizgen",
        macros=[macrospec.MacroSpec(*entry) for entry in (_KEPT | LAYOUT | _OTHERS | commands).items()],
        environments=[macrospec.EnvironmentSpec(*entry) for entry in (ENVIRONMENTS | environments).items()],
        prepend=True,
    )
    try:
        nodes: list[LatexNode] = latexwalker.LatexWalker(source, context, tolerant_parsing=False).get_latex_nodes()[0]
    except latexwalker.LatexWalkerParseError as error:
        raise LatexSyntaxError(f"the LaTeX cannot be read: {str(error.msg).rstrip('.')}.", error.lineno) from None
    except (RecursionError, latexwalker.LatexWalkerError):
        raise LatexSyntaxError("the LaTeX is cut short, or nested too deeply.", None) from None
    return nodes


class LatexSyntaxError(QuizgenError):
    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message)
        self.line = line


def arguments(node: LatexNode) -> list[list[LatexNode]]:
    """Return the nodes in each argument. An optional one that is not given has none."""
    given = node.nodeargd.argnlist if node.nodeargd else []
    return [[] if one is None else one.nodelist if isinstance(one, LatexGroupNode) else [one] for one in given]


def source_of(nodes: Iterable[LatexNode]) -> str:
    return "".join(node.latex_verbatim() for node in nodes)


def split_at(nodes: Sequence[LatexNode], *names: str) -> list[list[LatexNode]]:
    """Split before each of these commands. The first piece is what comes before any."""
    pieces: list[list[LatexNode]] = [[]]
    for node in nodes:
        if getattr(node, "macroname", getattr(node, "specials_chars", None)) in names:
            pieces.append([])
        pieces[-1].append(node)
    return pieces


@cache
def _symbols() -> latex2text.LatexNodes2Text:
    return latex2text.LatexNodes2Text()


class LatexConverter:
    """`unknown` gives what to write for each command and environment that has no Markdown form, or that `claims`."""

    def __init__(
        self, held: list[str], unknown: Callable[[LatexNode], str], claims: Callable[[LatexNode], object] | None = None
    ) -> None:
        self.held, self.unknown, self.claims = held, unknown, claims

    def markdown(self, nodes: Sequence[LatexNode]) -> str:
        return tidied(self._run(nodes))

    def _run(self, nodes: Sequence[LatexNode]) -> str:
        written = ""
        for index, node in enumerate(nodes):
            if isinstance(node, LatexMacroNode) and node.macroname in _SWITCHES:
                return written + emphasized(self._run(nodes[index + 1 :]), _MARKS[node.macroname])
            piece = self._node(node)
            written += piece.lstrip(" ") if written.endswith((" ", "\n")) else piece
        return written

    def math(self, tex: str, display: bool) -> str:
        return as_math(tex.replace("%\n", ""), display)

    def _node(self, node: LatexNode) -> str:
        if isinstance(node, LatexCharsNode):
            paragraphs = (as_text(re.sub(r"\s+", " ", text)) for text in re.split(r"\n\s*\n", node.chars))
            return _HELD.sub(lambda match: self.held[int(match[1])], "\n\n".join(paragraphs))
        if isinstance(node, LatexGroupNode):
            return self._run(node.nodelist)
        if isinstance(node, LatexMathNode):
            return self.math(source_of(node.nodelist), node.displaytype == "display")
        if isinstance(node, LatexSpecialsNode):
            return str(_symbols().node_to_text(node)).replace("\xa0", " ")
        if isinstance(node, LatexEnvironmentNode):
            return self._environment(node)
        return self._command(node) if isinstance(node, LatexMacroNode) else ""

    def _command(self, node: LatexMacroNode) -> str:
        name, given = str(node.macroname), arguments(node)
        last = given[-1] if given else []
        if name in LAYOUT:
            return " " * (name in ("hspace", "hfill"))
        if name in _MARKS:
            return emphasized(self._run(last), _MARKS[name]) + "\n\n" * name.endswith("section")
        if name in _KEPT:
            return f"\n\n{self._run(last)}\n\n" if name == "caption" else self._run(last)
        match name:
            case "\\" | "newline" | "linebreak" | "par":
                return "\n\n"
            case "texttt":
                return as_code(str(_symbols().nodelist_to_text(last)))
            case "ensuremath":
                return self.math(source_of(last), False)
            case "textsuperscript" | "textsubscript":
                return as_math(f"{{}}{'^' if 'super' in name else '_'}{{\\text{{{source_of(last)}}}}}", False)
            case "url" | "href":
                address = re.sub(r"\\(?=\W)|[\s()<>]", "", source_of(given[0]))
                return f"[{self._run(last)}]({address})"
            case "footnote":
                return f" ({self._run(last)})"
            case "hrulefill" | "dotfill":
                return as_text("_____")
            case "LaTeX" | "TeX":
                return name
        if self.claims and self.claims(node):
            return self.unknown(node)
        if name not in ("ref", "eqref", "includegraphics", "cite", "input") and (
            symbol := unicodedata.normalize("NFC", str(_symbols().node_to_text(node)))
        ):
            return as_text(symbol) + " " * (bool(node.macro_post_space) and not given and name.isalpha())
        return self.unknown(node)

    def _environment(self, node: LatexEnvironmentNode) -> str:
        name = node.environmentname
        if self.claims and self.claims(node):
            return self.unknown(node)
        if name in DISPLAYS:
            return self.math(node.latex_verbatim(), True)
        if name.rstrip("*") in _PLAIN_ENVIRONMENTS:
            return f"\n\n{self._run(node.nodelist)}\n\n"
        if name == "quote":
            return f"\n\n{textwrap.indent(self.markdown(node.nodelist), '> ', lambda _: True)}\n\n"
        if name in _LISTS:
            items = enumerate(split_at(node.nodelist, "item")[1:], 1)
            return (
                "\n\n"
                + "".join(self._item(f"{n}. " if name == "enumerate" else "- ", *item) for n, item in items)
                + "\n"
            )
        return self._table(node) if name in _TABLES else self.unknown(node)

    def _item(self, marker: str, command: LatexNode, *nodes: LatexNode) -> str:
        body = f"{emphasized(self._run(arguments(command)[0]), '**')} {self.markdown(nodes)}".strip()
        return marker + textwrap.indent(body, " " * len(marker)).lstrip() + "\n"

    def _table(self, node: LatexEnvironmentNode) -> str:
        rows = []
        for index, line in enumerate(split_at(node.nodelist, "\\")):
            row: list[str] = []
            for position, cell in enumerate(split_at(line[bool(index) :], "&")):
                row.append(self.markdown(cell[bool(position) :]))
                spans = (source_of(arguments(one)[0]) for one in cell if getattr(one, "macroname", "") == "multicolumn")
                row += [""] * (sum(int(span) - 1 for span in spans if span.isdigit() and len(span) < 3))
            rows += [row] * any(row)
        columns = re.findall("[lcrpmbX]", re.sub(r"\{[^{}]*\}", "", source_of(arguments(node)[-1])))
        return as_table(rows, columns)


def latex_to_markdown(source: str, unknown: Callable[[LatexNode], str]) -> str:
    held: list[str] = []
    return LatexConverter(held, unknown).markdown(parse_latex(without_code(source, held), {}, {}))
