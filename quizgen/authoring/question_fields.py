"""The fields of a question file. Their docstrings are what an editor shows, through the JSON Schema."""

from __future__ import annotations

from collections.abc import Collection
from typing import Annotated, Literal, Protocol

from pydantic import BeforeValidator, Field

from quizgen.authoring.documents import Address
from quizgen.authoring.fields import (
    AnyList,
    Fields,
    Prose,
    Scalar,
    Source,
    Words,
    as_source,
    lower_case,
    shorthand,
)
from quizgen.authoring.lengths import Length
from quizgen.errors import QuizgenError

MAX_PARTS = 26
Show = Annotated[Literal["value", "formula", "both"], BeforeValidator(lower_case)]
Share = Annotated[float, Field(ge=0, le=1)]
Ends = Annotated[list[Source], Field(min_length=2, max_length=2)]


class PartChecker(Protocol):
    """Checks the fields of one part against the question's names. `field` is a place inside the part."""

    def error(self, message: str, *field: str | int) -> QuizgenError: ...
    def require(self, field: str) -> None: ...
    def expression(self, source: str, *field: str | int, also: Collection[str] = ()) -> None: ...
    def value(self, source: str, *field: str | int) -> None: ...
    def symbol(self, name: str, field: str) -> None: ...


class PartFields(Fields):
    """What every part has. Each kind adds its own fields, in `quizgen/kinds/`."""

    kind: Annotated[str, BeforeValidator(lower_case)]
    ask: Prose = ""
    """Prose that asks for this part."""
    points: Annotated[float, Field(ge=0, le=10_000)] = 1.0
    space: Length | None = None
    """Room for working on paper: a number of lines, or a length such as 4cm. For free text, the box's height."""

    def check(self, checker: PartChecker) -> None:
        """Refuse what is missing, undefined or at odds with another field."""

    def key_source(self, names: Collection[str]) -> str | None:
        """Return the expression for the key, if the chain of steps gives it. `names` are the question's own."""
        return None

    def prose(self) -> dict[Address, str | None]:
        """Return the prose that is filled with each draw's values, by its place in the part."""
        return {("ask",): self.ask}

    @property
    def uses_own_draw(self) -> bool:
        """Whether its key is the one for the paper's own params, so that the worked solution leads to it."""
        return True

    @property
    def only_mistakes(self) -> list[str] | None:
        """The only mistakes that its distractors may come from."""
        return None


def _switch(text: str) -> dict[str, bool]:
    if text.lower() not in ("off", "false", "no", "on", "true", "yes"):
        raise ValueError('write "off", or the fields set, say and credit')
    return {"use": text.lower() in ("on", "true", "yes")}


class MistakeFields(Fields):
    set: dict[str, Source] = {}
    """Steps or params to replace, all at once."""
    say: Prose | None = None
    """Feedback."""
    credit: Share = 0.0
    """The share of the points that it earns."""
    shortcut: bool | None = None
    """True if it skips the idea under test. `quizgen check` then lets it give the key no more often than chance."""
    use: bool = True
    """False turns the mistake off."""


class Example(Fields):
    pins: dict[str, Source] = Field({}, alias="with")
    expect: dict[str, Source]
    """The key of each named part, or the value of a step."""


def _as_rows(value: object) -> object:
    is_table = isinstance(value, list) and any(isinstance(row, dict) for row in value)
    return value if is_table else [{"": as_source(value)}]


Param = Annotated[list[dict[str, Source]], BeforeValidator(_as_rows, json_schema_input_type=Scalar | AnyList)]
"""A table of rows. An expression is held as one row with one nameless cell."""


class QuestionFields(Fields):
    format: int = 1
    title: Prose = ""
    tags: Words = []
    macros: str = ""
    """A LaTeX preamble whose macros the prose uses."""
    params: dict[str, Param] = {}
    """Drawn values: an expression such as integer(5, 60), or a list of rows of which one is drawn."""
    where: Annotated[list[Source], shorthand(lambda text: [text], Scalar | list[str])] = []
    """What a draw must meet."""
    symbols: dict[str, Annotated[Ends | str, Field(union_mode="left_to_right")]] = {}
    """Names that stay symbolic, each with its range, or with a shape such as vector(n) or matrix(n, d)."""
    steps: dict[str, Source] = {}
    """Named expressions that lead from the params to the answers."""
    labels: dict[str, Prose] = {}
    """The LaTeX for a name in the worked solution, or "off" to leave a step out."""
    prompt: Prose = ""
    """Markdown with $…$ math and << values >>."""
    parts: Annotated[dict[str, PartFields], Field(min_length=1, max_length=MAX_PARTS)]
    mistakes: dict[str, Annotated[MistakeFields, shorthand(_switch, MistakeFields | Scalar)]] = {}
    """Your own mistakes, and changes to a solver's, which are named step.name."""
    solution: Prose = ""
    """Prose that comes before the worked steps."""
    examples: list[Example] = []
    """Pinned cases that `quizgen check` verifies."""
