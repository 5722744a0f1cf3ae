"""How questions become Canvas groups.

Canvas draws one item from each group, every group on its own. So the parts of a question share their numbers only
inside one item, and nothing can be made to depend on what another group drew.
"""

from __future__ import annotations

import json
from collections import defaultdict

from quizgen.releases.model import Release
from quizgen.targets.canvas.forms import Layout
from quizgen.variants.model import Variant

_PLAN, _SPLIT_PLAN = "canvas_whole_plan", "canvas_plan"
"""The export options under which a release keeps its plan. Which of them it has tells its layout."""
SPLIT_IS_NOT_WRITTEN = (
    "this release was issued with each part as an item of its own, a layout that quizgen reads but no longer writes. "
    "The quiz that is on Canvas serves late students too, and its reports are graded. A new zip needs a new release"
)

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
    return "split" if _SPLIT_PLAN in release.export_options else "whole"


def freeze_layout(release: Release) -> dict[str, str]:
    return {} if layout_of(release) == "split" else {_PLAN: json.dumps(plan_of(release), sort_keys=True)}


def plan_of(release: Release) -> Plan:
    if recorded := release.export_options.get(_SPLIT_PLAN) or release.export_options.get(_PLAN):
        plan: Plan = json.loads(recorded)
        return plan
    variants = variants_by_question(release)
    pools: dict[str, list[str]] = defaultdict(list)
    for slot in release.slots:
        pools[slot.pool or f" {slot.id}"].append(slot.id)
    return {
        slot: {question: [[part.id for part in variants[slot][question][0].parts]] for question in sorted(questions)}
        for slots in pools.values()
        for slot, questions in _share_out(release, slots, variants).items()
    }


def _share_out(release: Release, slots: list[str], drawn: dict[str, dict[str, list[Variant]]]) -> dict[str, list[str]]:
    """Give the slots of a pool different questions, so that no student can draw one twice."""
    # Any one paper already has a different question in each slot.
    first = release.variants_on(min(release.papers))
    shares = {variant.slot: [variant.question] for variant in first if variant.slot in slots}
    for question in sorted({name for slot in slots for name in drawn[slot]} - {names[0] for names in shares.values()}):
        having = [slot for slot in slots if question in drawn[slot]]
        shares[min(having, key=lambda slot: len(shares[slot]))].append(question)
    return shares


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
