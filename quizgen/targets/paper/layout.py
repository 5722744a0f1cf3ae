"""One layout for every paper of a release, so that a scanner finds each answer box in the same place.

A page is a stack of cells of fixed height: the title, a section's heading, or a part with its answer box at the foot.
The first part's cell holds the prompt too. Each is as tall as the tallest variant that a paper may have there. Lengths
are in points.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from quizgen.authoring.lengths import LINE
from quizgen.releases.labels import is_picked, option_texts
from quizgen.releases.model import Release
from quizgen.targets.paper.answer_boxes import answer_box, working_room
from quizgen.targets.paper.booklets import Booklet, PrintedQuestion
from quizgen.variants.model import Part, Variant

FRONT, SECTION, CONTINUED = -3, -2, -1
PAGE_SIZES = {"letter": (612, 792), "a4": (595, 842)}
SIDE_MARGIN, END_MARGIN = 64, 64
PART_INDENT = 24
USUAL_SPACE = 2 * LINE
_SAMPLES = 5
# Room for a variant that was not measured to run a line longer. One that is longer still is scaled to fit.
_SLACK = 14
_ABOVE_A_BOX, _BELOW_A_BOX = 2, 16
_CAPTION, _BUBBLE_AND_GAPS, _LEAST_OPTION_ROW = 17, 44, 19
_CONTINUED_HEIGHT = 34
_MOST_WORKING_ROOM = 150


class Cell(NamedTuple):
    question: int
    """A position on the paper, from 0."""
    part: int
    """A position in the question, or FRONT, SECTION or CONTINUED."""
    height: int
    box_width: int = 0
    box_height: int = 0
    foot: int = 22
    """The room below the box."""
    columns: int = 0
    """The options are inside the box, each beside its bubble, in so many columns. With 0 they are above it."""


class _Measured(TypedDict):
    text: float
    """The height of a part, without the options that go inside its box."""
    option_width: float
    option_height: float


class Measurements(TypedDict):
    front: float
    sections: list[float]
    variants: dict[str, list[_Measured]]


def text_size(paper_size: str) -> tuple[int, int]:
    width, height = PAGE_SIZES[paper_size]
    return width - 2 * SIDE_MARGIN, height - 2 * END_MARGIN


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


def lay_out(release: Release, booklet: Booklet, measured: Measurements, paper_size: str) -> list[list[Cell]]:
    """Return the pages. Unless they begin with a FRONT cell, a cover goes before them."""
    width, height = text_size(paper_size)
    has_cover = booklet.cover or measured["front"] > height / 2
    pages: list[list[Cell]] = [[] if has_cover else [Cell(0, FRONT, math.ceil(measured["front"]) + 2 * _SLACK)]]
    growing: dict[tuple[int, int], bool] = {}
    for question, section_height in zip(booklet.questions, measured["sections"], strict=True):
        cells = [Cell(question.number - 1, SECTION, math.ceil(section_height) + _SLACK)] if question.section else []
        for index, parts in enumerate(_candidates(release, question, measured)):
            cells.append(_cell(question.number - 1, index, parts, width - PART_INDENT))
            if any(part.space is None and not is_picked(part) for part, _ in parts):
                growing[question.number - 1, index] = any(answer_box(part).holds_working for part, _ in parts)
        _place(cells, pages, height)
    return [_with_working_room(page, height, growing) for page in pages]


def _candidates(
    release: Release, question: PrintedQuestion, measured: Measurements
) -> Iterator[list[tuple[Part, _Measured]]]:
    """Yield, for each place in a question, the parts that a student, even one added later, may be given there."""
    slot = next(slot for slot in release.slots if slot.id == question.variant.slot)
    shuffled = release.sections and release.sections[slot.section].shuffle
    slots = {other.id for other in release.slots if other is slot or (shuffled and other.section == slot.section)}
    variants = [release.variants[name] for name in measured["variants"] if release.variants[name].slot in slots]
    for index in range(max(len(variant.parts) for variant in variants)):
        yield [(one.parts[index], measured["variants"][one.id][index]) for one in variants if index < len(one.parts)]


def _cell(position: int, index: int, parts: Sequence[tuple[Part, _Measured]], width: int) -> Cell:
    written = [answer_box(part) for part, _ in parts if not is_picked(part)]
    boxes, columns = [(box.width, box.height) for box in written], 0
    if picked := [(len(option_texts(part)), sizes) for part, sizes in parts if is_picked(part)]:
        count, widest = max(count for count, _ in picked), max(sizes["option_width"] for _, sizes in picked)
        rows = math.ceil(count / max(1, width // (1.1 * widest + _BUBBLE_AND_GAPS)))
        columns, tallest = math.ceil(count / rows), max(sizes["option_height"] for _, sizes in picked)
        boxes.append((width, _CAPTION + rows * max(_LEAST_OPTION_ROW, math.ceil(tallest) + 7)))
    box_width, box_height = (max(sides) for sides in zip(*boxes, strict=True))
    above = max(math.ceil(sizes["text"]) + max(_SLACK, working_room(part)) for part, sizes in parts) + _ABOVE_A_BOX
    height = above + box_height + _BELOW_A_BOX
    return Cell(position, index, height, min(width, box_width), box_height, _BELOW_A_BOX, columns)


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


def _with_working_room(page: list[Cell], height: int, growing: dict[tuple[int, int], bool]) -> list[Cell]:
    """Share what is left of a page among the `growing` cells. Each says whether its box takes the room."""
    count = sum((cell.question, cell.part) in growing for cell in page)
    extra = min(_MOST_WORKING_ROOM, (height - _used(page)) // max(count, 1))

    def grown(cell: Cell) -> Cell:
        is_essay = growing[cell.question, cell.part]
        return cell._replace(height=cell.height + extra, box_height=cell.box_height + extra * is_essay)

    return [grown(cell) if (cell.question, cell.part) in growing else cell for cell in page]
