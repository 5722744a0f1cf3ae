"""The two parts that need no working out of their own: true or false, and free text."""

from __future__ import annotations

from quizgen.expressions.display import text
from quizgen.marking.rules import Rule
from quizgen.variants.model import Part
from quizgen.variants.parts.context import Asked


def build_true_false(asked: Asked) -> Part:
    if not isinstance(asked.key, bool):
        raise asked.fault(f"the key must be true or false, not {text(asked.key)}.", "answer")
    answer = text(asked.key)
    rule = Rule("true_false", answer, wrong=asked.typed_mistakes())
    return asked.part("true_false", rule, answer=answer, shown_answer=answer.capitalize())


def build_text(asked: Asked) -> Part:
    return asked.part("text", Rule("text"))
