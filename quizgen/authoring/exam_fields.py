"""The fields of an exam or poll file."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from quizgen.authoring.fields import Fields, Prose, Source, Words, lower_case, shorthand
from quizgen.authoring.question_fields import Share, Show

AsKind = Literal["number", "choice", "formula"]


class EntryFields(Fields):
    use: str | None = None
    """A question's id or path."""
    id: str | None = None
    """Its id in this exam. Needed when a question is used twice, and with `pick`."""
    points: Annotated[float, Field(ge=0, le=10_000)] | None = None
    """Scales the parts in proportion. With `pick`, the points of each picked question."""
    bonus: bool = False
    """Its points add to a score, and not to the exam's maximum."""
    as_kind: Annotated[AsKind, BeforeValidator(lower_case)] | None = Field(None, alias="as")
    """The same question typed, or as a choice."""
    pins: dict[str, Source] = Field({}, alias="with")
    """Params to fix."""
    show: Show | None = None
    pick: Annotated[int, Field(ge=1)] | None = None
    """How many of the questions under `from` each student gets."""
    pool: Words = Field([], alias="from")
    twin: bool = False
    """In a poll, asks the question again with fresh numbers, for a second vote."""
    short: Prose = ""
    """In a poll, a brief wording of the prompt, for a tool with little room. It may use << values >>."""


Entries = list[Annotated[EntryFields, shorthand(lambda text: {"use": text}, EntryFields | str)]]


class SectionFields(Fields):
    title: Prose = ""
    instructions: Prose = ""
    shuffle: bool = False
    """Whether each paper has these questions in its own order."""
    questions: Annotated[Entries, Field(min_length=1)]


class LateFields(Fields):
    hours: Annotated[float, Field(gt=0)]
    credit: Share


class PollFields(Fields):
    credit: Annotated[Literal["participation", "correctness"], BeforeValidator(lower_case)] = "participation"
    late: list[LateFields] = []
    """The credit for answers within so many hours after `closes`."""
    toxic: Annotated[float, Field(ge=-100, le=0)] | None = None
    """The score for choosing the toxic option, such as -1. With it, every choice gets one."""
    free: Annotated[int, Field(ge=0)] = 0
    """Polls forgiven in a term."""


class ExamFields(Fields):
    format: int = 1
    title: Prose
    instructions: Prose = ""
    macros: str = ""
    """A LaTeX preamble whose macros the prose uses."""
    minutes: Annotated[int, Field(gt=0)] | None = None
    timezone: str = ""
    """Such as America/New_York."""
    opens: str | None = None
    closes: str | None = None
    show: Show | None = None
    """"formula" shows every computed option unsimplified, for an exam without calculators."""
    shuffle: bool = False
    questions: Entries = []
    sections: list[SectionFields] = []
    poll: PollFields | None = None
