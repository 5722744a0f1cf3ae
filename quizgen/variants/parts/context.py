"""What a part is built from: a solved draw, the part's fields, and how the exam wants it asked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeGuard

from quizgen.authoring.question_fields import PartFields
from quizgen.authoring.questions import value_or_words
from quizgen.expressions import numbers
from quizgen.expressions.display import source, text
from quizgen.expressions.formulas import Formula, lift
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import is_number
from quizgen.marking.equivalence import same_formula
from quizgen.marking.rules import Kind, Rule, Tolerance, WrongAnswer
from quizgen.marking.tolerances import margin, within
from quizgen.variants.model import Part
from quizgen.variants.rng import Chance
from quizgen.variants.runs import Fault
from quizgen.variants.solving import Combination, Solved

DEFAULT_FIGURES = 3


@dataclass(frozen=True)
class Settings:
    """How an exam, a poll or a preview wants a question asked."""

    pins: Mapping[str, str] = field(default_factory=dict)
    as_kind: str | None = None
    points: float | None = None
    show: str | None = None
    toxic: Literal["never", "as_written", "always"] = "never"


@lru_cache(maxsize=4096)
def _same_formula(
    one: Formula, other: Formula, domains: tuple[tuple[str, tuple[Number, Number]], ...], up_to: str
) -> bool:
    return one == other or same_formula(one, other, dict(domains), up_to)


def exactly(value: Any) -> str:
    """Return a value as a rule holds it."""
    return source(value) if is_number(value) or isinstance(value, Formula) else text(value)


def is_ordinary(value: object) -> TypeGuard[Number]:
    """Say whether a value is a finite number of a size that can be typed."""
    if isinstance(value, numbers.Real):
        return value.digits.is_finite() and abs(value.digits.adjusted()) < 1000
    return type(value) is int or type(value) is Fraction


@dataclass(frozen=True)
class Asked:
    solved: Solved
    id: str
    fields: PartFields
    points: float
    settings: Settings
    chance: Chance
    """The paper's own, for the options."""
    shared_chance: Chance
    """The same for every paper with these params."""

    @cached_property
    def name(self) -> str:
        return self.solved.question.answers[self.id]

    @cached_property
    def key(self) -> Any:
        return self.solved.run[self.name]

    def fault(self, message: str, *field: str | int) -> Fault:
        return self.solved.run.fault(f'part "{self.id}": {message}', ("parts", self.id, *field))

    def value(self, written: str, *field: str | int, **given: Any) -> Any:
        value = value_or_words(written, {*self.solved.question.needs, *given})
        return self.solved.run.evaluate(value, ("parts", self.id, *field), given)

    def number(self, written: str, field: str) -> Number:
        if not is_number(value := self.value(written, field)):
            raise self.fault(f'"{field}" must be a number, not {text(value)}.', field)
        return numbers.number(value)

    @cached_property
    def tolerance(self) -> Tolerance | None:
        return self.solved.once(("tolerance", self.id), self._tolerance)

    def _tolerance(self) -> Tolerance | None:
        fields = self.fields
        if fields.decimals is not None:
            return Tolerance("decimals", str(fields.decimals))
        kinds: tuple[Literal["abs_tol", "rel_tol"], ...] = ("abs_tol", "rel_tol")
        for kind in kinds:
            if written := getattr(fields, kind):
                if not is_ordinary(amount := self.number(written, kind)) or amount < 0:
                    raise self.fault(f'"{kind}" must be finite and not negative.', kind)
                return Tolerance(kind, str(numbers.CUT.normalize(numbers.to_decimal(amount))))
        if fields.sigfigs is None and not isinstance(self.key, (Fraction, numbers.Real)):
            return None
        return Tolerance("sigfigs", str(fields.sigfigs or DEFAULT_FIGURES))

    @cached_property
    def domains(self) -> dict[str, tuple[Number, Number]]:
        return self.solved.run.domains()

    @property
    def symbols(self) -> dict[str, tuple[str, str]]:
        return {name: (source(low), source(high)) for name, (low, high) in self.domains.items()}

    def same(self, one: Any, other: Any) -> bool:
        """Say whether two values would be one answer. Where precision counts, the second is the key."""
        if isinstance(one, Formula) or isinstance(other, Formula):
            comparable = all(is_ordinary(value) or isinstance(value, Formula) for value in (one, other))
            return comparable and _same_formula(
                lift(one), lift(other), tuple(self.domains.items()), self.fields.up_to_constant_in
            )
        return bool(is_number(one) == is_number(other) and one == other)

    def is_right(self, value: Any) -> bool:
        key = self.key
        if not (is_ordinary(value) and is_ordinary(key)):
            return self.same(value, key)
        if self.tolerance is None:
            return within(value, key, None)
        low, high = self.solved.once(("accepted", self.id), self._accepted)
        return numbers.compare(low, value) <= 0 <= numbers.compare(high, value) and within(value, key, self.tolerance)

    def _accepted(self) -> tuple[Number, Number]:
        """Return a range that holds every right answer. Comparing with its ends is quicker than the exact test."""
        key, reach = numbers.exact(self.key), 2 * margin(self.key, self.tolerance)
        return numbers.Real(numbers.to_decimal(key - reach)), numbers.Real(numbers.to_decimal(key + reach))

    def wrong_value(self, combination: Combination) -> Any:
        """Return where these mistakes lead, or None if they fail, give another kind of value, or give the key."""
        return self.solved.once((combination, self.id, "wrong"), lambda: self._wrong_value(combination))

    def _wrong_value(self, combination: Combination) -> Any:
        value, key = self.solved.outcome(combination, self.name), self.key
        if value is None:
            return None
        if isinstance(key, Formula):
            fits = isinstance(value, Formula) or is_ordinary(value)
        else:
            fits = is_ordinary(value) or value == numbers.INF if is_number(key) else type(value) is type(key)
        return value if fits and not self.is_right(value) else None

    def wrong(self, answer: str, combination: Combination) -> WrongAnswer:
        feedback = " ".join(dict.fromkeys(self.solved.feedback(mistake) for mistake in combination))
        return WrongAnswer(
            answer, tuple(one.name for one in combination), feedback, min(one.credit for one in combination)
        )

    def single_mistakes(self) -> list[tuple[Combination, Any]]:
        """Return each mistake that gives a wrong answer here, with that answer."""
        return self.solved.once(("singles", self.id), self._single_mistakes)

    def _single_mistakes(self) -> list[tuple[Combination, Any]]:
        combinations = [(mistake,) for mistake in self.solved.mistakes_reaching(self.name)]
        return [(one, value) for one in combinations if (value := self.wrong_value(one)) is not None]

    def typed_mistakes(self) -> tuple[WrongAnswer, ...]:
        found = [(one, value) for one, value in self.single_mistakes() if not is_number(value) or is_ordinary(value)]
        return tuple(self.wrong(exactly(value), one) for one, value in found)

    def part(self, kind: Kind, rule: Rule, **rest: Any) -> Part:
        return Part(self.id, kind, self.points, rule, self.solved.prose("parts", self.id, "ask"), **rest)
