"""A part that is answered with a sign for each point. Every labelling is tried, and the right ones are frozen."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, product
from typing import Self

from quizgen.authoring.fields import Source
from quizgen.authoring.question_fields import PartChecker
from quizgen.kinds.fields import Counted
from quizgen.kinds.options.lettering import DraftOption, lettered, toxic_offer
from quizgen.marking.kinds.labelling import LabellingRule
from quizgen.variants.context import PartContext
from quizgen.variants.model import Option, Part

MAX_LABELLED_POINTS = 12


class Labelling(Counted):
    example = "length: 3, accept: sum(response) == 3"
    can_be_choice = True
    length: Source | None = None
    """How many points a labelling has."""
    accept: Source | None = None
    """True for a right labelling, which it reads as `response`."""

    def check(self, checker: PartChecker) -> None:
        checker.require("length")
        checker.require("accept")
        checker.expression(str(self.length), "length")
        checker.expression(str(self.accept), "accept", also=["response"])

    def build(self, asked: PartContext[Self]) -> Part:
        return _as_choice(asked) if asked.settings.as_kind == "choice" else _typed(asked)

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        if not issued.options:
            return _typed(asked)
        judged = [replace(one, correct=verdicts(asked).get(one.value, False)) for one in issued.options]
        return lettered(asked, [DraftOption(one, one.value) for one in judged])


def _shown(labelling: str) -> str:
    return "$" + r"\,".join(f"{{{sign}}}" for sign in labelling) + "$"


def _verdicts(asked: PartContext[Labelling]) -> dict[str, bool]:
    length = asked.number(str(asked.fields.length), "length")
    if not isinstance(length, int) or not 1 <= length <= MAX_LABELLED_POINTS:
        raise asked.fault(f"a labelling has from 1 to {MAX_LABELLED_POINTS} points.", "length")
    verdicts = {
        "".join("+" if label > 0 else "-" for label in labels): asked.value(
            str(asked.fields.accept), "accept", response=labels
        )
        for labels in product((1, -1), repeat=length)
    }
    if not all(isinstance(verdict, bool) for verdict in verdicts.values()):
        raise asked.fault('"accept" must be true or false.', "accept")
    if len(set(verdicts.values())) == 1:
        raise asked.fault(f"{'every' if any(verdicts.values()) else 'no'} labelling is accepted.", "accept")
    return {labels: verdict is True for labels, verdict in verdicts.items()}


def verdicts(asked: PartContext[Labelling]) -> dict[str, bool]:
    return asked.solved.once(("labellings", asked.id), lambda: _verdicts(asked))


def _typed(asked: PartContext[Labelling]) -> Part:
    accepted = tuple(labelling for labelling, right in verdicts(asked).items() if right)
    shown = " or ".join(map(_shown, accepted[:4])) + f", or any of {len(accepted) - 4} others" * (len(accepted) > 4)
    return asked.part(
        LabellingRule(accepted[0], accepted=accepted),
        instruction=f"Write {len(accepted[0])} signs, each + or −, in the order in which the points are named.",
        answer=accepted[0],
        shown_answer=shown,
        as_choice=_as_choice(replace(asked, rng=asked.shared_rng)),
    )


def _as_choice(asked: PartContext[Labelling]) -> Part:
    labellings, rng = verdicts(asked), asked.rng.about("pick")
    key = next(rng.dealt(labelling for labelling, right in labellings.items() if right))
    others = [labelling for labelling, right in labellings.items() if not right]
    # A labelling with one sign throughout is too easy to rule out.
    others = sorted(rng.dealt(others), key=lambda labelling: len(set(labelling)) == 1)
    chosen = [key, *islice(others, asked.fields.count - 1)]
    offers = [DraftOption(Option(_shown(labelling), labelling, labelling == key), labelling) for labelling in chosen]
    if toxic := toxic_offer(asked, offers):
        offers.append(toxic)
    return lettered(asked, asked.rng.about("order").shuffled(offers))
