"""The fields of a question file. Their docstrings are what an editor shows, through the JSON Schema."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from quizgen.authoring.fields import COUNT, Fields, Prose, Scalar, Source, Words, as_source, lower_case, shorthand
from quizgen.marking.rules import LETTERS, Kind

MAX_PARTS = 26
MAX_LABELLED_POINTS = 12
Show = Annotated[Literal["value", "formula", "both"], BeforeValidator(lower_case)]
Share = Annotated[float, Field(ge=0, le=1)]
Ends = Annotated[list[Source], Field(min_length=2, max_length=2)]


class ListedOption(Fields):
    value: Source | None = None
    """An expression. The option is right if it equals the part's answer."""
    text: Prose | None = None
    """Prose to show, in place of the value."""
    correct: Source | None = None
    """True, false or an expression."""
    say: Prose = ""
    """Feedback."""
    credit: Share = 0.0
    """The share of the points that this wrong choice earns."""
    group: str = ""
    """At most one option of a group is drawn."""
    last: bool = False
    """Always shown, after the others."""
    toxic: bool = False
    """An absurd option, shown only in polls."""


class PartFields(Fields):
    kind: Annotated[Kind, BeforeValidator(lower_case)]
    ask: Prose = ""
    """Prose that asks for this part."""
    points: Annotated[float, Field(ge=0, le=10_000)] = 1.0
    answer: Source | None = None
    """The key: a step's name, or an expression."""
    decimals: Annotated[int, Field(ge=0, le=30)] | None = None
    sigfigs: Annotated[int, Field(ge=1, le=30)] | None = None
    abs_tol: Source | None = None
    rel_tol: Source | None = None
    arithmetic: bool = True
    """Whether a student may type a calculation in place of its value."""
    follow: bool = True
    """Whether an answer that is right given the student's earlier answer earns the points."""
    count: Annotated[int, Field(ge=2, le=len(LETTERS) - 1, alias=COUNT)] = 5
    options: list[Annotated[ListedOption, shorthand(lambda text: {"value": text}, ListedOption | Scalar)]] = []
    """How many options to compute, the key included, or a list of options."""
    show: Show | None = None
    """How computed options are shown."""
    only: Words | None = None
    """The only mistakes to make distractors from."""
    range: Ends | None = None
    """The least and greatest values that an option may have."""
    toxic: Source | None = None
    """True adds an absurd option in polls; a value names it."""
    shuffle: bool = True
    pick: Annotated[int, Field(ge=2, le=len(LETTERS) - 1)] | None = None
    """How many of the listed options to draw."""
    scoring: Annotated[Literal["per_option", "all_or_nothing"], BeforeValidator(lower_case)] = "per_option"
    up_to_constant_in: str = ""
    """A symbol. An answer may differ from the key by a term that is free of it."""
    length: Source | None = None
    """How many points a labelling has."""
    accept: Source | None = None
    """True for a right labelling, which it reads as `response`."""

    @model_validator(mode="before")
    @classmethod
    def _counted_options(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("options"), str):
            return {(COUNT if name == "options" else name): value for name, value in data.items()}
        return data


_TOLERANCES = ("decimals", "sigfigs", "abs_tol", "rel_tol")
_COMPUTED = ("count", "show", "only", "range", "toxic", "shuffle")
FIELDS_BY_KIND: dict[str, tuple[str, ...]] = {
    "number": ("answer", "follow", "arithmetic", *_TOLERANCES, *_COMPUTED),
    "choice": ("answer", "follow", "arithmetic", *_TOLERANCES, *_COMPUTED, "options", "pick", "up_to_constant_in"),
    "select": ("answer", "options", "pick", "scoring", "shuffle"),
    "true_false": ("answer",),
    "formula": ("answer", "follow", "up_to_constant_in", *_COMPUTED),
    "labelling": ("length", "accept", "count"),
    "text": (),
}
"""What each kind takes besides `kind`, `ask` and `points`. A typed part may hold what it needs `as` a choice."""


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
    use: bool = True
    """False turns the mistake off."""


class Example(Fields):
    pins: dict[str, Source] = Field({}, alias="with")
    expect: dict[str, Source]
    """The key of each named part, or the value of a step."""


def _as_rows(value: Any) -> Any:
    is_table = isinstance(value, list) and any(isinstance(row, dict) for row in value)
    return value if is_table else [{"": as_source(value)}]


Param = Annotated[list[dict[str, Source]], BeforeValidator(_as_rows, json_schema_input_type=Scalar | list[Any])]
"""A table of rows. An expression is held as one row with one nameless cell."""


class QuestionFields(Fields):
    format: int = 1
    title: Prose = ""
    tags: Words = []
    params: dict[str, Param] = {}
    """Drawn values: an expression such as integer(5, 60), or a list of rows of which one is drawn."""
    where: Annotated[list[Source], shorthand(lambda text: [text], Scalar | list[str])] = []
    """What a draw must meet."""
    symbols: dict[str, Ends] = {}
    """Names that stay symbolic, each with its range."""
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
