"""A LaTeX file as one text: its `\\input` files put in, its comments taken out and its verbatim text set aside."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from quizgen.errors import Place, QuizgenError
from quizgen.importers.packages import Package, leads_out
from quizgen.prose.from_latex import without_code

MAX_LATEX_LENGTH = 2_000_000
MAX_INPUTS = 1000
_INPUT = re.compile(
    r"\\\\|\\(input|include|subfile|usepackage)(?![a-zA-Z])(?:\[[^\]]*\])?\s*(?:\{([^{}]*)\}|([^\s{}\\%]+))"
)


class LatexSource:
    def __init__(self, package: Package, name: str) -> None:
        self.package, self.folder = package, posixpath.dirname(name)
        self.held: list[str] = []
        self.lines: list[str] = []
        self.places: list[Place] = []
        """Where each line came from."""
        self.inputs = self.length = 0
        self._add(name, ())

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def place(self, line: int | None) -> Place:
        return self.places[min(line or 1, len(self.places)) - 1]

    def find(self, written: str, suffixes: tuple[str, ...], place: Place) -> str | None:
        """Return the name in the package of a file that the LaTeX names."""
        if leads_out(written) or written.startswith(("|", "~")):
            raise QuizgenError(f'"{written}" leads out of this file\'s folder. Copy the file into the folder.', place)
        names = (posixpath.normpath(path + suffix) for path in self._paths(written) for suffix in suffixes)
        return next((name for name in names if self.package.read(name, place) is not None), None)

    def _paths(self, written: str) -> Iterator[str]:
        """Overleaf starts a path at the top of the project, which may be above the file and above what was given."""
        folders, steps = self.folder.split("/"), posixpath.normpath(written).split("/")
        for depth in range(len(folders), -1, -1):
            yield posixpath.join(*folders[:depth], written)
        for count in range(1, len(steps)):
            above = self.package.location
            if above is None or f"/{above}".endswith("/" + "/".join(steps[:count])):
                yield "/".join(steps[count:])

    def _add(self, name: str, within: tuple[str, ...]) -> None:
        text = self.package.text(name)
        self.inputs, self.length = self.inputs + 1, self.length + len(text)
        if name in within or len(within) > 20:
            raise QuizgenError("this file is put into itself by \\input, without end.", self.package.place(name))
        if self.inputs > MAX_INPUTS or self.length > MAX_LATEX_LENGTH:
            message = f"the LaTeX is past the limit of {MAX_LATEX_LENGTH // 10**6} MB or {MAX_INPUTS:,} files."
            raise QuizgenError(message, self.package.place(name))
        for number, line in enumerate(without_code(text, self.held).split("\n"), 1):
            place, start = self.package.place(name, number), 0
            for command in _INPUT.finditer(line):
                if command[1]:
                    self._append(line[start : command.start()] + "%", place)
                    self._include(command[1], (command[2] or command[3] or "").strip(' "'), place, (*within, name))
                    start = command.end()
            self._append(line[start:] or "%" * bool(start), place)

    def _append(self, line: str, place: Place) -> None:
        self.lines.append(line)
        self.places.append(place)

    def _include(self, command: str, written: str, place: Place, within: tuple[str, ...]) -> None:
        if command == "usepackage":
            for name in filter(None, (self.find(one.strip(), (".sty",), place) for one in written.split(","))):
                self._add(name, within)
        elif found := self.find(written, (".tex", ""), place):
            self._add(found, within)
        else:
            raise QuizgenError(f'the file "{written}" of this \\{command} is not in the folder.', place)
