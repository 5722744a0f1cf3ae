"""A plain-text file in which a student has written each answer after its label, such as `2b:`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from quizgen.marking.widgets import (
    Editor,
    Essay,
    Grid,
    Line,
    Numeric,
    Pick,
    PickEach,
    Upload,
    Widget,
    Word,
    assert_never,
)

_LABEL = re.compile(
    r"(?i)(?:q(?:uestion)?\s*)?([0-9]{1,4})\s*\.?\s*\(?([a-z]{1,2})?\)?\s*(?:[:=]|(?<=\))|\.(?=\s|$))(.*)"
)
_PAPER = re.compile(r"(?i)(?:paper|version)\s*[:=](.*)")
_MOST_QUOTED = 500


def _head(line: str) -> str:
    """Return a line for finding its label, sign for sign. An answer is not normalised, since x² and x2 differ."""
    return "".join(unicodedata.normalize("NFKC", sign)[:1] for sign in line)


def _takes_lines(widget: Widget) -> bool:
    match widget:
        case Grid() | Essay():
            return True
        case Numeric() | Line() | Word() | Pick() | PickEach() | Editor() | Upload():
            return False
        case _:
            assert_never(widget)


def has_labels(text: str) -> bool:
    return any(_LABEL.fullmatch(_head(line.strip())) for line in text.splitlines())


def named_paper(text: str) -> str:
    lines = (line.strip() for line in text.splitlines())
    return next((line[match.start(1) :].strip() for line in lines if (match := _PAPER.fullmatch(_head(line)))), "")


class AnswersFile:
    """The answers in a file. `widgets` has the widget of each label on the student's paper."""

    def __init__(self, text: str, widgets: Mapping[str, Widget]) -> None:
        self._widgets = widgets
        self._blocks: dict[str, list[list[str]]] = {label: [] for label in widgets}
        self.unknown: list[str] = []
        """Labels that the paper does not have."""
        self.strays: dict[int, tuple[str, str]] = {}
        """The lines that were not read, by number, each with the label that it stands under."""
        lines = [line.strip() for line in text.splitlines()]
        labelled = [self._labelled(line) for line in lines]
        last = {found[0]: number for number, found in enumerate(labelled, 1) if found}
        current = ""
        for number, (line, found) in enumerate(zip(lines, labelled, strict=True), 1):
            is_essay = isinstance(widgets.get(current), Essay)
            # Inside an essay, "1. …" is a list, unless it is the only place where that part can still be answered.
            if found and is_essay and (self._blocks.get(found[0]) != [] or last[found[0]] != number):
                found = None
            if found and current in widgets and not self._blocks[current][-1] and re.fullmatch(r"[0-9]+\.", line):
                found = None
            if found:
                current = self._begin(*found)
            elif line.startswith("#"):
                current = current if is_essay else ""
            elif line and (is_essay or not _PAPER.fullmatch(_head(line))):
                self._continue(current, number, line)
        self.answers = {
            label: list(dict.fromkeys("\n".join(block) for block in blocks if block))
            for label, blocks in self._blocks.items()
        }

    def _labelled(self, line: str) -> tuple[str, str] | None:
        if not (match := _LABEL.fullmatch(_head(line))):
            return None
        number, letter = str(int(match[1])), (match[2] or "").lower()
        return number if letter == "a" and number in self._widgets else number + letter, line[match.start(3) :].strip()

    def _begin(self, label: str, answer: str) -> str:
        if label in self._blocks:
            self._blocks[label].append([answer] if answer else [])
        else:
            self.unknown.append(label)
        return label

    def _continue(self, label: str, number: int, line: str) -> None:
        block = self._blocks[label][-1] if label in self._blocks else None
        if block is not None and (not block or _takes_lines(self._widgets[label])):
            block.append(line)
        else:
            self.strays[number] = label, line

    def may_belong_to(self, label: str) -> str:
        """Return the unread lines under a part, or for a part with no answer, those under none."""
        is_blank = not self.answers[label]
        lines = (
            line for under, line in self.strays.values() if under == label or (is_blank and under not in self.answers)
        )
        return " / ".join(lines)[:_MOST_QUOTED]
