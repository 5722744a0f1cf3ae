"""From a poll file to its release, in which everyone has the same variants. Nothing here touches a file."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from quizgen.authoring.exam_fields import PollFields
from quizgen.authoring.exams import Exam
from quizgen.releases.issuing import drawers_for, extended, outline
from quizgen.releases.model import Release, Sources
from quizgen.releases.sources import refrozen
from quizgen.variants.drawing import Drawer
from quizgen.variants.model import Variant

PAPER = "A"
TWIN_SUFFIX = "-twin"
_TWIN_DRAWS = 12


def frozen_poll(
    exam: Exam, seed: str, name: str = "", sources: Sources | None = None, *, twins: bool = False
) -> Release:
    """Return the release of a poll. An exam with no `poll` block gets the default policy.

    With `twins`, every question is followed by its twin, and not only those whose entry asks for one.
    """
    if exam.fields.poll is None:
        exam = replace(exam, fields=exam.fields.model_copy(update={"poll": PollFields()}))
    name = name or Path(exam.document.name).stem
    release = extended(outline(exam, name, seed, sources or refrozen(Sources(name, "", {}), exam)), exam)
    wanted = {slot: item for item in exam.items if twins or item.entry.twin for slot in item.slots}
    drawers, by_id = drawers_for(exam, seed) if wanted else {}, {slot.id: slot for slot in release.slots}
    slots, variants = [], []
    for variant in release.variants_on(PAPER):
        slots.append(by_id[variant.slot])
        variants.append(variant)
        if variant.slot in wanted and any(part.kind != "text" for part in variant.parts):
            twin = _twin(drawers[variant.slot, variant.question], seed, variant)
            if twin.slot in by_id:
                message = f'the twin of "{variant.slot}" is called "{twin.slot}", so give that entry another "id".'
                raise exam.document.error(message, *wanted[variant.slot].address)
            slots.append(replace(by_id[variant.slot], id=twin.slot, questions=(variant.question,), pool=""))
            variants.append(twin)
    paper = replace(release.papers[PAPER], variants=tuple(variant.id for variant in variants))
    return replace(release, slots=tuple(slots), variants={one.id: one for one in variants}, papers={PAPER: paper})


def _novelty(first: Variant, twin: Variant) -> int:
    """Return 0 for the same question again, 1 for other numbers or statements, and 2 for another key as well."""

    def asked(variant: Variant) -> object:
        listed = [{one.text for one in part.options if one.listed is not None} for part in variant.parts]
        return variant.params, listed

    keys = [[part.shown_answer for part in variant.parts] for variant in (first, twin)]
    return 0 if asked(first) == asked(twin) else 1 if keys[0] == keys[1] else 2


def _twin(drawer: Drawer, seed: str, first: Variant) -> Variant:
    """Return the freshest of a few draws. Pins are lifted only if they leave nothing to vary."""
    slot, pinned = first.slot + TWIN_SUFFIX, drawer.settings
    for settings in (pinned, replace(pinned, pins={}))[: 1 + bool(pinned.pins)]:
        fresh, seen = Drawer(drawer.question, seed, slot, settings), []
        for number in range(_TWIN_DRAWS):
            seen.append(fresh.draw(f"{PAPER}{number}"))
            if _novelty(first, seen[-1]) == 2:
                return seen[-1]
        if twin := next((one for one in seen if _novelty(first, one)), None):
            return twin
    # The room has just talked about "option C", so a repeat keeps its letters.
    return replace(first, id=seen[0].id, slot=slot)


def repeated_twins(release: Release) -> list[str]:
    """Name the questions that have no other numbers, so that their twin asks the same again."""
    drawn = {variant.slot: variant for variant in release.variants.values()}
    return [slot for slot, one in drawn.items() if (twin := drawn.get(slot + TWIN_SUFFIX)) and not _novelty(one, twin)]
