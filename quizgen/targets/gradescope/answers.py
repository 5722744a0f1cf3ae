"""Cells of an online assignment's `submission_metadata.csv`, read as responses."""

from __future__ import annotations

import re

from quizgen.errors import QuizgenError
from quizgen.grading.records import Answer
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_picked
from quizgen.releases.model import Release
from quizgen.targets.gradescope.markup import to_gradescope
from quizgen.targets.gradescope.online import asked
from quizgen.targets.responses import cell_answer, chosen
from quizgen.variants.model import Part

_NUMBER = re.compile(r"([1-9][0-9]{0,3})(?:\.([1-9][0-9]{0,3}))?")
_RUBY_HASH = re.compile(r'(?s)\{\s*"0"\s*=>\s*(.*)\}')
_STRING = re.compile(r'(?s)"((?:[^"\\]|\\.)*)"')
_NEXT_OPTION = re.compile(r"[,;\n]\s*(?=[A-Z]\.\s)")


def read_cell(release: Release, paper: str, number: str, cell: str) -> list[Answer]:
    """Return the answer under `Question NUMBER Response`. A question that only holds sub-questions gives none."""
    variants, match = release.variants_on(paper), _NUMBER.fullmatch(number.strip())
    if not match or int(match[1]) > len(variants) or int(match[2] or 1) > len(variants[int(match[1]) - 1].parts):
        raise QuizgenError(f'paper {paper} has no question "{number}". Is the file from another assignment?')
    variant, cell = variants[int(match[1]) - 1], cell.strip()
    cell = "" if cell in ("{}", "[]") else cell
    if not match[2] and len(variant.parts) > 1:
        # An answer here means that the parts were pasted into one question, in an order that we cannot know.
        return [cell_answer(variant, part, part, cell, None) for part in variant.parts if cell]
    part = variant.parts[int(match[2] or 1) - 1]
    return [cell_answer(variant, part, asked(part), cell, _response(asked(part), cell))]


def _strings(listing: str) -> list[str] | None:
    """Return the entries of a Ruby string or list of strings, or None if it holds anything else."""
    if _STRING.sub("", listing).strip("[], \n") not in ("", "nil"):
        return None
    unescaped = (re.sub(r"\\(.)", lambda sign: {"n": "\n"}.get(sign[1], sign[1]), s) for s in _STRING.findall(listing))
    return [entry.strip() for entry in unescaped if entry.strip()]


def _ticked(part: Part, cell: str) -> list[str] | None:
    """Split a list of options, whose own texts may hold what looks like the start of another."""
    for letter, option in zip(LETTERS, part.options, strict=False):
        if _NEXT_OPTION.search(option.text):
            written = to_gradescope(option.text, {}, line=True).replace("\u2060", "")
            if f"{letter}. " in cell and written not in cell:
                return None
            cell = cell.replace(f"{letter}. {written}", f"{letter}. …")
    return _NEXT_OPTION.split(cell)


def _response(part: Part, cell: str) -> str | None:
    wrapped = _RUBY_HASH.fullmatch(cell)
    entries: list[str] | None = [cell] if cell else []
    if wrapped or (is_picked(part) and cell.startswith('["')):
        entries = _strings(wrapped[1] if wrapped else cell)
    elif part.picks_many and cell:
        entries = _ticked(part, cell)
    if entries is None:
        return None
    if not is_picked(part):
        return "".join(entries) if len(entries) < 2 else None
    # Our options begin with their letters, so a bare number could as well be an option's position as its value.
    return None if any(entry.isdigit() for entry in entries) else chosen(part, entries)
