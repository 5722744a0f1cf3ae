"""A variant: one drawn and solved question, as plain data that knows no platform. Prose is Markdown with `$…$`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Grid, Numeric, Pick, Widget, Word, has_written_key, is_handed_in_as_file, picks_many
from quizgen.prose.figures import Figure as Figure
from quizgen.prose.tree import literally

MAX_RUBRIC_ITEMS = 19
"""A grader has a key for each: nine digits, and the row of letters below them."""


class _Pickled:
    """Variants come back from workers by the thousand, and a frozen dataclass's own way is slow."""

    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(map(self.__getattribute__, self.__slots__))


@dataclass(frozen=True, slots=True)
class Option(_Pickled):
    text: str
    value: str = ""
    correct: bool = False
    toxic: bool = False
    mistakes: tuple[str, ...] = ()
    feedback: str = ""
    listed: int | None = None
    """Its position in the question file. None if it was computed."""


class RubricItem(NamedTuple):
    id: str
    """Its number in the question file, or a name if a grader added it."""
    say: str
    share: float
    """Of the part's points, so that it follows when they change. Below zero, it takes points off."""


@dataclass(frozen=True, slots=True)
class Part(_Pickled):
    id: str
    points: float
    rule: Rule
    ask: str = ""
    instruction: str = ""
    """How to write the answer: its precision or its symbols. Wherever `ask` is shown, this is shown too."""
    answer: str = ""
    """The key's value as plain text. For a choice this is `156`, where `rule.key` is the letter."""
    shown_answer: str = ""
    """The key as prose, for solutions."""
    options: tuple[Option, ...] = ()
    """In the order of their letters."""
    as_choice: Part | None = None
    """The part as a choice, for a platform that cannot mark it as it is."""
    rows: tuple[str, ...] = ()
    """Prose, for each of which an option is picked."""
    space: int | None = None
    """Room for working on paper, in points. None leaves it to the format."""
    issued_points: float | None = None
    """What it was first worth, if that has changed. Review decisions and kept scores were recorded against it."""
    rubric: tuple[RubricItem, ...] = ()

    @property
    def first_points(self) -> float:
        return self.points if self.issued_points is None else self.issued_points

    @property
    def kind(self) -> str:
        return self.rule.kind

    @property
    def widget(self) -> Widget:
        return self.rule.widget

    @property
    def has_written_key(self) -> bool:
        return has_written_key(self.widget)

    @property
    def is_handed_in_as_file(self) -> bool:
        return is_handed_in_as_file(self.widget)

    @property
    def picks_many(self) -> bool:
        return picks_many(self.widget)

    @property
    def picks_one(self) -> bool:
        return isinstance(self.widget, Pick) and not self.widget.many

    @property
    def marking_key(self) -> str:
        """The key as prose for a person who marks, and so needs every accepted text."""
        return " or ".join(map(literally, self.widget.accepted)) if isinstance(self.widget, Word) else self.shown_answer

    @property
    def response(self) -> str:
        """The key, written as a student's response."""
        return self.answer if isinstance(self.widget, (Numeric, Grid)) else self.rule.key


@dataclass(frozen=True, slots=True)
class Variant(_Pickled):
    id: str
    """Capital letters and digits, beginning with a letter, and unique in a release."""
    question: str
    """The question's id in its bank."""
    slot: str
    """Its id in the exam, which is the `question` column of every CSV file."""
    title: str
    params: dict[str, str]
    prompt: str
    parts: tuple[Part, ...]
    solution: str
    figures: dict[str, Figure] = field(default_factory=dict)
    """Those of the solution too, so a student's page takes only the ones that its prose names."""
    origin: str = ""
    attempt: int = 0
    """With `origin`, the paper that it was first drawn for, this repeats the draw."""

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)


def prose_of(variant: Variant) -> Iterator[str]:
    """Yield every piece of prose in a variant."""
    yield from (variant.prompt, variant.solution)
    for part in (*variant.parts, *(part.as_choice for part in variant.parts if part.as_choice)):
        yield from (part.ask, part.instruction, part.shown_answer, *part.rows, *(item.say for item in part.rubric))
        yield from (prose for option in part.options for prose in (option.text, option.feedback))
        yield from (wrong.feedback for wrong in part.rule.wrong)
