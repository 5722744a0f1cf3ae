"""Rubrics as they stand: a question file's items, with those that graders have added or changed since."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from quizgen.errors import QuizgenError
from quizgen.grading.corrections.rubric_edits import AddRubricItem, ReweightRubricItem, RewordRubricItem, RubricEdit
from quizgen.grading.records import Records, RubricMark
from quizgen.grading.results import Grades, amount
from quizgen.releases.model import Release
from quizgen.variants.model import MAX_RUBRIC_ITEMS, Part, RubricItem, Variant

MAX_SAY_LENGTH = 500
_ADDED = "added-"


class Rubrics:
    def __init__(self, records: Records) -> None:
        self._count = len(records.corrections)
        self._edits: dict[tuple[str, str, str], list[RubricEdit]] = defaultdict(list)
        for edit in records.standing:
            if isinstance(edit, RubricEdit):
                self._edits[edit.question, edit.source, edit.part].append(edit)

    def of(self, variant: Variant, part: Part) -> tuple[RubricItem, ...]:
        items = {item.id: item for item in part.rubric}
        for edit in self._edits.get((variant.slot, variant.question, part.id), ()):
            if item := edit.edit(items.get(edit.rubric_item)):
                items[item.id] = item
        return tuple(items.values())

    def add_item(self, variant: Variant, part: Part, say: str, points: float) -> AddRubricItem:
        """Return the correction that gives this part a further item, on every variant of its question."""
        _check_wording(say)
        if len(self.of(variant, part)) >= MAX_RUBRIC_ITEMS:
            raise QuizgenError(f"A rubric has at most {MAX_RUBRIC_ITEMS} items.")
        worth = f"{amount(points)} of {amount(part.points)}"
        summary = f'Add the item "{say}" to the rubric of {variant.slot}:{part.id}, for {worth}'
        # The record only grows, so no id is used twice, even after an undo.
        where = _locate(variant, part, f"{_ADDED}{self._count}")
        return AddRubricItem(summary=summary, say=say, share=_share_of_part(points, part), **where)

    def reweight_item(self, variant: Variant, part: Part, item: str, points: float) -> ReweightRubricItem:
        summary = f"Reweight {self._name_item(variant, part, item)}, to {amount(points)} of {amount(part.points)}"
        return ReweightRubricItem(summary=summary, share=_share_of_part(points, part), **_locate(variant, part, item))

    def reword_item(self, variant: Variant, part: Part, item: str, say: str) -> RewordRubricItem:
        """Return the correction that changes what an item says. Its ticks stay."""
        _check_wording(say)
        summary = f'Reword {self._name_item(variant, part, item)}, to "{say}"'
        return RewordRubricItem(summary=summary, say=say, **_locate(variant, part, item))

    def _name_item(self, variant: Variant, part: Part, item: str) -> str:
        ids = [known.id for known in self.of(variant, part)]
        if item not in ids:
            raise QuizgenError("This item is no longer in the rubric.")
        return f"item {ids.index(item) + 1} of the rubric of {variant.slot}:{part.id}"


class _ItemLocation(TypedDict):
    question: str
    source: str
    part: str
    rubric_item: str


def _locate(variant: Variant, part: Part, item: str) -> _ItemLocation:
    return {"question": variant.slot, "source": variant.question, "part": part.id, "rubric_item": item}


def _check_wording(say: str) -> None:
    if not say.strip() or len(say) > MAX_SAY_LENGTH:
        raise QuizgenError(f"Say what the item is for, in at most {MAX_SAY_LENGTH} characters.")


def _share_of_part(points: float, part: Part) -> float:
    if not (part.points and abs(points) <= part.points + 1e-6):
        raise QuizgenError(f"An item may add or take at most the part's {amount(part.points)} points.")
    return points / part.points


def still_counts(mark: RubricMark, rubric: Sequence[RubricItem]) -> bool:
    """Say whether ticks still decide a score. If all that they rest on was undone, the answer waits again."""
    basis = mark.ticks or mark.offered
    return any(item.id in basis for item in rubric) if basis else bool(rubric)


def check_items_stay(before: Release, after: Release, marks: Iterable[RubricMark]) -> None:
    """Ticks refer to an item by its position in the question file, so refuse a change that moves ticked items."""
    for name in {mark.variant for mark in marks if mark.ticks}:
        for old, new in zip(before.variants[name].parts, after.variants[name].parts, strict=True):
            wordings = {item.say for item in new.rubric}
            kept = {(item.id, item.say) for item in new.rubric}
            if any(item.say in wordings and (item.id, item.say) not in kept for item in old.rubric):
                raise QuizgenError(
                    f"the rubric of {before.variants[name].slot}:{old.id} has ticks, so its items must keep their "
                    "places. Add new items at the end, and give an item 0 points in place of removing it."
                )


def items_with_rubrics(release: Release, records: Records, grades: Grades) -> set[str]:
    """Return the review items that wait to be marked by a rubric."""
    rubrics = Rubrics(records)
    waiting = (
        part for student in grades.students for part in student.parts if part.score is None and part.concern == "text"
    )
    return {part.item for part in waiting if rubrics.of(release.variants[part.variant], part.issued(release))}


def credit_for(ticked: Iterable[RubricItem], start: float = 0) -> float:
    """Return the share of a part that these items earn together: never less than none, or more than all."""
    share = start + math.fsum(item.share for item in ticked)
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
