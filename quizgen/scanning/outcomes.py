"""What becomes of each page of a pile."""

from __future__ import annotations

from typing import Literal, NamedTuple

from quizgen.grading.records import Submission


class PageRead(NamedTuple):
    file: str
    where: str
    """The file and the page in it."""
    submission: Submission


class Skipped(NamedTuple):
    where: str
    kind: Literal["damaged", "blank", "unreadable", "foreign"]
    reason: str
