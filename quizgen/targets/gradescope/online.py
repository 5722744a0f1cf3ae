"""An online assignment's outline, as text to paste: Gradescope has no import."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from quizgen.errors import QuizgenError
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Widget, Word
from quizgen.releases.labels import option_texts, part_letter, right_letters, rounded_points
from quizgen.releases.model import Release
from quizgen.targets.base import Abilities
from quizgen.targets.gradescope.markup import to_gradescope
from quizgen.targets.ranges import key_and_margin
from quizgen.templating import environment
from quizgen.variants.model import Part, Variant


def _can_mark(widget: Widget) -> bool:
    match widget:
        case Numeric() | Word() | Pick():
            return True
        case Line() | PickEach() | Grid() | Essay() | Editor() | Upload():
            return False
        case _:
            assert_never(widget)


ABILITIES = Abilities(_can_mark, "all_or_nothing")
asked = ABILITIES.asked
_WHOLE_LIMIT = 2**53


class Box(NamedTuple):
    """One question or sub-question of the outline. Each has one field, since several would score all or nothing."""

    number: str
    title: str
    points: float | None
    """None for a question that only holds sub-questions."""
    text: str


def _expected(box: Numeric) -> str:
    key, margin = key_and_margin(box)
    # A double would take the neighbours of a longer whole number for it, so that one is matched as text.
    return key if margin == "0" and abs(int(key)) >= _WHOLE_LIMIT else f"={key}+-{margin}"


def _expected_text(widget: Widget) -> str:
    """A field takes one text, so of several accepted words only `quizgen grade` knows the rest."""
    if isinstance(widget, Word):
        return re.sub(r"[()=]", "", widget.accepted[0])
    return _expected(widget) if isinstance(widget, Numeric) else ""


def _field(variant: Variant, part: Part) -> str:
    right = right_letters(part)
    options = [
        (LETTERS[position], to_gradescope(text, variant.figures, line=True), LETTERS[position] in right)
        for position, text in enumerate(option_texts(part))
    ]
    field = environment().get_template("gradescope/field.txt")
    return field.render(
        part=part,
        is_number=isinstance(part.widget, Numeric),
        ask=to_gradescope(part.ask, variant.figures),
        instruction=to_gradescope(part.instruction, {}),
        options=options,
        expected=_expected_text(part.widget),
    ).strip()


def variant_texts(variant: Variant) -> list[str]:
    """Return the prompt, and then each part with its field."""
    try:
        prompt = to_gradescope(variant.prompt, variant.figures)
        return [prompt, *(_field(variant, asked(part)) for part in variant.parts)]
    except QuizgenError as error:
        raise QuizgenError(f"Gradescope, {variant.slot} (variant {variant.id}): {error.message}") from None


def outline(release: Release, paper: str, texts: dict[str, list[str]]) -> Iterator[Box]:
    sections = {slot.id: slot.section for slot in release.slots}
    current = None
    for number, variant in enumerate(release.variants_on(paper), 1):
        prompt, *fields = texts[variant.id]
        lead = [release.instructions] if number == 1 else []
        if sections[variant.slot] != current and release.sections:
            current = sections[variant.slot]
            section = release.sections[current]
            lead += [f"# {section.title}" if section.title else "", section.instructions]
        opening = [*(to_gradescope(text, {}) for text in lead), prompt]
        title, alone = f"(ref {variant.id})", len(fields) == 1
        text = "\n\n".join(filter(None, opening + fields if alone else opening))
        yield Box(str(number), title, round(variant.points, 4) if alone else None, text)
        for index, (points, field) in enumerate(() if alone else zip(rounded_points(variant, 4), fields, strict=True)):
            yield Box(f"{number}.{index + 1}", f"Part ({part_letter(index)})", points, field)
