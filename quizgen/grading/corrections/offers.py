"""How a correction that people ask for describes itself, so that a command or a page can offer it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector

Subject = Literal["assignment", "question", "student", "answer", "correction"]
"""A "question" may be one part of it. An "answer" is one student's, to a question or a part."""
InputField = Literal["student", "question", "part", "variant", "credit", "prefer"]


@dataclass(frozen=True, slots=True)
class CorrectionInput:
    """What was typed for a correction. Its `Offer` says which fields it uses."""

    text: str = ""
    number: float = 0
    """The correction's own value is one of these two."""
    student: str = ""
    question: str = ""
    part: str = ""
    variant: str = ""
    credit: float = 1
    prefer: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    title: str
    subjects: tuple[Subject, ...]
    """The things on whose pages it belongs."""
    required: tuple[InputField, ...] = ()
    optional: tuple[InputField, ...] = ()
    value: str = ""
    """What its own value is called, if it has one."""
    value_type: type[str | int | float] = str
    """A `str` goes in `CorrectionInput.text`, and the others in `number`."""


@dataclass(frozen=True, kw_only=True)
class OfferedCorrection(Correction, ABC):
    offer: ClassVar[Offer]

    @classmethod
    @abstractmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        """Return the correction, or raise a `QuizgenError` that says what is wrong with the input."""
