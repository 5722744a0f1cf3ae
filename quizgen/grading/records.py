"""What accumulates beside a release: imported responses and corrections. Grades are derived from these alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from quizgen.grading.correction import Correction
from quizgen.marking.programs import ProgramRun

FORMAT = 3
_Kind = TypeVar("_Kind", bound=Correction)
AttemptRule = Literal["last", "first", "highest"]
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
    submitted: str = ""
    """When it was handed in, as its file writes that. It is read only where lateness matters."""
    check: Literal["", "penalized", "free"] = ""
    """For a homework check of one question, whether earlier tries lower what its options earn."""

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


def upload_name(responses: Responses, number: int) -> str:
    """Name an import so that it differs from any other with the same file name."""
    return f"{responses.name}#{number}"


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
    offered: tuple[str, ...] = ()
    """All the items that the rubric had then, if that is known."""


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
    dropped: tuple[str, ...] = ()
    """The students who have left the course."""
    runs: dict[str, ProgramRun] = field(default_factory=dict)
    """What each program returned, by `Task.run_id`."""

    @property
    def undone(self) -> dict[int, Correction]:
        """The number of each correction that has been undone, with the correction that undid it."""
        return {undo.undone_number: undo for undo in self.corrections if undo.undone_number}

    @property
    def standing(self) -> tuple[Correction, ...]:
        """The corrections that have not been undone, in order."""
        undone = self.undone
        return tuple(
            replace(correction, keeps_higher=True) if number in undone else correction
            for number, correction in enumerate(self.corrections, 1)
            # Under "keep higher", a question that counts again still does not count for those whom it would cost.
            if number not in undone or (undone[number].keeps_higher and correction.removes_points)
        )

    def standing_of(self, kind: type[_Kind]) -> list[_Kind]:
        return [correction for correction in self.standing if isinstance(correction, kind)]

    @property
    def uploads(self) -> dict[int, Responses]:
        """The imports that have not been withdrawn, by their numbers."""
        withdrawn = {number for correction in self.standing for number in correction.withdrawn_uploads}
        return {number: responses for number, responses in enumerate(self.imports, 1) if number not in withdrawn}

    @property
    def responses(self) -> tuple[Responses, ...]:
        return tuple(self.uploads.values())

    @property
    def withdrawn(self) -> set[str]:
        return {*self.dropped, *(student for correction in self.standing for student in correction.withdrawn_students)}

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
