"""A choice of one option, among computed or listed ones."""

from __future__ import annotations

from typing import Self

from quizgen.authoring.question_fields import PartChecker
from quizgen.expressions.formulas import Formula
from quizgen.kinds.fields import Measured, Symbolic
from quizgen.kinds.formula import typed as typed_formula
from quizgen.kinds.number import typed as typed_number
from quizgen.kinds.options import computed, listed
from quizgen.kinds.options.listed import Listed
from quizgen.kinds.options.rejudging import rejudged
from quizgen.variants.context import PartContext, is_ordinary
from quizgen.variants.model import Part


class Choice(Listed, Measured, Symbolic):
    example = "answer: 12"

    @property
    def tries_every_mistake(self) -> bool:
        return not self.options

    def check(self, checker: PartChecker) -> None:
        if not self.options:
            checker.require("answer")
        for name in sorted(self.model_fields_set & ({"only", "show", "range"} if self.options else {"pick"})):
            raise checker.error(f'has "{name}", which is for {"computed" if self.options else "listed"} options.', name)
        super().check(checker)

    def build(self, asked: PartContext[Self]) -> Part:
        if asked.settings.as_kind in ("number", "formula") and (typed := _typed(asked)):
            return typed
        return listed.build(asked, toxic=self.toxic) if self.options else computed.build(asked)

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        return rejudged(asked, issued) if issued.options else _typed(asked) or self.build(asked)


def _typed(asked: PartContext[Choice]) -> Part | None:
    """Return the part as whichever typed kind fits its key, if one does."""
    if asked.has_key and isinstance(asked.key, Formula):
        return typed_formula(asked)
    return typed_number(asked) if asked.has_key and is_ordinary(asked.key) else None
