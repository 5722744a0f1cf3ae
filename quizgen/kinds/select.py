"""A selection of any number of listed options."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import BeforeValidator

from quizgen.authoring.fields import lower_case
from quizgen.authoring.question_fields import PartChecker
from quizgen.kinds.options import listed
from quizgen.kinds.options.listed import Listed
from quizgen.kinds.options.rejudging import rejudged
from quizgen.marking.kinds.select import Scoring
from quizgen.variants.context import PartContext
from quizgen.variants.model import Part


class Select(Listed):
    example = "options: [{text: two, correct: yes}, {text: three, correct: yes}, {text: four}]"
    scoring: Annotated[Scoring, BeforeValidator(lower_case)] = "per_option"

    @property
    def leads(self) -> bool:
        return False

    @property
    def select_scoring(self) -> Scoring:
        return self.scoring

    def check(self, checker: PartChecker) -> None:
        checker.require("options")
        super().check(checker)

    def build(self, asked: PartContext[Self]) -> Part:
        return listed.build(asked)

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        return rejudged(asked, issued) if issued.options else self.build(asked)
