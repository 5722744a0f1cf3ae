"""Typesetting the papers, and finding where their boxes fell."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from functools import cached_property, partial

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_text
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.losses import losses
from quizgen.targets.output import Output, save, save_pieces
from quizgen.targets.paper import pdf
from quizgen.targets.paper.booklets import Booklet, booklets, check_math, paper_size, solution_booklets
from quizgen.targets.paper.layout import PAGE_SIZES
from quizgen.targets.scan import page_marks
from quizgen.targets.scan.cells import cell_count, key_fits
from quizgen.targets.scan.page_marks import Code, release_tag
from quizgen.targets.scan.printings import Box, Field, Printing, Row, as_option, box_rows, recorded, shared_row
from quizgen.targets.typesetter import Typesetter
from quizgen.workers import in_threads

SIDE_MARGIN, END_MARGIN = 54, 74
_LAYOUT = "<layout>"
_Layout = list[tuple[str, int, float, float, float, float, int, float]]
"""Each entry has the name of its field and its page, and then what a `Row` has."""


def _owner(booklet: Booklet) -> str:
    return booklet.student.id or booklet.student.paper


def _source(release: Release, booklet: Booklet, printing: Printing | None, *, may_break: bool) -> str:
    """What comes from `printing` is in the margins or after the last box, so a paper is laid out the same without."""
    import segno

    codes = [Code(release_tag(release), printing.id, page + 1) for page in range(printing.pages)] if printing else []
    width, height = PAGE_SIZES[paper_size(release)]
    return pdf.source(
        "scan",
        release,
        booklet=booklet,
        marks=page_marks,
        codes=[segno.make_qr(str(code), error="m").svg_inline(border=0, omitsize=True) for code in codes],
        needs_filler=printing and printing.fields[-1].page < printing.pages,
        may_break=may_break,
        cell_count=cell_count,
        margins=(SIDE_MARGIN, END_MARGIN),
        room=(width - 2 * SIDE_MARGIN, height - 2 * END_MARGIN),
    )


def _printing(release: Release, booklet: Booklet, layout: _Layout, *, may_break: bool) -> Printing:
    found: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    for name, page, x, y, width, height, size, pitch in layout:
        found[name].append((page, shared_row(x, y, width, height, size, pitch)))
    fields, foot = [], PAGE_SIZES[paper_size(release)][1] - END_MARGIN + 1
    for question in booklet.questions:
        for shown in question.parts:
            pages, rows = zip(*found[f"{question.number}{shown.letter}"], strict=True)
            # In a block that is taller than the page, what does not fit piles up at the foot.
            if len(set(pages)) > 1 or len(set(rows)) < len(rows) or any(row.y + row.height > foot for row in rows):
                raise _Overflow(f"{question.variant.question}: the boxes of one part do not fit on a page.")
            fields.append(Field(question.variant.id, shown.part.id, pages[0], rows))
    identity, last = Box(*found["identity"][0][1][:4]), fields[-1].page
    return Printing(_owner(booklet), booklet.student.paper, last + last % 2, may_break, identity, tuple(fields))


class _Overflow(QuizgenError):
    pass


def _measured(release: Release, typesetter: Typesetter, booklet: Booklet) -> Printing:
    def measure(may_break: bool) -> Printing:
        layout = typesetter.measured(_source(release, booklet, None, may_break=may_break), _LAYOUT)
        return _printing(release, booklet, layout, may_break=may_break)

    try:
        return measure(booklet.student.large_print)
    except _Overflow:
        return measure(True)


def freeze_layout(release: Release) -> dict[str, str]:
    check_math(release)
    measure = partial(_measured, release, pdf.typesetter_for(release))
    current = {one.id: one for one in in_threads(measure, booklets(release), "Laying out")}
    earlier = [printing for id_, printing in recorded(release).items() if id_ not in current]
    return as_option([*earlier, *current.values()])


def _typeset(release: Release, typesetter: Typesetter, booklet: Booklet, frozen: Printing) -> tuple[bytes, Printing]:
    content, layout = typesetter.measured_pdf(_source(release, booklet, frozen, may_break=frozen.may_break), _LAYOUT)
    with suppress(_Overflow):
        if _printing(release, booklet, layout, may_break=frozen.may_break) == frozen:
            return content, frozen
    # Other fonts or a newer quizgen can move the boxes, and a code must never name places that are not the page's.
    printing = _measured(release, typesetter, booklet)
    return typesetter.pdf(_source(release, booklet, printing, may_break=printing.may_break)), printing


class Reprinter:
    """Typesets a paper again, so that the scanner can tell print from handwriting. Threads may share one."""

    def __init__(self, release: Release) -> None:
        self._release = release

    @cached_property
    def _booklets(self) -> dict[str, Booklet]:
        return {_owner(booklet): booklet for booklet in booklets(self._release)}

    @cached_property
    def _typesetter(self) -> Typesetter:
        # The scans may be read on a computer that lacks the build's font files.
        with suppress(QuizgenError):
            return pdf.typesetter_for(self._release)
        return Typesetter()

    def paper(self, printing: Printing) -> bytes:
        """Print that an amendment has changed since is taken for writing, which only sends a blank to a person."""
        if (booklet := self._booklets.get(printing.owner)) is None:
            return self._typesetter.pdf("")
        return self._typesetter.pdf(_source(self._release, booklet, None, may_break=printing.may_break))


def write(release: Release, folder: Output) -> list[str]:
    typesetter, papers = pdf.typesetter_for(release), booklets(release)
    pdf.check_fonts(release, typesetter, papers)
    frozen = {printing.owner: printing for printing in recorded(release).values()}
    own, instructor = folder / STUDENTS / "scan", folder / INSTRUCTOR / "scan"

    def typeset(booklet: Booklet) -> Printing:
        content, printing = _typeset(release, typesetter, booklet, frozen[_owner(booklet)])
        save(own / f"{booklet.file}.pdf", content)
        return printing

    rows = box_rows(release, in_threads(typeset, papers, "Typesetting"))
    save_pieces(instructor / "boxes.csv", (csv_text([row]) for row in rows))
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
