"""Habits of writing that the grammar reads as something else, such as `1.5 e-3`, `156 (155.91)` and `ln 2n`.

What such an answer may have meant never earns points. If it is right, a person looks.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise, permutations, product

from quizgen.expressions.formulas import lift
from quizgen.marking.tokens import Lexeme

_DECIMAL = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)"
_LITERAL = rf"{_DECIMAL}(?: ?/ ?[0-9]+| ?%)?"
_NUMBER_HABITS = (
    # Scientific notation with spaces or a caret in it, and a power of ten whose superscript was lost in pasting.
    (re.compile(rf"({_DECIMAL}) ?\*? ?e ?\^? ?[({{]?([-+]?) ?([0-9]+)[)}}]?"), r"\1e\2\3"),
    (re.compile(rf"({_DECIMAL}) ?\* ?10 ?- ?([0-9]+)"), r"\1e-\2"),
    # A number, and then the same one in brackets, in another form or before rounding.
    (re.compile(rf"({_LITERAL}) \(({_LITERAL})\)"), r"\1"),
    (re.compile(rf"({_LITERAL}) \(({_LITERAL})\)"), r"\2"),
    (re.compile(r"10 ?- ?([0-9]{1,3})"), r"1e-\1"),
    # An accountant's negative number.
    (re.compile(r"\(([0-9.,]+)\)"), r"-\1"),
    # A point that marks thousands.
    (re.compile(r"([-+]?[1-9][0-9]{0,2})\.([0-9]{3})"), r"\1\2"),
)
_RAISED_POINT = re.compile(r"\s*([-+]?[0-9]+)·([0-9]+)\s*")
_TIMES_E = re.compile(r"(?<=[0-9])e(?=[-+][0-9])")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_DAYS_OF_OUR_TIME = range(43_831, 54_789)
"""A spreadsheet's numbers for the days of 2020 to 2049."""
_OPEN, _CLOSE = Lexeme("OPEN", "("), Lexeme("_CLOSE", ")")
_BASES = {"2": "log2", "10": "log10"}
_ENDS_AN_OPERAND = ("NUMBER", "NAME", "_CLOSE", "_BANG", "_TRANSPOSE")


def other_spellings(typed: str, text: str) -> Iterator[str]:
    """Yield what else an answer may stand for. `text` is its last side, respelled and without decoration."""
    if _TIMES_E.search(text):
        yield _TIMES_E.sub("*e ", text)
    for pattern, meant in _NUMBER_HABITS:
        if match := pattern.fullmatch(text):
            yield match.expand(meant)
    if match := _RAISED_POINT.fullmatch(typed.replace("−", "-")):
        yield match.expand(r"\1.\2")
    if re.fullmatch("[0-9]{5}", text) and int(text) in _DAYS_OF_OUR_TIME:
        # A spreadsheet took 1/5 or 1.5 for a date, and then showed the date as a number.
        day = _SPREADSHEET_EPOCH + timedelta(int(text))
        for first, second in permutations((day.day, day.month)):
            yield from (f"{first}/{second}", f"{first}.{second}", f"{first}.{second:02}")


def other_groupings(lexemes: Sequence[Lexeme]) -> Iterator[list[Lexeme]]:
    """Yield the lexemes with each other reach that a function or an exponent without brackets may have."""
    for spelling in _with_other_bases(list(lexemes)):
        sites = {start: ends for start in range(1, len(spelling)) if (ends := _ends(spelling, start))}
        for chosen in product(*([None, *ends] for ends in sites.values())):
            spans = [(start, end) for start, end in zip(sites, chosen, strict=True) if end]
            grouped = [
                piece
                for at, lexeme in enumerate(spelling)
                for piece in (
                    *(_OPEN for start, _ in spans if start == at),
                    lexeme,
                    *(_CLOSE for _, end in spans if end == at),
                )
            ]
            if grouped != list(lexemes):
                yield grouped


def _with_other_bases(lexemes: list[Lexeme]) -> Iterator[list[Lexeme]]:
    """`log` may be meant to base 2 or 10, `log 2 n` as `log2 n`, and `log2n` as `log 2n`."""
    yield lexemes
    log = Lexeme("FUNCTION", "log")
    for digits, name in _BASES.items():
        based, base = Lexeme("FUNCTION", name), Lexeme("NUMBER", digits, lift(int(digits)))
        if log in lexemes:
            yield [based if one == log else one for one in lexemes]
        if at := {at for at, (one, after) in enumerate(pairwise(lexemes)) if one == based and after.kind != "OPEN"}:
            yield [piece for index, one in enumerate(lexemes) for piece in ((log, base) if index in at else (one,))]
        if at := {at for at, pair in enumerate(pairwise(lexemes)) if pair == (log, base)}:
            yield [based if index in at else one for index, one in enumerate(lexemes) if index - 1 not in at]


def _ends(lexemes: Sequence[Lexeme], start: int) -> list[int]:
    """Return where an argument or an exponent that begins here may end, besides where the grammar ends it."""
    before, first = lexemes[start - 1], lexemes[start]
    if before.kind not in ("FUNCTION", "_POWER") or (before.kind == "_POWER" and first.kind == "OPEN"):
        return []
    # Nobody means the logarithm of 1 in `ln 1-p`, and nobody means a half in the exponent of `x^2/2`.
    crosses_sign = before.kind == "FUNCTION" and first.kind == "NUMBER"
    crosses_division = before.kind == "FUNCTION" or first.kind != "NUMBER" or first.text == "1"
    ends: list[int] = []
    depth = 0
    for at in range(start, len(lexemes)):
        kind = lexemes[at].kind
        follows_operand = not depth and at > start and lexemes[at - 1].kind in _ENDS_AN_OPERAND
        if follows_operand and first.kind == "OPEN" and len(ends) == 1 and kind not in ("_POWER", "_BANG"):
            break
        if follows_operand and kind in ("PLUS", "MINUS"):
            if not crosses_sign:
                break
            crosses_sign = False
        depth += (kind == "OPEN") - (kind == "_CLOSE")
        if depth < 0 or (not depth and (kind == "_COMMA" or (kind == "_OVER" and not crosses_division))):
            break
        ends += [at] * (not depth and kind in _ENDS_AN_OPERAND)
    return ends[1:]
