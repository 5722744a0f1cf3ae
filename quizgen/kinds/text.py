"""A part that is answered in words, and marked by a person."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import Fields, Prose
from quizgen.authoring.question_fields import PartChecker
from quizgen.marking.kinds.text import TextRule
from quizgen.variants.context import Kind, PartContext
from quizgen.variants.model import MAX_RUBRIC_ITEMS, Part, RubricItem


class RubricFields(Fields):
    say: Prose
    """What the answer does, as graders and students read it. It may use << values >>."""
    points: Annotated[float, Field(ge=-10_000, le=10_000)]
    """What it adds to the score. Below zero, it takes points off."""


class Text(Kind):
    example = "points: 2"
    rubric: Annotated[list[RubricFields], Field(max_length=MAX_RUBRIC_ITEMS)] = []
    """The items that a grader ticks. Without `points`, the part is worth all that they add."""

    @model_validator(mode="after")
    def _worth_its_items(self) -> Self:
        if self.rubric and "points" not in self.model_fields_set:
            return self.model_copy(update={"points": self._most})
        return self

    @property
    def _most(self) -> float:
        return sum(item.points for item in self.rubric if item.points > 0)

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        if self.rubric and not 0 < self.points <= self._most + 1e-9:
            message = f"has a rubric that can earn {self._most:g} of {self.points:g} points. Scores start from zero,"
            raise checker.error(f"{message} so its items must add up to full marks.", "rubric")
        for index, item in enumerate(self.rubric):
            if not item.say.strip():
                raise checker.error("has a rubric item that says nothing.", "rubric", index)
            if abs(item.points) > self.points:
                raise checker.error(f"is worth {self.points:g}, which no rubric item may exceed.", "rubric", index)

    def prose(self) -> dict[Address, str | None]:
        return super().prose() | {("rubric", index, "say"): item.say for index, item in enumerate(self.rubric)}

    def build(self, asked: PartContext[Self]) -> Part:
        items = (
            RubricItem(str(index + 1), asked.prose("rubric", index, "say"), item.points / self.points)
            for index, item in enumerate(self.rubric)
        )
        return replace(asked.part(TextRule()), rubric=tuple(items))
