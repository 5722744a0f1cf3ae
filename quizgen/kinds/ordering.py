"""A part in which items are put in order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import Fields, Prose, Scalar, Source, shorthand
from quizgen.authoring.question_fields import PartChecker
from quizgen.kinds.fields import PerEntry
from quizgen.marking.kinds.ordering import OrderingRule
from quizgen.marking.widgets import LETTERS
from quizgen.variants.context import PartContext
from quizgen.variants.model import Option, Part
from quizgen.variants.runs import Tied


class OrderedItem(Fields):
    text: Prose
    value: Source | None = None
    """An expression. The items are sorted by it, the smallest first."""


class Ordering(PerEntry):
    example = "items: [split, fit, test]"
    is_arranged = True
    items: Annotated[
        list[Annotated[OrderedItem, shorthand(lambda text: {"text": text}, OrderedItem | Scalar)]],
        Field(min_length=2, max_length=len(LETTERS) - 1),
    ]
    """In the right order, or each with a value."""
    shuffle: bool = True
    """False letters the items as they are listed, so that parts over the same items agree. It needs values."""

    def check(self, checker: PartChecker) -> None:
        if not self.shuffle and self.items[0].value is None:
            raise checker.error(
                'would show its items in the right order. Shuffle them, or give each a "value".', "shuffle"
            )
        for index, item in enumerate(self.items):
            if (item.value is None) != (self.items[0].value is None):
                raise checker.error('needs a "value" for every item or for none.', "items", index)
            if item.value is not None:
                checker.expression(item.value, "items", index, "value")

    def prose(self) -> dict[Address, str | None]:
        return super().prose() | {("items", index, "text"): item.text for index, item in enumerate(self.items)}

    def build(self, asked: PartContext[Self]) -> Part:
        options = [Option(asked.prose("items", index, "text"), listed=index) for index in range(len(self.items))]
        return _keyed(asked, asked.rng.about("order").shuffled(options) if self.shuffle else options)

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        return _keyed(asked, issued.options)


def _in_order(asked: PartContext[Ordering]) -> list[str]:
    items = asked.fields.items
    texts = [asked.prose("items", index, "text") for index in range(len(items))]
    if len(set(texts)) < len(texts):
        raise asked.fault("two items clash as shown.", "items")
    values = [index if item.value is None else asked.number(item.value, "items") for index, item in enumerate(items)]
    if len(set(values)) < len(values):
        tie = asked.fault("two items have the same value, so their order is not settled.", "items")
        raise Tied(tie.message, tie.place)
    return [texts[index] for index in sorted(range(len(items)), key=values.__getitem__)]


def _keyed(asked: PartContext[Ordering], options: Sequence[Option]) -> Part:
    order, letters = _in_order(asked), {option.text: letter for letter, option in zip(LETTERS, options, strict=False)}
    if set(order) != set(letters):
        raise asked.fault("its items differ from those that were issued. Put their text back.", "items")
    key = [letters[text] for text in order]
    rule = OrderingRule(";".join(key), len(options), asked.fields.scoring)
    return asked.part(rule, "", rule.key, rule.widget.shown(key), options=tuple(options))
