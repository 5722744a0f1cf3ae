"""Marking a typed number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.codec import freeze, thaw_number
from quizgen.expressions.display import significant
from quizgen.expressions.formulas import Formula, evaluate, lift
from quizgen.expressions.numbers import Number, Power
from quizgen.marking.conditions import Condition
from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable, diagnosed
from quizgen.marking.normalize import without_lead_in
from quizgen.marking.reading import Reading, read, value_of
from quizgen.marking.rules import ValueRule
from quizgen.marking.tokens import Vocabulary
from quizgen.marking.tolerances import USUAL_PRECISION, is_far, is_float_noise, roughly, within
from quizgen.marking.widgets import Line, Numeric

_NO_SYMBOLS = Vocabulary()
_LONGEST_IN_FULL = 12
_PERCENT = re.compile(r"(?i)[%％]|per ?cent")


@dataclass(frozen=True)
class NumberRule(ValueRule):
    kind = "number"
    arithmetic: bool = True
    asks_percentage: bool = False

    @property
    def widget(self) -> Numeric | Line:
        # No platform's numeric box can hold a condition.
        if self.condition:
            return Line()
        return Numeric(self.key, self.tolerance, self.wrong, self.from_rounded)

    def reading(self, typed: str) -> Reading:
        reading = read(without_lead_in(typed) if self.format >= 3 else typed, _NO_SYMBOLS)
        if not self.arithmetic and not all(map(_is_literal, reading.meanings)):
            raise Unreadable("Give the number itself, without arithmetic.")
        # `20%` may be meant as the 20 of a key in percent. For a small key, that needs a question that says so.
        if _PERCENT.search(typed):
            whole = tuple(100 * meaning for meaning in reading.meanings)
            if self.asks_percentage or any(numbers.absolute(value_of(one)) >= 1 for one in whole):
                return replace(reading, find_fallbacks=lambda: (*reading.fallbacks, *whole))
        return reading

    def value(self, typed: str) -> Number:
        return value_of(self.reading(typed).meanings[0])

    def read(self, typed: str) -> str:
        return freeze(self.value(typed))

    def other_readings(self, typed: str) -> list[str]:
        return self.reading(typed).other_readings

    def show(self, typed: str) -> ReadAs:
        reading = self.reading(typed)
        for meaning in reading.meanings:
            value_of(meaning)
        return reading.shown()

    def brief(self, frozen: str) -> str:
        return frozen if len(frozen) <= _LONGEST_IN_FULL else significant(thaw_number(frozen), 6)

    def judge(self, typed: str) -> Mark:
        reading, key = self.reading(typed), thaw_number(self.key)
        if self.condition and _worked_out(reading).is_right(partial(_meets, self.condition)):
            return CORRECT
        if isinstance(key, Power):
            # A power this large would be refused as runaway input, so compare it with the key before working it out.
            with suppress(MathError):
                if all(evaluate(meaning) == key for meaning in reading.meanings):
                    return CORRECT
        reading = _worked_out(reading)
        if not (self.condition or isinstance(key, Power)) and reading.is_right(
            lambda leaf: self.is_close(leaf.value, key)
        ):
            return CORRECT
        values = [(leaf.value, numbers.rough(leaf.value)) for leaf in (*reading.meanings, *reading.fallbacks)]
        mark = diagnosed(wrong for wrong in self.wrong if any(self._explains(wrong.answer, *pair) for pair in values))
        # Where a known mistake leads to the same number, only follow-through can tell which the student did.
        others = [] if mark.mistakes else list(map(thaw_number, self.from_rounded))
        if others and reading.is_right(lambda leaf: any(self.is_close(leaf.value, other) for other in others)):
            return CORRECT
        return mark

    def is_close(self, value: Number, key: Number) -> bool:
        if within(value, key, self.tolerance):
            return True
        return self.format >= 3 and (self.tolerance is None or not key) and is_float_noise(value, key)

    def _explains(self, frozen: str, value: Number, approximate: float) -> bool:
        if is_far(approximate, roughly(frozen), self.tolerance):
            return False
        try:
            mistaken = thaw_number(frozen)
            # An exact key is whole, but a mistake such as not rounding leads to a number that nobody types in full.
            if self.tolerance is None and not any(isinstance(one, int) for one in (mistaken, numbers.settle(value))):
                return within(value, mistaken, USUAL_PRECISION) and numbers.absolute(value - mistaken) <= Fraction(
                    1, 20
                )
            return within(value, mistaken, self.tolerance)
        except MathError:
            return False


def _meets(condition: Condition, leaf: Formula) -> bool:
    return condition.is_met(leaf.value)


def _unsigned(formula: Formula) -> Formula:
    return formula.args[0] if formula.op == "neg" else formula


def _is_literal(formula: Formula) -> bool:
    formula = _unsigned(formula)
    if formula.op == "/":
        return all(arg.op == "number" and isinstance(arg.value, int) for arg in map(_unsigned, formula.args))
    return formula.op == "number"


def _worked_out(reading: Reading) -> Reading:
    def fallbacks() -> Iterator[Formula]:
        for formula in reading.fallbacks:
            with suppress(Unreadable):
                yield lift(value_of(formula))

    meanings = tuple(lift(value_of(meaning)) for meaning in reading.meanings)
    return Reading(meanings, fallbacks, reading.is_chain, reading.doubt)
