"""What marking says of one answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from quizgen.errors import QuizgenError

Verdict = Literal["correct", "incorrect", "unreadable", "blank", "pending"]


class WrongAnswer(NamedTuple):
    """Where a mistake leads."""

    answer: str
    """A frozen value, or an option's letter. In `select`, the option that is misjudged."""
    mistakes: tuple[str, ...]
    """One name; two when an option comes from a pair; none for a listed option that only has feedback."""
    feedback: str
    credit: float = 0.0
    """The share of the part's points that it earns."""


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    credit: float = 0.0
    """The share of the part's points that it earns. It means nothing while the answer needs review."""
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    """Markdown, by the question's author."""
    reason: str = ""
    """Why a person must look at it. Plain text, which may quote the student and may hint at the key."""
    followed: bool = False
    """True when it is right only given the student's own earlier answers."""

    @property
    def needs_review(self) -> bool:
        return self.verdict in ("unreadable", "pending")


@dataclass(frozen=True, slots=True)
class ReadAs:
    """How an answer was read, whatever the key is. Both fields are empty for a blank and for free text."""

    latex: str = ""
    problem: str = ""
    """Plain text. If `latex` is set too, the answer can be read in more than one way."""


class Unreadable(QuizgenError):
    """An answer that cannot be read. The message suits the student, and tells nothing of the key."""


BLANK = Mark("blank")
CORRECT = Mark("correct", 1.0)


def diagnosed(explanations: Iterable[WrongAnswer]) -> Mark:
    """Return the mark of a wrong answer. Where several mistakes explain it, it earns the best of their credits.

    An answer that its author gives all the points is a second right answer.
    """
    found = list(explanations)
    credit = max((wrong.credit for wrong in found), default=0.0)
    return Mark(
        "correct" if credit >= 1 else "incorrect",
        credit,
        tuple(dict.fromkeys(name for wrong in found for name in wrong.mistakes)),
        "\n\n".join(dict.fromkeys(wrong.feedback for wrong in found if wrong.feedback)),
    )
