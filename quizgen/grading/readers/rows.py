"""What the readers share: their shape, and the cells that several kinds of file have."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from quizgen.errors import Place, QuizgenError
from quizgen.grading.records import Responses
from quizgen.releases.model import Release
from quizgen.releases.tables import Table


class Reader(NamedTuple):
    fits: Callable[[Sequence[str], Release], bool]
    """Says whether a row, written as `tables.heading` writes it, is this kind's header."""
    read: Callable[[Table, Release], Responses]


def decimal_in(cell: str, what: str, place: Place) -> float | None:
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
