"""Loading an instructor's own solvers. This is the only place where quizgen runs Python that it did not ship."""

from __future__ import annotations

import runpy
import traceback
from collections.abc import Iterable
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from quizgen.errors import Place, QuizgenError

LOADED_FILES: list[Path] = []
"""The plug-in files that this process has loaded, so that a worker process can load the same."""


@cache
def _load_installed() -> None:
    for entry in entry_points(group="quizgen.solvers"):
        try:
            entry.load()
        except (Exception, SystemExit) as error:
            raise QuizgenError(f'the installed plug-in "{entry.name}" failed to load: {error}') from error


def load_plugins(files: Iterable[str | Path] = ()) -> None:
    """Load the installed plug-ins, and the named files."""
    _load_installed()
    for file in map(str, files):
        if not Path(file).is_file():
            raise QuizgenError("there is no such plug-in file.", Place(file))
        try:
            # Each file is a module of its own, so that one cannot replace another's solver unnoticed.
            runpy.run_path(file, run_name=f"plug-in {Path(file).resolve()}".replace(".", "_"))
        except (Exception, SystemExit) as error:
            lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
            line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
            cause = "it calls exit()." if isinstance(error, SystemExit) else error
            raise QuizgenError(f"the plug-in failed to load: {cause}", Place(file, line)) from error
        LOADED_FILES.append(Path(file).resolve())
