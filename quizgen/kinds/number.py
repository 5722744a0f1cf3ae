"""A part that is answered by typing a number."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Self

from quizgen.expressions.codec import freeze
from quizgen.expressions.display import significant, text
from quizgen.expressions.latex import digits_latex, latex
from quizgen.kinds.accepting import ANY_EXAMPLE, as_example
from quizgen.kinds.fields import Measured
from quizgen.kinds.options import computed
from quizgen.kinds.precision import checked_key, precision, rounded_working_note, shown_figures, written
from quizgen.kinds.typed import Typed
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.tolerances import rounded as rounded_key
from quizgen.variants.context import PartContext
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Part
from quizgen.variants.printing import as_prose, reads_exactly
from quizgen.variants.rounded_working import keys_from_rounded
from quizgen.variants.runs import Fault

_PERCENTAGE = re.compile(r"(?i)per ?cent|\bin \\?%|\(\\?%\)")


class NumberPart(Typed, Measured):
    example = "answer: 2/7"

    def as_typed(self, asked: PartContext[Self]) -> Part:
        return typed(asked)


def typed(asked: PartContext[Measured]) -> Part:
    return asked.solved.once(("number", asked.id), lambda: _build(asked))


def _build(asked: PartContext[Measured]) -> Part:
    key, tolerance, arithmetic = checked_key(asked), asked.fields.typed_tolerance(asked), asked.fields.arithmetic
    follow, others = follow_through(asked), keys_from_rounded(asked, tolerance)
    rule = NumberRule(
        freeze(key),
        tolerance,
        arithmetic,
        bool(_PERCENTAGE.search(asked.prose("ask") or asked.solved.prose("prompt"))),
        symbols=asked.symbols if follow else {},
        arrays=asked.arrays if follow else (),
        wrong=asked.typed_mistakes(),
        follow=follow,
        condition=asked.fields.condition(asked),
        from_rounded=tuple(map(freeze, others)),
    )
    instruction = "Give the exact value." if tolerance is None else f"Give your answer to {precision(tolerance)}."
    if rule.condition:
        instruction = ANY_EXAMPLE
    if not arithmetic:
        instruction += " Write one number, not a calculation."
    rounded = digits_latex(significant(key, shown_figures(key, tolerance)))
    if isinstance(key, int) and not reads_exactly(key):
        shown = text(key)
    elif not reads_exactly(key):
        shown = rf"$\approx {rounded}$"
    else:
        shown = rf"${latex(key)} \approx {rounded}$" if "/" in text(key) else as_prose(key)
    shown += rounded_working_note([as_prose(other) for other in others if other != rounded_key(key, tolerance)])
    if rule.condition:
        return asked.part(rule, instruction, rule.key, as_example(shown), as_choice=_as_choice(asked))
    return asked.part(rule, instruction=instruction, answer=written(key, tolerance), shown_answer=shown)


def _as_choice(asked: PartContext[Measured]) -> Part | None:
    try:
        return computed.build(replace(asked, rng=asked.shared_rng))
    except Fault:
        return None
