"""Fresh variants of an exam's questions. What is shown depends on the question alone, and on nobody's paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quizgen.marking.widgets import LETTERS, PickEach
from quizgen.releases.issuing import generators_for
from quizgen.service.assignments.releases import exam_of, outline_of
from quizgen.service.db.engine import Database
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Part, Variant

SAMPLES = 24
LEAST_DISTINCT_SAMPLES = 12
"""With fewer variants than this among the samples, a student could simply learn them all."""


@dataclass(frozen=True, slots=True)
class Practice:
    variant: Variant
    hidden: frozenset[str] = frozenset()
    """The parts that are left out. The solution and the diagnoses may state their keys, and are left out with them."""


def draw_practice(
    database: Database, release: str, slot: str, question: str, origin: str, *, keys_are_out: bool
) -> Practice | None:
    """Return a variant to practise on, or None if every part would give the exam away."""
    # Draws are keyed by a paper's label. None has a line break, so practice is independent of every paper.
    variant = _generator(database, release, slot, question).draw(f"practice\n{origin}")
    hidden = frozenset() if keys_are_out else _predictable_parts(database, release, slot, question)
    return Practice(variant, hidden) if any(part.id not in hidden for part in variant.parts) else None


def _generator(database: Database, release: str, slot: str, question: str) -> VariantGenerator:
    return generators_for(exam_of(database, release), outline_of(database, release).seed)[slot, question]


@lru_cache(maxsize=256)
def _predictable_parts(database: Database, release: str, slot: str, question: str) -> frozenset[str]:
    """Return the parts whose key on a paper could be learned from other variants."""
    generator = _generator(database, release, slot, question)
    samples = [generator.draw(f"sample\n{number}") for number in range(SAMPLES)]
    by_part: dict[str, list[Part]] = {}
    for part in (part for variant in samples for part in variant.parts):
        by_part.setdefault(part.id, []).append(part)
    if len({tuple(variant.params.items()) for variant in samples}) < LEAST_DISTINCT_SAMPLES:
        return frozenset(by_part)
    return frozenset(name for name, parts in by_part.items() if _has_a_fixed_fact(parts))


def _facts(part: Part) -> dict[str, object]:
    """Return what a part's key tells: each row's option, whether each listed option is right, or else the answer."""
    if isinstance(widget := part.widget, PickEach):
        pairs = zip(part.rows or widget.labels[0], widget.right, strict=True)
        return {row: part.options[LETTERS.index(letter)].text for row, letter in pairs}
    listed: dict[str, object] = {option.text: option.correct for option in part.options if option.listed is not None}
    return listed if any(listed.values()) else {"": part.shown_answer}


def _has_a_fixed_fact(parts: Sequence[Part]) -> bool:
    """Say whether something is asked in several samples, and has the same answer in all of them."""
    answers: dict[str, list[object]] = {}
    for subject, answer in (fact for part in parts for fact in _facts(part).items()):
        answers.setdefault(subject, []).append(answer)
    return any(len(given) > SAMPLES // 8 and len(set(given)) == 1 for given in answers.values())
