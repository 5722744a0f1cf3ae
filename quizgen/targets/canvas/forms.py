"""The form in which Canvas asks a part. The writers and the reader of reports must agree on it.

A form depends on the layout and on the parts' widgets alone, so amending a question's wording cannot change it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, assert_never

from quizgen.marking.widgets import Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Widget, Word, box_count
from quizgen.releases.labels import part_letter
from quizgen.targets.base import Abilities
from quizgen.variants.model import Part, Variant

Layout = Literal["whole", "split"]
"""Only stored releases are split, with each part in a group of its own. Their reports are still read."""
BLANKS, DROPDOWNS = "fill_in_multiple_blanks_question", "multiple_dropdowns_question"
MATCHING, ORDERING = "matching_question", "ordering_question"
ONE_CHOICE, SEVERAL_CHOICES = "multiple_choice_question", "multiple_answers_question"
TRUE_FALSE, NUMBER = "true_false_question", "numerical_question"
SHORT_ANSWER, ESSAY = "short_answer_question", "essay_question"


def _own_type(widget: Widget) -> str:
    """Return the type of an item that has only this widget."""
    match widget:
        case Numeric():
            return NUMBER
        case Word():
            return SHORT_ANSWER
        case Pick():
            return TRUE_FALSE if widget.words else SEVERAL_CHOICES if widget.many else ONE_CHOICE
        case PickEach():
            return MATCHING
        # A short answer is reported in the key's letter case, which matters in a formula. A blank is reported as typed.
        case Grid() | Line():
            return BLANKS
        case Essay() | Editor() | Upload():
            return ESSAY
        case _:
            assert_never(widget)


WITH_CHOICES = Abilities(lambda widget: _own_type(widget) != ESSAY and not isinstance(widget, Line), "per_option")
"""A formula becomes a choice, which Canvas can mark."""
AS_WRITTEN = Abilities(lambda widget: _own_type(widget) != ESSAY, "per_option")
"""A formula is typed, so that the next part can follow from it."""


def abilities_for(variant: Variant, layout: Layout = "whole") -> Abilities:
    return AS_WRITTEN if layout == "whole" and len(variant.parts) > 1 else WITH_CHOICES


def asked_parts(variant: Variant, layout: Layout = "whole") -> list[Part]:
    if not any(part.as_choice or part.is_handed_in_as_file for part in variant.parts):
        return list(variant.parts)
    return list(map(abilities_for(variant, layout).asked, variant.parts))


def item_type(parts: Sequence[Part], layout: Layout = "whole") -> str:
    """Return the type of the item that holds these parts, as they are asked. An item has boxes of one sort only."""
    if len(parts) > 1:
        return DROPDOWNS if all(part.picks_one or isinstance(part.widget, PickEach) for part in parts) else BLANKS
    widget = parts[0].widget
    return ESSAY if isinstance(widget, Line) and layout == "split" else _own_type(widget)


def box_names(part: Part, index: int) -> list[str]:
    """Name the blanks or dropdowns of a question's part: `b`, or `b1`, `b2` and so on, row by row."""
    letter, widget = part_letter(index), part.widget
    if not isinstance(widget, (Grid, PickEach)):
        return [letter]
    return [f"{letter}{number + 1}" for number in range(box_count(widget))]


def is_provisional(parts: Sequence[Part]) -> bool:
    """Say whether Canvas's own mark of the item that asks these parts may differ from quizgen's."""
    shares = {round(part.points / len(box_names(part, 0)), 6) for part in parts}
    # Canvas compares a blank as text, and gives every box of an item the same share of its points.
    if item_type(parts) in (BLANKS, SHORT_ANSWER, ESSAY) or len(shares) > 1:
        return True
    return any(map(_is_scored_otherwise, parts))


def _is_scored_otherwise(part: Part) -> bool:
    widget = part.widget
    is_whole_or_nothing = isinstance(widget, (Pick, PickEach)) and widget.scoring == "all_or_nothing"
    is_order = isinstance(widget, PickEach) and widget.is_order
    return bool(is_whole_or_nothing or is_order or part.rule.follow or any(wrong.credit for wrong in part.rule.wrong))
