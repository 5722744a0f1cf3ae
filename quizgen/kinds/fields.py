"""Fields that several kinds share. Their docstrings are what an editor shows."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from quizgen.authoring.fields import COUNT, Source, Words, lower_case
from quizgen.authoring.question_fields import Ends, PartChecker, Show
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.kinds.accepting import check_condition, frozen_condition
from quizgen.marking.conditions import Condition
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance
from quizgen.marking.widgets import LETTERS, EntryScoring
from quizgen.variants.context import Kind, PartContext, is_ordinary, is_whole

OptionCount = Annotated[int, Field(ge=2, le=len(LETTERS) - 1)]
_MARGINS: tuple[Literal["abs_tol", "rel_tol"], ...] = ("abs_tol", "rel_tol")


class Keyed(Kind):
    answer: Source | None = None
    """The key: a step's name, or an expression."""

    def key_source(self, names: Collection[str]) -> str | None:
        return self.answer


class Counted(Kind):
    count: Annotated[OptionCount, Field(alias=COUNT)] = 5
    """How many options it has as a choice, the key included."""

    @model_validator(mode="before")
    @classmethod
    def _counted_options(cls, data: object) -> object:
        if isinstance(data, dict) and (isinstance(data.get("options"), str) or "options" not in cls.model_fields):
            return {(COUNT if name == "options" else name): value for name, value in data.items()}
        return data


class Computed(Keyed, Counted):
    """A part whose key is a value, so that mistakes give it distractors and it can follow from earlier answers."""

    follow: bool = True
    """Whether an answer that is right given the student's earlier answer earns the points."""
    show: Show | None = None
    """How computed options are shown."""
    only: Words | None = None
    """The only mistakes to make distractors from."""
    range: Ends | None = None
    """The least and greatest values that an option may have."""
    toxic: Source | None = None
    """True adds an absurd option in polls; a value names it."""
    shuffle: bool = True

    @property
    def follows(self) -> bool:
        return self.follow

    @property
    def only_mistakes(self) -> list[str] | None:
        return self.only

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        for end in self.range or ():
            checker.expression(end, "range")
        if self.toxic:
            checker.value(self.toxic, "toxic")


class Measured(Computed):
    """A part whose numbers are right within a tolerance."""

    decimals: Annotated[int, Field(ge=0, le=30)] | None = None
    sigfigs: Annotated[int, Field(ge=1, le=30)] | None = None
    abs_tol: Source | None = None
    rel_tol: Source | None = None
    arithmetic: bool = True
    """Whether a student may type a calculation in place of its value."""
    accept: Source | None = None
    """True for every right answer, which it reads as `response`. `answer` is then one example."""

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        if self.accept:
            check_condition(self.accept, checker)
        if len(given := self.model_fields_set & {"decimals", "sigfigs", *_MARGINS}) > 1:
            raise checker.error(f"has {' and '.join(sorted(given))}. Keep one.", max(given))
        for name in _MARGINS:
            if source := getattr(self, name):
                checker.expression(source, name)

    @property
    def follows(self) -> bool:
        return self.follow and not self.accept

    def condition(self, asked: PartContext[Kind]) -> Condition | None:
        accept = self.accept
        return asked.solved.once(("condition", asked.id), lambda: frozen_condition(asked, accept)) if accept else None

    def stated_tolerance(self, asked: PartContext[Kind]) -> Tolerance | None:
        if self.decimals is not None:
            return Tolerance("decimals", str(self.decimals))
        for name in _MARGINS:
            if written := getattr(self, name):
                if not is_ordinary(amount := asked.number(written, name)) or amount < 0:
                    raise asked.fault(f'"{name}" must be finite and not negative.', name)
                return Tolerance(name, str(numbers.CUT.normalize(numbers.to_decimal(amount))))
        return None if self.sigfigs is None else Tolerance("sigfigs", str(self.sigfigs))

    def tolerance(self, asked: PartContext[Self]) -> Tolerance | None:
        return self.stated_tolerance(asked) or super().tolerance(asked)

    def typed_tolerance(self, asked: PartContext[Kind]) -> Tolerance | None:
        """Return the tolerance that students are told. It is the same on every paper, or it would hint at the key."""
        if stated := self.stated_tolerance(asked):
            return stated
        if not asked.is_always_whole(asked.name):
            return USUAL_PRECISION
        if not is_whole(asked.key):
            message = f'its key is whole in nearly every draw, but here it is {text(asked.key)}. Give it "sigfigs".'
            raise asked.fault(message, "answer")
        return None


def _per_entry(value: object) -> object:
    return "per_entry" if str(lower_case(value)).startswith("per_") else lower_case(value)


class PerEntry(Kind):
    scoring: Annotated[EntryScoring, BeforeValidator(_per_entry)] = "per_entry"
    """Whether each right entry earns its share, or only a whole answer counts."""


class Symbolic(Computed):
    up_to_constant_in: str = ""
    """A symbol. An answer may differ from the key by a term that is free of it."""

    @property
    def constant_in(self) -> str:
        return self.up_to_constant_in

    def check(self, checker: PartChecker) -> None:
        super().check(checker)
        if self.up_to_constant_in:
            checker.symbol(self.up_to_constant_in, "up_to_constant_in")
