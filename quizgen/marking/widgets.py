"""The few ways in which a part is answered. Targets and pages know these, and never a part's kind.

A widget holds what a platform needs to mark by itself, so it is not for a student's eyes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from quizgen.marking.marks import WrongAnswer
from quizgen.marking.tolerances import Tolerance

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True, slots=True)
class Numeric:
    """A box for one number."""

    name: ClassVar[str] = "numeric"
    key: str
    tolerance: Tolerance | None = None
    wrong: tuple[WrongAnswer, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    """A box for one line of text."""

    name: ClassVar[str] = "line"
    is_wide: bool = False


@dataclass(frozen=True, slots=True)
class Pick:
    """The part's options, of which one is picked, or any number."""

    right: tuple[str, ...]
    """Letters. After a rekey there may be none, or several where only one is picked."""
    many: bool = False
    scoring: str = ""
    """With `many`, "per_option" or "all_or_nothing"."""
    words: tuple[str, ...] = ()
    """Fixed options, such as true and false, in place of the part's own. A response is the word, not its letter."""

    @property
    def name(self) -> str:
        return "pick_many" if self.many else "pick_one"

    def response(self, letters: Sequence[str]) -> str:
        """Return picked options as a response."""
        return ";".join(self.words[LETTERS.index(at)] if self.words else at for at in letters)


@dataclass(frozen=True, slots=True)
class Essay:
    """Room for several lines, which a person marks."""

    name: ClassVar[str] = "essay"


Widget = Numeric | Line | Pick | Essay
