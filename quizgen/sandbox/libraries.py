"""Finding the files of the libraries that a question allows. No others are put into the sandbox."""

from __future__ import annotations

import re
from functools import cache
from importlib import metadata
from pathlib import Path

from quizgen.errors import QuizgenError


class SandboxError(QuizgenError):
    """A program could not be run, through no fault of its own."""


@cache
def library_files(libraries: tuple[str, ...]) -> dict[str, Path]:
    """Return the top-level files and folders of these installed distributions, and of all that they require."""
    files: dict[str, Path] = {}
    pending, seen = list(libraries), set(libraries)
    for name in pending:
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            if name in libraries:
                raise SandboxError(f'the question allows "{name}", which is missing. Run: pip install {name}') from None
            # It is required only on another system, or by another version of Python.
            continue
        listed = distribution.read_text("RECORD") or distribution.read_text("top_level.txt") or name
        tops = {re.split("[/,]", line)[0] for line in listed.splitlines()} - {"", "..", "__pycache__"}
        files |= {top: path for top in tops if (path := Path(str(distribution.locate_file(top)))).exists()}
        for requirement in distribution.requires or ():
            required = re.split(r"[^\w.-]", requirement)[0]
            if "extra" not in requirement.partition(";")[2] and required not in seen:
                seen.add(required)
                pending.append(required)
    return files
