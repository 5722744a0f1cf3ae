"""A part that is answered in words, and marked by a person."""

from __future__ import annotations

from typing import Self

from quizgen.marking.kinds.text import TextRule
from quizgen.variants.context import Asked, Kind
from quizgen.variants.model import Part


class Text(Kind):
    example = "points: 2"

    def build(self, asked: Asked[Self]) -> Part:
        return asked.part(TextRule())
