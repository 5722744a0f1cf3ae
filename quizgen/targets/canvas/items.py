"""One variant, or one part of it, as a Canvas item."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, cast

from jinja2.runtime import Macro
from markupsafe import Markup

from quizgen.errors import QuizgenError
from quizgen.marking.widgets import LETTERS, Numeric, Pick
from quizgen.prose.figures import Figure
from quizgen.prose.text import to_line
from quizgen.releases.labels import is_picked, option_texts, part_letter, right_letters
from quizgen.targets.canvas.markup import canvas_html, image_path
from quizgen.targets.canvas.numeric import entry_for
from quizgen.targets.canvas.plan import asked
from quizgen.targets.ranges import decimal_text
from quizgen.templating import environment
from quizgen.variants.model import Part, Variant

MAX_STEM = 16_384
_TYPES = {
    "pick_one": "multiple_choice_question",
    "pick_many": "multiple_answers_question",
    "numeric": "numerical_question",
}
_LOOKS_BACK = re.compile(r"(?i)\b(?:parts?|previous|earlier|above|your|it|its|that|this|these|those|now)\b|\([a-z]\)")


class Choice(NamedTuple):
    ident: int
    text: str
    right: bool
    feedback: str


@dataclass(frozen=True, slots=True)
class Item:
    ident: str
    type: str
    stem: str
    solution: str
    choices: dict[str, list[Choice]]
    """By the name of the response: one in most items, one for each dropdown, and none where the answer is typed."""
    bounds: tuple[str, str] | None
    power: int
    images: dict[str, Figure]


@cache
def _stem_macro() -> Macro:
    return cast(Macro, vars(environment().get_template("canvas/stems.html").module)["stem"])


def _words(part: Part) -> tuple[str, ...]:
    return widget.words if isinstance(widget := part.widget, Pick) else ()


def _type(part: Part) -> str:
    return "true_false_question" if _words(part) else _TYPES.get(part.widget.name, "essay_question")


def _choices(variant: Variant, part: Part, index: int, *, dropdown: bool) -> list[Choice]:
    right = right_letters(part)
    feedback = [option.feedback for option in part.options]
    if words := _words(part):
        feedback = [next((w.feedback for w in part.rule.wrong if w.answer == word), "") for word in words]
    choices = []
    for position, text in enumerate(option_texts(part)):
        letter = LETTERS[position]
        shown = to_line(text) if dropdown else str(canvas_html(text, variant.figures, inline=True))
        # Student Analysis records a choice by its mangled text, and skips a dropdown that was left empty.
        shown = shown if words else f"{letter}. {shown}"
        shown = f"({part_letter(index)}) {shown}" if dropdown else shown
        said = str(canvas_html(feedback[position])) if feedback[position] else ""
        choices.append(Choice(100 * (index + 1) + position + 1, shown, letter in right, said))
    return choices


def _asking(variant: Variant, index: int, *, instruction: bool = True) -> dict[str, str | Markup]:
    part = asked(variant.parts[index])
    return {
        "letter": part_letter(index),
        "ask": canvas_html(part.ask, variant.figures, inline=True),
        "instruction": canvas_html(part.instruction if instruction else "", inline=True),
    }


def item_for(variant: Variant, ids: Sequence[str], kept: Sequence[str], preface: str) -> Item:
    """Return the item that asks the parts `ids`. `kept` names all the parts of the variant that Canvas asks."""
    indices = [index for index, part in enumerate(variant.parts) if part.id in ids]
    part, dropdown = asked(variant.parts[indices[0]]), len(indices) > 1
    alone = len(indices) < len(variant.parts)
    entry = entry_for(part.widget) if isinstance(part.widget, Numeric) else None
    earlier = range(indices[0] if alone and _LOOKS_BACK.search(part.ask) else 0)
    stem = str(
        _stem_macro()(
            reference=variant.id,
            letter=part_letter(indices[0]) if alone else "",
            power=entry.power if entry else None,
            preface=canvas_html(preface),
            prompt=canvas_html(variant.prompt, variant.figures),
            earlier=[_asking(variant, n, instruction=False) for n in earlier if variant.parts[n].id in kept],
            parts=[_asking(variant, index) for index in indices],
        )
    ).strip()
    if len(stem) > MAX_STEM:
        raise QuizgenError(f"its text has {len(stem):,} characters of HTML, and Canvas keeps only {MAX_STEM:,}.")
    choices = {
        f"answer_{part_letter(index)}" if dropdown else "response1": _choices(variant, shown, index, dropdown=dropdown)
        for index in indices
        if is_picked(shown := asked(variant.parts[index]))
    }
    seen = stem + "".join(choice.text for group in choices.values() for choice in group) if variant.figures else ""
    return Item(
        ident=f"{variant.id}_{part_letter(indices[0])}",
        type="multiple_dropdowns_question" if dropdown else _type(part),
        stem=stem,
        # Imported images land in the course's files, where students may browse, so a solution's own stay out.
        solution=str(canvas_html(variant.solution)),
        choices=choices,
        bounds=(decimal_text(entry.low, 4), decimal_text(entry.high, 4)) if entry else None,
        power=entry.power if entry else 0,
        images={path: figure for figure in variant.figures.values() if (path := image_path(figure)) in seen},
    )
