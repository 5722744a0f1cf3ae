"""Habits of writing that the grammar reads as something else, such as `1.5 e-3`, `156 (155.91)` and `e^-2x`.

What such an answer may have meant never earns points. If it is right, a person looks.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

_DECIMAL = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)"
_LITERAL = rf"{_DECIMAL}(?: ?/ ?[0-9]+| ?%)?"
_NUMBER_HABITS = (
    # Scientific notation with spaces or a caret in it, and a power of ten whose superscript was lost in pasting.
    (re.compile(rf"({_DECIMAL}) ?\*? ?e ?\^? ?[({{]?([-+]?) ?([0-9]+)[)}}]?"), r"\1e\2\3"),
    (re.compile(rf"({_DECIMAL}) ?\* ?10 ?- ?([0-9]+)"), r"\1e-\2"),
    # A number, and then the same one in brackets, in another form or before rounding.
    (re.compile(rf"({_LITERAL}) \(({_LITERAL})\)"), r"\1"),
    (re.compile(rf"({_LITERAL}) \(({_LITERAL})\)"), r"\2"),
    # A point that marks thousands.
    (re.compile(r"([-+]?[1-9][0-9]{0,2})\.([0-9]{3})"), r"\1\2"),
)
_RAISED_POINT = re.compile(r"\s*([-+]?[0-9]+)·([0-9]+)\s*")
_BARE_EXPONENT = re.compile(r"\^ ?([-+]? ?\w[\w. ]*)")


def other_spellings(typed: str, text: str, *, has_symbols: bool) -> Iterator[str]:
    """Yield what else an answer may stand for. `text` is its last side, respelled and without decoration."""
    if has_symbols:
        if (bracketed := _BARE_EXPONENT.sub(r"^(\1)", text)) != text:
            yield bracketed
        return
    for pattern, meant in _NUMBER_HABITS:
        if match := pattern.fullmatch(text):
            yield match.expand(meant)
    if match := _RAISED_POINT.fullmatch(typed.replace("−", "-")):
        yield match.expand(r"\1.\2")
