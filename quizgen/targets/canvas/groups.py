"""A release's quizzes, as groups from each of which Canvas draws one item."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.errors import QuizgenError
from quizgen.prose.tree import printable
from quizgen.releases.labels import is_picked, part_letter, rounded_points
from quizgen.releases.model import Release, Slot
from quizgen.targets.canvas.forms import Layout, abilities_for
from quizgen.targets.canvas.items import QtiItem, item_for
from quizgen.targets.canvas.plan import layout_of, left_out, plan_of, variants_by_question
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
    layout: Layout
    members: list[tuple[Variant, list[str]]]
    """Each item's variant, and the ids of the parts that it asks."""
    elsewhere: list[str]
    """The parts of the question that are drawn, each on its own."""

    def parts(self) -> Iterator[tuple[Variant, Part]]:
        return ((variant, part) for variant, ids in self.members for part in variant.parts if part.id in ids)

    def markers(self) -> Iterator[Marker]:
        for variant, ids in self.members:
            names = [part.id for part in variant.parts]
            yield variant.id, part_letter(names.index(ids[0])) if len(ids) < len(names) else ""

    def items(self, *, new_quizzes: bool) -> Iterator[QtiItem]:
        for variant, ids in self.members:
            try:
                yield item_for(
                    variant, ids, self.layout, self.preface, elsewhere=self.elsewhere, has_ordering=new_quizzes
                )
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
    return list(_fixed(release, version) if version else _drawn(release))


def _preface(release: Release, slot: Slot) -> str:
    return release.sections[slot.section].instructions if release.sections else ""


def _drawn(release: Release) -> Iterator[Group]:
    plan, variants, layout = plan_of(release), variants_by_question(release), layout_of(release)
    for number, slot in enumerate(release.slots, 1):
        questions = plan[slot.id]
        first = variants[slot.id][next(iter(questions))][0]
        items = questions[first.question]
        points = dict(zip((part.id for part in first.parts), rounded_points(first, 6), strict=True))
        for position, ids in enumerate(items):
            members = [
                (variant, its_items[position])
                for question, its_items in questions.items()
                for variant in _markable(variants[slot.id][question], its_items[position], layout)
            ]
            index = next(n for n, part in enumerate(first.parts) if part.id == ids[0])
            yield Group(
                ident="g" + _digest(quiz_ident(release), slot.id, str(position)),
                title=f"Question {number}{part_letter(index) if len(ids) < len(first.parts) else ''}",
                points=round(sum(points[name] for name in ids), 6),
                preface=_preface(release, slot),
                layout=layout,
                members=members,
                elsewhere=[name for names in items for name in names],
            )


def _markable(variants: list[Variant], ids: list[str], layout: Layout) -> list[Variant]:
    """Leave out the variants that could not be made a choice, if others could: all students get one kind of item."""
    if not any(part.as_choice for variant in variants for part in variant.parts):
        return variants
    asked = abilities_for(variants[0], layout).asked
    return [one for one in variants if all(is_picked(asked(part)) for part in one.parts if part.id in ids)] or variants


def _fixed(release: Release, version: str) -> Iterator[Group]:
    """Nothing is drawn, so each part can have the type of item that suits it, and still share its numbers."""
    slots, layout, unasked = {slot.id: slot for slot in release.slots}, layout_of(release), left_out(release)
    for number, variant in enumerate(release.variants_on(version), 1):
        for index, (part, points) in enumerate(zip(variant.parts, rounded_points(variant, 6), strict=True)):
            if (variant.slot, part.id) not in unasked:
                yield Group(
                    ident="g" + _digest(quiz_ident(release, version), variant.slot, str(index)),
                    title=f"Question {number}{part_letter(index) if len(variant.parts) > 1 else ''}",
                    points=points,
                    preface=_preface(release, slots[variant.slot]),
                    layout=layout,
                    members=[(variant, [part.id])],
                    elsewhere=[],
                )
