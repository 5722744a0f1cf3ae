"""Reading a pile of pages on every core. Each page is put away as soon as it is read."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import cv2
from threadpoolctl import threadpool_limits

from quizgen.errors import QuizgenError
from quizgen.grading.records import ScannedPage, Submission
from quizgen.releases.model import Release
from quizgen.scanning.alignment import as_jpeg, is_blank, straightened
from quizgen.scanning.answers import picture_of, read_field
from quizgen.scanning.files import Source, load, sources_in
from quizgen.scanning.outcomes import PageRead, Skipped
from quizgen.targets.paper.layout import PAGE_SIZES
from quizgen.targets.scan.page_marks import release_tag
from quizgen.targets.scan.printings import Printing, recorded
from quizgen.workers import in_threads

Keep = Callable[[str, bytes], None]
"""Stores a page's picture under a name. It is called from several threads."""
_AGAIN = "Scan it again, flat and whole"


def _read(release: Release, printings: Mapping[str, Printing], source: Source, keep: Keep) -> PageRead | Skipped:
    try:
        grey = load(source)
    except QuizgenError as error:
        return Skipped(str(source), "damaged", error.message)
    if (page := straightened(grey)) is None:
        if is_blank(grey):
            return Skipped(str(source), "blank", "blank")
        return Skipped(
            str(source), "unreadable", f"no corner marks were found. If it is of this exam: {_AGAIN.lower()}"
        )
    if page.code is None:
        return Skipped(str(source), "unreadable", f"its code cannot be read. {_AGAIN}")
    if page.code.release != release_tag(release):
        return Skipped(str(source), "foreign", "from another release, of another exam")
    if (printing := printings.get(page.code.printing)) is None:
        return Skipped(str(source), "foreign", "from another release of this exam")
    content, number = as_jpeg(page.ink), page.code.page
    image = f"{hashlib.blake2b(content, digest_size=10).hexdigest()}.jpg"
    keep(image, content)
    identity = picture_of(printing.identity.grown(4, 6), image, page.ink) if number == 1 else None
    submission = Submission(
        {"id": printing.owner},
        tuple(read_field(release, field, page.ink, image) for field in printing.on_page(number)),
        paper=printing.paper,
        page=ScannedPage(image, printing.id, number, *PAGE_SIZES[page.size], identity),
    )
    return PageRead(source.name, str(source), submission)


def read_pile(
    release: Release, files: Sequence[tuple[Path, str]], keep: Keep, progress: Callable[[int, int], None] | None = None
) -> Iterator[PageRead | Skipped]:
    """Read files, each given with its name for messages. `progress` is told the pages done, and how many there are."""
    printings = recorded(release)
    sources: list[Source] = []
    for path, name in files:
        try:
            sources += sources_in(path, name)
        except QuizgenError as error:
            yield Skipped(name, "damaged", error.message)
    # Each core has a page of its own, so the libraries' own threads would only wait on each other.
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        outcomes = in_threads(lambda source: _read(release, printings, source, keep), sources, "Reading pages")
        for done, outcome in enumerate(outcomes, 1):
            if progress:
                progress(done, len(sources))
            yield outcome
