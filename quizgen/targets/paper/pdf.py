"""PDFs: one for each student, files to print by room, a blank template for scanning, and solutions."""

from __future__ import annotations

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
MAX_PAPERS_IN_A_PRINT_FILE = 500


def _source(template: str, release: Release, **values: object) -> str:
    size = paper_size(release)
    return render(f"pdf/{template}.typ", prose=to_typst, string=quoted, size=size, layout=layout, **values)


def _pages(release: Release) -> list[list[Cell]]:
    """Return the recorded layout, or work one out."""
    recorded = json.loads(release.export_options.get(LAYOUT_OPTION, "{}"))
    if recorded.get("paper_size") == paper_size(release):
        return [[Cell(*cell) for cell in page] for page in recorded["pages"]]
    check_math(release)
    booklet, samples = booklets(release)[0], [printed(variant, 1) for variant in layout.samples(release)]
    source = _source("measure", release, booklet=booklet, samples=samples)
    found = Typesetter(release.export_options.get("font", "")).measured(source)
    return layout.lay_out(release, booklet, found["variants"], found["sections"], paper_size(release))


def settle(release: Release) -> dict[str, str]:
    return {LAYOUT_OPTION: json.dumps({"paper_size": paper_size(release), "pages": _pages(release)})}


def _fits(booklet: Booklet, pages: list[list[Cell]]) -> bool:
    cells = {(cell.question, cell.part) for page in pages for cell in page}
    return all((question.number - 1, len(question.parts) - 1) in cells for question in booklet.questions)


def _check_fonts(release: Release, typesetter: Typesetter, papers: Sequence[Booklet]) -> None:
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


def write(release: Release, folder: Output) -> list[str]:
    check_math(release)
    typesetter, pages = Typesetter(release.export_options.get("font", "")), _pages(release)
    papers, (solutions, lost) = booklets(release), solution_booklets(release)
    _check_fonts(release, typesetter, papers)
    own, instructor = folder / STUDENTS / "pdf", folder / INSTRUCTOR / "pdf"
    apart = {booklet.file: booklet for booklet in papers if booklet.student.large_print or not _fits(booklet, pages)}
    blank = replace(papers[0], student=Student(""), edition="", header="")
    jobs = [(own / f"{b.file}.pdf", "flowing" if b.file in apart else "exam", b) for b in papers]
    jobs += [(instructor / "solutions" / f"{booklet.file}.pdf", "solutions", booklet) for booklet in solutions]
    jobs.append((instructor / "blank-template.pdf", "blank", blank))

    def typeset(job: tuple[Output, str, Booklet]) -> None:
        path, template, booklet = job
        source = partial(_source, template, release, booklet=booklet, pages=pages)
        try:
            save(path, typesetter.pdf(source(fit=False)))
        except QuizgenError:
            # Some text ran into its answer box. Any other fault comes again.
            save(path, typesetter.pdf(source(fit=True)))

    list(in_threads(typeset, jobs, "Typesetting"))
    for name, bundle in _print_files(papers, release):
        save(instructor / "print" / f"{name}.pdf", joined((own / f"{booklet.file}.pdf").read() for booklet in bundle))
    concerned = {
        "papers in large print, or with a question that nobody had when the pages were laid out, do not match the "
        "blank template, so mark them apart from the scanned ones": list(apart),
        "in a shuffled section every place is as large as the largest question, and holds different questions on "
        "different papers. Leave shuffle off for fewer pages, or for one rubric a place": [
            section.title or str(number) for number, section in enumerate(release.sections, 1) if section.shuffle
        ],
    }
    return lost + losses("PDF", concerned)
