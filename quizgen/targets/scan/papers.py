"""Typesetting the papers, and finding where their boxes fell."""

from __future__ import annotations

from collections import defaultdict
from typing import TypedDict

import segno

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release
from quizgen.releases.tables import csv_text
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.losses import losses
from quizgen.targets.output import Output, save
from quizgen.targets.paper import pdf
from quizgen.targets.paper.booklets import Booklet, booklets, check_math, paper_size, solution_booklets
from quizgen.targets.paper.layout import PAGE_SIZES
from quizgen.targets.scan import page_marks
from quizgen.targets.scan.cells import cell_count, key_fits
from quizgen.targets.scan.page_marks import Code, release_tag
from quizgen.targets.scan.printings import Box, Field, Printing, Row, as_option, box_rows, recorded
from quizgen.targets.typesetter import Typesetter
from quizgen.workers import in_threads

SIDE_MARGIN, END_MARGIN = 54, 74
_LAYOUT = "<layout>"


class _Layout(TypedDict):
    pages: int
    rows: list[tuple[str, int, float, float, float, float, int, float]]
    """Each has the name of its field and its page, and then what a `Row` has."""


def _owner(booklet: Booklet) -> str:
    return booklet.student.id or booklet.student.paper


def _source(release: Release, booklet: Booklet, printing: Printing | None = None) -> str:
    """The codes are in the margins, so a paper is laid out the same without them."""
    codes = [Code(release_tag(release), printing.id, page + 1) for page in range(printing.pages)] if printing else []
    width, height = PAGE_SIZES[paper_size(release)]
    return pdf.source(
        "scan",
        release,
        booklet=booklet,
        marks=page_marks,
        codes=[segno.make_qr(str(code), error="m").svg_inline(border=0, omitsize=True) for code in codes],
        cell_count=cell_count,
        margins=(SIDE_MARGIN, END_MARGIN),
        room=(width - 2 * SIDE_MARGIN, height - 2 * END_MARGIN),
    )


def _printing(release: Release, booklet: Booklet, layout: _Layout) -> Printing:
    found: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    for name, page, x, y, width, height, size, pitch in layout["rows"]:
        found[name].append((page, Row(x, y, width, height, size, pitch)))
    fields, foot = [], PAGE_SIZES[paper_size(release)][1] - END_MARGIN + 1
    for question in booklet.questions:
        for shown in question.parts:
            pages, rows = zip(*found[f"{question.number}{shown.letter}"], strict=True)
            if len(set(pages)) > 1 or any(row.y + row.height > foot for row in rows):
                raise QuizgenError(f"{question.variant.question}: the boxes of one part do not fit on a page.")
            fields.append(Field(question.variant.id, shown.part.id, pages[0], rows))
    identity = Box(*found["identity"][0][1][:4])
    return Printing(_owner(booklet), booklet.student.paper, layout["pages"], identity, tuple(fields))


def settle(release: Release) -> dict[str, str]:
    check_math(release)
    typesetter = pdf.typesetter_for(release)

    def measure(booklet: Booklet) -> Printing:
        return _printing(release, booklet, typesetter.measured(_source(release, booklet), _LAYOUT))

    current = {one.id: one for one in in_threads(measure, booklets(release), "Laying out")}
    earlier = [printing for id_, printing in recorded(release).items() if id_ not in current]
    return as_option([*earlier, *current.values()])


def _typeset(release: Release, typesetter: Typesetter, booklet: Booklet, settled: Printing) -> tuple[bytes, Printing]:
    content, layout = typesetter.measured_pdf(_source(release, booklet, settled), _LAYOUT)
    printing = _printing(release, booklet, layout)
    # Other fonts or a newer quizgen can move the boxes, and a code must never name places that are not the page's.
    return content if printing == settled else typesetter.pdf(_source(release, booklet, printing)), printing


def write(release: Release, folder: Output) -> list[str]:
    typesetter, papers = pdf.typesetter_for(release), booklets(release)
    pdf.check_fonts(release, typesetter, papers)
    settled = {printing.owner: printing for printing in recorded(release).values()}
    own, instructor = folder / STUDENTS / "scan", folder / INSTRUCTOR / "scan"

    def typeset(booklet: Booklet) -> Printing:
        content, printing = _typeset(release, typesetter, booklet, settled[_owner(booklet)])
        save(own / f"{booklet.file}.pdf", content)
        return printing

    save(instructor / "boxes.csv", csv_text(box_rows(release, in_threads(typeset, papers, "Typesetting"))))
    pdf.write_print_files(release, papers, own, instructor)
    solutions, lost = solution_booklets(release)
    pdf.write_solutions(release, typesetter, solutions, instructor)
    concerned = {
        "a key is too long for its cells, so a person reads what is written over or beside them": (
            f"{variant.slot}:{part.id}"
            for variant in release.variants.values()
            for part in variant.parts
            if not key_fits(part)
        ),
        "each printed paper is for one student, so do not photocopy a version. Give a roster, or add spares": (
            booklet.student.paper for booklet in papers if not release.students and booklet.edition.startswith("V")
        ),
    }
    return lost + losses("Scan", concerned)
