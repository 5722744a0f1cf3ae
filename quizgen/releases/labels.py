"""How parts, options and points are named. Exports and the readers of their answers must agree on these."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS, Grid, Pick, PickEach
from quizgen.releases.model import Release
from quizgen.variants.model import Part, Variant

BUBBLES = 5
_MOST_NAMED = 6


def part_letter(index: int) -> str:
    """Return a, b, … z, aa, ab, … for the positions from 0."""
    return (part_letter(index // 26 - 1) if index >= 26 else "") + LETTERS[index % 26].lower()


class NumberedPart(NamedTuple):
    number: int
    """The question's position on its paper, from 1."""
    position: int
    """The part's position in its question, from 0."""
    variant: Variant
    part: Part

    @property
    def label(self) -> str:
        """`3`, or `3b` in a question with several parts."""
        return f"{self.number}{part_letter(self.position) if len(self.variant.parts) > 1 else ''}"


def numbered_parts(release: Release, paper: str) -> list[NumberedPart]:
    variants = enumerate(release.variants_on(paper), 1)
    return [
        NumberedPart(n, index, variant, part) for n, variant in variants for index, part in enumerate(variant.parts)
    ]


def bubble_rows(release: Release, paper: str) -> dict[int, NumberedPart]:
    """Return the part that each row of a bubble sheet stands for on one paper."""
    return dict(enumerate((entry for entry in numbered_parts(release, paper) if is_picked(entry.part)), 1))


def is_picked(part: Part) -> bool:
    return isinstance(part.widget, Pick)


def is_single_choice(part: Part) -> bool:
    """Say whether exactly one of a part's own options is picked."""
    return bool(part.options) and part.picks_one


def option_texts(part: Part) -> list[str]:
    """Return the options' prose in the order of their letters. True is A and false is B."""
    words = widget.words if isinstance(widget := part.widget, Pick) else ()
    return [word.capitalize() for word in words] or [option.text for option in part.options]


def right_letters(part: Part) -> list[str]:
    """Return the letters that the rule accepts, which after a rekey may not be the options first marked as right."""
    return list(widget.right) if isinstance(widget := part.widget, Pick) else []


def chosen_letters(part: Part, answer: str) -> list[str]:
    """Return the letters that an answer picks, or none if it is unreadable or the part has nothing to pick."""
    if not isinstance(widget := part.widget, Pick):
        return []
    try:
        picked = part.rule.read(answer).split(";")
    except Unreadable:
        return []
    return [LETTERS[widget.words.index(word)] for word in picked] if widget.words else picked


def with_rows(part: Part) -> Part:
    """Return a part whose `ask` ends with its rows, as a numbered list."""
    rows = "".join(f"\n{number}. {' '.join(row.splitlines())}" for number, row in enumerate(part.rows, 1))
    return replace(part, ask=f"{part.ask}\n{rows}".strip(), rows=()) if rows else part


def as_one_line(part: Part) -> Part:
    """Return a part with several boxes as one that is typed on a line. Its `ask` then shows all that it needs."""
    if not isinstance(widget := part.widget, (PickEach, Grid)):
        return part
    options = (f"**{letter}.** {option.text}" for letter, option in zip(LETTERS, part.options, strict=False))
    ask = "\n\n".join([with_rows(part).ask, *options]).strip()
    return replace(part, ask=ask, instruction=f"{part.instruction} {widget.hint}".strip(), options=(), rows=())


def rounded_points(variant: Variant, places: int) -> list[float]:
    """Return the points of each part, rounded so that they still add up: 2 is 0.67, 0.66 and 0.67."""
    totals = [round(total, places) for total in accumulate((part.points for part in variant.parts), initial=0.0)]
    return [round(high - low, places) for low, high in pairwise(totals)]


def points_text(points: float, is_bonus: bool = False) -> str:
    amount = f"{round(points, 2):g}"
    return f"{amount} {'bonus ' * is_bonus}point{'' if amount == '1' else 's'}"


def part_name(variant: Variant, part: Part) -> str:
    """Name a part in a message to the instructor."""
    return f"{variant.slot}:{part.id}"


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _MOST_NAMED
    return ", ".join(distinct) if more < 2 else f"{', '.join(distinct[:_MOST_NAMED])} and {more} more"
