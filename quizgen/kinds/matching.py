"""A part in which each of some left sides is matched with a right side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import Fields, Prose, Scalar, shorthand
from quizgen.authoring.question_fields import PartChecker
from quizgen.kinds.fields import OptionCount, PerEntry
from quizgen.marking.kinds.matching import MatchingRule
from quizgen.marking.widgets import LETTERS
from quizgen.variants.context import PartContext
from quizgen.variants.model import Option, Part


class Pair(Fields):
    left: Prose
    right: Prose
    """Several pairs may have the same."""


class Matching(PerEntry):
    example = "pairs: [{left: L1, right: lasso}, {left: L2, right: ridge}], extra: dropout"
    is_arranged = True
    pairs: Annotated[list[Pair], Field(min_length=1, max_length=100)]
    extra: Annotated[list[Prose], shorthand(lambda text: [text], Scalar | list[Scalar])] = []
    """Right sides that match nothing."""
    pick: OptionCount | None = None
    """How many of the pairs to draw."""

    @property
    def draws_options(self) -> bool:
        return bool(self.pick)

    def check(self, checker: PartChecker) -> None:
        if (self.pick or 0) > len(self.pairs):
            raise checker.error(f"picks {self.pick} of only {len(self.pairs)} pairs.", "pick")

    def prose(self) -> dict[Address, str | None]:
        sides: dict[Address, str | None] = {("extra", index): text for index, text in enumerate(self.extra)}
        for index, pair in enumerate(self.pairs):
            sides |= {("pairs", index, "left"): pair.left, ("pairs", index, "right"): pair.right}
        return super().prose() | sides

    def build(self, asked: PartContext[Self]) -> Part:
        pairs = _pairs(asked)
        drawn = set(asked.rng.about("pick").shuffled(pairs)[: self.pick])
        rows = [left for left in pairs if left in drawn]
        extra = [asked.prose("extra", index) for index in range(len(self.extra))]
        sides = list(dict.fromkeys([*pairs.values(), *extra]))
        shown = {*(pairs[left] for left in rows), *extra}
        if not 2 <= len(shown) < len(LETTERS) or len(rows) >= len(LETTERS):
            raise asked.fault(f"from 2 to {len(LETTERS) - 1} different sides can be shown. Change the pairs.", "pairs")
        options = [Option(side, listed=index) for index, side in enumerate(sides) if side in shown]
        return _keyed(asked, rows, asked.rng.about("order").shuffled(options))

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        return _keyed(asked, issued.rows, issued.options)


def _pairs(asked: PartContext[Matching]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for index in range(len(asked.fields.pairs)):
        if (left := asked.prose("pairs", index, "left")) in pairs:
            raise asked.fault(f'two left sides clash: both are "{left}".', "pairs", index)
        pairs[left] = asked.prose("pairs", index, "right")
    return pairs


def _keyed(asked: PartContext[Matching], rows: Sequence[str], options: Sequence[Option]) -> Part:
    pairs, letters = _pairs(asked), {option.text: letter for letter, option in zip(LETTERS, options, strict=False)}
    for left in rows:
        if pairs.get(left) not in letters:
            raise asked.fault(
                f'the issued "{left}" has no match among the issued right sides. Put its text back.', "pairs"
            )
    key = [letters[pairs[left]] for left in rows]
    rule = MatchingRule(";".join(key), len(options), asked.fields.scoring)
    shown = rule.widget.shown(key)
    instruction = "Each number takes one letter. A letter may be used once, several times or not at all."
    return replace(asked.part(rule, instruction, rule.key, shown, options=tuple(options)), rows=tuple(rows))
