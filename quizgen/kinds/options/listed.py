"""A choice or a selection among options that the author lists."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Annotated

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import Fields, Prose, Scalar, Source, shorthand
from quizgen.authoring.question_fields import PartChecker, Share
from quizgen.authoring.questions import value_or_words
from quizgen.expressions.display import text
from quizgen.kinds.fields import Keyed, OptionCount
from quizgen.kinds.options.lettering import DraftOption, lettered, toxic_offer
from quizgen.kinds.true_false import TRUTHS
from quizgen.marking.kinds.select import Scoring
from quizgen.marking.marks import WrongAnswer
from quizgen.marking.widgets import LETTERS
from quizgen.variants.context import PartContext
from quizgen.variants.model import Option, Part
from quizgen.variants.printing import as_prose

_TRIES = 200


class ListedOption(Fields):
    value: Source | None = None
    """An expression. The option is right if it equals the part's answer."""
    text: Prose | None = None
    """Prose to show, in place of the value."""
    correct: Source | None = None
    """True, false or an expression."""
    say: Prose = ""
    """Feedback."""
    credit: Share = 0.0
    """The share of the points that this wrong choice earns."""
    group: str = ""
    """At most one option of a group is drawn."""
    last: bool = False
    """Always shown, after the others."""
    toxic: bool = False
    """An absurd option, shown only in polls."""


class Listed(Keyed):
    has_options = True
    options: list[Annotated[ListedOption, shorthand(lambda text: {"value": text}, ListedOption | Scalar)]] = []
    """A list of options. For a choice, a number asks for so many computed ones, the key included."""
    pick: OptionCount | None = None
    """How many of the listed options to draw."""
    shuffle: bool = True

    @property
    def select_scoring(self) -> Scoring | None:
        """How a selection is scored. None where exactly one option is right."""
        return None

    @property
    def draws_options(self) -> bool:
        return bool(self.pick)

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        for index, option in enumerate(self.options):
            if option.value is None and option.text is None:
                raise checker.error('has an option that needs "value" or "text".', "options", index)
            if option.value is not None:
                checker.value(option.value, "options", index, "value")
            if option.correct is not None and option.correct.lower() not in TRUTHS:
                checker.expression(option.correct, "options", index, "correct")
        if self.options and not self.answer and all(option.correct is None for option in self.options):
            raise checker.error('needs "answer", or an option with "correct".')

    def key_source(self, names: Collection[str]) -> str | None:
        """An answer that repeats an option's words stands for those words."""
        source = self.answer
        if (
            source
            and any(source == one.value for one in self.options)
            and isinstance(value_or_words(source, names), str)
        ):
            return f"'{source}'" if '"' in source else f'"{source}"'
        return source

    def prose(self) -> dict[Address, str | None]:
        return super().prose() | {
            ("options", index, field): getattr(option, field)
            for index, option in enumerate(self.options)
            for field in ("text", "say")
        }


def means_none(asked: PartContext[Listed], offer: DraftOption) -> bool:
    """Say whether an option is a closing "None of these", which is right exactly when no other one is."""
    if offer.option.listed is None or offer.option.listed >= len(asked.fields.options):
        return False
    listed = _fields(asked, offer)
    return listed.last and listed.correct is None and bool(re.match(r"(?i)\W*(none|neither)\b", offer.option.text))


def _fields(asked: PartContext[Listed], offer: DraftOption) -> ListedOption:
    assert offer.option.listed is not None
    return asked.fields.options[offer.option.listed]


def _offer(asked: PartContext[Listed], index: int, listed: ListedOption) -> DraftOption:
    value = None if listed.value is None else asked.value(listed.value, "options", index)
    if listed.correct is not None:
        word = TRUTHS.get(listed.correct.lower())
        correct = asked.value(listed.correct, "options", index, "correct") if word is None else word
        if not isinstance(correct, bool):
            raise asked.fault(f'"correct" must be true or false, not {text(correct)}.', "options", index, "correct")
    elif value is None or not asked.has_key:
        correct = False
    elif asked.fields.select_scoring and isinstance(asked.key, tuple):
        correct = any(asked.same(value, entry) for entry in asked.key)
    else:
        correct = asked.is_right(value)
    if correct and listed.toxic:
        raise asked.fault("the toxic option is the key.", "options", index)
    shown = as_prose(value) if listed.text is None else asked.prose("options", index, "text")
    say = asked.prose("options", index, "say")
    offer = DraftOption(
        Option(shown, "" if value is None else text(value), correct, listed.toxic, feedback=say, listed=index), value
    )
    wrong = [WrongAnswer("", (), say, listed.credit)] if say or listed.credit else []
    if asked.fields.select_scoring:
        return offer._replace(wrong=tuple(wrong))
    if correct:
        return offer
    if value is not None and asked.has_key and not listed.toxic:
        wrong += [asked.wrong("", one) for one, led_to in asked.single_mistakes() if asked.same(led_to, value)]
    return offer.explained(wrong)


def all_offers(asked: PartContext[Listed]) -> list[DraftOption]:
    options = asked.fields.options
    return asked.solved.once(("listed", asked.id), lambda: [_offer(asked, *entry) for entry in enumerate(options)])


def settled(asked: PartContext[Listed], offers: Sequence[DraftOption]) -> list[DraftOption]:
    """Make "None of these" right if nothing else on show is."""
    if any(offer.option.correct for offer in offers):
        return list(offers)
    return [
        DraftOption(replace(one.option, correct=True, feedback="")) if means_none(asked, one) else one for one in offers
    ]


def _picked(asked: PartContext[Listed], pool: list[DraftOption], last: list[DraftOption]) -> list[DraftOption]:
    """Draw the options. A pool too small for `pick` gives as many as it can."""
    rng, pick, many = asked.rng.about("pick"), asked.fields.pick, bool(asked.fields.select_scoring)
    right, wrong = ([offer for offer in pool if offer.option.correct is side] for side in (True, False))
    has_none = any(means_none(asked, offer) for offer in last)
    # With too few wrong options to fill the list, its length would show when "None of these" is the key.
    showable = len({_fields(asked, offer).group or position for position, offer in enumerate(wrong)})
    for attempt in range(_TRIES):
        if many or pick is None:
            order = rng.shuffled(pool)
        else:
            none_is_key = any(offer.option.correct for offer in last) or (
                has_none and showable >= pick - len(last) and not rng.below(pick)
            )
            order = rng.shuffled(right)[: 0 if none_is_key else 1] + rng.shuffled(wrong)
        by_group: dict[str | int, DraftOption] = {}
        for position, offer in enumerate(order):
            by_group.setdefault(_fields(asked, offer).group or position, offer)
        drawn = list(by_group.values())[: pick and max(1, pick - len(last))]
        shown = settled(asked, sorted(drawn, key=pool.index) + last)
        count = sum(offer.option.correct for offer in shown)
        # With no more than three right options to two wrong ones, ticking every box earns a third at most.
        most = len(shown) * 3 // 5 if pick and attempt < _TRIES // 2 else len(shown) - bool(pick)
        if 0 < count <= most if many else count == 1:
            return shown
        if pick is None and len(drawn) == len(pool):
            break
    need = "a right option" + " and a wrong one" * bool(pick) if many else "exactly one right option"
    key = f", and the key is {text(asked.key)}" if asked.has_key else ""
    raise asked.fault(f"a {asked.fields.kind} needs {need}, but {len(right)} of the options are right{key}.", "options")


def build(asked: PartContext[Listed], toxic: str | None = None) -> Part:
    everything, scoring = all_offers(asked), asked.fields.select_scoring
    ordinary = [offer for offer in everything if not offer.option.toxic]
    last = [offer for offer in ordinary if _fields(asked, offer).last]
    offers = _picked(asked, [offer for offer in ordinary if offer not in last], last)
    if asked.settings.toxic != "never":
        offers += [offer for offer in everything if offer.option.toxic]
    if not 2 <= len(offers) < len(LETTERS):
        raise asked.fault(f"from 2 to {len(LETTERS) - 1} options can be shown, not {len(offers)}.", "options")
    for one, other in combinations(offers, 2):
        same_value = one.value is not None and other.value is not None and asked.same(one.value, other.value)
        if same_value or one.option.text == other.option.text:
            raise asked.fault(f'two options clash: both are "{one.option.text}".', "options", other.option.listed or 0)
    offers.sort(key=lambda offer: (_fields(asked, offer).last, offer.option.listed))
    first, rng = offers[: len(offers) - len(last)], asked.rng.about("order")
    if asked.fields.shuffle:
        first = rng.shuffled(first)
    if not scoring and (absurd := toxic_offer(asked, offers, toxic)):
        first.insert(rng.below(len(first) + 1), absurd)
    return lettered(asked, first + offers[len(offers) - len(last) :], "Select all that apply." * bool(scoring), scoring)
