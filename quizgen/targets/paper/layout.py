"""One layout for every paper of a release, so that a scanner finds each answer box in the same place.

A page is a stack of cells of fixed height: a section's heading, or a part with its answer box at the foot. The first
part's cell holds the prompt too. Each is as tall as the tallest variant that a paper may have there. Lengths are in
points.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quizgen.marking.widgets import Essay, Grid, Line, Pick, PickEach, Word
from quizgen.releases.labels import option_texts
from quizgen.releases.model import Release
from quizgen.targets.paper.booklets import Booklet, PrintedQuestion
from quizgen.variants.model import Part, Variant

SECTION, CONTINUED = -2, -1
PAGE_SIZES = {"letter": (612, 792), "a4": (595, 842)}
SIDE_MARGIN, END_MARGIN = 64, 64
PART_INDENT = 24
_SMALL_BOX, _WIDE_BOX, _ESSAY_BOX = (170, 44), (320, 54), (1000, 130)
_SAMPLES = 5
# Room for a variant that was not measured to run a line longer. One that is longer still is scaled to fit.
_SLACK = 14
_ROOM_AROUND_A_BOX = 34
_CONTINUED_HEIGHT = 34
_MOST_WORKING_ROOM = 150


class Cell(NamedTuple):
    question: int
    """A position on the paper, from 0."""
    part: int
    """A position in the question, or SECTION or CONTINUED."""
    height: int
    box_width: int = 0
    box_height: int = 0


def text_size(paper_size: str) -> tuple[int, int]:
    width, height = PAGE_SIZES[paper_size]
    return width - 2 * SIDE_MARGIN, height - 2 * END_MARGIN


def box_size(part: Part) -> tuple[int, int]:
    width, height = _SMALL_BOX
    match part.widget:
        case Essay():
            return _ESSAY_BOX
        case Line(is_wide=True):
            return _WIDE_BOX
        case Grid(cells=cells):
            return max(width, 62 * len(cells[0]) + 8), 28 * len(cells) + 20
        case PickEach(right=right):
            return max(width, 36 * len(right) + 8), 52
        case Word():
            return _WIDE_BOX[0], height
        case Pick():
            return max(width, 26 * len(option_texts(part)) + 14), height
    return _SMALL_BOX


def samples(release: Release) -> list[Variant]:
    """Return, for each question, the few variants with the longest prompt and the few with the longest parts."""

    def parts_length(variant: Variant) -> int:
        return sum(
            len(text)
            for part in variant.parts
            for text in (part.ask, part.instruction, *part.rows, *option_texts(part))
        )

    groups = defaultdict(list)
    for _, variant in sorted(release.variants.items()):
        groups[variant.slot, variant.question].append(variant)
    longest = {
        variant.id: variant
        for group in groups.values()
        for length in (lambda variant: len(variant.prompt), parts_length)
        for variant in sorted(group, key=length)[-_SAMPLES:]
    }
    return list(longest.values())


def lay_out(
    release: Release, booklet: Booklet, heights: dict[str, list[float]], sections: Sequence[float], paper_size: str
) -> list[list[Cell]]:
    """Return the pages after the cover, given the measured heights of each sample's parts."""
    width, height = text_size(paper_size)
    pages: list[list[Cell]] = [[]]
    for question, section_height in zip(booklet.questions, sections, strict=True):
        cells = list(_cells(release, question, heights, width - PART_INDENT))
        if question.section:
            cells.insert(0, Cell(question.number - 1, SECTION, math.ceil(section_height) + _SLACK))
        _place(cells, pages, height)
    return [_with_working_room(page, height) for page in pages]


def _cells(release: Release, question: PrintedQuestion, heights: dict[str, list[float]], width: int) -> Iterator[Cell]:
    """Yield cells that fit whatever a student, even one added later, may be given at this position."""
    position = question.number - 1
    slot = next(slot for slot in release.slots if slot.id == question.variant.slot)
    shuffled = release.sections and release.sections[slot.section].shuffle
    slots = {other.id for other in release.slots if other is slot or (shuffled and other.section == slot.section)}
    variants = [release.variants[name] for name in heights if release.variants[name].slot in slots]
    for index in range(max(len(variant.parts) for variant in variants)):
        having = [variant for variant in variants if index < len(variant.parts)]
        widths, box_heights = zip(*(box_size(variant.parts[index]) for variant in having), strict=True)
        tallest = math.ceil(max(heights[variant.id][index] for variant in having))
        height = tallest + _SLACK + max(box_heights) + _ROOM_AROUND_A_BOX
        yield Cell(position, index, height, min(width, max(widths)), max(box_heights))


def _used(cells: Sequence[Cell]) -> int:
    return sum(cell.height for cell in cells)


def _place(cells: list[Cell], pages: list[list[Cell]], height: int) -> None:
    """Keep a question on one page. One that is taller than a page breaks between its parts."""
    if pages[-1] and _used(pages[-1]) + _used(cells) > height:
        pages.append([])
    for cell in cells:
        if pages[-1] and _used(pages[-1]) + cell.height > height:
            pages.append([Cell(cell.question, CONTINUED, _CONTINUED_HEIGHT)] if cell.part > 0 else [])
        pages[-1].append(cell._replace(height=min(cell.height, height - _used(pages[-1]))))


def _with_working_room(page: list[Cell], height: int) -> list[Cell]:
    parts = sum(cell.part >= 0 for cell in page)
    extra = min(_MOST_WORKING_ROOM, (height - _used(page)) // max(parts, 1))

    def grown(cell: Cell) -> Cell:
        # An essay is written inside its box, so the box takes the room.
        is_essay = cell.box_height >= _ESSAY_BOX[1]
        return cell._replace(height=cell.height + extra, box_height=cell.box_height + extra * is_essay)

    return [grown(cell) if cell.part >= 0 else cell for cell in page]
