"""A statement that is true or false."""

from __future__ import annotations

from collections.abc import Collection
from typing import Self

from quizgen.authoring.question_fields import PartChecker
from quizgen.expressions.display import text
from quizgen.kinds.fields import Keyed
from quizgen.marking.kinds.true_false import TrueFalseRule
from quizgen.variants.context import PartContext
from quizgen.variants.model import Part

TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class TrueFalse(Keyed):
    example = "answer: 2 < 3"
    has_options = True

    def check(self, checker: PartChecker) -> None:
        checker.require("answer")

    def key_source(self, names: Collection[str]) -> str | None:
        word = str(self.answer).lower()
        return text(TRUTHS[word]) if word in TRUTHS and self.answer not in names else self.answer

    def build(self, asked: PartContext[Self]) -> Part:
        if not isinstance(asked.key, bool):
            raise asked.fault(f"the key must be true or false, not {text(asked.key)}.", "answer")
        answer = text(asked.key)
        return asked.part(TrueFalseRule(answer, wrong=asked.typed_mistakes()), "", answer, answer.capitalize())
