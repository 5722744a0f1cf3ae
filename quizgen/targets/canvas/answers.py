"""Cells of Canvas's Student Analysis report, read as responses."""

from __future__ import annotations

import html
import re
from decimal import Decimal
from fractions import Fraction

from quizgen.errors import QuizgenError
from quizgen.grading.records import Answer
from quizgen.marking.widgets import Numeric, Pick
from quizgen.releases.labels import part_letter
from quizgen.releases.model import Release
from quizgen.targets.canvas.numeric import STEP
from quizgen.targets.canvas.plan import asked
from quizgen.targets.ranges import accepted
from quizgen.targets.responses import cell_answer, chosen
from quizgen.variants.model import Part

# The report gives neither an item's identifier nor its title, so each stem begins with this.
_MARKER = re.compile(r"\(ref\s*([A-Z][A-Z0-9]*)\)(?:\s*\(part ([a-z]+)\))?(?:\s*\(times 1e(-?[0-9]{1,3})\))?")
_NEXT_OPTION = re.compile(r"(?<!\\),\s*(?=[A-Z]\.\s)")
_NEXT_DROPDOWN = re.compile(r"(?<!\\),\s*(?=\([a-z]+\) )")
_DECIMAL = re.compile(r"-?(?:[0-9]{1,40}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,12})(?:\.[0-9]{1,40})?(?:[eE][-+]?[0-9]{1,2})?")


def item_marker(stem: str) -> tuple[str, str] | None:
    """Return the variant that a stem names, and its part's letter if it asks one part of several."""
    marker = _MARKER.search(stem)
    return (marker[1], marker[2] or "") if marker else None


def read_cell(release: Release, stem: str, cell: str) -> list[Answer]:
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
        return [cell_answer(variant, part, asked(part), cell, _response(asked(part), cell, int(power or 0)))]
    pieces = [piece.partition(" ") for piece in _NEXT_DROPDOWN.split(cell) if piece]
    picks = {name: [text for label, _, text in pieces if label == f"({name})"] for name in parts}
    is_whole = sum(map(len, picks.values())) == len(pieces)
    return [
        cell_answer(variant, part, asked(part), cell, chosen(asked(part), picks[name]) if is_whole else None)
        for name, part in parts.items()
    ]


def _response(part: Part, cell: str, power: int) -> str | None:
    if not cell:
        return ""
    if isinstance(widget := part.widget, Pick):
        return chosen(part, _NEXT_OPTION.split(cell) if widget.many else [cell])
    if isinstance(widget, Numeric):
        return _number(widget, cell, power)
    # New Quizzes keeps the editor's HTML.
    return html.unescape(re.sub(r"</?\w[^<>]*>", "", cell)).strip() if cell.startswith("<p") else cell


def _number(box: Numeric, cell: str, power: int) -> str | None:
    if not _DECIMAL.fullmatch(cell):
        return None if power else cell
    entry = Decimal(cell.replace(",", ""))
    scale = Fraction(10) ** power
    low, high = accepted(box)
    # Canvas may have rounded a right answer to this wrong one, and has given it full marks.
    if low < high and 0 < max(low * scale - Fraction(entry), Fraction(entry) - high * scale) <= STEP / 2:
        return None
    return f"{Decimal(f'{entry:f}e{-power}'):f}" if power else cell
