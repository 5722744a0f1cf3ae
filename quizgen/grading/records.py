"""What accumulates beside a release: imported responses and corrections. Grades are derived from these alone."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from quizgen.errors import Place, QuizgenError

FORMAT = 2
AttemptRule = Literal["last", "first", "highest"]
CorrectionKind = Literal[
    "score", "accept", "mistake", "drop", "full", "excuse", "decide", "identify", "zeros", "paper", "withdraw",
    "forget", "undo", "rekey", "points", "adjust", "curve", "rubric",
]  # fmt: skip
Presence = Literal["present", "absent", "excused"]


@dataclass(frozen=True, slots=True)
class Picture:
    """A place on a scanned page, in points from its top left corner."""

    page: str
    """The name under which the page's picture is kept."""
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class ScannedPage:
    image: str
    printing: str
    number: int
    width: int
    height: int
    identity: Picture | None = None
    """Where the name and the id are written, on a first page."""


@dataclass(frozen=True, slots=True)
class Answer:
    question: str = ""
    part: str = ""
    """It may be empty in a question of one part."""
    text: str = ""
    variant: str = ""
    """If set, it overrides the variant on the student's paper."""
    number: str = ""
    """Given in place of `question` by files that only number their columns. The student's paper decides its meaning."""
    as_choice: bool = False
    doubt: str = ""
    """Why `text` may not be what the student answered. If set, a person decides."""
    credit: float | None = None
    """A share of the points that a person gave on another platform."""
    comment: str = ""
    """What that person said to the student."""
    pictures: tuple[Picture, ...] = ()
    """Where it is on paper. There are several if scans of one page disagree."""
    is_handwritten: bool = False
    """Whether `text` is a machine's reading of handwriting. Unless that is right, a person confirms it."""


@dataclass(frozen=True, slots=True)
class Submission:
    ids: dict[str, str]
    """By kind: "id", "sis", "canvas", "login" or "email". The one to go by is first."""
    answers: tuple[Answer, ...] = ()
    name: str = ""
    paper: str = ""
    attempt: int | None = None
    presence: Presence = "present"
    line: int | None = field(default=None, compare=False)
    overrules: bool = False
    """True where a person wrote that the student was absent, which sets aside what earlier files hold for them."""
    page: ScannedPage | None = None

    @property
    def respondent(self) -> str:
        return next(iter(self.ids.values()), self.name or f"line {self.line}")


@dataclass(frozen=True, slots=True)
class Responses:
    """One imported file."""

    name: str = field(compare=False)
    source: str
    """Names its reader."""
    submissions: tuple[Submission, ...]
    notes: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Kept:
    """A score that `--keep-higher` stopped from falling."""

    student: str
    question: str
    part: str
    score: float
    points: float | None = None
    """What the part was worth then. None stands for what it was first worth."""


@dataclass(frozen=True, slots=True)
class RubricMark:
    """The rubric items that a grader ticked for one written answer."""

    student: str
    item: str
    """The answer's review item, so that the ticks lapse if the answer is replaced."""
    variant: str
    ticks: tuple[str, ...]
    comment: str = ""
    who: str = ""


@dataclass(frozen=True, slots=True)
class Correction:
    """One recorded decision. `corrections.py` makes them, and says which fields each kind uses."""

    kind: CorrectionKind
    summary: str
    students: tuple[str, ...] = ()
    question: str = ""
    part: str = ""
    variant: str = ""
    """Each of these four narrows what the correction applies to, and means all when it is empty."""
    value: str = ""
    credit: float | None = None
    item: str = ""
    """The review item that it settles."""
    points: float = 0.0
    """What that item is worth. For `adjust` and `curve`, the points to add; a curve's `credit` is a share to add."""
    count: int = 0
    """For `undo`, the correction's number from 1. For `forget` without `upload`, how many files had been imported."""
    upload: int = 0
    """For `forget`, the file's number among the imports, from 1."""
    prefer: str = ""
    """For `identify`, whose answer counts where both have one: "row" or "own"."""
    places: tuple[str, ...] = ()
    """For `rekey`, each `question:part` that got a new key."""
    source: str = ""
    rubric_item: str = ""
    """For `rubric`, the question's id in its bank and the item's id. `value` words a new item; `credit` weighs it."""
    keeps_higher: bool = False
    kept: tuple[Kept, ...] = ()
    who: str = ""
    why: str = ""
    when: str = ""
    told: str = ""
    """The reason as the students whom it concerns see it. Format 1 kept every reason from them."""

    @property
    def removes_points(self) -> bool:
        return self.kind == "drop" or (self.kind == "excuse" and bool(self.question))


@dataclass(frozen=True, slots=True)
class Records:
    format: int
    imports: tuple[Responses, ...] = ()
    corrections: tuple[Correction, ...] = ()
    attempts: AttemptRule | None = None
    """None takes the last numbered attempt, and sends doubled rows to review."""
    column: str = ""
    """The heading of the scores in the file for Canvas's gradebook, if not the exam's title."""
    rubric_marks: tuple[RubricMark, ...] = ()

    @property
    def standing(self) -> tuple[Correction, ...]:
        """The corrections that have not been undone, in order."""
        undone = {correction.count: correction for correction in self.corrections if correction.kind == "undo"}
        return tuple(
            replace(one, keeps_higher=True) if number in undone else one
            for number, one in enumerate(self.corrections, 1)
            # Under "keep higher", a question that counts again still does not count for those whom it would cost.
            if number not in undone or (undone[number].keeps_higher and one.removes_points)
        )

    @property
    def uploads(self) -> dict[int, Responses]:
        """The imports that have not been withdrawn, by their numbers."""
        forgotten = [correction for correction in self.standing if correction.kind == "forget"]
        numbers, by_name = {one.upload for one in forgotten}, {one.value: one.count for one in forgotten if one.count}
        return {
            number: one
            for number, one in enumerate(self.imports, 1)
            if number not in numbers and number > by_name.get(one.name, 0)
        }

    @property
    def responses(self) -> tuple[Responses, ...]:
        return tuple(self.uploads.values())

    @property
    def withdrawn(self) -> set[str]:
        return {student for one in self.standing if one.kind == "withdraw" for student in one.students}

    def with_responses(self, responses: Responses) -> Records:
        """Add an import, unless it is there already. A file that was edited and then put back counts again."""
        for earlier in reversed(self.responses):
            if earlier == responses:
                return self
            if earlier.name == responses.name:
                break
        return replace(self, imports=(*self.imports, responses))

    def with_corrections(self, corrections: Iterable[Correction]) -> Records:
        return replace(self, corrections=(*self.corrections, *corrections))


NO_RECORDS = Records(FORMAT)


@cache
def _adapter() -> TypeAdapter[Records]:
    return TypeAdapter(Records)


def to_json(records: Records) -> bytes:
    return _adapter().dump_json(replace(records, format=FORMAT), exclude_defaults=True)


def from_json(data: bytes, place: Place) -> Records:
    version = re.match(rb'\s*\{\s*"format":\s*([0-9]{1,9})', data)
    if version and int(version[1]) > FORMAT:
        raise QuizgenError(f"these records have format {int(version[1])}, which needs a newer quizgen.", place)
    try:
        return _adapter().validate_json(data)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]["msg"]
        raise QuizgenError(f"the records are damaged ({problem}). Restore a backup.", place) from None
