"""The corrections, one class each. A class that extends `OfferedCorrection` is offered by commands and pages alike."""

from __future__ import annotations

from functools import cache

from pydantic import JsonValue, TypeAdapter

from quizgen.grading.correction import KINDS, Correction
from quizgen.grading.corrections import history, identities, marks, rubric_edits, totals
from quizgen.grading.corrections.offers import OfferedCorrection, Subject

MODULES = (marks, totals, identities, history, rubric_edits)
"""In the order in which their corrections are offered."""


def offered_corrections(subject: Subject | None = None) -> dict[str, type[OfferedCorrection]]:
    """Return the corrections that a person can ask for, by kind: all, or those that belong on a subject's page."""
    order = {module.__name__: position for position, module in enumerate(MODULES)}
    offered = [cls for cls in KINDS.values() if issubclass(cls, OfferedCorrection)]
    offered.sort(key=lambda cls: order.get(cls.__module__, len(order)))
    return {cls.kind: cls for cls in offered if subject is None or subject in cls.offer.subjects}


@cache
def _adapter(kind: str) -> TypeAdapter[Correction]:
    return TypeAdapter(KINDS[kind])


def correction_to_json(correction: Correction) -> dict[str, JsonValue]:
    fields = _adapter(correction.kind).dump_python(correction, mode="json", exclude_defaults=True)
    return {"kind": correction.kind, **fields}


def correction_from_json(stored: dict[str, JsonValue]) -> Correction:
    """Raises ValueError if it is no correction."""
    kind = stored.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"there is no correction of the kind {kind}")
    return _adapter(kind).validate_python(stored)
