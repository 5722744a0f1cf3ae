"""A release's quizzes, as groups from each of which Canvas draws one item."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from quizgen.errors import QuizgenError
from quizgen.prose.tree import printable
from quizgen.releases.labels import is_picked, part_letter, rounded_points
from quizgen.releases.model import Release, Slot
from quizgen.targets.canvas.forms import asked_parts, is_provisional
from quizgen.targets.canvas.items import QtiItem, item_for
from quizgen.targets.canvas.plan import SPLIT_IS_NOT_WRITTEN, layout_of, plan_of, variants_by_question
from quizgen.targets.losses import bonus_notice
from quizgen.variants.model import Part, Variant

Marker = tuple[str, str]
"""A variant, and the letter of a part if the item asks one of several."""


@dataclass(frozen=True, slots=True)
class Group:
    ident: str
    title: str
    points: float
    preface: str
    """The section's instructions, repeated in each stem so that it stands alone."""
    members: list[tuple[Variant, list[str]]]
    """Each item's variant, and the ids of the parts that it asks."""
    is_bonus: bool

    @property
    def counted_points(self) -> float:
        """A Classic Quiz's maximum is the sum of its groups, so a bonus is worth nothing there until quizgen posts."""
        return 0 if self.is_bonus else self.points

    @property
    def is_provisional(self) -> bool:
        """Whether Canvas's own mark may differ from quizgen's."""
        return self.is_bonus or any(
            is_provisional([part for part in asked_parts(variant) if part.id in ids]) for variant, ids in self.members
        )

    def parts(self) -> Iterator[tuple[Variant, Part]]:
        return ((variant, part) for variant, ids in self.members for part in variant.parts if part.id in ids)

    def markers(self) -> Iterator[Marker]:
        for variant, ids in self.members:
            names = [part.id for part in variant.parts]
            yield variant.id, part_letter(names.index(ids[0])) if len(ids) < len(names) else ""

    def items(self, *, new_quizzes: bool) -> Iterator[QtiItem]:
        for variant, ids in self.members:
            try:
                yield item_for(variant, ids, self.preface, has_ordering=new_quizzes)
            except QuizgenError as error:
                message = f"Canvas, {variant.slot}:{ids[0]} (variant {variant.id}): {error.message}"
                raise QuizgenError(message, command_hint=error.command_hint) from None


def _digest(*names: str) -> str:
    return hashlib.blake2b("\0".join(names).encode(), digest_size=16).hexdigest()


def quiz_ident(release: Release, version: str = "") -> str:
    """Return the identifier by which a second import of this release, or of one version, is told from a new quiz."""
    return "q" + _digest("canvas", release.seed, release.name, *filter(None, [version]))


def quiz_title(release: Release, version: str = "") -> str:
    return printable(f"{release.title} (version {version})" if version else release.title)


def groups_of(release: Release, version: str = "") -> list[Group]:
    """Return the groups of the quiz that draws from every variant, or of the quiz that holds one version."""
    if layout_of(release) == "split":
        raise QuizgenError(f"{SPLIT_IS_NOT_WRITTEN}.")
    return list(_fixed(release, version) if version else _drawn(release))


def total_points(groups: Iterable[Group]) -> float:
    return round(sum(group.counted_points for group in groups), 6)


def _preface(release: Release, slot: Slot, points: float) -> str:
    instructions = release.sections[slot.section].instructions if release.sections else ""
    return f"{instructions}\n\n{bonus_notice(points)}".strip() if slot.bonus else instructions


def _drawn(release: Release) -> Iterator[Group]:
    plan, variants = plan_of(release), variants_by_question(release)
    for number, slot in enumerate(release.slots, 1):
        members = [
            (variant, ids)
            for question, (ids,) in plan[slot.id].items()
            for variant in _markable(variants[slot.id][question])
        ]
        points = round(members[0][0].points, 6)
        ident = "g" + _digest(quiz_ident(release), slot.id, "0")
        yield Group(ident, f"Question {number}", points, _preface(release, slot, points), members, slot.bonus)


def _markable(variants: list[Variant]) -> list[Variant]:
    """Leave out the variants that could not be made a choice, if others could: all students get one kind of item."""
    if not any(part.as_choice for variant in variants for part in variant.parts):
        return variants
    return [variant for variant in variants if all(map(is_picked, asked_parts(variant)))] or variants


def _fixed(release: Release, version: str) -> Iterator[Group]:
    """Nothing is drawn, so each part can have the type of item that suits it, and still share its numbers."""
    slots = {slot.id: slot for slot in release.slots}
    for number, variant in enumerate(release.variants_on(version), 1):
        for index, (part, points) in enumerate(zip(variant.parts, rounded_points(variant, 6), strict=True)):
            yield Group(
                ident="g" + _digest(quiz_ident(release, version), variant.slot, str(index)),
                title=f"Question {number}{part_letter(index) if len(variant.parts) > 1 else ''}",
                points=points,
                preface=_preface(release, slots[variant.slot], points),
                members=[(variant, [part.id])],
                is_bonus=slots[variant.slot].bonus,
            )
