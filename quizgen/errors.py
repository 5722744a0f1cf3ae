"""The one kind of error that quizgen shows to people."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """A file, and a line in it when one is known."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class QuizgenError(Exception):
    """Bad input. The message says where it is and what to do about it."""

    def __init__(self, message: str, place: Place | None = None, *, command_hint: str = "") -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place
        self.command_hint = command_hint
        """Advice in terms of the command line's options, which a web page leaves out."""

    def __str__(self) -> str:
        return self.message if self.place is None else f"{self.place}: {self.message}"


class MathError(QuizgenError):
    """An expression that cannot be read, or that has no value."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return ' Did you mean "x"?' for the known word that is nearest, or nothing if none is near."""
    from difflib import get_close_matches

    by_case = {name.lower(): name for name in sorted(known)}
    word = word.lower()[:200]
    near = get_close_matches(word, by_case, n=1) or [
        name for name in by_case if min(len(name), len(word)) > 2 and (word.startswith(name) or word in name)
    ]
    return f' Did you mean "{by_case[near[0]]}"?' if near else ""
