"""Marking a typed formula."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from quizgen.errors import MathError
from quizgen.expressions.codec import freeze, thaw_formula
from quizgen.expressions.formulas import COMPARISONS, Formula, symbols_in, walk
from quizgen.expressions.matrix_symbols import transposed
from quizgen.expressions.shapes import UNKNOWN_SIZE, misfit, shape_of
from quizgen.marking.equivalence import equals_key, has_value, same_formula
from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable, diagnosed
from quizgen.marking.matrix_meanings import with_size
from quizgen.marking.reading import Reading, read, value_of
from quizgen.marking.rules import ValueRule
from quizgen.marking.tokens import CASE_FUNCTIONS, MATRIX_FUNCTIONS, RARE_FUNCTIONS, USUAL_FUNCTIONS, Vocabulary
from quizgen.marking.widgets import Line

_PIECEWISE = {"cases", "max", "min", "abs", "sign", *COMPARISONS}


@dataclass(frozen=True)
class FormulaRule(ValueRule):
    kind = "formula"
    is_case_sensitive = True

    is_gradient: bool = field(default=False, kw_only=True)
    """Whether the key is a derivative, of which the transpose is only another convention."""

    @property
    def widget(self) -> Line:
        return Line(is_wide=True)

    def _vocabulary(self, *, is_by_key: bool) -> Vocabulary:
        """With `is_by_key`, rare functions and cases are read only if the key has their like."""
        used = {inner.op for inner in walk(self.thawed(self.key))} if is_by_key else RARE_FUNCTIONS
        has_cases = self.format >= 3 and bool(self.arrays or used & _PIECEWISE)
        functions = USUAL_FUNCTIONS | (RARE_FUNCTIONS if used & RARE_FUNCTIONS else frozenset())
        functions |= (CASE_FUNCTIONS if has_cases else frozenset()) | (MATRIX_FUNCTIONS if self.arrays else frozenset())
        return Vocabulary(tuple(self.symbols), functions, self.arrays, has_cases)

    def reading(self, typed: str, *, is_by_key: bool = False) -> Reading:
        reading = read(typed, self._vocabulary(is_by_key=is_by_key), drop_constant=bool(self.up_to_constant_in))
        for meaning in reading.meanings:
            _check_constants(meaning)
        fitting = tuple(meaning for meaning in reading.meanings if not misfit(meaning))
        if fitting and not any(has_value(with_size(meaning, "n"), self.domains) for meaning in fitting):
            raise Unreadable("It has no real value for the allowed values of its symbols.")
        if len(fitting) in (0, len(reading.meanings)) or reading.is_chain:
            return reading
        return replace(reading, meanings=fitting)

    def value(self, typed: str) -> Formula:
        """A vector takes the key's orientation, so that later parts can be worked from it."""
        answer, key = self.reading(typed).meanings[0], self.thawed(self.key) if self.arrays and self.key else None
        if key is None:
            return answer
        answer = with_size(answer, shape_of(key).rows)
        is_turned = shape_of(answer).size != shape_of(key).size == shape_of(answer).size[::-1]
        return transposed(answer) if is_turned else answer

    def thawed(self, frozen: str) -> Formula:
        return thaw_formula(frozen, tuple(self.symbols), self.arrays)

    def read(self, typed: str) -> str:
        return freeze(self.value(typed))

    def other_readings(self, typed: str) -> list[str]:
        return self.reading(typed).other_readings

    def show(self, typed: str) -> ReadAs:
        reading = self.reading(typed)
        shown = reading.shown()
        return replace(shown, problem=_misfit_sentence(reading) or shown.problem)

    def _equal_to(self, frozen: str) -> Callable[[Formula], bool]:
        key, domains = self.thawed(frozen), self.domains

        def is_equal(meaning: Formula) -> bool:
            meaning = with_size(meaning, shape_of(key).rows)
            if equals_key(meaning, key, domains, self.up_to_constant_in):
                return True
            return self.is_gradient and frozen == self.key and self._is_transposed_key(meaning)

        return is_equal

    def _is_transposed_key(self, meaning: Formula) -> bool:
        shape = shape_of(meaning)
        return not (shape.is_scalar or shape.is_vector) and same_formula(
            transposed(meaning), self.thawed(self.key), self.domains
        )

    def judge(self, typed: str) -> Mark:
        reading, key = self.reading(typed, is_by_key=True), self.thawed(self.key)
        try:
            if reading.is_right(self._equal_to(self.key)):
                return CORRECT
        except MathError as error:
            raise Unreadable(f"It cannot be worked out: {error.message}.") from None
        if reading.may_mean(
            lambda one: _has_conditions(one) and same_formula(one, key, self.domains, self.up_to_constant_in)
        ):
            raise Unreadable(
                "It equals the key wherever it has a value, but it lacks one for some values of the symbols."
            )
        mark = diagnosed(wrong for wrong in self.wrong if reading.may_mean(self._equal_to(wrong.answer)))
        if not mark.mistakes and reading.may_mean(self._is_transposed_key):
            raise Unreadable("It is the transpose of the key, which may be only another convention.")
        problem = _misfit_sentence(reading) or _other_shape_sentence(reading.meanings[0], key)
        return replace(mark, feedback=f"{problem}\n\n{mark.feedback}".strip()) if problem else mark


def _misfit_sentence(reading: Reading) -> str:
    problem = misfit(reading.meanings[0])
    return f"Its shapes do not fit: {problem}." if problem else ""


def _other_shape_sentence(answer: Formula, key: Formula) -> str:
    own, right = shape_of(answer), shape_of(key)
    is_other = sorted(own.size) != sorted(right.size) and UNKNOWN_SIZE not in own.size
    return f"Your formula is {own}, and the answer is {right}." if is_other else ""


def _has_conditions(formula: Formula) -> bool:
    """Say whether a formula may need a condition such as k < n, which an author cannot state with intervals."""
    return any(
        at.op in ("factorial", "inverse")
        or (at.op in ("ln", "log2", "log10", "sqrt", "^") and len(symbols_in(at.args[0])) > 1)
        for at in walk(formula)
    )


def _check_constants(formula: Formula) -> None:
    if formula.closed:
        value_of(formula)
    else:
        for arg in formula.args:
            _check_constants(arg)
