"""A variant as the text of one cloze question, so that all its parts share a draw."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from quizgen.marking.widgets import Grid, PickEach
from quizgen.releases.labels import part_letter
from quizgen.targets.moodle.fields import ABILITIES, ClozeField, FieldAnswer, fields_of
from quizgen.variants.model import Part, Variant

# Moodle decodes entities inside a field after it has split it, so they hide the signs that it splits at.
_HIDDEN = {ord(sign): f"&#{ord(sign)};" for sign in "&<>}~#\\"}
_LIKE_A_FIELD = re.compile(r"\{(?=[0-9]*:[A-Z]|#)")


class ClozePart(NamedTuple):
    letter: str
    part: Part
    rows: list[tuple[str, list[Markup]]]
    """Its fields, row by row, each row with its label as prose."""
    lists_options: bool
    """Whether its options stand in the text, and its fields offer only their letters."""


def inert(html: str) -> Markup:
    """Return HTML in which nothing is taken for a field."""
    return Markup(_LIKE_A_FIELD.sub("&#123;", html))


def _hidden(text: str) -> str:
    # After decoding, Moodle also drops a backslash before these two signs.
    return re.sub(r"\\(?=[}#])", r"\\\\", text).translate(_HIDDEN)


def _answer(answer: FieldAnswer) -> str:
    credit = "=" if answer.credit == 1 else f"%{round(100 * answer.credit)}%" if answer.credit else ""
    text = f"{answer.text}:{answer.margin}" if answer.margin else _hidden(answer.text)
    return credit + text + (answer.feedback and f"#{_hidden(answer.feedback)}")


def _weights(points: Sequence[float]) -> list[int]:
    """Return whole numbers in the same proportion, as a field's weight must be."""
    shares = [Fraction(one).limit_denominator(1000) for one in points]
    scale = math.lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def _only_letters(field: ClozeField) -> ClozeField:
    return field._replace(answers=[one._replace(text=one.text[:2]) for one in field.answers])


def cloze_parts(variant: Variant) -> list[ClozePart]:
    parts = [ABILITIES.asked(part) for part in variant.parts]
    fields = [fields_of(part, variant.figures) for part in parts]
    weights = _weights([part.points / len(own) for part, own in zip(parts, fields, strict=True)])
    found = []
    for index, (part, own, weight) in enumerate(zip(parts, fields, weights, strict=True)):
        widget = part.widget if ABILITIES.marks(part) else None
        # A field holds no file, so options that are pictures go in the text.
        lists_options = isinstance(widget, PickEach) or any("figure:" in option.text for option in part.options)
        codes = [
            Markup(f"{{{weight}:{field.type}:{'~'.join(map(_answer, field.answers))}}}")
            for field in (map(_only_letters, own) if lists_options else own)
        ]
        if isinstance(widget, PickEach):
            labels = [f"{number}\\. {row}" for number, row in enumerate(part.rows, 1)] or widget.labels[0]
            rows = [(label, [code]) for label, code in zip(labels, codes, strict=True)]
        else:
            width = len(widget.cells[0]) if isinstance(widget, Grid) else 1
            rows = [("", codes[start : start + width]) for start in range(0, len(codes), width)]
        found.append(ClozePart(part_letter(index) * (len(parts) > 1), part, rows, lists_options))
    return found
