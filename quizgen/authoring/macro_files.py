"""The LaTeX in a question or exam file: finding its macros, and rewriting its prose as Markdown with `$…$` math."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from quizgen.authoring.documents import MAX_FILE_BYTES, Address, Document
from quizgen.errors import Place, QuizgenError
from quizgen.files import read_text
from quizgen.prose.authored import as_markdown, raw_latex
from quizgen.prose.macros import Macro, Macros, expand, read_macros

COURSE_MACROS = "macros.tex"
_SUFFIXES = (".tex", ".sty", ".cls")
# In the order in which they are read, so that a later one outranks an earlier one.
_COURSE, _EXAM, _OWN = "(1) ", "(2) ", "(3) "
_PROSE = (
    "instructions",
    "short",
    "prompt",
    "solution",
    "ask",
    "say",
    "text",
    "left",
    "right",
    "extra",
    "items",
)
_EXPRESSIONS = ("steps", "where", "symbols", "examples", "set", "with", "tags", "macros", "title")


def _named(document: Document, folder: Path, roots: Sequence[Path]) -> Path | None:
    if (name := document.data.get("macros")) is None:
        return None
    if not isinstance(name, str) or not name.lower().endswith(_SUFFIXES):
        raise document.error('"macros" must name one .tex, .sty or .cls file.', "macros")
    # Path.is_file raises on a name that is too long.
    for path in filter(os.path.isfile, (start / name for start in (folder, *roots))):
        if any(path.resolve().is_relative_to(root.resolve()) for root in (folder, *roots)):
            return path
        raise document.error(f'"{name}" leads out of the course\'s folder. Copy the file into it.', "macros")
    raise document.error(f'there is no macro file "{name}" beside this file.', "macros")


def with_macros(document: Document, folder: Path, roots: Sequence[Path], exam: Document | None = None) -> Document:
    """Give a file in `folder` the nearest `macros.tex` within `roots`, its exam's macros and those that it names."""
    bounds = [root.resolve() for root in (*roots, Path())]
    above = [one for one in folder.resolve().parents if any(map(one.is_relative_to, bounds))]
    course = next((file for one in (folder, *above, *roots) if (file := one / COURSE_MACROS).is_file()), None)
    found = {_COURSE: course, _OWN if "parts" in document.data else _EXAM: _named(document, folder, bounds)}
    preambles = {rank + file.name: read_text(file, MAX_FILE_BYTES) for rank, file in found.items() if file}
    preambles |= {name: text for name, text in (exam.preambles if exam else {}).items() if name.startswith(_EXAM)}
    return replace(document, preambles=preambles)


def preambles_among(files: Mapping[str, str]) -> dict[str, str]:
    """Pick the preambles out of the files that a release keeps for a question or an exam. The others are images."""
    return {name: text for name, text in files.items() if "/" not in name and name.lower().endswith(_SUFFIXES)}


@lru_cache(maxsize=32)
def _macros(preambles: tuple[tuple[str, str], ...]) -> Macros:
    macros: dict[str, Macro] = {}
    for name, text in preambles:
        macros = read_macros(text, name[len(_OWN) :], macros)
    return macros


def _is_prose(address: Address, text: str) -> bool:
    name = next(step for step in reversed(address) if isinstance(step, str))
    is_free = address[0] in ("labels", "params")
    # A label is bare math, and a cell or an option's value may be that or prose.
    return "$" in text or "\\(" in text if is_free or name not in _PROSE else True


def _texts(value: object, address: Address) -> Iterator[tuple[Address, str]]:
    if isinstance(value, str):
        yield address, value
    elif isinstance(value, (dict, list)):
        for step, entry in value.items() if isinstance(value, dict) else enumerate(value):
            # Under "parts" and "mistakes" the names are the author's own.
            if step not in _EXPRESSIONS or address in (("parts",), ("mistakes",), ("labels",)) or "params" in address:
                yield from _texts(entry, (*address, step))


def in_markdown(document: Document) -> Document:
    """Return the document with its prose rewritten. Its text and its lines stay those of the file."""
    macros = _macros(tuple(sorted(document.preambles.items())))
    changed: dict[Address, str] = {}
    for address, text in _texts(document.data, ()):
        try:
            if _is_prose(address, text):
                changed[address] = as_markdown(text, macros)
            elif address[0] in ("labels", "params"):
                changed[address] = expand(text, macros)
        except QuizgenError as error:
            raise document.error(error.message, *address) from None

    def rebuilt(value: object, address: Address) -> object:
        if isinstance(value, dict):
            return {name: rebuilt(entry, (*address, name)) for name, entry in value.items()}
        if isinstance(value, list):
            return [rebuilt(entry, (*address, index)) for index, entry in enumerate(value)]
        return changed.get(address, value)

    return replace(document, data={name: rebuilt(value, (name,)) for name, value in document.data.items()})


def raw_latex_faults(document: Document) -> Iterator[QuizgenError]:
    """Yield a fault for each LaTeX command that `in_markdown` left in the prose."""
    lines = document.text.split("\n")
    for address, text in _texts(document.data, ()):
        for command in dict.fromkeys(
            raw_latex(text) if address[0] not in ("labels", "params") and _is_prose(address, text) else ()
        ):
            start = document.place(*address).line or 1
            line = next((number for number, line in enumerate(lines[start - 1 :], start) if command in line), start)
            advice = "Put math between $ signs, write text in Markdown, or put code between backticks."
            if command.startswith((r"\ref", r"\eqref")):
                advice = r"No equation in the same piece of prose has that \label."
            yield QuizgenError(f"students would see {command} as it is typed. {advice}", Place(document.name, line))
