"""Fresh variants of an exam's questions, for one student to practise on without learning their own keys."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quizgen.marking.widgets import LETTERS, PickEach
from quizgen.releases.issuing import generators_for
from quizgen.service.exams import Loaded
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Part, Variant

_SAMPLES = 24


@dataclass(frozen=True, slots=True)
class Practice:
    variant: Variant
    withheld: frozenset[str] = frozenset()
    """The parts whose key is also the student's own. The solution and the feedback may state those keys too."""


def practice_for(loaded: Loaded, own: Variant, origin: str, *, may_repeat: bool) -> Practice | None:
    """Return a variant of `own`'s question, or None if all its keys are the student's own and still secret."""
    generator = _generator(loaded, own.slot, own.question)
    mine = generator.solve_for(own.origin, own.attempt).fingerprint
    # Draws are keyed by a paper's label. None has a line break, so practice never repeats a real paper's draw.
    variant = generator.draw(f"practice\n{origin}", {mine})
    if may_repeat:
        return Practice(variant)
    if generator.solve_for(variant.origin, variant.attempt).fingerprint == mine:
        return None
    # A key that equals the student's by chance stays: they would learn theirs from the one that never shows.
    shared = own.params.items() & variant.params.items()
    alike = [one for one in _samples(loaded, own.slot, own.question) if shared <= one.params.items()]
    withheld = frozenset(
        part.id
        for at, part in enumerate(variant.parts)
        if _gives_away(part, own.parts[at], [one.parts[at] for one in alike])
    )
    return Practice(variant, withheld) if len(withheld) < len(variant.parts) else None


def _generator(loaded: Loaded, slot: str, question: str) -> VariantGenerator:
    return generators_for(loaded.exam, loaded.release.seed)[slot, question]


@lru_cache(maxsize=64)
def _samples(loaded: Loaded, slot: str, question: str) -> list[Variant]:
    generator = _generator(loaded, slot, question)
    return [generator.draw(f"sample\n{number}") for number in range(_SAMPLES)]


def _facts(part: Part) -> dict[str, object]:
    """Return what a part's key tells: each row's option, whether each listed option is right, or else the answer."""
    if isinstance(widget := part.widget, PickEach):
        pairs = zip(part.rows or widget.labels[0], widget.right, strict=True)
        return {row: part.options[LETTERS.index(letter)].text for row, letter in pairs}
    listed: dict[str, object] = {one.text: one.correct for one in part.options if one.listed is not None}
    return listed if any(listed.values()) else {"": part.shown_answer}


def _gives_away(part: Part, own: Part, alike: Sequence[Part]) -> bool:
    """Say whether the part shares a fact with the student's own that no variant like both of them contradicts."""
    others = [_facts(one) for one in alike]
    common = _facts(part).items() & _facts(own).items()
    return any(all(other.get(subject, value) == value for other in others) for subject, value in common)
