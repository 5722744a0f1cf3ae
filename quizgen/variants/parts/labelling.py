"""A part that is answered with a sign for each point. Every labelling is tried, and the right ones are frozen."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, product

from quizgen.authoring.question_fields import MAX_LABELLED_POINTS
from quizgen.marking.rules import Rule
from quizgen.variants.model import Option, Part
from quizgen.variants.parts.context import Asked
from quizgen.variants.parts.lettering import Offer, lettered, toxic_offer


def _shown(labelling: str) -> str:
    return "$" + r"\,".join(f"{{{sign}}}" for sign in labelling) + "$"


def _verdicts(asked: Asked) -> dict[str, bool]:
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
    return verdicts


def verdicts(asked: Asked) -> dict[str, bool]:
    return asked.solved.once(("labellings", asked.id), lambda: _verdicts(asked))


def build(asked: Asked) -> Part:
    accepted = tuple(labelling for labelling, right in verdicts(asked).items() if right)
    shown = " or ".join(map(_shown, accepted[:4])) + f", or any of {len(accepted) - 4} others" * (len(accepted) > 4)
    return asked.part(
        "labelling",
        Rule("labelling", accepted[0], accepted=accepted),
        instruction=f"Write {len(accepted[0])} signs, each + or −, in the order in which the points are named.",
        answer=accepted[0],
        shown_answer=shown,
        as_choice=build_choice(replace(asked, chance=asked.shared_chance)),
    )


def build_choice(asked: Asked) -> Part:
    labellings, chance = verdicts(asked), asked.chance.about("pick")
    key = next(chance.dealt(labelling for labelling, right in labellings.items() if right))
    others = [labelling for labelling, right in labellings.items() if not right]
    # A labelling with one sign throughout is too easy to rule out.
    others = sorted(chance.dealt(others), key=lambda labelling: len(set(labelling)) == 1)
    chosen = [key, *islice(others, asked.fields.count - 1)]
    offers = [Offer(Option(_shown(labelling), labelling, labelling == key), labelling) for labelling in chosen]
    if toxic := toxic_offer(asked, offers):
        offers.append(toxic)
    return lettered(asked, "choice", asked.chance.about("order").shuffled(offers))
