"""What a part is frozen with, so that marking it needs no solver. Each kind has a subclass in `kinds/`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar

from quizgen.errors import MathError
from quizgen.expressions.codec import Arrays, thaw, thaw_number
from quizgen.expressions.latex import latex
from quizgen.expressions.values import Value
from quizgen.marking.conditions import Condition
from quizgen.marking.equivalence import Domains
from quizgen.marking.marks import CORRECT, Mark, ReadAs, WrongAnswer, diagnosed
from quizgen.marking.tolerances import Tolerance, all_within
from quizgen.marking.widgets import Widget

MARKING_FORMAT = 3
"""The latest format of release that changed how an answer is read or scored."""


@dataclass(frozen=True, slots=True)
class FollowThrough:
    """A part's key as an expression in the student's own earlier answers."""

    expression: str
    """In the expression language, with only its built-in functions, the rule's symbols and the names below."""
    answers: dict[str, str]
    """The id of the earlier part that each name in the expression stands for."""
    root_in: str = ""
    """If set, the key is the value of this symbol at which the expression is zero."""


@dataclass(frozen=True)
class Rule(ABC):
    kind: ClassVar[str]
    is_case_sensitive: ClassVar[bool] = False
    shared_texts: ClassVar[tuple[str, ...]] = ()
    """The fields that list long texts which many variants share, so that each is stored once."""
    key: str = ""
    """Frozen. Empty where a person marks the part, and where a rekey left no option right."""
    accepted: tuple[str, ...] = field(default=(), kw_only=True)
    """Further right answers."""
    wrong: tuple[WrongAnswer, ...] = field(default=(), kw_only=True)
    follow: FollowThrough | None = field(default=None, kw_only=True)
    format: int = field(default=MARKING_FORMAT, kw_only=True)
    """The format of the release that issued it. An earlier one reads and scores as it did then, to keep its marks."""

    @property
    @abstractmethod
    def widget(self) -> Widget: ...

    @property
    def hidden_draws(self) -> tuple[str, ...]:
        """What was drawn for it beside the params and the options. That tells its variant from others too."""
        return ()

    @abstractmethod
    def read(self, typed: str) -> str:
        """Return an answer in the spelling that a key has, or raise `Unreadable`."""

    def judge(self, typed: str) -> Mark:
        """Mark an answer that is not blank, or raise `Unreadable`."""
        answer = self.read(typed)
        if answer == self.key or answer in self.accepted:
            return CORRECT
        return diagnosed(wrong for wrong in self.wrong if wrong.answer == answer)

    def show(self, typed: str) -> ReadAs:
        """Say how an answer is read, for the student who is typing it."""
        return ReadAs(latex(self.read(typed).replace(";", ", ")))

    def accepting(self, typed: str) -> Rule:
        """Return the rule by which only this answer is right."""
        return replace(self, key=self.read(typed), accepted=(), wrong=())

    def without_wording(self) -> Rule:
        """Return what is left of the rule when a change of wording is ignored."""
        return replace(self, wrong=tuple(wrong._replace(feedback="") for wrong in self.wrong))

    def as_written(self, typed: str) -> str:
        """Return an answer for its own student to read, without the signs that join the boxes of a form."""
        return typed

    def brief(self, frozen: str) -> str:
        """Return a key or a mistake's answer as a person would write it down."""
        return frozen


@dataclass(frozen=True)
class ValueRule(Rule):
    """The rule of a kind whose answers are values, which can follow from earlier answers and lead to later ones."""

    tolerance: Tolerance | None = None
    """None asks for the exact value."""
    symbols: dict[str, tuple[str, str]] = field(default_factory=dict, kw_only=True)
    """Each symbol's open interval. An end may be `inf` or `-inf`."""
    arrays: Arrays = field(default=(), kw_only=True)
    """The vector and matrix symbols. Their sizes are among `symbols`."""
    up_to_constant_in: str = field(default="", kw_only=True)
    condition: Condition | None = field(default=None, kw_only=True)
    """If set, every answer that meets it is right, and the key is one example."""
    from_rounded: tuple[str, ...] = field(default=(), kw_only=True)
    """Frozen. Where right working leads from earlier answers that were rounded as asked, if that misses the key."""

    @property
    def domains(self) -> Domains:
        return {name: (thaw_number(low), thaw_number(high)) for name, (low, high) in self.symbols.items()}

    def accepting(self, typed: str) -> Rule:
        return replace(self, key=self.read(typed), accepted=(), wrong=(), from_rounded=(), condition=None)

    def value(self, typed: str) -> Value:
        """Return an answer as a value of the expression language."""
        return self.thawed(self.read(typed))

    def thawed(self, frozen: str) -> Value:
        """Return the value of a key or of a mistake's answer."""
        if not frozen:
            raise MathError("there is no value")
        return thaw(frozen, tuple(self.symbols), self.arrays)

    def agrees(self, answer: Value, key: Value) -> bool:
        """Say whether a list of numbers would be right if this were the key."""
        return all_within(answer, key, self.tolerance)

    def other_readings(self, typed: str) -> list[str]:
        """Return what else an answer may have meant, each as an answer."""
        return []
