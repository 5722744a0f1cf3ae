"""What a fictional student puts on their paper, and what they meant by it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

import numpy as np
import pypdfium2
from numpy.random import Generator

from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.releases.model import Release
from quizgen.scanning.classifier import Ink
from quizgen.scanning.simulator.pens import DPI, Hand, Pen
from quizgen.targets.paper.merge_pdf import PDFIUM
from quizgen.targets.scan.cells import in_cells
from quizgen.targets.scan.printings import Box, Field, Printing
from quizgen.variants.model import Part

_RIGHT, _BLANK, _MESSY = 0.65, 0.04, 0.12


class Meant(NamedTuple):
    student: str
    question: str
    part: str
    text: str | None
    """None for writing in an area, which only a person reads."""
    is_clear: bool = True
    """False if something is faint, erased or crossed out."""


def _mark(pen: Pen, bubbles: Sequence[Box], chosen: Sequence[int], chance: Generator, messy: float) -> bool:
    """Mark bubbles, and return whether that was done clearly."""
    others = [bubble for at, bubble in enumerate(bubbles) if at not in chosen]
    mess = ("erased", "taken back", "faint")[chance.integers(3)] if others and chance.random() < messy else ""
    for at in chosen:
        pen.mark(bubbles[at], *(("fill", chance.uniform(0.28, 0.42)) if mess == "faint" else ()))
    if mess in ("erased", "taken back"):
        (pen.erase if mess == "erased" else pen.take_back)(others[chance.integers(len(others))])
    return not mess


def _pick(pen: Pen, field: Field, widget: Pick, chance: Generator) -> tuple[str, bool]:
    chosen, other = {LETTERS.index(letter) for letter in widget.right}, int(chance.integers(len(field.rows)))
    if chance.random() > _RIGHT:
        chosen = chosen ^ {other} if widget.many else {other}
    is_clear = _mark(pen, field.boxes, sorted(chosen), chance, _MESSY)
    return widget.response([LETTERS[at] for at in sorted(chosen)]), is_clear


def _pick_each(pen: Pen, field: Field, widget: PickEach, chance: Generator) -> tuple[str, bool]:
    letters = list(widget.right if chance.random() < _RIGHT else chance.permutation(widget.right))
    clear = [
        _mark(pen, row.boxes, [LETTERS.index(letter)], chance, _MESSY / len(letters))
        for row, letter in zip(field.rows, letters, strict=True)
    ]
    return widget.response(letters), all(clear)


def _slipped(text: str, chance: Generator) -> str:
    """Change one character. No wrong answer is more easily taken for the key."""
    digits, luck = [found.start() for found in re.finditer("[0-9]", text)], chance.random()
    if luck < 0.1 or not digits:
        return text.removeprefix("-") if text.startswith("-") else f"-{text}"
    if luck < 0.2 and "." in text:
        return text.replace(".", "")
    at = digits[chance.integers(len(digits))]
    return f"{text[:at]}{(int(text[at]) + chance.integers(1, 10)) % 10}{text[at + 1 :]}"


def _entries(part: Part, cells: int, chance: Generator) -> list[str]:
    """Return the key in about as few digits as are right, a known mistake, or a slip."""
    widget, luck = part.widget, chance.random()
    assert isinstance(widget, (Numeric, Grid))
    keys = [widget.key] if isinstance(widget, Numeric) else [cell.key for row in widget.cells for cell in row]
    lengths = range(min(5, cells), cells + 1)
    tries = [[in_cells(key, length) for key in keys] for length in lengths]
    right = (one for one in tries if mark_part(part.rule, _response(part, one)).verdict == "correct")
    entries = next(right, tries[-1])
    if isinstance(widget, Numeric):
        if re.fullmatch("[0-9]{1,2}/[0-9]{1,2}", widget.key) and chance.random() < 0.3:
            entries = keys
        if widget.wrong and luck > (1 + _RIGHT) / 2:
            return [in_cells(widget.wrong[chance.integers(len(widget.wrong))].answer, max(6, len(entries[0])))]
    at = int(chance.integers(len(entries)))
    return entries if luck < _RIGHT else [*entries[:at], _slipped(entries[at], chance)[:cells], *entries[at + 1 :]]


def _response(part: Part, entries: Sequence[str]) -> str:
    return part.widget.response(entries) if isinstance(part.widget, Grid) else entries[0]


def _numbers(pen: Pen, field: Field, part: Part, chance: Generator) -> tuple[str, bool]:
    entries, is_clear = _entries(part, field.rows[0].size, chance), True
    for row, entry in zip(field.rows, entries, strict=True):
        cells = row.boxes
        if len(entry) < len(cells) and chance.random() < _MESSY / 3 / len(entries):
            pen.write(str(chance.integers(10)), cells.pop(0), struck=True)
            is_clear = False
        for character, cell in zip(entry, cells, strict=False):
            pen.write(character, cell)
    return _response(part, entries), is_clear


def _answer(pen: Pen, field: Field, part: Part, chance: Generator) -> tuple[str | None, bool]:
    if chance.random() < _BLANK:
        return "", True
    match widget := part.widget:
        case Pick():
            return _pick(pen, field, widget, chance)
        case PickEach():
            return _pick_each(pen, field, widget, chance)
        case Numeric() | Grid():
            return _numbers(pen, field, part, chance)
        case Line() | Word() | Essay() | Editor() | Upload():
            pen.scrawl(field.boxes[0])
            return None, True
        case _:
            assert_never(widget)


def printed_pages(pdf: bytes) -> list[Ink]:
    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        bitmaps = [page.render(DPI / 72, grayscale=True) for page in document]
        return [one.to_numpy().reshape(one.height, one.width).astype(np.float32) / 255 for one in bitmaps]


def filled_in(
    release: Release, printing: Printing, pdf: bytes, hand: Hand, chance: Generator
) -> Iterator[tuple[Ink, list[Meant]]]:
    """Yield each page of a paper, with 1 for white, and what its answers are meant to be."""
    pen = Pen(hand, chance)
    for number, pen.page in enumerate(printed_pages(pdf), 1):
        meant = []
        for field in printing.on_page(number):
            text, is_clear = _answer(pen, field, field.asked(release), chance)
            meant.append(Meant(printing.owner, release.variants[field.variant].slot, field.part, text, is_clear))
        yield pen.page, meant
