"""Where each paper's boxes are. A release keeps every printing, so a paper printed before an amendment still reads."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, assert_never

from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.releases.model import Release
from quizgen.targets.scan.page_marks import short_digest
from quizgen.variants.model import Part

OPTION = "scan_printings"


class Box(NamedTuple):
    """In points from the page's top left corner."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, across: float, down: float) -> Box:
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)


def around(boxes: Sequence[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(left, top, max(b.x + b.width for b in boxes) - left, max(b.y + b.height for b in boxes) - top)


class Row(NamedTuple):
    """Equal boxes side by side: one option's bubble, a matching's bubbles for one row, a number's cells, or an area."""

    x: float
    y: float
    width: float
    height: float
    size: int
    pitch: float

    @property
    def boxes(self) -> list[Box]:
        return [Box(round(self.x + at * self.pitch, 2), self.y, self.width, self.height) for at in range(self.size)]


shared_row = lru_cache(maxsize=8192, typed=True)(Row)
"""Makes a row. Most papers have their boxes in the same few places, which are then held once."""


class Field(NamedTuple):
    """The place where one part is answered."""

    variant: str
    part: str
    page: int
    rows: tuple[Row, ...]

    @property
    def boxes(self) -> list[Box]:
        return [box for row in self.rows for box in row.boxes]

    def asked(self, release: Release) -> Part:
        return next(part for part in release.variants[self.variant].parts if part.id == self.part)


class Printing(NamedTuple):
    owner: str
    """A student's id, or else the label of a version or a spare."""
    paper: str
    pages: int
    """An even number, for printing on both sides."""
    may_break: bool
    """Whether some question may run over a page."""
    identity: Box
    """The boxes for the name and the id, on the first page."""
    fields: tuple[Field, ...]

    @property
    def id(self) -> str:
        return short_digest(json.dumps(self), 8)

    def on_page(self, page: int) -> list[Field]:
        return [field for field in self.fields if field.page == page]


def recorded(release: Release) -> dict[str, Printing]:
    """Return the printings by id, oldest first."""
    printings = (
        Printing(
            owner,
            paper,
            pages,
            may_break,
            Box(*identity),
            tuple(
                Field(variant, part, page, tuple(shared_row(*row) for row in rows))
                for variant, part, page, rows in fields
            ),
        )
        for owner, paper, pages, may_break, identity, fields in json.loads(release.export_options.get(OPTION, "[]"))
    )
    return {printing.id: printing for printing in printings}


def as_option(printings: Iterable[Printing]) -> dict[str, str]:
    return {OPTION: json.dumps(list(printings), separators=(",", ":"))}


def _box_names(part: Part, field: Field) -> list[str]:
    match widget := part.widget:
        case Pick() as pick:
            return [pick.response([letter]) for letter in LETTERS[: len(field.rows)]]
        case PickEach():
            return [f"{n}{letter}" for n, row in enumerate(field.rows, 1) for letter in LETTERS[: row.size]]
        case Numeric():
            return [str(n) for n, _ in enumerate(field.boxes, 1)]
        case Grid(cells=cells):
            places = [divmod(at, len(cells[0])) for at, _ in enumerate(field.rows)]
            return [f"r{r + 1}c{c + 1}.{n + 1}" for r, c in places for n in range(field.rows[0].size)]
        case Line() | Word() | Essay() | Editor() | Upload():
            return ["area"]
        case _:
            assert_never(widget)


def box_rows(release: Release, printings: Iterable[Printing]) -> Iterator[tuple[object, ...]]:
    yield "paper", "page", "question", "part", "box", "x", "y", "width", "height"
    for printing in printings:
        for field in printing.fields:
            where = printing.owner, field.page, release.variants[field.variant].slot, field.part
            for name, box in zip(_box_names(field.asked(release), field), field.boxes, strict=True):
                yield *where, name, *box
