"""PDFs: one for each student, files to print by room, a blank template for scanning, and solutions."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from quizgen.errors import QuizgenError
from quizgen.files import safe_name
from quizgen.prose.typst import quoted, to_typst
from quizgen.releases.model import Release, Student
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.losses import losses
from quizgen.targets.output import Output, save
from quizgen.targets.paper import layout
from quizgen.targets.paper.booklets import Booklet, booklets, check_math, paper_size, printed, solution_booklets
from quizgen.targets.paper.layout import Cell
from quizgen.targets.paper.merge_pdf import joined
from quizgen.targets.typesetter import Typesetter
from quizgen.templating import render
from quizgen.workers import in_threads

LAYOUT_OPTION = "page_layout"
MAX_PAPERS_IN_A_PRINT_FILE = 200
"""Merging holds a file in memory about three times."""


def source(template: str, release: Release, **values: object) -> str:
    size = paper_size(release)
    return render(f"pdf/{template}.typ", prose=to_typst, string=quoted, size=size, layout=layout, **values)


def typesetter_for(release: Release) -> Typesetter:
    return Typesetter(release.export_options.get("font", ""))


def _front(release: Release) -> str:
    """Identify what stands above the first question. If that changes, every paper is printed again anyway."""
    words = release.title, release.instructions, release.export_options.get("cover", "")
    return hashlib.blake2b(json.dumps(words).encode(), digest_size=8).hexdigest()


def _pages(release: Release) -> list[list[Cell]]:
    """Return the recorded layout, or work one out."""
    recorded = json.loads(release.export_options.get(LAYOUT_OPTION, "{}"))
    if recorded.get("paper_size") == paper_size(release):
        pages = [[Cell(*cell) for cell in page] for page in recorded["pages"]]
        if pages[0][0].part != layout.FRONT or recorded["front"] == _front(release):
            return pages
    check_math(release)
    booklet, samples = booklets(release)[0], [printed(variant, 1) for variant in layout.samples(release)]
    found = typesetter_for(release).measured(source("measure", release, booklet=booklet, samples=samples))
    return layout.lay_out(release, booklet, found, paper_size(release))


def freeze_layout(release: Release) -> dict[str, str]:
    pages = _pages(release)
    front = {"front": _front(release)} if pages[0][0].part == layout.FRONT else {}
    # A cell's last fields are left out where they have their defaults, as in the layouts that were issued without them.
    stored = [[cell[:5] if cell == Cell(*cell[:5]) else cell for cell in page] for page in pages]
    return {LAYOUT_OPTION: json.dumps({"paper_size": paper_size(release), "pages": stored, **front})}


def _fits(booklet: Booklet, pages: list[list[Cell]]) -> bool:
    cells = {(cell.question, cell.part) for page in pages for cell in page}
    return all((question.number - 1, len(question.parts) - 1) in cells for question in booklet.questions)


def check_fonts(release: Release, typesetter: Typesetter, papers: Sequence[Booklet]) -> None:
    texts = {release.title, release.instructions}
    texts |= {text for booklet in papers for text in (booklet.owner, booklet.cover, booklet.header)}
    texts |= {text for section in release.sections for text in (section.title, section.instructions)}
    for variant in release.variants.values():
        texts |= {variant.prompt, *(text for part in variant.parts for text in (part.ask, *part.rows))}
        texts |= {option.text for part in variant.parts for option in part.options}
    signs = sorted({sign for text in texts if not text.isascii() for sign in text if sign > "~" and sign.isprintable()})
    if not typesetter.can_print(" ".join(signs)):
        sign = next((sign for sign in signs if not typesetter.can_print(sign)), signs[0])
        text = min((text for text in texts if sign in text), key=len)
        raise QuizgenError(
            f'no font on this computer has "{sign}" (U+{ord(sign):04X}), as in "{text[:60]}". '
            "Install one, such as a Noto font for that script.",
            command_hint="Or name its file with --font.",
        )


def _print_files(papers: Sequence[Booklet], release: Release) -> Iterator[tuple[str, list[Booklet]]]:
    has_rooms = any(booklet.student.room for booklet in papers)
    bundles = defaultdict(list)
    for booklet in papers:
        student = booklet.student
        room = safe_name("-".join(student.room.lower().split()))
        name = f"room-{room}" if student.room else "no-room" if has_rooms else "all"
        if not student.id and release.papers[student.paper].kind == "spare":
            name = "spares"
        bundles[name + "-large-print" * student.large_print].append(booklet)
    for name, bundle in bundles.items():
        for index, start in enumerate(range(0, len(bundle), MAX_PAPERS_IN_A_PRINT_FILE), 1):
            suffix = f".{index}" if len(bundle) > MAX_PAPERS_IN_A_PRINT_FILE else ""
            yield name + suffix, bundle[start : start + MAX_PAPERS_IN_A_PRINT_FILE]


def write_print_files(release: Release, papers: Sequence[Booklet], own: Output, instructor: Output) -> None:
    for name, bundle in _print_files(papers, release):
        save(instructor / "print" / f"{name}.pdf", joined((own / f"{booklet.file}.pdf").read() for booklet in bundle))


def write_solutions(release: Release, typesetter: Typesetter, solutions: Sequence[Booklet], instructor: Output) -> None:
    def typeset(booklet: Booklet) -> None:
        content = typesetter.pdf(source("solutions", release, booklet=booklet))
        save(instructor / "solutions" / f"{booklet.file}.pdf", content)

    list(in_threads(typeset, solutions, "Typesetting solutions"))


def write(release: Release, folder: Output) -> list[str]:
    check_math(release)
    typesetter, pages = typesetter_for(release), _pages(release)
    papers, (solutions, lost) = booklets(release), solution_booklets(release)
    check_fonts(release, typesetter, papers)
    own, instructor = folder / STUDENTS / "pdf", folder / INSTRUCTOR / "pdf"
    apart = {booklet.file: booklet for booklet in papers if booklet.student.large_print or not _fits(booklet, pages)}
    # A line for the edition stays, though empty, since it may push the cover onto a further page.
    blank = replace(papers[0], student=Student(""), edition=papers[0].edition and "\u00a0", header="")
    jobs = [(own / f"{b.file}.pdf", "flowing" if b.file in apart else "exam", b) for b in papers]
    jobs.append((instructor / "blank-template.pdf", "blank", blank))

    def typeset(job: tuple[Output, str, Booklet]) -> None:
        path, template, booklet = job
        text = partial(source, template, release, booklet=booklet, pages=pages)
        try:
            save(path, typesetter.pdf(text(fit=False)))
        except QuizgenError:
            # Text may have run into its answer box, so retry with it scaled to fit. Any other error is raised again.
            save(path, typesetter.pdf(text(fit=True)))

    list(in_threads(typeset, jobs, "Typesetting"))
    write_solutions(release, typesetter, solutions, instructor)
    write_print_files(release, papers, own, instructor)
    concerned = {
        "papers in large print, or with a question that nobody had when the pages were laid out, do not match the "
        "blank template, so mark them apart from the scanned ones": list(apart),
        "in a shuffled section every place is as large as the largest question, and holds different questions on "
        "different papers. Leave shuffle off for fewer pages, or for one rubric a place": [
            section.title or str(number) for number, section in enumerate(release.sections, 1) if section.shuffle
        ],
    }
    return lost + losses("PDF", concerned)
