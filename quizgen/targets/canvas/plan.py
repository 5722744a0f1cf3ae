"""How questions become Canvas groups.

Canvas draws one item from each group, every group on its own. So the parts of a question share their numbers only
inside one item, and nothing can be made to depend on what another group drew.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence

from quizgen.errors import QuizgenError
from quizgen.releases.labels import option_texts
from quizgen.releases.model import Release, Slot
from quizgen.targets.canvas.forms import Layout, asked_parts
from quizgen.targets.canvas.markup import plain_lines
from quizgen.variants.model import Part, Variant

_WANTED_LAYOUT = "canvas_layout"
_RECORDED: dict[Layout, str] = {"split": "canvas_plan", "whole": "canvas_whole_plan"}
"""The export option under which a release keeps its plan. Which of them it has tells its layout."""

Items = list[list[str]]
"""The ids of the parts in each item that a question becomes."""
Plan = dict[str, dict[str, Items]]
"""By slot, the questions that Canvas may draw for it."""


def variants_by_question(release: Release) -> dict[str, dict[str, list[Variant]]]:
    """Return the variants by slot and then by question, in a fixed order."""
    found: dict[str, dict[str, list[Variant]]] = {slot.id: {} for slot in release.slots}
    for variant in sorted(release.variants.values(), key=lambda variant: (variant.question, variant.id)):
        found[variant.slot].setdefault(variant.question, []).append(variant)
    return found


def layout_of(release: Release) -> Layout:
    options = release.export_options
    wanted: Layout = "split" if options.get(_WANTED_LAYOUT) == "split" else "whole"
    return next((layout for layout, option in _RECORDED.items() if option in options), wanted)


def settle(release: Release) -> dict[str, str]:
    layout = layout_of(release)
    if (wanted := release.export_options.get(_WANTED_LAYOUT, layout)) not in _RECORDED:
        raise QuizgenError(f'the Canvas layout is "{wanted}". It may be "whole" or "split".')
    if wanted != layout:
        raise QuizgenError(
            f'this release was issued for Canvas with the layout "{layout}", and its reports are read that way.',
            command_hint="For the other layout, build with a new --out.",
        )
    return {_RECORDED[layout]: json.dumps(plan_of(release), sort_keys=True)}


def plan_of(release: Release) -> Plan:
    layout = layout_of(release)
    if _RECORDED[layout] in release.export_options:
        recorded: Plan = json.loads(release.export_options[_RECORDED[layout]])
        return recorded
    variants = variants_by_question(release)
    items = {slot: {name: _items(own, layout) for name, own in found.items()} for slot, found in variants.items()}
    pools: dict[str, list[Slot]] = defaultdict(list)
    for slot in release.slots:
        pools[slot.pool or f" {slot.id}"].append(slot)
    plan: Plan = {}
    for slots in pools.values():
        plan |= _share_out(release, slots, items, variants)
    return plan


def _share_out(release: Release, slots: list[Slot], items: Plan, variants: dict[str, dict[str, list[Variant]]]) -> Plan:
    """Give the slots of a pool different questions, so that no student can draw one twice."""

    def is_one_item(slot: str, question: str) -> bool:
        return items[slot][question] == [[part.id for part in variants[slot][question][0].parts]]

    def rank(paper: str) -> tuple[int, str]:
        mine = (variant for variant in release.variants_on(paper) if variant.slot in ids)
        return sum(not is_one_item(variant.slot, variant.question) for variant in mine), paper

    ids = [slot.id for slot in slots]
    # Any one paper already has a different question in each slot.
    first = release.variants_on(min(release.papers, key=rank))
    shares = {variant.slot: [variant.question] for variant in first if variant.slot in ids}
    for question in sorted({name for slot in ids for name in items[slot]} - {names[0] for names in shares.values()}):
        # A question in several groups must have its slot to itself, or Canvas would mix its parts with another's.
        open_slots = [
            slot
            for slot in ids
            if question in items[slot] and is_one_item(slot, question) and is_one_item(slot, shares[slot][0])
        ]
        if open_slots:
            shares[min(open_slots, key=lambda slot: len(shares[slot]))].append(question)
    return {slot: {question: items[slot][question] for question in sorted(shares[slot])} for slot in ids}


def _items(variants: Sequence[Variant], layout: Layout) -> Items:
    parts = variants[0].parts
    # Canvas gives the dropdowns of an item equal shares of its points, so only then is its mark final.
    even = len({round(part.points, 6) for part in parts}) == 1
    asked = (part for variant in variants for part in asked_parts(variant, layout))
    if layout == "whole" or len(parts) == 1 or (even and all(map(_fits_dropdown, asked))):
        return [[part.id for part in parts]]
    return [[part.id] for part in parts]


def _fits_dropdown(part: Part) -> bool:
    return part.widget.name == "pick_one" and plain_lines(option_texts(part)) is not None


def left_out(release: Release) -> set[tuple[str, str]]:
    """Return the (slot, part) pairs that the quiz does not ask or count. Only a plan of format 1 has any."""
    variants = variants_by_question(release)
    return {
        (slot, part.id)
        for slot, questions in plan_of(release).items()
        for question, items in questions.items()
        for part in variants[slot][question][0].parts
        if not any(part.id in item for item in items)
    }
