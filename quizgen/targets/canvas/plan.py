"""How questions become Canvas groups.

Canvas draws one item from each group, every group on its own. So the parts of a question share their numbers only
inside one item, and nothing can be made to depend on what another group drew.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Sequence

from quizgen.marking.widgets import Essay, Pick, PickEach
from quizgen.prose.text import to_line
from quizgen.prose.tree import parse
from quizgen.releases.labels import option_texts
from quizgen.releases.model import Release, Slot
from quizgen.targets.base import Abilities
from quizgen.variants.model import Part, Variant

PLAN_OPTION = "canvas_plan"
_LONGEST_DROPDOWN_OPTION = 100
ABILITIES = Abilities(frozenset({"numeric", "pick_one", "pick_many"}), "per_option")
asked = ABILITIES.asked

Items = list[list[str]]
"""The ids of the parts in each item that a question becomes. Several in one item are dropdowns."""
Plan = dict[str, dict[str, Items]]
"""By slot, the questions that Canvas may draw for it."""


def variants_by_question(release: Release) -> dict[str, dict[str, list[Variant]]]:
    """Return the variants by slot and then by question, in a fixed order."""
    found: dict[str, dict[str, list[Variant]]] = {slot.id: {} for slot in release.slots}
    for variant in sorted(release.variants.values(), key=lambda variant: (variant.question, variant.id)):
        found[variant.slot].setdefault(variant.question, []).append(variant)
    return found


def plan_of(release: Release) -> Plan:
    if PLAN_OPTION in release.export_options:
        recorded: Plan = json.loads(release.export_options[PLAN_OPTION])
        return recorded
    variants = variants_by_question(release)
    items = {slot: {name: _items(drawn) for name, drawn in found.items()} for slot, found in variants.items()}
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


def _items(variants: Sequence[Variant]) -> Items:
    parts = variants[0].parts
    # Canvas gives the dropdowns of an item equal shares of its points.
    even = len({round(part.points, 6) for part in parts}) == 1
    if len(parts) > 1 and even and all(_fits_dropdown(asked(part)) for variant in variants for part in variant.parts):
        return [[part.id for part in parts]]
    kept = list(range(len(parts)))
    for index in reversed(range(len(parts))):
        others = [other for other in kept if other != index]
        if any(all(_reveals(variant, index, other) for variant in variants) for other in others):
            kept.remove(index)
    return [[parts[index].id] for index in kept]


def _fits_dropdown(part: Part) -> bool:
    """Say whether the options read well as short lines of plain text."""
    texts = option_texts(part)
    if part.widget.name != "pick_one" or any("figure:" in text or "\\begin" in text for text in texts):
        return False
    lines = {to_line(text) for text in texts}
    return len(lines) == len(texts) and max(map(len, lines)) <= _LONGEST_DROPDOWN_OPTION


def _squeezed(markdown: str) -> str:
    return to_line(markdown).replace(" ", "")


def _statements(markdown: str) -> set[str]:
    """Return what prose states: each side of each equation, and each number among the words."""
    sides = (side for tex in parse(markdown).formulas for side in re.split("[=≈]", _squeezed(f"${tex}$")))
    words = re.sub(r"\$[^$]*\$", " ", markdown)
    return {side.rstrip(".,") for side in sides} | set(re.findall(r"(?<![\w.])[0-9]+(?:\.[0-9]+)?(?!\w)", words))


def _reveals(variant: Variant, index: int, other: int) -> bool:
    """Say whether a part's `ask` states the key of another part, which the prompt does not."""
    ask, part = variant.parts[index].ask, variant.parts[other]
    widget = part.widget
    if not ask or isinstance(widget, (Essay, PickEach)) or (isinstance(widget, Pick) and (widget.many or widget.words)):
        return False
    shown = [part.shown_answer, *(option.text for option in part.options if option.correct)]
    keys = {re.split("[=≈]", _squeezed(text))[-1].rstrip(".") for text in shown} | {part.answer}
    # One digit in an earlier part, as in "take 2 points", is too common to give a later key away.
    keys = {key for key in keys if len(key) > 1 or index > other} - {""}
    stated = any(key in _statements(ask) or (len(key) > 6 and key in _squeezed(ask)) for key in keys)
    return stated and not keys & _statements(variant.prompt)


def left_out(release: Release) -> set[tuple[str, str]]:
    """Return the (slot, part) pairs that the Canvas quiz does not ask, and whose points it does not count."""
    variants = variants_by_question(release)
    return {
        (slot, part.id)
        for slot, questions in plan_of(release).items()
        for question, items in questions.items()
        for part in variants[slot][question][0].parts
        if not any(part.id in item for item in items)
    }
