"""What a reader of response files is, and the cells that several kinds of file have."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from quizgen.errors import Place, QuizgenError
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.releases.model import Release
from quizgen.tables.reading import Table

SUBMITTED = ("submitted", "submitted at", "submission time", "completed")
"""How quizgen, Canvas, Gradescope and Moodle head the time at which a row was handed in."""
DISPUTED = "The platform gave points for this answer, and quizgen gives none. Compare it with the attempt there."
"""A reader's doubt that lapses once the part is rekeyed, since the platform then holds the wrong key."""
HANDED_IN_APART = "This part is handed in as a file. Give quizgen the files, or mark it on the platform."
"""A reader's doubt on an empty box, which never replaces a file that has been read."""


class Reader(NamedTuple):
    source: str
    """Stored with what it reads, so it never changes."""
    fits: Callable[[Sequence[str], Release], bool]
    """Says whether a row, written as `tables.heading` writes it, is this kind's header."""
    read: Callable[[Table, Release], Responses]
    place: Callable[[Release, str, Submission], Iterable[Answer]] | None = None
    """For a file that only numbers its columns. Given the student's paper, it finds each answer's part."""
    is_whole_attempt: bool = False
    """Whether a blank is the student's own, and so replaces an earlier answer. A blank in a typed sheet does not."""
    not_asked: Callable[[Release], Collection[tuple[str, str]]] | None = None
    """Returns the questions and parts that the platform left out, which then do not count."""


def decimal_in(cell: str, what: str, place: Place | None = None) -> float | None:
    """Return a small number such as a score, with either decimal mark, or None for an empty cell."""
    text = unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-")
    if text and not re.fullmatch(r"[-+]?(?:[0-9]{1,9}\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?", text):
        raise QuizgenError(f'{what} is "{cell[:40]}", which is not a number.', place)
    return float(text) if text else None


def attempt_in(cell: str, place: Place) -> int | None:
    number = decimal_in(cell, "the attempt", place)
    if number is not None and not number.is_integer():
        raise QuizgenError(f'the attempt is "{cell}", which is not a whole number.', place)
    return None if number is None else int(number)
