"""From a poll file to its release, in which everyone has the same variants. Nothing here touches a file."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from quizgen.authoring.exam_fields import PollFields
from quizgen.authoring.exams import Exam, Item
from quizgen.errors import QuizgenError
from quizgen.prose.math import math_faults
from quizgen.releases.issuing import extended, generators_for, outline
from quizgen.releases.model import Release, Sources
from quizgen.releases.sources import refrozen
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Variant
from quizgen.variants.prose_templates import ProseTemplates

PAPER = "A"
TWIN_SUFFIX = "-twin"
SHORT = "short "
"""With a slot's id, the key in `export_options` of its brief wording."""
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
    items = {slot: item for item in exam.items for slot in item.slots}
    generators, by_id = generators_for(exam, seed), {slot.id: slot for slot in release.slots}
    slots, variants = [], []
    shorts: dict[str, str] = {}
    for first in release.variants_on(PAPER):
        item, drawn = items[first.slot], [(first, generators[first.slot, first.question])]
        if any(part.is_handed_in_as_file for part in first.parts):
            message = f'"{first.slot}" asks for a program or an upload, which a poll cannot take. Set it as homework.'
            raise exam.document.error(message, *item.address)
        slots.append(by_id[first.slot])
        if (twins or item.entry.twin) and any(part.has_written_key for part in first.parts):
            if (twin := first.slot + TWIN_SUFFIX) in by_id:
                message = f'the twin of "{first.slot}" is called "{twin}", so give that entry another "id".'
                raise exam.document.error(message, *items[twin].address)
            drawn.append(_twin(first, drawn[0][1], seed))
            slots.append(replace(by_id[first.slot], id=twin, questions=(first.question,), pool=""))
        variants += [variant for variant, _ in drawn]
        if item.entry.short:
            shorts |= {SHORT + variant.slot: _short(exam, item, variant, generator) for variant, generator in drawn}
    return replace(
        release,
        slots=tuple(slots),
        variants={variant.id: variant for variant in variants},
        papers={PAPER: replace(release.papers[PAPER], variants=tuple(variant.id for variant in variants))},
        export_options=shorts,
    )


def _short(exam: Exam, item: Item, variant: Variant, generator: VariantGenerator) -> str:
    """Fill an entry's brief wording as if it were the question's prompt."""
    question = generator.question
    reworded = replace(question, fields=question.fields.model_copy(update={"prompt": item.entry.short}))
    try:
        text = ProseTemplates(reworded).fill(("prompt",), generator.solve_for(variant.origin, variant.attempt).run, {})
    except QuizgenError as error:
        raise exam.document.error(error.message, *item.address, "short") from None
    for fault in math_faults(text):
        raise exam.document.error(f"the math does not parse: {fault.rstrip('.')}.", *item.address, "short")
    return text


def _novelty(first: Variant, twin: Variant) -> int:
    """Return 0 for the same question again, 1 for other numbers or statements, and 2 for another key as well."""

    def asked(variant: Variant) -> object:
        listed = [{option.text for option in part.options if option.listed is not None} for part in variant.parts]
        return variant.params, listed

    keys = [[part.shown_answer for part in variant.parts] for variant in (first, twin)]
    return 0 if asked(first) == asked(twin) else 1 if keys[0] == keys[1] else 2


def _twin(first: Variant, generator: VariantGenerator, seed: str) -> tuple[Variant, VariantGenerator]:
    """Return the freshest of a few draws. Pins are lifted only if they leave nothing to vary."""
    slot, pinned = first.slot + TWIN_SUFFIX, generator.settings
    for settings in (pinned, replace(pinned, pins={}))[: 1 + bool(pinned.pins)]:
        fresh, seen = VariantGenerator(generator.question, seed, slot, settings), []
        for number in range(_TWIN_DRAWS):
            seen.append(fresh.draw(f"{PAPER}{number}"))
            if _novelty(first, seen[-1]) == 2:
                return seen[-1], fresh
        if twin := next((draw for draw in seen if _novelty(first, draw)), None):
            return twin, fresh
    # The room has just talked about "option C", so a repeat keeps its letters.
    return replace(first, id=seen[0].id, slot=slot), generator


def repeated_twins(release: Release) -> list[str]:
    """Name the questions that have no other numbers, so that their twin asks the same again."""
    drawn = {variant.slot: variant for variant in release.variants.values()}
    return [slot for slot, one in drawn.items() if (twin := drawn.get(slot + TWIN_SUFFIX)) and not _novelty(one, twin)]
