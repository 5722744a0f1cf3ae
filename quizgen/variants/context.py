"""What a part is built from, and what each kind of part must be able to do with it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import ClassVar, Generic, Literal, Self, TypeGuard, TypeVar

from quizgen.authoring.exams import Exam, Item
from quizgen.authoring.lengths import in_points
from quizgen.authoring.question_fields import PartFields
from quizgen.authoring.questions import Question, value_or_words
from quizgen.expressions import numbers
from quizgen.expressions.codec import Arrays, flattened, freeze
from quizgen.expressions.display import source, text
from quizgen.expressions.formulas import Formula, lift
from quizgen.expressions.matrix_symbols import transposed
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import Shape
from quizgen.expressions.values import Value, is_number
from quizgen.marking.conditions import Condition
from quizgen.marking.equivalence import same_formula
from quizgen.marking.marks import Unreadable, WrongAnswer
from quizgen.marking.rules import MARKING_FORMAT, Rule
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance, all_within, near_range, within
from quizgen.variants.model import Option, Part
from quizgen.variants.rng import Rng
from quizgen.variants.runs import Fault
from quizgen.variants.solving import Combination, SolvedDraw


@dataclass(frozen=True)
class Settings:
    """How an exam, a poll or a preview wants a question asked."""

    pins: Mapping[str, str] = field(default_factory=dict)
    as_kind: str | None = None
    points: float | None = None
    show: str | None = None
    toxic: Literal["never", "as_written", "always"] = "never"
    marking_format: int = MARKING_FORMAT
    """That of the release, so that a late student is marked as the rest of the class was."""

    @classmethod
    def in_exam(cls, exam: Exam, item: Item, question: Question) -> Settings:
        pins = {name: value for name, value in item.entry.pins.items() if name in question.params}
        return cls(pins, item.entry.as_kind, show=item.entry.show or exam.fields.show)


@lru_cache(maxsize=4096)
def _same_formula(
    one: Formula, other: Formula, domains: tuple[tuple[str, tuple[Number, Number]], ...], up_to: str
) -> bool:
    return one == other or same_formula(one, other, dict(domains), up_to)


@lru_cache(maxsize=1024)
def _blamed(combination: Combination) -> tuple[tuple[str, ...], float]:
    return tuple(one.name for one in combination), min(one.credit for one in combination)


def is_ordinary(value: object) -> TypeGuard[Number]:
    """Say whether a value is a finite number of a size that can be typed."""
    if type(value) is numbers.Real:
        return value.digits.is_finite() and abs(value.digits.adjusted()) < 1000
    return type(value) is int or type(value) is Fraction


def is_whole(value: Value) -> bool:
    return not any(isinstance(entry, (Fraction, numbers.Real)) for entry in flattened(value))


class Kind(PartFields):
    """A part's fields, with the way to build the part from a solved draw."""

    example: ClassVar[str]
    """The other fields of a small part, as YAML. Tests take it through every target and page."""
    can_be_choice: ClassVar[bool] = False
    """Whether `as: choice` changes it."""
    has_options: ClassVar[bool] = False
    takes_file: ClassVar[bool] = False
    """Whether its answer is a program or an upload."""
    is_arranged: ClassVar[bool] = False
    """Whether its answer gives a letter to each row, from options that each paper shuffles."""

    @abstractmethod
    def build(self, asked: PartContext[Self]) -> Part: ...

    def rekeyed(self, asked: PartContext[Self], issued: Part) -> Part:
        """Return an issued part with the key that these fields give. The caller puts back its wording and points."""
        return self.build(asked)

    def weaknesses(self, asked: PartContext[Self], part: Part) -> Iterator[str]:
        """Yield the ways to earn a built part's points without working, for `check`."""
        yield from ()

    def tolerance(self, asked: PartContext[Self]) -> Tolerance | None:
        return USUAL_PRECISION if isinstance(asked.key, (Fraction, numbers.Real)) else None

    def condition(self, asked: PartContext[Kind]) -> Condition | None:
        """Return what makes an answer right, if the key is only one example."""
        return None

    @property
    def constant_in(self) -> str:
        """The symbol up to a constant in which two formulas are one answer."""
        return ""

    @property
    def follows(self) -> bool:
        """Whether an answer that is right given the student's earlier answers earns the points."""
        return False

    @property
    def leads(self) -> bool:
        """Whether the student's answer stands for the key in later parts."""
        return True

    @property
    def tries_every_mistake(self) -> bool:
        """Whether `build` needs to know where each mistake leads. That is then worked out beforehand."""
        return False

    @property
    def draws_options(self) -> bool:
        """Whether papers with the same params may show different listed options."""
        return False


Fields = TypeVar("Fields", bound=Kind, covariant=True)


def kind_of(fields: PartFields) -> Kind:
    assert isinstance(fields, Kind)
    return fields


@dataclass(frozen=True)
class PartContext(Generic[Fields]):
    solved: SolvedDraw
    id: str
    fields: Fields
    points: float
    settings: Settings
    rng: Rng
    """The paper's own, for the options."""
    shared_rng: Rng
    """The same for every paper with these params."""
    is_always_whole: Callable[[str], bool]
    """Says whether a step gives only whole numbers, over the question's draws."""
    from_other_draw: Callable[[tuple[str, ...], Mapping[str, str], Callable[[SolvedDraw], str]], str]
    """Given a name for a further draw, the params to fix in it and what to make of it, returns that for every paper."""

    @property
    def has_key(self) -> bool:
        """Whether the chain of steps gives its key."""
        return self.id in self.solved.question.answers

    @cached_property
    def name(self) -> str:
        return self.solved.question.answers[self.id]

    @cached_property
    def key(self) -> Value:
        return self.solved.run[self.name]

    def fault(self, message: str, *field: str | int) -> Fault:
        return self.solved.run.fault(f'part "{self.id}": {message}', ("parts", self.id, *field))

    def value(self, written: str, *field: str | int, **given: Value) -> Value:
        value = value_or_words(written, {*self.solved.question.needs, *given})
        return self.solved.run.evaluate(value, ("parts", self.id, *field), given)

    def number(self, written: str, field: str) -> Number:
        if not is_number(value := self.value(written, field)):
            raise self.fault(f'"{field}" must be a number, not {text(value)}.', field)
        return numbers.number(value)

    @cached_property
    def tolerance(self) -> Tolerance | None:
        return self.solved.once(("tolerance", self.id), lambda: self.fields.tolerance(self))

    @cached_property
    def domains(self) -> dict[str, tuple[Number, Number]]:
        return self.solved.run.domains()

    @property
    def symbols(self) -> dict[str, tuple[str, str]]:
        return {name: (source(low), source(high)) for name, (low, high) in self.domains.items()}

    @property
    def arrays(self) -> Arrays:
        return tuple((name, shape) for name, shape in self.solved.question.symbols.items() if isinstance(shape, Shape))

    @property
    def is_gradient(self) -> bool:
        """Whether the key is a matrix of derivatives, of which the transpose is only another convention."""
        step = self.solved.question.steps.get(self.name) if self.has_key else None
        return step is not None and "diff" in step.calls and bool(self.arrays)

    def same(self, one: Value, other: Value) -> bool:
        """Say whether two values would be one answer. Where precision counts, the second is the key."""
        if isinstance(one, Formula) or isinstance(other, Formula):
            comparable = all(is_ordinary(value) or isinstance(value, Formula) for value in (one, other))
            if not comparable:
                return False
            forms = {lift(one), transposed(lift(one))} if self.is_gradient else {lift(one)}
            domains = tuple(self.domains.items())
            return any(_same_formula(form, lift(other), domains, self.fields.constant_in) for form in forms)
        return bool(is_number(one) == is_number(other) and one == other)

    def is_right(self, value: Value) -> bool:
        if (condition := self.fields.condition(self)) is None:
            return self.is_key(value)
        try:
            return condition.is_met(value)
        except Unreadable:
            # It would wait for a person, so it must not be offered as a wrong option.
            return True

    def is_key(self, value: Value) -> bool:
        key = self.key
        if isinstance(key, tuple):
            return all_within(value, key, self.tolerance)
        if not (is_ordinary(value) and is_ordinary(key)):
            return self.same(value, key)
        low, high = self._near_key
        return low <= numbers.rough(value) <= high and within(value, key, self.tolerance)

    @cached_property
    def _near_key(self) -> tuple[float, float]:
        return near_range(numbers.rough(numbers.number(self.key)), self.tolerance)

    def wrong_value(self, combination: Combination) -> Value | None:
        """Return where these mistakes lead, or None if they fail, give another kind of value, or give the key."""
        if combination not in (known := self._wrong_values):
            known[combination] = self._wrong_value(combination)
        return known[combination]

    @cached_property
    def _wrong_values(self) -> dict[Combination, Value | None]:
        return self.solved.once(("wrong", self.id), dict)

    def _wrong_value(self, combination: Combination) -> Value | None:
        value, key = self.solved.outcome(combination, self.name), self.key
        if value is None:
            return None
        if isinstance(key, Formula):
            fits = isinstance(value, Formula) or is_ordinary(value)
        else:
            fits = is_ordinary(value) or value == numbers.INF if is_number(key) else type(value) is type(key)
        return value if fits and not self.is_right(value) else None

    def wrong(self, answer: str, combination: Combination) -> WrongAnswer:
        names, credit = _blamed(combination)
        return WrongAnswer(answer, names, " ".join(dict.fromkeys(map(self.solved.feedback, combination))), credit)

    def single_mistakes(self) -> list[tuple[Combination, Value]]:
        """Return each mistake that gives a wrong answer here, with that answer."""
        return self.solved.once(("singles", self.id), self._single_mistakes)

    def _single_mistakes(self) -> list[tuple[Combination, Value]]:
        combinations = [(mistake,) for mistake in self.solved.mistakes_reaching(self.name)]
        return [(one, value) for one in combinations if (value := self.wrong_value(one)) is not None]

    def typed_mistakes(self) -> tuple[WrongAnswer, ...]:
        found = [(one, value) for one, value in self.single_mistakes() if not is_number(value) or is_ordinary(value)]
        return tuple(self.wrong(freeze(value), one) for one, value in found)

    def prose(self, *field: str | int) -> str:
        return self.solved.prose("parts", self.id, *field)

    def part(
        self,
        rule: Rule,
        instruction: str = "",
        answer: str = "",
        shown_answer: str = "",
        *,
        options: tuple[Option, ...] = (),
        as_choice: Part | None = None,
    ) -> Part:
        ask, space = self.prose("ask"), None if self.fields.space is None else in_points(self.fields.space)
        if rule.format != self.settings.marking_format:
            rule = replace(rule, format=self.settings.marking_format)
        return Part(self.id, self.points, rule, ask, instruction, answer, shown_answer, options, as_choice, space=space)
