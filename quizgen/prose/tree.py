"""Markdown as a tree, and the walk over it that every output format shares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizgen.prose.figures import NO_FIGURES, Figure, Figures

CACHED_TEXTS = 8192
_SHORTEST_BROKEN_LIST = 7
_KINDS = {
    "math_inline": "math",
    "math_inline_double": "display",
    "math_block": "display",
    "fence": "code_block",
    "th": "cell",
    "td": "cell",
}
_LEAVES = ("text", "code_inline", "code_block")
_FORMULA = re.compile(r"(?s)\\.|\$\$((?:[^$\\]++|\\.)++)\$\$|\$(?<!\d\$)(?!\s)((?:[^$\\\n]++|\\.)++)(?<!\s)\$(?!\d)")
_NUMBER = re.compile(r"[-−]?[0-9]+(?:[.,/][0-9]+)*")
# A pattern that begins with a repeat is tried at every character, and takes twice as long.
_DIGITS = re.compile("[0-9][0-9]*")
# Only in a list's marker, an entity or an address does it matter to Markdown which digits are written.
_DIGITS_MATTER = re.compile(r"[&<\[\r\n](?:(?<![\r\n])|[ \t>*+-]*[0-9]+[.)](?!\S))")
# XML cannot hold these at all, and no other format shows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Node(NamedTuple):
    kind: str
    text: str = ""
    """A leaf's text, a link's address, a list's first number, a heading's tag or a cell's alignment."""
    children: tuple[Node, ...] = ()
    formula: int = -1
    """For math, its position in `Document.formulas`."""

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


class ParsedProse(NamedTuple):
    root: Node
    formulas: tuple[str, ...]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def literally(text: str) -> str:
    """Return Markdown that shows one line of text as it was typed."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def with_zeros(text: str) -> str:
    """Return the text with a zero for each number. Variants differ mostly in their numbers, so they share it."""
    return _DIGITS.sub("0", text)


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )


def _nodes(parent: SyntaxTreeNode, formulas: list[str]) -> Iterator[Node]:
    for node in parent.children:
        kind = _KINDS.get(node.type, node.type)
        if kind in ("inline", "thead", "tbody"):
            yield from _nodes(node, formulas)
        elif kind in ("math", "display"):
            formulas.append(node.content.strip())
            yield Node(kind, formula=len(formulas) - 1)
        elif kind in _LEAVES or kind == "text_special":
            yield Node(kind.removesuffix("_special"), printable(node.content))
        else:
            detail = next(
                (str(node.attrs[name]) for name in ("href", "src", "start", "style") if name in node.attrs), ""
            )
            text = node.tag if kind == "heading" else detail.removeprefix("text-align:")
            yield Node(kind, text, tuple(_nodes(node, formulas)))


@lru_cache(maxsize=CACHED_TEXTS)
def _parse(markdown: str) -> ParsedProse:
    formulas: list[str] = []
    children = tuple(_nodes(SyntaxTreeNode(_markdown().parse(markdown)), formulas))
    return ParsedProse(Node("root", children=children), tuple(formulas))


def _parse_around_numbers(markdown: str) -> ParsedProse:
    """Parse the text with zeros, and put the numbers back."""
    numbers = _DIGITS.findall(markdown)[::-1]
    if not numbers or _DIGITS_MATTER.search(f"\n{markdown}"):
        return _parse(markdown)

    def restored(node: Node) -> Node:
        if node.children:
            return Node(node.kind, node.text, tuple([restored(child) for child in node.children]))
        if node.kind in _LEAVES and "0" in node.text:
            return Node(node.kind, _DIGITS.sub(lambda _: numbers.pop(), node.text))
        return node

    outline = _parse(with_zeros(markdown))
    root = restored(outline.root)
    return _parse(markdown) if numbers else ParsedProse(root, outline.formulas)


@lru_cache(maxsize=CACHED_TEXTS)
def parse(markdown: str) -> ParsedProse:
    """Variants differ mostly in their math, so the text is parsed, and cached, with its formulas taken out.

    That also keeps the bars of `$|H|$` from splitting a table's cell.
    """
    if _NUMBER.fullmatch(markdown):
        return ParsedProse(Node("root", children=(Node("paragraph", children=(Node("text", markdown),)),)), ())
    formulas: list[str] = []

    def take_out(match: re.Match[str]) -> str:
        if match.lastindex is None:
            return match[0]
        formulas.append(match[match.lastindex].strip())
        return "$$?$$" if match[1] else "$?$"

    markdown = printable(markdown)
    outline = _parse_around_numbers(_FORMULA.sub(take_out, markdown))
    if outline.formulas == ("?",) * len(formulas):
        return ParsedProse(outline.root, tuple(formulas))
    return _parse(markdown)


def _commas_of_long_lists(tex: str) -> list[int]:
    """Return the places after the commas of each long list. Its length includes the commas of the lists inside it."""
    braces, seen = 0, 0
    # For each bracket that is still open: how many commas came before it, and where its own are.
    unclosed: list[tuple[int, list[int]]] = [(0, [])]
    lists = []
    for sign in re.finditer(r"\\.|[{}()\[\],]", tex):
        braces += (sign[0] == "{") - (sign[0] == "}")
        if braces:
            continue
        if sign[0] == ",":
            seen += 1
            unclosed[-1][1].append(sign.end())
        elif sign[0] in ("(", "[", r"\{"):
            unclosed.append((seen, []))
        elif sign[0] in (")", "]", r"\}") and len(unclosed) > 1:
            before, own = unclosed.pop()
            lists.append((seen - before, own))
    lists += [(seen - before, own) for before, own in unclosed]
    return sorted(place for length, own in lists if length >= _SHORTEST_BROKEN_LIST for place in own)


class Writer:
    """Writes one text. A subclass has a method for each kind of node that is more than its children."""

    def __init__(self, markdown: str, figures: Figures = NO_FIGURES) -> None:
        self.document = parse(markdown)
        self.figures = figures

    def written(self, *, inline: bool = False) -> str:
        """With `inline`, a lone paragraph is written as a run of text."""
        blocks = self.document.root.children
        if inline and len(blocks) == 1 and blocks[0].kind == "paragraph":
            return self.inside(blocks[0])
        return self.inside(self.document.root).strip("\n")

    def inside(self, node: Node) -> str:
        return "".join([getattr(self, child.kind, self.inside)(child) for child in node.children])

    def tex(self, node: Node) -> str:
        return self.document.formulas[node.formula]

    def runs(self, node: Node) -> list[str]:
        """Return inline math in the pieces between which a line may break: typesetters keep a list whole."""
        tex = self.tex(node)
        if tex.count(",") < _SHORTEST_BROKEN_LIST or re.search(
            r"\\(left|begin|[a-z]+style|color|over|choose|bf|rm|it|cal|tag)(?![a-z])|\\\\|&", tex
        ):
            return [tex]
        cuts = [0, *_commas_of_long_lists(tex), len(tex)]
        return [tex[start:end].lstrip() for start, end in pairwise(cuts) if tex[start:end].strip()]

    def figure(self, image: Node) -> Figure | None:
        """Return the picture that an image names. Any other address is never fetched: its alt text shows."""
        scheme, _, name = unquote(image.text).partition(":")
        return self.figures.get(name) if scheme == "figure" else None
