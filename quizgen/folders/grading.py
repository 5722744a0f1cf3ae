"""Grading in a release folder: `records/` accumulates, and `grades/` is replaced whole."""

from __future__ import annotations

import getpass
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes
from quizgen.folders.changes import changing, load_records
from quizgen.grading.records import Responses
from quizgen.grading.results import Grades
from quizgen.releases.model import Release
from quizgen.releases.storage import load_release, locked
from quizgen.tables.reading import MAX_TABLE_BYTES
from quizgen.workflows.grade import Gradebook, graded, grader_for, parse_responses, with_responses
from quizgen.workflows.programs import with_runs

if TYPE_CHECKING:
    from quizgen.workflows.correct import Corrected


def login() -> str:
    """Return who is at the keyboard, if the system knows."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return ""


def open_gradebook(folder: Path) -> Gradebook:
    return graded(grader_for(load_release(folder)), load_records(folder))


def _read(release: Release, folder: Path, path: Path, paper: str) -> Responses:
    if path.is_dir() or path.suffix.lower() in (".zip", ".py", ".ipynb"):
        from quizgen.folders.handed_in import read_submissions  # It loads YAML and PDFium, which a table does not need.

        return read_submissions(release, folder, path, paper)
    return parse_responses(release, read_bytes(path, MAX_TABLE_BYTES), str(path), paper)


def grade_folder(
    folder: Path, files: Sequence[Path], *, attempts: str | None = None, paper: str = "", column: str = ""
) -> Grades:
    with locked(folder):
        release = load_release(folder)
        read = (_read(release, folder, file, paper) for file in files)
        book = with_responses(
            grader_for(release), load_records(folder), read, time.time(), attempts=attempts, column=column
        )
        if not book.records.imports:
            raise QuizgenError("no responses have been imported yet. Name a file of them.", Place(str(folder)))
        book, problems = with_runs(book)
        with changing(folder) as change:
            change.put_grades(book)
        return replace(book.grades, notes=(*book.grades.notes, *problems, *change.notes))


def correct_folder(folder: Path, correct: Callable[[Gradebook], Corrected], *, dry_run: bool) -> Corrected:
    """Store what `correct` makes of the grades. A dry run writes nothing, not even a lock."""
    with nullcontext() if dry_run else locked(folder):
        outcome = correct(open_gradebook(folder))
        if not dry_run:
            with changing(folder) as change:
                change.put_grades(outcome.after)
                before, after = outcome.before.release, outcome.after.release
                if after != before:
                    change.put_release(after)
                if after.withdrawn != before.withdrawn:
                    change.put_exports(after)
        return outcome
