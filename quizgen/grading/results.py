"""Grades: each student's marks and total, and what still needs a person."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from quizgen.errors import Place, QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.records import Picture, ScannedPage
from quizgen.marking.marks import Mark
from quizgen.marking.programs import ProgramRule, ProgramRun, RunReport
from quizgen.releases.model import Release, Student
from quizgen.variants.model import Part, RubricItem

Status = Literal["final", "review", "absent", "excused"]
Concern = Literal["unreadable", "text", "doubled", "missing", "student", "zeros", "scan"]
SHIFTS = ("adjust", "curve")
NOT_THE_KEY = "The handwriting was read as something other than the key."


@dataclass(frozen=True, slots=True)
class PartResult:
    question: str
    part: str
    variant: str
    answer: str
    mark: Mark
    points: float
    """What the part is worth to this student: 0 once it is dropped."""
    score: float | None
    """None while it waits on review."""
    as_choice: bool = False
    note: str = ""
    """How a correction changed the score, in words that the student may see."""
    concern: Concern | None = None
    item: str = ""
    """With `concern`, the review item that it belongs or belonged to."""
    optional_drop: Correction | None = None
    """Takes the part out of this student's total, unless that would lower their percentage."""
    pictures: tuple[Picture, ...] = ()
    is_confirmed: bool = False
    """Whether a person has said how its picture reads."""
    is_bonus: bool = False
    rubric: tuple[RubricItem, ...] = ()
    ticked: tuple[RubricItem, ...] = ()
    """Where it was marked by rubric, all the items as they stand, and those that applied."""
    is_overruled: bool = False
    """Whether a correction has since set the score, so that the ticks no longer decide it."""
    comment: str = ""
    is_set_by_hand: bool = False
    """Whether staff set this one student's points, which a regrade of other students then leaves alone."""
    handed_in: float | None = None
    """In seconds since 1970, where lateness matters and the time is known."""
    earlier: tuple[tuple[float | None, float], ...] = ()
    """The time and the score of each hand-in of this part before this one."""

    @property
    def history(self) -> list[tuple[float | None, float]]:
        """The part's scores in the order of handing in. A correction that lowers the last lowers those before it."""
        most = self.points if self.score is None else self.score
        return [*((time, min(score, most)) for time, score in self.earlier), (self.handed_in, self.score or 0)]

    run: ProgramRun | None = None
    """What its program returned, once that has been run."""

    @property
    def toward_maximum(self) -> float:
        return 0 if self.is_bonus else self.points

    @property
    def at_best(self) -> float:
        return self.points if self.score is None else self.score

    def issued(self, release: Release) -> Part:
        return next(part for part in release.variants[self.variant].parts if part.id == self.part)

    def asked(self, release: Release) -> Part:
        """Return the part as this student met it."""
        part = self.issued(release)
        return part.as_choice if self.as_choice and part.as_choice else part

    def run_report(self, release: Release) -> RunReport | None:
        return (
            rule.report(self.run) if self.run and isinstance(rule := self.issued(release).rule, ProgramRule) else None
        )

    def with_score(self, credit: float, note: str) -> PartResult:
        """Return the result with a share of its points, and its verdict unchanged."""
        return replace(self, score=credit * self.points, note=note, is_overruled=bool(self.rubric))

    def with_credit(self, credit: float, note: str) -> PartResult:
        """Return the result with the share of its points that a person gave it, and a verdict to match."""
        mark = replace(self.mark, verdict="correct" if credit >= 1 else "incorrect", credit=credit, reason="")
        if credit >= 1:
            mark = replace(mark, mistakes=(), feedback="")
        elif self.mark.followed:
            mark = replace(mark, followed=False, feedback="")
        return replace(self, mark=mark).with_score(credit, note)

    def without_points(self, correction: Correction) -> PartResult:
        note = correction.with_reason("This part does not count.")
        return replace(self, points=0.0, score=0.0, note=note, optional_drop=None)


class Shift(NamedTuple):
    """Points that are added to a total."""

    kind: Literal["adjust", "curve"]
    points: float
    reason: str


@dataclass(frozen=True, slots=True)
class StudentResult:
    student: Student
    status: Status
    max_score: float
    parts: tuple[PartResult, ...] = ()
    pages: tuple[ScannedPage, ...] = ()
    shifts: tuple[Shift, ...] = ()
    is_by_checks: bool = False
    hand_ins: tuple[PartResult, ...] = ()
    """Where each part earns its best hand-in, the results of them all, in order of time."""

    @property
    def raw(self) -> float:
        """The points of the parts alone."""
        return round(math.fsum(part.score or 0 for part in self.parts), 9)

    def shifted(self, kind: str) -> float:
        return math.fsum(shift.points for shift in self.shifts if shift.kind == kind)

    @property
    def earned(self) -> float:
        """The points so far, which is not a score until the status is final."""
        return max(0.0, round(self.raw + math.fsum(shift.points for shift in self.shifts), 9))

    @property
    def score(self) -> float | None:
        return self.earned if self.status == "final" else None


@dataclass(frozen=True, slots=True)
class ReviewItem:
    """One decision for a person. It covers everyone who gave the same answer to the same part."""

    id: str
    concern: Concern
    students: tuple[str, ...]
    reason: str
    question: str = ""
    part: str = ""
    answer: str = ""
    keys: tuple[str, ...] = ()
    """The distinct keys of those students."""
    points: float = 0.0
    pictures: tuple[Picture, ...] = ()
    """An item with pictures is one student's."""

    @property
    def is_routine(self) -> bool:
        """Whether it has a picture with nothing odd about it."""
        return bool(self.pictures) and (self.reason == NOT_THE_KEY or self.reason.startswith("A person"))


@dataclass(frozen=True, slots=True)
class Grades:
    students: tuple[StudentResult, ...]
    review: tuple[ReviewItem, ...]
    notes: tuple[str, ...]
    """What the instructor should know of how the files were read."""


@lru_cache(maxsize=4096)
def amount(points: float | None) -> str:
    """Return points as a plain decimal, or nothing for None."""
    return "" if points is None else f"{round(points, 6) + 0:.6f}".rstrip("0").rstrip(".")


def share_of(points: float, most: float, place: Place | None = None) -> float:
    # Points are shown to six decimals, so the most that is shown must pass.
    if not 0 <= points <= most + 1e-6:
        raise QuizgenError(f"{points:g} is not between 0 and {amount(most)}.", place)
    return 1.0 if points >= most - 1e-6 else points / most


def signed(points: float) -> str:
    return f"{'+' if points > 0 else ''}{amount(points)}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
