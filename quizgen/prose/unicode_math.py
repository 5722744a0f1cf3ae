"""Math as one line of Unicode text, for places that cannot typeset it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from quizgen.prose.math import APPLY_FUNCTION, INVISIBLE, math_tree
from quizgen.prose.tree import CACHED_TEXTS

_RAISED = dict(zip("0123456789+−=()nidkmjxyabctNMT⊤′″∗*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵈᵏᵐʲˣʸᵃᵇᶜᵗᴺᴹᵀᵀ′″**", strict=True))
_LOWERED = dict(zip("0123456789+−=()ijknmxt", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙₘₓₜ", strict=True))
_ACCENTS = {"ˆ": "\u0302", "¯": "\u0304", "˜": "\u0303", "˙": "\u0307", "¨": "\u0308", "\u0332": "\u0304"}
_ACCENTS |= {"ˇ": "\u030c", "˘": "\u0306", "→": "\u20d7", "←": "\u20d6", "´": "\u0301", "`": "\u0300"}
# The forms that ordinary fonts have.
_PLAIN = str.maketrans({"∣": "|", "≔": ":=", "⋅": "·", "\xa0": " ", "\\": "∖"} | dict.fromkeys(INVISIBLE, ""))
_LOOSE = frozenset("+−±∓=≠≔≜≃≅⪰⪯≻≺⩽⩾⟶⟵↔⟸<>≤≥≈∼≡∝∈∉⊂⊆⊃⊇→←↦⇒⇐⇔⟹⟺≪≫∪∩∧∨∣:")
_SPACED = _LOOSE | frozenset("×⋅·÷")
_BRACES = {"⏟": "⌞{}⌟", "⏞": "⌜{}⌝"}
_WIDE_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0332": "underline", "\u20d7": "vec"}
# Stands for a wide space until its neighbours are known.
_GAP = "\1"
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|⌈[^⌈⌉]*⌉|⌊[^⌊⌋]*⌋|\|[^|]*\||‖[^‖]*‖|⟨[^⟨⟩]*⟩")
_SCRIPTS = "".join([*_RAISED.values(), *_LOWERED.values()])
_ATOM = re.compile(rf"(?:[0-9][0-9.,]*|[^\W\d]|□|∞)[\u0300-\u036f{_SCRIPTS}!]*")


@lru_cache(maxsize=CACHED_TEXTS)
def math_text(tex: str) -> str:
    written = " ".join(_text(math_tree(tex)).translate(_PLAIN).split())
    # A formula may use both forms of a letter, for two things.
    for rare, usual in ("ϵε", "ϕφ"):
        written = written if usual in written else written.replace(rare, usual)
    written = re.sub(rf"(?: ?{_GAP})+ ?\(([0-9]+[a-z]?|[*∗†]+)\)(?=$|[; ])", r" [eq. \1]", written)
    written = written.replace(f"{_GAP}mod", " mod")
    # A wide space between two terms parts them, where a plain one would read as a product.
    signs = re.escape("".join(_SPACED))
    written = re.sub(rf"(?<=[^\s,;.({{\[{_GAP}{signs}])(?: ?{_GAP})+ ?(?=[^\s,;.)}}\]{_GAP}{signs}])", ", ", written)
    written = " ".join(written.replace(_GAP, " ").split())
    return re.sub(r"(?<=[(\[⌈⌊]) | (?=[)\]⌉⌋,;])", "", written)


def _outline(written: str) -> str:
    """Return the text with each bracketed stretch as one sign."""
    count = 1
    while count:
        written, count = _BRACKETED.subn("□", written)
    return written


def _atom(element: Element) -> str:
    written = _text(element).strip()
    is_word = element.tag in ("mi", "mtext") and " " not in written
    return written if is_word or _ATOM.fullmatch(_outline(written)) else f"({written})"


def _is_word(written: str) -> bool:
    return written.isalpha() and not set(written) & set(_SCRIPTS)


def _script(element: Element, sign: str, small: dict[str, str]) -> str:
    written = _text(element).replace("\0", "").strip()
    if element.tag != "mtext" and element.find(".//mtext") is None:
        written = written.replace(" ", "")
    if all(letter in small for letter in written):
        return "".join(small[letter] for letter in written)
    is_plain = re.fullmatch(r"[0-9.]+|[^\W\d]|\([^()]*\)|∞", written) or (sign == "_" and _is_word(written))
    return f"{sign}{written}\0" if is_plain else f"{sign}({_text(element).strip()})\0"


def _flat(row: Element) -> Iterator[Element]:
    for child in row:
        if child.tag in ("mrow", "mstyle", "mpadded") and not _is_binomial(child) and not _is_cases(child):
            yield from _flat(child)
        elif child.tag != "mspace" or child.get("width"):
            yield child


def _is_binomial(element: Element) -> bool:
    return len(element) == 3 and element[0].text == "(" and element[1].get("linethickness") == "0"


def _is_cases(element: Element) -> bool:
    return len(element) == 3 and element[0].text == "{" and element[1].tag == "mtable"


def _ends_term(element: Element | None, brackets: str) -> bool:
    return element is None or (element.tag == "mo" and element.text in {*_LOOSE, *brackets, ",", ";", "."})


def _row(row: Element) -> str:
    items = list(_flat(row))
    shown: list[Element | None] = [None, *(item for item in items if item.tag != "mspace"), None]
    pieces, seen = [], 0
    for item in items:
        piece = _text(item)
        seen += item.tag != "mspace"
        if item.tag == "mfrac" and not (_ends_term(shown[seen - 1], "([{⌈⌊") and _ends_term(shown[seen + 1], ")]}⌉⌋")):
            piece = f"({piece})"
        pieces.append(piece)
    # A function's name needs a space before its argument unless a bracket follows. So does a script written in line.
    joined = re.sub(f"{APPLY_FUNCTION}(?![(\\[|])", " ", "".join(pieces)).replace(APPLY_FUNCTION, "")
    return re.sub(r"\0(?=[\w√∑∏∫∇∂])", " ", joined).replace("\0", "")


def _operator(element: Element) -> str:
    sign = element.text or ""
    if len(sign) > 1 and sign.isalpha():
        return " " * (element.get("lspace") != "0") + sign + APPLY_FUNCTION
    if sign in _SPACED and element.get("rspace") != "0":
        return f" {sign} "
    return f"{sign} " if sign in (",", ";") and element.get("rspace") != "0" else sign


def _accented(element: Element) -> str:
    written, mark = _text(element[0]).strip("\0 "), element[1].text or ""
    if mark in _BRACES:
        return _BRACES[mark].format(written)
    mark = mark if element.tag == "munder" else _ACCENTS.get(mark, mark)
    if not mark or not unicodedata.combining(mark[0]):
        return written
    # A bar over each letter of xy would be the product of two means, not the mean of the product.
    if re.fullmatch(rf".[\u0300-\u036f]*(?:[{''.join(_LOWERED.values())}]*|_\w+)", written):
        return written[0] + mark + written[1:]
    return f"{_WIDE_ACCENTS.get(mark, 'accent')}({written})"


def _decorated(element: Element) -> str:
    base, *scripts = element
    if element.get("accent") or element.get("accentunder"):
        return _accented(element)
    is_braced = base.tag in ("munder", "mover") and base[1].text in _BRACES
    is_relation = base.tag == "mo" and base.text in _LOOSE
    if is_braced or (is_relation and element.tag in ("munder", "mover", "munderover")):
        label = ", ".join(filter(None, (_text(script).strip(f"\0 {_GAP}") for script in scripts)))
        written = _text(base).strip()
        return f"{written}[label: {label}] " if is_braced else f" {written}[{label}] " if label else f" {written} "
    if scripts[0].tag == "mspace":
        return _text(base)
    is_compound = base.tag in ("mfrac", "msqrt", "mroot", "msup") or (base.tag == "mrow" and len(list(_flat(base))) > 1)
    written = _atom(base) if is_compound else _text(base).strip(f"\0 {APPLY_FUNCTION}")
    if base.tag == "mfrac" or (base.tag in ("msup", "msubsup") and "sup" in element.tag and "′" not in written):
        written = f"({_text(base).strip(chr(0))})"
    if element.tag in ("msub", "munder", "msubsup", "munderover"):
        written += _script(scripts[0], "_", _LOWERED)
    if element.tag in ("msup", "mover", "msubsup", "munderover"):
        written = written.rstrip("\0") + _script(scripts[-1], "^", _RAISED)
    return written + " " * (base.tag == "mo" and base.text in ("∑", "∏", "∫", "⋃", "⋂"))


def _table(element: Element) -> str:
    """Return cells with commas between them and rows with semicolons. An aligned equation reads as one cell."""
    written = ""
    for row in element:
        cells: list[str] = []
        for cell in row:
            if "padding-left: 0" in cell.get("style", "") and cells:
                cells[-1] += _text(cell)
            else:
                cells.append(_text(cell))
        if element.get("displaystyle") == "true":
            line, written = _GAP.join(filter(str.strip, cells)).strip(), written.rstrip(",")
            written += line if not written else f" {line}" if line[:1] in _SPACED else f"; {line}" * bool(line)
        else:
            written += "; " * bool(written) + ", ".join(_entry(cell) for cell in cells)
    return written


def _entry(written: str) -> str:
    written = re.sub(r"^([−+±]) ", r"\1", written.strip(f"\0 {_GAP},"))
    return written or "␣"


def _text(element: Element) -> str:
    match element.tag:
        case "mtext" if re.fullmatch("[A-Za-z]", letter := element.findtext("b", "")):
            # A bold letter is a vector, and may stand beside the scalar of the same name.
            return unicodedata.lookup(f"MATHEMATICAL BOLD {'CAPITAL' if letter.isupper() else 'SMALL'} {letter}")
        case "mi" | "mn" | "mtext":
            return "".join(element.itertext())
        case "mo":
            return _operator(element)
        case "mspace":
            width = re.match(r"[0-9.]+", element.get("width", ""))
            return "" if not width else _GAP if float(width[0]) >= 1 else " "
        case "menclose" if "strike" in element.get("notation", ""):
            return f"cancelled({_row(element)})"
        case "mphantom":
            return ""
        case "mrow" if _is_binomial(element):
            return f"C({_text(element[1][0])}, {_text(element[1][1])})"
        case "mrow" if _is_cases(element):
            return f"{{{_text(element[1])}}}"
        case "mfrac" if element.get("linethickness") == "0":
            return f"{_text(element[0])}; {_text(element[1])}"
        case "mfrac":
            top = _text(element[0]).strip()
            is_product = not re.search(r"[ /]", _outline(top.replace("\0", "")))
            return f"{top if is_product else f'({top})'}/{_atom(element[1])}".replace("\0", "")
        case "msqrt":
            inside = Element("mrow")
            inside.extend(element)
            return f"√{_atom(inside)}\0"
        case "mroot":
            return f"{_atom(element[0])}^(1/{_atom(element[1])})\0"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            return _decorated(element)
        case "mtable":
            return _table(element)
    return _row(element)
