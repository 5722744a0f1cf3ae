"""The box in which each widget is answered on paper. Templates draw these, and never look at a widget."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, assert_never

from quizgen.marking.widgets import Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.releases.labels import option_texts
from quizgen.variants.model import Part

_WIDTH, _WIDE, _FULL_WIDTH = 170, 320, 1000
_HEIGHT, _ESSAY_HEIGHT, _PROGRAM_HEIGHT = 38, 130, 200


@dataclass(frozen=True, slots=True)
class AnswerBox:
    """Lengths are in points."""

    width: int = _WIDTH
    height: int = _HEIGHT
    caption: str = "Answer"
    caption_without_bubbles: str = ""
    """For a format in which letters are written, where that differs."""
    cells: list[list[str]] = field(default_factory=list)
    """The rows of small boxes inside it, each with its caption."""
    hint: str = ""
    """How to write the answer on one line, where there is no box."""
    is_wide: bool = False
    holds_working: bool = False
    """Whether all is written inside it, so that it takes the part's room."""
    on_scans: Literal["bubbles", "bubble_rows", "cells", "entries", "area"] = "area"


def _open_box(part: Part, usual_height: int, caption: str = "Answer") -> AnswerBox:
    height = usual_height if part.space is None else max(_HEIGHT, part.space)
    return AnswerBox(_FULL_WIDTH, height, caption, holds_working=True)


def answer_box(part: Part) -> AnswerBox:
    match widget := part.widget:
        case Numeric():
            return AnswerBox(on_scans="cells")
        case Line():
            return AnswerBox(_WIDE, 46, is_wide=True) if widget.is_wide else AnswerBox()
        case Word():
            return AnswerBox(_WIDE)
        case Pick():
            captions = ("Fill in all that apply", "All that apply") if widget.many else ("Fill in one", "One letter")
            return AnswerBox(max(_WIDTH, 26 * len(option_texts(part)) + 14), 44, *captions, on_scans="bubbles")
        case PickEach():
            width = max(_WIDTH, 36 * len(widget.right) + 8)
            return AnswerBox(width, 52, "A letter in each", "", widget.labels, widget.hint, on_scans="bubble_rows")
        case Grid(cells=rows):
            width, cells = max(_WIDTH, 62 * len(rows[0]) + 8), [[""] * len(row) for row in rows]
            return AnswerBox(width, 28 * len(rows) + 20, cells=cells, hint=widget.hint, on_scans="entries")
        case Essay():
            return _open_box(part, _ESSAY_HEIGHT)
        case Editor():
            return _open_box(part, _PROGRAM_HEIGHT, "Your program")
        case Upload():
            return _open_box(part, _PROGRAM_HEIGHT, "Draw or write here")
        case _:
            assert_never(widget)


def working_room(part: Part) -> int:
    """Return the room that a part asks for beside or above its box."""
    return 0 if answer_box(part).holds_working else part.space or 0
