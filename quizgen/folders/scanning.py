"""`quizgen scan`: pages' pictures go to `records/pages/`, and their answers join the records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.folders.changes import PAGES, changing
from quizgen.folders.grading import open_gradebook
from quizgen.releases.storage import load_release, locked
from quizgen.scanning import is_visible
from quizgen.workflows.scan import Scanned, check_can_scan, with_pages


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := sorted(
            file for file in path.rglob("*") if file.is_file() and is_visible(file.relative_to(path))
        ):
            yield from inside
        else:
            raise QuizgenError("there are no files in this folder.", Place(str(path)))


def scan_folder(folder: Path, paths: Sequence[Path]) -> Scanned:
    """A page's picture is named by its content, so a run that is stopped leaves nothing that the next one trips on."""
    release = load_release(folder)
    check_can_scan(release)
    from quizgen.scanning.pile import read_pile

    def keep(name: str, content: bytes) -> None:
        if not (folder / PAGES / name).exists():
            write_atomically(folder / PAGES / name, content)

    # Reading takes minutes, and others may correct grades meanwhile.
    outcomes = list(read_pile(release, [(path, str(path)) for path in _files(paths)], keep))
    del release
    with locked(folder):
        scanned = with_pages(open_gradebook(folder), outcomes)
        if scanned.pages:
            with changing(folder) as change:
                change.put_grades(scanned.book)
    return scanned
