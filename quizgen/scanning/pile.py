"""Reading a pile of pages on every core. Each page is put away as soon as it is read."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from threadpoolctl import threadpool_limits

from quizgen.errors import QuizgenError
from quizgen.grading.records import ScannedPage, Submission
from quizgen.grading.scanned_papers import MAY_BE_DROPPED
from quizgen.releases.model import Release
from quizgen.scanning.alignment import as_jpeg, is_blank, straightened
from quizgen.scanning.answers import picture_of, read_page
from quizgen.scanning.files import Source, is_black_and_white, load, sources_in, unpack
from quizgen.scanning.outcomes import PageRead, Skipped
from quizgen.targets.paper.layout import PAGE_SIZES
from quizgen.targets.scan.page_marks import release_tag
from quizgen.targets.scan.papers import Reprinter
from quizgen.targets.scan.printings import Printing, recorded
from quizgen.workers import in_threads

Keep = Callable[[str, bytes], None]
"""Stores a page's picture under a name. It is called from several threads."""
_AGAIN = "Scan it again, flat and whole"


def _read(
    release: Release, printings: Mapping[str, Printing], reprinter: Reprinter, file: str, source: Source, keep: Keep
) -> PageRead | Skipped:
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
    answers = read_page(release, printing, number, page.ink, image, reprinter)
    if not all(answer.text or answer.doubt for answer in answers) and is_black_and_white(source):
        answers = tuple(
            answer if answer.text else replace(answer, doubt=answer.doubt or MAY_BE_DROPPED) for answer in answers
        )
    submission = Submission(
        {"id": printing.owner},
        answers,
        paper=printing.paper,
        page=ScannedPage(image, printing.id, number, *PAGE_SIZES[page.size], identity),
    )
    return PageRead(file, str(source), submission)


def read_pile(
    release: Release, files: Sequence[tuple[Path, str]], keep: Keep, progress: Callable[[int, int], None] | None = None
) -> Iterator[PageRead | Skipped]:
    """Read files, each given with its name for messages. `progress` is told the pages done, and how many there are."""
    printings, reprinter = recorded(release), Reprinter(release)
    sources: list[tuple[str, Source]] = []
    with TemporaryDirectory(prefix="quizgen-scans-") as scratch:
        for path, name in files:
            for found in _pages_in(path, name, Path(scratch)):
                if isinstance(found, Skipped):
                    yield found
                else:
                    sources.append((name, found))
        # Each core has a page of its own, so the libraries' own threads would only wait on each other.
        cv2.setNumThreads(1)
        with threadpool_limits(1):
            read = partial(_read, release, printings, reprinter)
            for done, outcome in enumerate(in_threads(lambda job: read(*job, keep), sources, "Reading pages"), 1):
                if progress:
                    progress(done, len(sources))
                yield outcome


def _pages_in(path: Path, name: str, scratch: Path) -> Iterator[Source | Skipped]:
    try:
        files = unpack(path, name, scratch)
    except QuizgenError as error:
        yield Skipped(name, "damaged", error.message)
        return
    for inner_path, inner_name in files:
        try:
            yield from sources_in(inner_path, inner_name)
        except QuizgenError as error:
            yield Skipped(inner_name, "damaged", error.message)
