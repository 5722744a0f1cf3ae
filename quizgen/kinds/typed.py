"""What the kinds share whose answer is typed, unless an exam or a poll asks for a choice."""

from __future__ import annotations

from abc import abstractmethod
from typing import Self

from quizgen.authoring.question_fields import PartChecker
from quizgen.kinds.fields import Computed
from quizgen.kinds.options import computed
from quizgen.kinds.options.rejudging import rejudged
from quizgen.variants.context import PartContext
from quizgen.variants.model import Part


class Typed(Computed):
    can_be_choice = True

    @property
    def tries_every_mistake(self) -> bool:
        return True

    @abstractmethod
    def as_typed(self, asked: PartContext[Self]) -> Part: ...

    def check(self, checker: PartChecker) -> None:
        checker.require("answer")
        super().check(checker)

    def build(self, asked: PartContext[Self]) -> Part:
        return computed.build(asked) if asked.settings.as_kind == "choice" else self.as_typed(asked)

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        return rejudged(asked, issued) if issued.options else self.as_typed(asked)
