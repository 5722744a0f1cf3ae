"""Prose as it is read aloud, with its math in words. A browser leaves MathML out of a control's name."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from quizgen.errors import QuizgenError
from quizgen.prose.math import INVISIBLE, math_tree
from quizgen.prose.text import TextWriter
from quizgen.prose.tree import CACHED_TEXTS, Node

_WORDS = {
    **{"+": "plus", "−": "minus", "-": "minus", "±": "plus or minus", "×": "times", "⋅": "times", "·": "times"},
    **{"/": "divided by", "÷": "divided by", "!": "factorial", "%": "percent", "∗": "star", "*": "star", "′": "prime"},
    **{"=": "equals", "≠": "is not equal to", "≈": "is about", "∝": "is proportional to", "∼": "is distributed as"},
    **{
        "<": "is less than",
        ">": "is greater than",
        "≤": "is at most",
        "≥": "is at least",
    },
    **{"→": "right arrow", "←": "left arrow", "⊙": "entrywise times", "⇒": "implies"},
    **{"∈": "in", "∉": "not in", "∧": "and", "∨": "or", "¬": "not", "∣": "given", "|": "bar", "‖": "double bar"},
    **{"(": "open bracket", ")": "close bracket", "[": "open square bracket", "]": "close square bracket"},
    **{"{": "open brace", "}": "close brace", "⌈": "ceiling of", "⌉": "end ceiling", "⌊": "floor of", "⌋": "end floor"},
    **{"∑": "sum", "∏": "product", "∫": "integral", "∂": "partial", "∇": "gradient", "∞": "infinity", "…": "and so on"},
    **{"⊤": "transpose", "⊥": "is independent of", "ℓ": "ell", "ln": "natural log", "λ": "lambda"},
}
_ACCENTS = {"ˆ": "hat", "^": "hat", "¯": "bar", "‾": "bar", "˜": "tilde", "~": "tilde", "˙": "dot", "\u20d7": "vector"}
_POWERS = {"2": "squared", "3": "cubed", "transpose": "transpose", "prime": "prime", "star": "star"}


@lru_cache(maxsize=CACHED_TEXTS)
def spoken(markdown: str) -> str:
    return " ".join(_SpeechWriter(markdown).written().split())


class _SpeechWriter(TextWriter):
    def math(self, node: Node) -> str:
        try:
            words = _said(math_tree(self.tex(node)))
        except QuizgenError:
            return self.tex(node)
        words = re.sub(r"(?<=\d) , (?=\d{3}\b)", ",", words) if "{,}" in self.tex(node) else words
        return re.sub(r"[ ,]*,", ",", words).rstrip(",")


def _sign(text: str) -> str:
    text = text.strip(INVISIBLE).strip()
    # Bold and script letters become plain ones.
    text = text if text in _WORDS else unicodedata.normalize("NFKC", text)
    if text in _WORDS or len(text) != 1 or text.isascii():
        return _WORDS.get(text, text)
    name = unicodedata.name(text, text).lower()
    return name.replace("greek ", "").replace("small ", "").replace("letter ", "")


def _closed(opening: str, inside: str, closing: str) -> str:
    """Say where a construct ends, unless it holds a single word."""
    return f"{opening} {inside}" if len(inside.split()) == 1 else f"{opening} {inside}, {closing},"


def _scripted(element: Element) -> str:
    base, *scripts = map(_said, element)
    if element.tag in ("mover", "munder") and (element[1].text or "") in _ACCENTS:
        return f"{base} {_ACCENTS[element[1].text or '']}"
    has_lower, has_upper = element.tag not in ("msup", "mover"), element.tag not in ("msub", "munder")
    if base in ("sum", "product", "integral") and has_lower:
        return f"{base} from {scripts[0]} to {scripts[1]} of" if has_upper else f"{base} over {scripts[0]} of"
    lower = _closed("sub", scripts[0], "end sub") if has_lower else ""
    upper = _POWERS.get(scripts[-1]) or _closed("to the power", scripts[-1], "end power") if has_upper else ""
    return " ".join(filter(None, (base, lower, upper)))


def _said(element: Element) -> str:
    match element.tag:
        case "mi" | "mo":
            return _sign("".join(element.itertext()))
        case "mn" | "mtext":
            return "".join(element.itertext()).strip()
        case "mphantom":
            return ""
        case "mfrac":
            top, bottom = map(_said, element)
            if element.get("linethickness") == "0":
                return f"{top} choose {bottom}"
            is_short = len(f"{top} {bottom}".split()) == 2
            return f"{top} over {bottom}" if is_short else f"the fraction {top} over {bottom}, end fraction,"
        case "msqrt":
            return _closed("square root of", _row(element), "end root")
        case "mroot":
            return _closed(f"root {_said(element[1])} of", _said(element[0]), "end root")
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _scripted(element)
        case "mtable":
            return "; ".join(f"row {at}: {', '.join(map(_said, row))}" for at, row in enumerate(element, 1))
    return _row(element)


def _row(element: Element) -> str:
    return " ".join(filter(None, map(_said, element)))
