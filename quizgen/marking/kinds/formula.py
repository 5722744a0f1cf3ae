"""Marking a typed formula."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from quizgen.errors import MathError
from quizgen.expressions.codec import freeze, thaw_formula
from quizgen.expressions.formulas import Formula, symbols_in, walk
from quizgen.marking.equivalence import equals_key, has_value, same_formula
from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable, diagnosed
from quizgen.marking.reading import Reading, read, value_of
from quizgen.marking.rules import ValueRule
from quizgen.marking.tokens import RARE_FUNCTIONS, USUAL_FUNCTIONS, Vocabulary
from quizgen.marking.widgets import Line


@dataclass(frozen=True)
class FormulaRule(ValueRule):
    kind = "formula"
    is_case_sensitive = True

    @property
    def widget(self) -> Line:
        return Line(is_wide=True)

    def reading(self, typed: str, rare_functions: frozenset[str] = RARE_FUNCTIONS) -> Reading:
        vocabulary = Vocabulary(tuple(self.symbols), USUAL_FUNCTIONS | rare_functions)
        reading = read(typed, vocabulary, drop_constant=bool(self.up_to_constant_in))
        for meaning in reading.meanings:
            _check_constants(meaning)
        if not any(has_value(meaning, self.domains) for meaning in reading.meanings):
            raise Unreadable("It has no real value for the allowed values of its symbols.")
        return reading

    def value(self, typed: str) -> Formula:
        return self.reading(typed).meanings[0]

    def thawed(self, frozen: str) -> Formula:
        return thaw_formula(frozen, tuple(self.symbols))

    def read(self, typed: str) -> str:
        return freeze(self.value(typed))

    def other_readings(self, typed: str) -> list[str]:
        return self.reading(typed).other_readings

    def show(self, typed: str) -> ReadAs:
        return self.reading(typed).shown()

    def judge(self, typed: str) -> Mark:
        domains = self.domains

        def equal_to(frozen: str) -> Callable[[Formula], bool]:
            return lambda meaning: equals_key(meaning, self.thawed(frozen), domains, self.up_to_constant_in)

        is_rare = any(at.op in RARE_FUNCTIONS for at in walk(self.thawed(self.key)))
        reading = self.reading(typed, RARE_FUNCTIONS if is_rare else frozenset())
        try:
            if reading.is_right(equal_to(self.key)):
                return CORRECT
        except MathError as error:
            raise Unreadable(f"It cannot be worked out: {error.message}.") from None
        key = self.thawed(self.key)
        if reading.may_mean(
            lambda one: _has_conditions(one) and same_formula(one, key, domains, self.up_to_constant_in)
        ):
            raise Unreadable(
                "It equals the key wherever it has a value, but it lacks one for some values of the symbols."
            )
        return diagnosed(wrong for wrong in self.wrong if reading.may_mean(equal_to(wrong.answer)))


def _has_conditions(formula: Formula) -> bool:
    """Say whether a formula may need a condition such as k < n, which an author cannot state with intervals."""
    return any(
        at.op == "factorial" or (at.op in ("ln", "log2", "log10", "sqrt", "^") and len(symbols_in(at.args[0])) > 1)
        for at in walk(formula)
    )


def _check_constants(formula: Formula) -> None:
    if formula.closed:
        value_of(formula)
    else:
        for arg in formula.args:
            _check_constants(arg)
