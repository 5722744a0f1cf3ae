"""A choice or a selection among options that the author lists."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from quizgen.authoring.question_fields import ListedOption
from quizgen.expressions.display import text
from quizgen.marking.rules import LETTERS, Kind, WrongAnswer
from quizgen.variants.model import Option, Part
from quizgen.variants.parts.context import Asked
from quizgen.variants.parts.lettering import Offer, lettered, toxic_offer
from quizgen.variants.printing import as_prose

_TRIES = 200


def means_none(asked: Asked, offer: Offer) -> bool:
    """Say whether an option is a closing "None of these", which is right exactly when no other one is."""
    if offer.option.listed is None or offer.option.listed >= len(asked.fields.options):
        return False
    listed = _fields(asked, offer)
    return listed.last and listed.correct is None and bool(re.match(r"(?i)\W*(none|neither)\b", offer.option.text))


def _fields(asked: Asked, offer: Offer) -> ListedOption:
    assert offer.option.listed is not None
    return asked.fields.options[offer.option.listed]


def _offer(asked: Asked, index: int, listed: ListedOption) -> Offer:
    address = ("parts", asked.id, "options", index)
    value = None if listed.value is None else asked.value(listed.value, "options", index)
    by_answer = value is not None and bool(asked.fields.answer)
    if listed.correct is not None:
        word = {"true": True, "yes": True, "false": False, "no": False}.get(listed.correct.lower())
        correct = asked.value(listed.correct, "options", index, "correct") if word is None else word
        if not isinstance(correct, bool):
            raise asked.fault(f'"correct" must be true or false, not {text(correct)}.', "options", index, "correct")
    elif by_answer and asked.fields.kind == "select" and isinstance(asked.key, tuple):
        correct = any(asked.same(value, entry) for entry in asked.key)
    else:
        correct = by_answer and asked.is_right(value)
    if correct and listed.toxic:
        raise asked.fault("the toxic option is the key.", "options", index)
    shown = as_prose(value) if listed.text is None else asked.solved.prose(*address, "text")
    say = asked.solved.prose(*address, "say")
    offer = Offer(
        Option(shown, "" if value is None else text(value), correct, listed.toxic, feedback=say, listed=index), value
    )
    wrong = [WrongAnswer("", (), say, listed.credit)] if say or listed.credit else []
    if asked.fields.kind == "select":
        return replace(offer, wrong=tuple(wrong))
    if correct:
        return offer
    if by_answer and not listed.toxic:
        wrong += [asked.wrong("", one) for one, led_to in asked.single_mistakes() if asked.same(led_to, value)]
    return offer.explained(wrong)


def all_offers(asked: Asked) -> list[Offer]:
    options = asked.fields.options
    return asked.solved.once(("listed", asked.id), lambda: [_offer(asked, *entry) for entry in enumerate(options)])


def settled(asked: Asked, offers: Sequence[Offer]) -> list[Offer]:
    """Make "None of these" right if nothing else on show is."""
    if any(offer.option.correct for offer in offers):
        return list(offers)
    return [Offer(replace(one.option, correct=True, feedback="")) if means_none(asked, one) else one for one in offers]


def _picked(asked: Asked, kind: Kind, pool: list[Offer], last: list[Offer]) -> list[Offer]:
    """Draw the options. A pool too small for `pick` gives as many as it can."""
    chance, pick = asked.chance.about("pick"), asked.fields.pick
    right, wrong = ([offer for offer in pool if offer.option.correct is side] for side in (True, False))
    has_none = any(means_none(asked, offer) for offer in last)
    # With too few wrong options to fill the list, its length would show when "None of these" is the key.
    showable = len({_fields(asked, offer).group or position for position, offer in enumerate(wrong)})
    for _ in range(_TRIES):
        if kind == "select" or pick is None:
            order = chance.shuffled(pool)
        else:
            none_is_key = any(offer.option.correct for offer in last) or (
                has_none and showable >= pick - len(last) and not chance.below(pick)
            )
            order = chance.shuffled(right)[: 0 if none_is_key else 1] + chance.shuffled(wrong)
        by_group: dict[str | int, Offer] = {}
        for position, offer in enumerate(order):
            by_group.setdefault(_fields(asked, offer).group or position, offer)
        drawn = list(by_group.values())[: pick and max(1, pick - len(last))]
        shown = settled(asked, sorted(drawn, key=pool.index) + last)
        count = sum(offer.option.correct for offer in shown)
        if count == 1 if kind == "choice" else 0 < count <= len(shown) - bool(pick):
            return shown
        if pick is None and len(drawn) == len(pool):
            break
    need = "exactly one right option" if kind == "choice" else "a right option" + " and a wrong one" * bool(pick)
    key = f", and the key is {text(asked.key)}" if asked.fields.answer else ""
    raise asked.fault(f"a {kind} needs {need}, but {len(right)} of the options are right{key}.", "options")


def build(asked: Asked) -> Part:
    kind: Kind = "select" if asked.fields.kind == "select" else "choice"
    everything = all_offers(asked)
    ordinary = [offer for offer in everything if not offer.option.toxic]
    last = [offer for offer in ordinary if _fields(asked, offer).last]
    offers = _picked(asked, kind, [offer for offer in ordinary if offer not in last], last)
    if asked.settings.toxic != "never":
        offers += [offer for offer in everything if offer.option.toxic]
    if not 2 <= len(offers) < len(LETTERS):
        raise asked.fault(f"from 2 to {len(LETTERS) - 1} options can be shown, not {len(offers)}.", "options")
    for one, other in combinations(offers, 2):
        valued = one.value is not None and other.value is not None
        if one.option.text == other.option.text or (valued and asked.same(one.value, other.value)):
            raise asked.fault(f'two options clash: both are "{one.option.text}".', "options", other.option.listed or 0)
    offers.sort(key=lambda offer: (_fields(asked, offer).last, offer.option.listed))
    first, chance = offers[: len(offers) - len(last)], asked.chance.about("order")
    if asked.fields.shuffle:
        first = chance.shuffled(first)
    if kind == "choice" and (toxic := toxic_offer(asked, offers)):
        first.insert(chance.below(len(first) + 1), toxic)
    return lettered(
        asked, kind, first + offers[len(offers) - len(last) :], "Select all that apply." * (kind == "select")
    )
