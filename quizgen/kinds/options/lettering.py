"""Giving options their letters, and freezing the rule that marks them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from quizgen.expressions.codec import freeze
from quizgen.expressions.display import text
from quizgen.expressions.values import Value
from quizgen.marking.kinds.choice import ChoiceRule
from quizgen.marking.kinds.select import Scoring, SelectRule
from quizgen.marking.marks import WrongAnswer
from quizgen.marking.option_texts import text_digest
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import LETTERS
from quizgen.prose.text import to_line
from quizgen.variants.context import Kind, PartContext, is_ordinary
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Option, Part
from quizgen.variants.printing import as_prose

_TOXIC_FEEDBACK = "This option cannot be right, and was the one to avoid."


class DraftOption(NamedTuple):
    """An option before it has a letter."""

    option: Option
    value: Value | None = None
    wrong: tuple[WrongAnswer, ...] = ()

    def explained(self, wrong: Sequence[WrongAnswer]) -> DraftOption:
        """Return the offer with the mistakes that lead to it."""
        names, feedback = explanation(tuple(wrong))
        return DraftOption(replace(self.option, mistakes=names, feedback=feedback), self.value, tuple(wrong))


@lru_cache(maxsize=1024)
def explanation(wrong: tuple[WrongAnswer, ...]) -> tuple[tuple[str, ...], str]:
    """Return the names of the mistakes that lead to one option, and their feedback."""
    names = tuple(dict.fromkeys(name for one in wrong for name in one.mistakes))
    return names, " Or: ".join(dict.fromkeys(one.feedback for one in wrong if one.feedback))


def toxic_offer(
    asked: PartContext[Kind], others: Sequence[DraftOption], field: str | None = None
) -> DraftOption | None:
    """Return the absurd option that a poll adds to these, if it should have one. `field` is the part's `toxic`."""
    written, wanted = (field or "").lower(), asked.settings.toxic
    if wanted == "never" or written in ("false", "no", "off") or any(offer.option.toxic for offer in others):
        return None
    if not written and wanted == "as_written":
        return None
    values = [offer.value for offer in others if offer.value is not None]
    if values and asked.has_key:
        values += [value for _, value in asked.single_mistakes()]
    if written and written not in ("true", "yes", "on"):
        value = asked.value(str(field), "toxic")
        if any(asked.same(value, other) for other in values):
            raise asked.fault(f"the toxic option {text(value)} is also the key, an option or a real mistake.", "toxic")
    else:
        # A negative number is an absurd option only where the key is a count or a probability.
        key = asked.key if asked.has_key else None
        counted = is_ordinary(key) and key > 0 and (isinstance(key, int) or key < 1)
        value = -1 if counted and all(is_ordinary(other) and other >= 0 for other in values) else "A pineapple"
    return DraftOption(Option(as_prose(value), text(value), toxic=True, feedback=_TOXIC_FEEDBACK), value)


@lru_cache(maxsize=4096)
def _digest(prose: str) -> str:
    return text_digest(to_line(prose))


def lettered(
    asked: PartContext[Kind], offers: Sequence[DraftOption], instruction: str = "", scoring: Scoring | None = None
) -> Part:
    """Return a choice among these options, or with `scoring`, a selection."""
    options = dict(zip(LETTERS, offers, strict=False))
    right = {letter: offer.option for letter, offer in options.items() if offer.option.correct}
    values = tuple("" if offer.value is None else freeze(offer.value) for offer in offers)
    wrong = tuple(WrongAnswer(letter, *one[1:]) for letter, offer in options.items() for one in offer.wrong)
    is_listed = any(offer.option.listed is not None for offer in offers)
    digests = tuple(_digest(offer.option.text) for offer in offers) if is_listed else ()
    if scoring:
        answer = ";".join(right)
        rule: Rule = SelectRule(answer, values, scoring, wrong=wrong, option_digests=digests)
    else:
        answer = "; ".join(option.value or option.text for option in right.values())
        key, *accepted = right or [""]
        rule = ChoiceRule(
            key,
            asked.tolerance if asked.has_key else None,
            values,
            symbols=asked.symbols if asked.has_key else {},
            arrays=asked.arrays if asked.has_key else (),
            up_to_constant_in=asked.fields.constant_in,
            accepted=tuple(accepted),
            wrong=wrong,
            option_digests=digests,
            follow=follow_through(asked) if asked.has_key else None,
        )
    shown = "; ".join(option.text for option in right.values())
    return asked.part(rule, instruction, answer, shown, options=tuple(offer.option for offer in offers))
