"""LaTeX math, read once into MathML, from which the formats without LaTeX are written."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError

from quizgen.errors import QuizgenError
from quizgen.prose.portable import CONVERTER, portable
from quizgen.prose.tree import CACHED_TEXTS, parse, with_zeros

MAX_MATH_LENGTH = 20_000
MAX_MATH_DEPTH = 40
APPLY_FUNCTION = "\u2061"
INVISIBLE = "\u2061\u2062\u2063\u2064"
_NESTING = re.compile(r"\\(?:left|right|begin|end)(?![a-z])|\\.|[{}%]")


def _refusal(tex: str) -> str:
    if len(tex) > MAX_MATH_LENGTH:
        return f"it is longer than the limit of {MAX_MATH_LENGTH:,} characters"
    if "%" not in tex and len(tex) <= MAX_MATH_DEPTH:
        return ""
    depth = 0
    for sign in _NESTING.findall(tex):
        depth += (sign in ("{", r"\left", r"\begin")) - (sign in ("}", r"\right", r"\end"))
        if sign == "%":
            return r"a bare % hides the rest of its line. Write \%"
        if depth > MAX_MATH_DEPTH:
            return f"it is nested deeper than the limit of {MAX_MATH_DEPTH}"
    return ""


@lru_cache(maxsize=CACHED_TEXTS)
def mathml(tex: str, display: bool = False) -> str:
    reason = _refusal(tex)
    if not reason:
        try:
            return CONVERTER.convert_with_local_state(portable(tex), displaystyle=display)
        except LatexError as error:
            reason = re.sub(r"^[0-9:\s]+", "", str(error)).rstrip(".")
            reason += '. If it is your own macro, name its file with "macros"' * reason.startswith("Unknown command")
    raise QuizgenError(f"the math ${tex[:80]}{'…' * (len(tex) > 80)}$ cannot be read: {reason}.")


def check_math(tex: str) -> None:
    """Raise unless the math can be read. Its numbers do not matter to that, so variants share one reading."""
    try:
        mathml(with_zeros(tex) if len(tex) <= MAX_MATH_LENGTH else tex)
    except QuizgenError:
        mathml(tex)


def math_tree(tex: str) -> Element:
    # HTML's entity names are unknown to an XML parser, and Typst has no use for variation selectors.
    source = re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;", lambda name: html.unescape(name[0]), mathml(tex, True))
    source = re.sub(r"(?:<mo[^<>]*>\.</mo>){3}", "<mi>…</mi>", source)
    source = re.sub(r"<mo[^<>]*>:</mo><mo[^<>]*>=</mo>", "<mo>≔</mo>", source)
    return fromstring(re.sub("[\ufe00\ufe01]", "", source))


def math_faults(markdown: str) -> list[str]:
    """Return a sentence for each formula in the prose that does not parse."""
    return [] if len(markdown) <= MAX_MATH_LENGTH and _is_readable(markdown) else _faults(markdown)


@lru_cache(maxsize=CACHED_TEXTS)
def _is_readable(markdown: str) -> bool:
    # No number makes a formula unreadable.
    outline = with_zeros(markdown)
    return not _faults(markdown) if outline == markdown else _is_readable(outline)


def _faults(markdown: str) -> list[str]:
    faults = []
    for tex in parse(markdown).formulas:
        try:
            mathml(tex)
        except QuizgenError as error:
            faults.append(error.message)
    return faults
