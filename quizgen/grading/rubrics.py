"""Rubrics as they stand: a question file's items, with those that graders have added or reweighted since."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from quizgen.errors import QuizgenError
from quizgen.grading.records import Correction, Records
from quizgen.grading.results import Grades, amount
from quizgen.prose.tree import literally
from quizgen.releases.model import Release
from quizgen.variants.model import MAX_RUBRIC_ITEMS, Part, RubricItem, Variant

MAX_SAY_LENGTH = 500
_ADDED = "added-"


class Rubrics:
    def __init__(self, records: Records) -> None:
        self._count = len(records.corrections)
        self._edits: dict[tuple[str, str, str], list[Correction]] = defaultdict(list)
        for one in records.standing:
            if one.kind == "rubric":
                self._edits[one.question, one.source, one.part].append(one)

    def of(self, variant: Variant, part: Part) -> tuple[RubricItem, ...]:
        items = {item.id: item for item in part.rubric}
        for edit in self._edits.get((variant.slot, variant.question, part.id), ()):
            if edit.value:
                items[edit.rubric_item] = RubricItem(edit.rubric_item, literally(edit.value), edit.credit or 0)
            elif edit.rubric_item in items:
                items[edit.rubric_item] = items[edit.rubric_item]._replace(share=edit.credit or 0)
        return tuple(items.values())

    def added(self, variant: Variant, part: Part, say: str, points: float) -> Correction:
        """Return the correction that gives this part a further item, on every variant of its question."""
        if not 0 < len(say) <= MAX_SAY_LENGTH:
            raise QuizgenError(f"Say what the item is for, in at most {MAX_SAY_LENGTH} characters.")
        if len(self.of(variant, part)) >= MAX_RUBRIC_ITEMS:
            raise QuizgenError(f"A rubric has at most {MAX_RUBRIC_ITEMS} items.")
        # The record only grows, so no id is used twice, even after an undo.
        made = _edit(variant, part, f"{_ADDED}{self._count}", points, f'Add the item "{say}" to', "for")
        return replace(made, value=say)

    def reweighted(self, variant: Variant, part: Part, item: str, points: float) -> Correction:
        ids = [one.id for one in self.of(variant, part)]
        if item not in ids:
            raise QuizgenError("This item is no longer in the rubric.")
        return _edit(variant, part, item, points, f"Reweight item {ids.index(item) + 1} of", "to")


def _edit(variant: Variant, part: Part, item: str, points: float, verb: str, link: str) -> Correction:
    if not (part.points and abs(points) <= part.points + 1e-6):
        raise QuizgenError(f"An item may add or take at most the part's {amount(part.points)} points.")
    summary = f"{verb} the rubric of {variant.slot}:{part.id}, {link} {amount(points)} of {amount(part.points)}"
    where = Correction("rubric", summary, (), variant.slot, part.id, source=variant.question)
    return replace(where, rubric_item=item, credit=points / part.points)


def items_with_rubrics(release: Release, records: Records, grades: Grades) -> set[str]:
    """Return the review items that wait to be marked by a rubric."""
    rubrics = Rubrics(records)
    waiting = (part for one in grades.students for part in one.parts if part.score is None and part.concern == "text")
    return {part.item for part in waiting if rubrics.of(release.variants[part.variant], part.issued(release))}


def credit_for(ticked: Iterable[RubricItem]) -> float:
    """Return the share of a part that these items earn together: never less than none, or more than all."""
    share = math.fsum(item.share for item in ticked)
    # Weights are shown to six decimals, and three thirds that were typed so must make a whole.
    return 1.0 if share > 1 - 1e-5 else 0.0 if share < 1e-9 else share


@dataclass(frozen=True, slots=True)
class RubricCount:
    """How often each item of one rubric applied. `variant` is the one whose wording is shown."""

    variant: Variant
    part: Part
    marked: int
    items: Sequence[tuple[RubricItem, int]]
    overruled: int = 0
    """Answers whose score a correction has set. They count neither as marked nor for any item."""


def rubric_counts(release: Release, grades: Grades) -> list[RubricCount]:
    found: dict[tuple[str, str, str], RubricCount] = {}
    marked: Counter[tuple[str, str, str]] = Counter()
    overruled: Counter[tuple[str, str, str]] = Counter()
    ticks: Counter[tuple[tuple[str, str, str], str]] = Counter()
    for result in (part for student in grades.students for part in student.parts if part.rubric):
        variant = release.variants[result.variant]
        key = variant.slot, variant.question, result.part
        if key not in found:
            found[key] = RubricCount(variant, result.issued(release), 0, [(item, 0) for item in result.rubric])
        if result.is_overruled:
            overruled[key] += 1
        else:
            marked[key] += 1
            ticks.update((key, item.id) for item in result.ticked)
    return [
        replace(
            one,
            marked=marked[key],
            overruled=overruled[key],
            items=[(item, ticks[key, item.id]) for item, _ in one.items],
        )
        for key, one in sorted(found.items())
    ]
