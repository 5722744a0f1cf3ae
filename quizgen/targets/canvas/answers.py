"""Cells of Canvas's Student Analysis report, read as responses."""

from __future__ import annotations

import html
import re
from decimal import Decimal
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.marking.rules import Rule
from quizgen.releases.model import Release
from quizgen.targets.canvas.numeric import STEP
from quizgen.targets.canvas.plan import asked, left_out
from quizgen.targets.labels import CHOSEN_KINDS, part_letter
from quizgen.targets.ranges import accepted
from quizgen.targets.responses import CellAnswer, chosen
from quizgen.variants.model import Part, Variant

__all__ = ["CellAnswer", "item_marker", "left_out", "read_cell"]

# The report gives neither an item's identifier nor its title, so each stem begins with this.
_MARKER = re.compile(r"\(ref\s*([A-Z][A-Z0-9]*)\)(?:\s*\(part ([a-z]+)\))?(?:\s*\(times 1e(-?[0-9]{1,3})\))?")
_NEXT_OPTION = re.compile(r"(?<!\\),\s*(?=[A-Z]\.\s)")
_NEXT_DROPDOWN = re.compile(r"(?<!\\),\s*(?=\([a-z]+\) )")
_DECIMAL = re.compile(r"-?(?:[0-9]{1,40}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,12})(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,2})?")


def item_marker(stem: str) -> tuple[str, str] | None:
    """Return the variant that a stem names, and its part's letter if it asks one part of several."""
    marker = _MARKER.search(stem)
    return (marker[1], marker[2] or "") if marker else None


def read_cell(release: Release, stem: str, cell: str) -> list[CellAnswer]:
    """Return the answers in a cell, one for each part that its column asks.

    A column that quizgen did not write has no marker, and gives none. One from another release is an error.
    """
    marker = _MARKER.search(stem)
    if marker is None:
        return []
    reference, letter, power = marker.groups()
    variant = release.variants.get(reference)
    parts = {part_letter(index): part for index, part in enumerate(variant.parts if variant else ())}
    if variant is None or (letter and letter not in parts):
        raise QuizgenError(f'this release has no question "{marker[0]}". Is the report from another quiz?')
    cell = cell.strip()
    if letter or len(parts) == 1:
        part = parts[letter or "a"]
        return [_answer(variant, part, cell, _response(asked(part), cell, int(power or 0)))]
    pieces = [piece.partition(" ") for piece in _NEXT_DROPDOWN.split(cell) if piece]
    picks = {name: [text for label, _, text in pieces if label == f"({name})"] for name in parts}
    is_whole = sum(map(len, picks.values())) == len(pieces)
    return [
        _answer(variant, part, cell, chosen(asked(part), picks[name]) if is_whole else None)
        for name, part in parts.items()
    ]


def _answer(variant: Variant, part: Part, cell: str, response: str | None) -> CellAnswer:
    answer = cell if response is None else response
    return CellAnswer(variant.slot, part.id, variant.id, answer, asked(part) is not part, response is None)


def _response(part: Part, cell: str, power: int) -> str | None:
    if not cell:
        return ""
    if part.kind in CHOSEN_KINDS:
        return chosen(part, _NEXT_OPTION.split(cell) if part.kind == "select" else [cell])
    if part.kind == "number":
        return _number(part.rule, cell, power)
    # New Quizzes keeps the editor's HTML.
    return html.unescape(re.sub(r"</?\w[^<>]*>", "", cell)).strip() if cell.startswith("<p") else cell


def _number(rule: Rule, cell: str, power: int) -> str | None:
    if not _DECIMAL.fullmatch(cell):
        return None if power else cell
    entry = Decimal(cell.replace(",", ""))
    scale = Fraction(10) ** power
    low, high = accepted(rule)
    # Canvas may have rounded a right answer to this wrong one, and has given it full marks.
    if low < high and 0 < max(low * scale - Fraction(entry), Fraction(entry) - high * scale) <= STEP / 2:
        return None
    return f"{Decimal(f'{entry:f}e{-power}'):f}" if power else cell
