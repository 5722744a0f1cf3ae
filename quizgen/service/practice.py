"""Fresh variants of an exam's questions, for one student to practise on."""

from __future__ import annotations

from quizgen.releases.issuing import drawers_for
from quizgen.service.exams import Loaded
from quizgen.variants.model import Variant


def practice_variant(loaded: Loaded, own: Variant, origin: str, *, may_repeat: bool) -> Variant | None:
    """Return a variant of `own`'s question. Return None if it could only be `own` again, whose key is still secret."""
    drawer = drawers_for(loaded.exam, loaded.release.seed)[own.slot, own.question]
    mine = drawer.solve_for(own.origin, own.attempt).fingerprint
    # No paper's label has a line break, so this draws nobody's paper.
    variant = drawer.draw(f"practice\n{origin}", {mine})
    return variant if may_repeat or drawer.solve_for(variant.origin, variant.attempt).fingerprint != mine else None
