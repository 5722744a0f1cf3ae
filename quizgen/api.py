"""The commands `solve`, `build` and `grade` as Python functions."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from quizgen.solvers.plugins import load_plugins

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]


def _path(given: Location | None) -> Path | None:
    return None if given is None else Path(given)


def _paths(given: Locations) -> list[Path]:
    return [Path(given)] if isinstance(given, (str, os.PathLike)) else [Path(one) for one in given]


def solve(expression: str) -> Any:
    """Return an expression's value: an int or a Fraction if it is exact, and otherwise a float."""
    from quizgen.solvers.calculator import as_python, value_of

    load_plugins()
    return as_python(value_of(expression))


def build(
    exam: Location,
    *,
    roster: Location | None = None,
    versions: int | None = None,
    to: str | Iterable[str] = (),
    seed: str | int | None = None,
    out: Location | None = None,
    spares: int = 0,
    avoid: Locations = (),
    amend: bool = False,
    cover: Location | None = None,
    header: Location | None = None,
    font: Locations = (),
    paper_size: str | None = None,
    autograder_feedback: str | None = None,
    all_solutions: bool = False,
    restore_zeros: bool = False,
    bank: Locations = (),
    plugin: Locations = (),
) -> Path:
    """Make or extend a release, as `quizgen build` does, and return its folder. Its notes come as one warning."""
    from quizgen.folders import building

    load_plugins(_paths(plugin))
    options = building.BuildOptions(
        os.fspath(exam),
        roster=_path(roster),
        versions=versions,
        to=[to] if isinstance(to, str) else list(to),
        seed=None if seed is None else str(seed),
        out=_path(out),
        banks=_paths(bank),
        spares=spares,
        avoid=_paths(avoid),
        amend=amend,
        cover=_path(cover),
        header=_path(header),
        font=_paths(font),
        paper_size=paper_size,
        autograder_feedback=autograder_feedback,
        all_solutions=all_solutions,
        restore_zeros=restore_zeros,
    )
    built = building.build(options)
    if built.notes:
        warnings.warn("\n".join(built.notes), stacklevel=2)
    return built.folder


def grade(
    release: Location,
    responses: Locations = (),
    *,
    attempts: Literal["last", "first", "highest"] | None = None,
    paper: str = "",
    column: str = "",
) -> Path:
    """Add response files to a release, grade all that it holds, and return the folder of grades.

    `attempts` says which of a student's attempts counts, and `column` heads the scores for Canvas's gradebook. Both
    are remembered. `paper` is the version that the students in these files took.
    """
    from quizgen.folders.changes import GRADES
    from quizgen.folders.grading import grade_folder

    grade_folder(Path(release), _paths(responses), attempts=attempts, paper=paper, column=column)
    return Path(release) / GRADES
