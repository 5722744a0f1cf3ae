"""A release: an exam frozen with its variants and who was given which. This is the content of `release.json`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, NamedTuple

from quizgen.marking.rules import MARKING_FORMAT
from quizgen.variants.model import Variant

FORMAT = 3


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    """The roster's other ids, under "canvas", "sis", "login" and "integration"."""
    section: str = ""
    room: str = ""
    time_factor: float = 1.0
    large_print: bool = False
    paper: str = ""
    """The label of the paper that they were given. Empty until they are in a release."""


@dataclass(frozen=True, slots=True)
class Paper:
    label: str
    """A student's id, a version's label ("A"), or a spare's ("spare-1")."""
    kind: Literal["student", "version", "spare"]
    variants: tuple[str, ...]
    """One variant id per slot, in printed order. Only a shuffled section differs from the exam's order."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One numbered question of the exam."""

    id: str
    points: float
    questions: tuple[str, ...]
    """The bank questions that may fill it: several with `pick`."""
    section: int = 0
    pool: str = ""
    """Shared by the slots of one `pick`, which never give a paper the same question twice."""
    bonus: bool = False
    """Whether its points are left out of the maximum."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str = ""
    instructions: str = ""
    shuffle: bool = False


@dataclass(frozen=True, slots=True)
class LateWindow:
    hours: float
    credit: float


@dataclass(frozen=True, slots=True)
class PollPolicy:
    credit: Literal["participation", "correctness"] = "participation"
    late: tuple[LateWindow, ...] = ()
    toxic: float | None = None
    """The score for choosing the toxic option."""
    free: int = 0


class Schedule(NamedTuple):
    """A course's dates for an assignment, which outrank those of its exam file."""

    timezone: str
    opens: datetime | None
    due: datetime | None
    closes: datetime | None
    minutes: int | None


@dataclass(frozen=True, slots=True)
class Sources:
    """The instructor's files as they were when the release was built."""

    exam: str
    """The exam's shipped id, or its path from the release folder."""
    exam_text: str
    questions: dict[str, str]
    """Each question file's text, under the name by which the exam uses it."""
    images: dict[str, str] = field(default_factory=dict)
    """Base 64, under "question/file name"."""
    banks: tuple[str, ...] = ()
    """The `--bank` folders, as paths from the release folder."""
    avoided: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For a make-up, fingerprints of the draws that the main sitting used, by question."""
    exam_as_read: str = ""
    """The exam file when it was last read, if `exam_text` has since been changed in the workbench."""


@dataclass(frozen=True, slots=True)
class Release:
    format: int
    name: str
    """The exam file's name without its suffix."""
    title: str
    seed: str
    """Secret. Whoever holds it and the sources can compute every key."""
    sources: Sources
    sections: tuple[Section, ...]
    slots: tuple[Slot, ...]
    variants: dict[str, Variant]
    papers: dict[str, Paper]
    students: tuple[Student, ...] = ()
    """Empty for a release of versions alone."""
    instructions: str = ""
    minutes: int | None = None
    timezone: str = ""
    opens: datetime | None = None
    closes: datetime | None = None
    """Both times carry their zone."""
    due: datetime | None = None
    """Set by a course. With it, each part earns the best of its hand-ins, whose times are kept for lateness."""
    poll: PollPolicy | None = None
    targets: tuple[str, ...] = ()
    export_options: dict[str, str] = field(default_factory=dict)
    """Settings of the targets, kept so that building again gives the same files."""
    withdrawn: tuple[Student, ...] = ()
    """Those who have left. Their papers are kept, so that they can come back."""

    @property
    def points(self) -> float:
        return sum(slot.points for slot in self.slots if not slot.bonus)

    @property
    def marking_format(self) -> int:
        """The format whose marking its rules keep."""
        return next((variant.parts[0].rule.format for variant in self.variants.values()), MARKING_FORMAT)

    @property
    def bonus_slots(self) -> set[str]:
        return {slot.id for slot in self.slots if slot.bonus}

    @property
    def takers(self) -> tuple[Student, ...]:
        """The students, or one nameless stand-in per version when there is no roster."""
        versions = (label for label, paper in self.papers.items() if paper.kind == "version")
        return self.students or tuple(Student(label, paper=label) for label in versions)

    def withdrawing(self, ids: Collection[str]) -> Release:
        """Return the release from which exactly these students are withdrawn."""
        if set(ids) == {student.id for student in self.withdrawn}:
            return self
        everyone = sorted((*self.students, *self.withdrawn), key=lambda student: student.id)
        staying, gone = (
            tuple(student for student in everyone if (student.id in ids) is side) for side in (False, True)
        )
        return replace(self, students=staying, withdrawn=gone)

    def with_schedule(self, schedule: Schedule | None) -> Release:
        return replace(self, **schedule._asdict()) if schedule else self

    def as_handed_out(self) -> Release:
        """Return the release without the papers of withdrawn students."""
        gone = {student.id for student in self.withdrawn if student.paper == student.id}
        return replace(self, papers={label: paper for label, paper in self.papers.items() if label not in gone})

    def variants_on(self, label: str) -> tuple[Variant, ...]:
        """Return a paper's variants in printed order."""
        return tuple(self.variants[variant] for variant in self.papers[label].variants)

    def variants_of(self, slot: str) -> tuple[Variant, ...]:
        """Return the distinct variants that fill a slot, in the order of their ids."""
        return tuple(variant for _, variant in sorted(self.variants.items()) if variant.slot == slot)
