"""A part that is answered with a word or a short phrase."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import Field

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import Prose, Scalar, shorthand
from quizgen.marking.kinds.word import WordRule
from quizgen.prose.tree import literally
from quizgen.variants.context import Kind, PartContext
from quizgen.variants.model import Part


class WordPart(Kind):
    example = "answer: [naïve Bayes, NB]"
    answer: Annotated[list[Prose], Field(min_length=1), shorthand(lambda text: [text], Scalar | list[Scalar])]
    """The accepted text, or a list of them, of which students are shown the first. Each may hold << values >>, or
    name a step that gives a text."""

    def prose(self) -> dict[Address, str | None]:
        return super().prose() | {("answer", index): text for index, text in enumerate(self.answer)}

    def build(self, asked: PartContext[Self]) -> Part:
        key, *others = dict.fromkeys(_accepted(asked, index) for index in range(len(self.answer)))
        return asked.part(WordRule(key, accepted=tuple(others)), "", key, literally(key))


def _accepted(asked: PartContext[WordPart], index: int) -> str:
    written = asked.fields.answer[index]
    value = asked.solved.run[written] if written in asked.solved.question.needs else None
    if not (text := " ".join((value if isinstance(value, str) else asked.prose("answer", index)).split())):
        raise asked.fault("an accepted answer is empty.", "answer", index)
    return text
