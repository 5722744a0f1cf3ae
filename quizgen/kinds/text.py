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


class WithRubric(Kind):
    rubric: Annotated[list[RubricFields], Field(max_length=MAX_RUBRIC_ITEMS)] = []
    """The items that a grader ticks."""

    @property
    def rubric_total(self) -> float:
        return sum(item.points for item in self.rubric if item.points > 0)

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        for index, item in enumerate(self.rubric):
            if not item.say.strip():
                raise checker.error("has a rubric item that says nothing.", "rubric", index)
            if abs(item.points) > self.points:
                raise checker.error(f"is worth {self.points:g}, which no rubric item may exceed.", "rubric", index)

    def prose(self) -> dict[Address, str | None]:
        return super().prose() | {("rubric", index, "say"): item.say for index, item in enumerate(self.rubric)}

    def rubric_items(self, asked: PartContext[Self]) -> tuple[RubricItem, ...]:
        return tuple(
            RubricItem(str(index + 1), asked.prose("rubric", index, "say"), item.points / (self.points or 1))
            for index, item in enumerate(self.rubric)
        )


class Text(WithRubric):
    """Without `points`, it is worth all that its rubric's items add."""

    example = "points: 2"

    @model_validator(mode="after")
    def _worth_its_items(self) -> Self:
        if self.rubric and "points" not in self.model_fields_set:
            return self.model_copy(update={"points": self.rubric_total})
        return self

    def check(self, checker: PartChecker) -> None:
        if self.rubric and not 0 < self.points <= self.rubric_total + 1e-9:
            message = f"has a rubric that can earn {self.rubric_total:g} of {self.points:g} points."
            raise checker.error(f"{message} Scores start from zero, so its items must add up to full marks.", "rubric")
        super().check(checker)

    def build(self, asked: PartContext[Self]) -> Part:
        return replace(asked.part(TextRule()), rubric=self.rubric_items(asked))
