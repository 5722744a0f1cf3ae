"""Giving options their letters, and freezing the rule that marks them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from quizgen.expressions.display import text
from quizgen.marking.rules import LETTERS, Kind, Rule, WrongAnswer
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Option, Part
from quizgen.variants.parts.context import Asked, exactly, is_ordinary
from quizgen.variants.printing import as_prose

_TOXIC_FEEDBACK = "This option cannot be right, and was the one to avoid."


@dataclass(frozen=True)
class Offer:
    """An option before it has a letter."""

    option: Option
    value: Any = None
    wrong: tuple[WrongAnswer, ...] = ()

    def explained(self, wrong: Sequence[WrongAnswer]) -> Offer:
        """Return the offer with the mistakes that lead to it."""
        names = tuple(dict.fromkeys(name for one in wrong for name in one.mistakes))
        feedback = " Or: ".join(dict.fromkeys(one.feedback for one in wrong if one.feedback))
        return Offer(replace(self.option, mistakes=names, feedback=feedback), self.value, tuple(wrong))


def toxic_offer(asked: Asked, others: Sequence[Offer]) -> Offer | None:
    """Return the absurd option that a poll adds to these, if it should have one more."""
    written, wanted = (asked.fields.toxic or "").lower(), asked.settings.toxic
    if wanted == "never" or written in ("false", "no", "off") or any(offer.option.toxic for offer in others):
        return None
    if not written and wanted == "as_written":
        return None
    values = [offer.value for offer in others if offer.value is not None]
    if values and asked.fields.answer:
        values += [value for _, value in asked.single_mistakes()]
    if written and written not in ("true", "yes", "on"):
        value = asked.value(str(asked.fields.toxic), "toxic")
        if any(asked.same(value, other) for other in values):
            raise asked.fault(f"the toxic option {text(value)} is also the key, an option or a real mistake.", "toxic")
    else:
        # Only a count or a probability cannot be negative. Elsewhere no number is plainly impossible.
        key = asked.key if asked.fields.answer else None
        counted = is_ordinary(key) and key is not None and key > 0 and (isinstance(key, int) or key < 1)
        value = -1 if counted and all(is_ordinary(other) and other >= 0 for other in values) else "A pineapple"
    return Offer(Option(as_prose(value), text(value), toxic=True, feedback=_TOXIC_FEEDBACK), value)


def lettered(asked: Asked, kind: Kind, offers: Sequence[Offer], instruction: str = "") -> Part:
    right = [(letter, offer) for letter, offer in zip(LETTERS, offers, strict=False) if offer.option.correct]
    follow = None
    if kind == "choice" and asked.fields.answer:
        follow = asked.solved.once(("follow", asked.id), lambda: follow_through(asked.solved.run, asked.id))
    valued = bool(asked.fields.answer)
    rule = Rule(
        kind,
        ";".join(letter for letter, _ in right[: 1 if kind == "choice" else None]),
        asked.tolerance if valued else None,
        symbols=asked.symbols if valued else {},
        up_to_constant_in=asked.fields.up_to_constant_in,
        option_values=tuple("" if offer.value is None else exactly(offer.value) for offer in offers),
        scoring=asked.fields.scoring,
        accepted=tuple(letter for letter, _ in right[1:]) if kind == "choice" else (),
        wrong=tuple(
            WrongAnswer(letter, wrong.mistakes, wrong.feedback, wrong.credit)
            for letter, offer in zip(LETTERS, offers, strict=False)
            for wrong in offer.wrong
        ),
        follow=follow,
    )
    return asked.part(
        kind,
        rule,
        instruction=instruction,
        answer=rule.key
        if kind == "select"
        else "; ".join(offer.option.value or offer.option.text for _, offer in right),
        shown_answer="; ".join(offer.option.text for _, offer in right),
        options=tuple(offer.option for offer in offers),
    )
