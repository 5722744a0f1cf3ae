"""Changes that graders make to a rubric."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from quizgen.grading.correction import Correction
from quizgen.prose.tree import literally
from quizgen.variants.model import RubricItem


@dataclass(frozen=True, kw_only=True)
class RubricEdit(Correction, ABC):
    """Applies to one part, on every variant of one bank question."""

    question: str
    source: str
    """The question's id in its bank, which differs within a pool."""
    part: str
    rubric_item: str

    @abstractmethod
    def edit(self, item: RubricItem | None) -> RubricItem | None:
        """Return the item after this change. None stands for an item that the rubric lacks."""


@dataclass(frozen=True, kw_only=True)
class AddRubricItem(RubricEdit):
    kind = "rubric_add"
    say: str
    share: float

    def edit(self, item: RubricItem | None) -> RubricItem:
        return RubricItem(self.rubric_item, literally(self.say), self.share)


@dataclass(frozen=True, kw_only=True)
class ReweightRubricItem(RubricEdit):
    kind = "rubric_reweight"
    share: float

    def edit(self, item: RubricItem | None) -> RubricItem | None:
        return item and item._replace(share=self.share)


@dataclass(frozen=True, kw_only=True)
class RewordRubricItem(RubricEdit):
    kind = "rubric_reword"
    say: str

    def edit(self, item: RubricItem | None) -> RubricItem | None:
        return item and RubricItem(item.id, literally(self.say), item.share)
