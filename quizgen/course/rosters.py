"""What a new roster changes in a class."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from quizgen.releases.labels import listed
from quizgen.releases.matching import match_known, with_zeros_restored
from quizgen.releases.model import Student

_MOST_NAMED = 40


@dataclass(frozen=True, slots=True)
class RosterChange:
    students: tuple[Student, ...]
    """The new class. Those who were known keep their id, even if the new roster leads with another."""
    added: tuple[Student, ...]
    returned: tuple[Student, ...]
    dropped: tuple[Student, ...]
    changed: tuple[Student, ...]
    """Those who stay, with another name, email, section or accommodation."""

    def describe(self) -> list[str]:
        groups = {
            "Added": self.added,
            "Back, with their earlier work": self.returned,
            "Dropped, with their work kept": self.dropped,
            "Details changed": self.changed,
        }
        return [f"{what} ({len(students):,}): {_name_all(students)}." for what, students in groups.items() if students]


def _name_all(students: Sequence[Student]) -> str:
    ids = [student.id for student in students]
    return ", ".join(ids) if len(ids) <= _MOST_NAMED else listed(ids)


def compare_rosters(
    known: Sequence[Student], dropped: Collection[str], roster: Sequence[Student], cleared: Collection[str] = ()
) -> RosterChange:
    """Compare a roster with everyone whom the course has had, of whom `dropped` are the ids of those who left.

    A detail that the roster leaves empty stays as it was, unless it is among `cleared`: give `Roster.details` there.
    """
    before = {student.id: replace(student, paper="") for student in known}
    roster = with_zeros_restored(roster, before, agreed=False, advice="Save that column as text")
    students = match_known(roster, before, cleared)
    staying = {student.id for student in students}
    return RosterChange(
        tuple(students),
        tuple(student for student in students if student.id not in before),
        tuple(student for student in students if student.id in before and student.id in dropped),
        tuple(student for student in before.values() if student.id not in staying and student.id not in dropped),
        tuple(
            student for student in students if student.id not in dropped and before.get(student.id, student) != student
        ),
    )
