"""The LaTeX in a question or exam file: finding its macros, and rewriting its prose as Markdown with `$…$` math.

A question carries its preambles among its images, under names that no image can have. So they are frozen with a
release, and a change to them is noticed, as a change to a picture is.
"""

from __future__ import annotations

import base64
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
# In the order in which they are read, so that a later one outranks an earlier one.
_COURSE, _EXAM, _OWN = "(1) ", "(2) ", "(3) "
_PROSE = (
    "title",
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
_EXPRESSIONS = ("steps", "where", "symbols", "examples", "set", "with", "tags", "macros")


def _encoded(path: Path) -> str:
    return base64.b64encode(read_text(path, MAX_FILE_BYTES).replace("\r\n", "\n").encode()).decode()


def _named(document: Document, folder: Path, roots: Sequence[Path]) -> Path | None:
    if (name := document.data.get("macros")) is None:
        return None
    if not isinstance(name, str) or not name.lower().endswith((".tex", ".sty", ".cls")):
        raise document.error('"macros" must name one .tex, .sty or .cls file.', "macros")
    # Path.is_file raises on a name that is too long.
    for path in filter(os.path.isfile, (start / name for start in (folder, *roots))):
        if any(path.resolve().is_relative_to(root.resolve()) for root in (folder, *roots)):
            return path
        raise document.error(f'"{name}" leads out of the course\'s folder. Copy the file into it.', "macros")
    raise document.error(f'there is no macro file "{name}" beside this file.', "macros")


def read_preambles(document: Document, path: Path, roots: Sequence[Path], *, is_exam: bool = False) -> dict[str, str]:
    """Return, in base 64, the nearest `macros.tex` at or above a file within `roots`, and the file that it names."""
    bounds = [root.resolve() for root in (*roots, Path())]
    above = [one for one in path.resolve().parents if any(map(one.is_relative_to, bounds))]
    course = next((file for one in (path.parent, *above, *roots) if (file := one / COURSE_MACROS).is_file()), None)
    found = {_COURSE: course, _EXAM if is_exam else _OWN: _named(document, path.parent, bounds)}
    return {rank + file.name: _encoded(file) for rank, file in found.items() if file}


@lru_cache(maxsize=32)
def _macros(preambles: tuple[tuple[str, str], ...]) -> Macros:
    macros: dict[str, Macro] = {}
    for name, data in preambles:
        macros = read_macros(base64.b64decode(data).decode(), name[len(_OWN) :], macros)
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


def in_markdown(document: Document, files: Mapping[str, str]) -> Document:
    """Return the document with its prose rewritten. Its text and its lines stay those of the file."""
    ranks = (_COURSE, _EXAM, _OWN)
    macros = _macros(
        tuple(
            sorted(
                entry
                for entry in files.items()
                if entry[0].startswith(ranks) and entry[0].lower().endswith((".tex", ".sty", ".cls"))
            )
        )
    )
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
