"""MathML, which Canvas's editor keeps as it was pasted, as LaTeX."""

from __future__ import annotations

import re

from bs4 import Tag

from quizgen.importers.model import NotTaken

_SHAPES = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msub": "{{{0}}}_{{{1}}}",
    "msup": "{{{0}}}^{{{1}}}",
    "msubsup": "{{{0}}}_{{{1}}}^{{{2}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
}
_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "overline", "‾": "overline", "~": "tilde", "˜": "tilde", "→": "vec"}
_FONTS = {"bold": "mathbf", "bold-italic": "boldsymbol", "double-struck": "mathbb", "script": "mathcal"}
_ROWS = ("math", "mrow", "mstyle", "mpadded", "semantics", "mtd")


def _escaped(text: str) -> str:
    return re.sub(r"[%$#&_{}]", r"\\\g<0>", re.sub("[\u2061-\u2064]", "", text)).replace("\\ ", "∖ ")


def mathml_to_latex(tag: Tag) -> str:
    if tag.name == "math" and (source := tag.select_one('annotation[encoding*="tex" i]')):
        return source.get_text()
    text, children = tag.get_text().strip(), tag.find_all(True, recursive=False)
    if tag.name in ("mi", "mn", "mo"):
        font = _FONTS.get(str(tag.get("mathvariant")), "operatorname" if len(text) > 1 and text.isalpha() else "")
        return f"\\{font}{{{_escaped(text)}}}" if font else _escaped(text.replace("\\", "∖"))
    if tag.name in ("mtext", "mspace", "annotation"):
        return {"mtext": f"\\text{{{_escaped(tag.get_text())}}}", "mspace": r"\;"}.get(tag.name, "")
    inner = list(map(mathml_to_latex, children))
    if tag.name == "mover" and len(inner) == 2 and inner[1] in _ACCENTS:
        return f"\\{_ACCENTS[inner[1]]}{{{inner[0]}}}"
    if tag.name == "mfrac" and len(inner) == 2 and str(tag.get("linethickness", "1")).rstrip("ptxem") == "0":
        return f"{{{inner[0]} \\atop {inner[1]}}}"
    if tag.name in _SHAPES and len(inner) == 2 + ("{2}" in _SHAPES[tag.name]):
        return _SHAPES[tag.name].format(*inner)
    match tag.name:
        case "msqrt":
            return f"\\sqrt{{{' '.join(inner)}}}"
        case "mfenced":
            left, right = _escaped(str(tag.get("open", "("))) or ".", _escaped(str(tag.get("close", ")"))) or "."
            return f"\\left{left} {str(tag.get('separators', ','))[:1].join(inner)} \\right{right}"
        case "mtable":
            return r"\begin{matrix} " + r" \\ ".join(inner) + r" \end{matrix}"
        case "mtr":
            return " & ".join(inner)
        case name if name in _ROWS:
            return " ".join(inner)
    raise NotTaken(f"its math uses MathML's <{tag.name}>, which has no LaTeX form here")
