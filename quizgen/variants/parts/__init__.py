"""Building each kind of part from a solved draw."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.expressions.formulas import Formula
from quizgen.marking.rules import Kind
from quizgen.variants.model import Part
from quizgen.variants.parts import computed, formula, labelling, listed, number, plain
from quizgen.variants.parts.context import Asked, is_ordinary

TYPED = ("number", "formula", "labelling")
"""The kinds that can also be asked as a choice."""


def _build_choice(asked: Asked) -> Part:
    if asked.fields.kind == "labelling":
        return labelling.build_choice(asked)
    return listed.build(asked) if asked.fields.options else computed.build(asked)


BUILDERS: dict[Kind, Callable[[Asked], Part]] = {
    "number": number.build,
    "choice": _build_choice,
    "select": listed.build,
    "true_false": plain.build_true_false,
    "formula": formula.build,
    "labelling": labelling.build,
    "text": plain.build_text,
}


def kind_as_asked(asked: Asked) -> Kind:
    """Return the part's kind after `as`. Either typed kind asks for whichever of the two fits the key."""
    kind, wanted = asked.fields.kind, asked.settings.as_kind
    if wanted == "choice" and kind in TYPED:
        return "choice"
    if wanted in ("number", "formula") and kind == "choice" and asked.fields.answer:
        return "formula" if isinstance(asked.key, Formula) else "number" if is_ordinary(asked.key) else kind
    return kind
