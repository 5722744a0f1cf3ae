"""Math as Typst's math markup. Every sign is escaped and every word quoted, so no formula can run code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from quizgen.prose.math import INVISIBLE, math_tree
from quizgen.prose.tree import CACHED_TEXTS, printable

_ACCENTS = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303", "˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c", "˘": "\u0306"}
_BRACES = {"⏟": "underbrace", "⏞": "overbrace"}
_FENCES = frozenset("()[]{}|‖⌈⌉⌊⌋⟨⟩\u2063")
_ENDS = {"prefix": "opening", "postfix": "closing"}
_TEXT_FONTS = {"i": "italic", "b": "bold"}
_PRIMES = {"′": "'", "″": "''", "‴": "'''"}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "", "\t": "\\t"})


def quoted(text: str) -> str:
    """Return any text as a Typst string."""
    return f'"{printable(text).translate(_ESCAPES)}"'


@lru_cache(maxsize=CACHED_TEXTS)
def math_typst(tex: str) -> str:
    return _math(math_tree(tex))


def _signs(text: str) -> str:
    signs = (sign for sign in text if sign not in INVISIBLE and not sign.isspace())
    return " ".join(sign if sign.isalnum() else f"\\u{{{ord(sign):x}}}" for sign in signs)


def _space(width: str | None) -> str:
    width = width and width.replace("rem", "em")
    return f"#h({width});" if width and re.fullmatch(r"-?[0-9]*\.?[0-9]+(em|pt|mm|cm|in)", width) else ""


def _operator(element: Element) -> str:
    sign, left, right = _signs(element.text or ""), element.get("lspace"), element.get("rspace")
    if (element.text or "").isalpha():
        return f"{_space(left)}op({quoted(element.text or '')})"
    if size := element.get("minsize"):
        return f"lr({sign}, size: #{float(size.removesuffix('em'))}em)"
    # Typst cannot tell which end a bar is, and would keep the spaces on both of its sides.
    if element.text in ("|", "‖") and (end := _ENDS.get(element.get("form", ""))):
        return f'{_space(left)}class("{end}", {sign}){_space(right)}'
    # MathML gives the spaces only where they differ from the sign's usual ones, as for the minus of -3.
    if sign and element.text not in ("∑", "∏", "∫") and (right is not None or element.text in ("/", "|", "!", ".")):
        sign = f'class("normal", {sign})'
    elif sign:
        return sign
    return f"{_space(left)}{sign}{_space(right)}"


def _is_fence(element: Element) -> bool:
    return element.tag == "mo" and element.text in _FENCES and not {"stretchy", "minsize"} & set(element.attrib)


def _row(items: Sequence[Element]) -> str:
    if len(items) > 2 and _is_fence(items[0]) and _is_fence(items[-1]):
        if items[1].get("linethickness") == "0" and len(items) == 3 and items[0].text == "(":
            return f"binom({_argument(items[1][0])}, {_argument(items[1][1])})"
        left, right = _signs(items[0].text or ""), _signs(items[-1].text or "")
        return f"{_space(items[0].get('lspace'))} lr({left} {_row(items[1:-1])} {right})"
    written = ""
    for item in items:
        piece = _math(item)
        # Typst keeps a space that is typed beside words, where LaTeX drops it.
        written += piece if piece.startswith("#") or written.endswith(";") or not written else f" {piece}"
    return written


def _argument(element: Element) -> str:
    return _math(element).strip() or '""'


def _decorated(element: Element) -> str:
    base, *scripts = element
    mark = scripts[0].text or ""
    if mark in _BRACES:
        return f"{_BRACES[mark]}({_argument(base)})"
    if element.get("accent") or element.get("accentunder"):
        if mark in ("\u0332", "\u0305", "‾", "_") or len(mark) != 1:
            return f"{'under' if element.tag == 'munder' else 'over'}line({_argument(base)})"
        return f"accent({_argument(base)}, {_signs(_ACCENTS.get(mark, mark))})"
    body = _argument(base)
    if element.tag in ("munder", "mover", "munderover") and base.text not in ("∑", "∏"):
        body = f"limits({body}, inline: #{'false' if base.find('mspace') is not None else 'true'})"
    if element.tag == "msup" and mark in _PRIMES:
        return f"attach({body}, tr: {_PRIMES[mark]})"
    below = f", b: {_argument(scripts[0])}" if "sub" in element.tag or "under" in element.tag else ""
    above = f", t: {_argument(scripts[-1])}" if "sup" in element.tag or "over" in element.tag else ""
    return f"attach({body}{below}{above})"


def _cell(cell: Element, size: str) -> str:
    written = _argument(cell)
    if "padding-left: 0" in cell.get("style", ""):
        # Something must stand before the relation that begins the cell, or it loses its space.
        written = f"zws {written}"
    return f"{size}({written})"


def _table(element: Element) -> str:
    """In a column of a Typst matrix, what is before an `&` is set to the right, and what is after it to the left."""
    display, is_small, rows = element.get("displaystyle") == "true", element.get("scriptlevel") == "1", []
    # LaTeX gives cells one size wherever the matrix stands. Typst would shrink them in a line of text.
    size = "display" if display else "script" if is_small else "inline"
    for row in element:
        columns: list[str] = []
        for cell in row:
            style, written = cell.get("style", ""), _cell(cell, size)
            if "padding-left: 0" in style and columns:
                columns[-1] += f" {written}"
            elif "text-align: right" in style:
                columns.append(f"{written} &")
            else:
                columns.append(f"& {written}" if "text-align: left" in style else written)
        rows.append(", ".join(columns) or '""')
    first = [row[0].get("style", "") if len(row) else "" for row in element]
    widest = [cell.get("style", "") for cell in max(element, key=len, default=())]
    across = "".join(f"{index}, " for index, style in enumerate(first) if index and "border-top" in style)
    down = "".join(f"{index}, " for index, style in enumerate(widest[:-1], 1) if "border-right" in style)
    rules = f"augment: #(hline: ({across}), vline: ({down})), " if across or down else ""
    row_gap = 0.1 if is_small else 0.6 if display else 0.35
    gaps = f"row-gap: #{row_gap}em, column-gap: #{2 if display else 1}em"
    return f"mat(delim: #none, {gaps}, {rules}{'; '.join(rows)})"


def _math(element: Element) -> str:
    text = element.text or ""
    match element.tag:
        case "mi":
            upright = len(text) > 1 or element.get("mathvariant") == "normal"
            return f"upright({_signs(text)})" if upright and _signs(text) else _signs(text)
        case "mn":
            return text if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else _signs(text)
        case "mo":
            return _operator(element)
        case "mtext":
            words = quoted("".join(element.itertext()))
            if element.find("code") is not None:
                return f"#raw({words});"
            styled = f"#{words};"
            for tag, font in _TEXT_FONTS.items():
                styled = styled if element.find(f".//{tag}") is None else f"#${font}({styled})$;"
            return styled
        case "mspace":
            return _space(element.get("width") or element.get("style", "").removeprefix("margin-left:").rstrip(";"))
        case "mfrac":
            fraction = f"frac({_argument(element[0])}, {_argument(element[1])})"
            if element.get("linethickness") == "0":
                fraction = f"vec(delim: #none, {_argument(element[0])}, {_argument(element[1])})"
            size = {"true": "display", "false": "inline"}.get(element.get("displaystyle", ""))
            return f"{size}({fraction})" if size else fraction
        case "msqrt":
            return f"sqrt({_row(list(element)) or quoted('')})"
        case "mroot":
            return f"root({_argument(element[1])}, {_argument(element[0])})"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _decorated(element)
        case "mtable":
            return _table(element)
        case "mpadded":
            left, right = (re.search(f"padding-{side}:([^;]*)", element.get("style", "")) for side in ("left", "right"))
            return f"{_space(left and left[1])}{_row(list(element))}{_space(right and right[1])}"
        case "mphantom":
            return f"#hide(${_row(list(element))}$);"
        case "menclose" if element.get("notation") == "box":
            return f"#box(stroke: 0.5pt, inset: (x: 0.25em), outset: (y: 0.3em), ${_row(list(element))}$);"
        case "menclose":
            return f"cancel({_row(list(element))})"
    row = _row(list(element))
    if colour := re.fullmatch("color:(#[0-9A-F]{6});", element.get("style", "")):
        return f'#text(fill: rgb("{colour[1]}"), ${row.strip()}$);'
    return f"display({row})" if row and element.tag == "mstyle" and element.get("displaystyle") == "true" else row
