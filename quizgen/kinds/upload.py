"""A part that is answered with pictures or a PDF, and marked by a person."""

from __future__ import annotations

from dataclasses import replace
from typing import Self

from quizgen.kinds.text import Text
from quizgen.marking.kinds.upload import UploadRule
from quizgen.variants.context import PartContext
from quizgen.variants.model import Part


class UploadPart(Text):
    takes_file = True

    def build(self, asked: PartContext[Self]) -> Part:
        return replace(asked.part(UploadRule()), rubric=self.rubric_items(asked))
