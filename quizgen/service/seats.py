"""Whose votes are whose, for the whole term. A seat is one browser with one id that was typed into it.

A vote is never moved or removed. A correction changes the student whom its seat belongs to.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pydantic import TypeAdapter
from sqlalchemy import select

from quizgen.errors import QuizgenError
from quizgen.polls.voters import NOBODY
from quizgen.releases.model import Student
from quizgen.releases.rosters import MAX_ID_LENGTH, StudentIndex
from quizgen.service.database import Database, put
from quizgen.service.tables import ID_CORRECTIONS, SEATS, SETTINGS

PHONE, LECTURER = "phone", "lecturer"
_ROSTER = "poll roster"


@dataclass(frozen=True, slots=True)
class Seat:
    browser: str
    typed: str
    student: str
    """The roster's id, or the typed one if the roster lacks it. Empty if the lecturer said that it is nobody's."""
    joined: float
    named_by: str = ""
    """Who corrected or confirmed the student: `PHONE` or `LECTURER`."""


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...] = ()
    source: str = ""
    """The name of the file or the title of the exam that it came from."""
    is_uploaded: bool = False

    @cached_property
    def index(self) -> StudentIndex:
        return StudentIndex(self.students)

    def lacks(self, written: str) -> bool:
        return bool(self.students) and self.index.find(written) is None

    def id_of(self, written: str) -> str:
        student = self.index.find(written)
        return student.id if student else written


_ROSTERS = TypeAdapter(Roster)
_parsed = lru_cache(maxsize=2)(_ROSTERS.validate_json)


class Seats:
    def __init__(self, database: Database) -> None:
        self._database = database

    def roster(self) -> Roster:
        row = self._database.row(select(SETTINGS.c.value).where(SETTINGS.c.name == _ROSTER))
        return _parsed(row.value) if row else Roster()

    def set_roster(self, students: Sequence[Student], source: str, *, is_uploaded: bool) -> None:
        value = _ROSTERS.dump_json(Roster(tuple(students), source, is_uploaded)).decode()
        with self._database.writing() as connection:
            put(connection, SETTINGS, [{"name": _ROSTER, "value": value}], "value")
        self._resolve_again()

    def corrections(self) -> dict[str, str]:
        """Return the lecturer's corrections of mistyped ids, by the typed id in lower case."""
        return {row.typed: row.student for row in self._database.rows(select(ID_CORRECTIONS))}

    def student_for(self, typed: str) -> str:
        return self.roster().id_of(self.corrections().get(typed.casefold(), typed))

    def _resolve_again(self) -> None:
        roster, corrections = self.roster(), self.corrections()
        with self._database.writing() as connection:
            changed = []
            for row in connection.execute(select(SEATS)):
                written = row.student if row.named_by else row.typed
                student = written if row.named_by == LECTURER else corrections.get(written.casefold(), written)
                if (student := roster.id_of(student)) != row.student:
                    changed.append(row._asdict() | {"student": student})
            put(connection, SEATS, changed, "student")

    def find(self, browser: str, typed: str) -> Seat | None:
        row = self._database.row(select(SEATS).where(SEATS.c.browser == browser, SEATS.c.typed == typed))
        return Seat(**row._asdict()) if row else None

    def join(self, browser: str, typed: str, now: float, *, mistyped: str = "") -> Seat:
        """Take a seat. With `mistyped`, what this browser cast under that id goes to the new one."""
        student, own = self.student_for(typed), SEATS.c.browser == browser
        old = self.find(browser, mistyped) if mistyped else None
        row = {"browser": browser, "typed": typed, "student": student, "joined": now, "named_by": ""}
        with self._database.writing() as connection:
            if old and old.student != student:
                # It joins anew, so that a correction cannot get ahead of the id's owner.
                moved = SEATS.update().where(own, SEATS.c.student == old.student, SEATS.c.named_by != LECTURER)
                connection.execute(moved.values(student=student, joined=now, named_by=PHONE))
            put(connection, SEATS, [row])
            # An owner gets their votes back from a borrower who "corrected" the id.
            taken = SEATS.update().where(own, SEATS.c.typed == typed, SEATS.c.named_by == PHONE)
            connection.execute(taken.values(student=student, named_by=""))
        return self.find(browser, typed) or Seat(browser, typed, student, now)

    def _named(self, written: str) -> str:
        roster = self.roster()
        if written.casefold() == NOBODY:
            return ""
        if not 0 < len(written) <= MAX_ID_LENGTH or roster.lacks(written):
            raise QuizgenError(f'"{written[:40]}" is no student\'s id or email. Write one, or "{NOBODY}".')
        return roster.id_of(written)

    def assign(self, seat: Seat, written: str) -> None:
        """Record the lecturer's word on whose a seat is."""
        own = SEATS.update().where(SEATS.c.browser == seat.browser, SEATS.c.typed == seat.typed)
        self._database.write(own.values(student=self._named(written), named_by=LECTURER))

    def correct(self, typed: str, written: str) -> None:
        """Say whom an id stands for, in every poll and on any device. With nothing `written`, take that back."""
        key = typed.casefold()
        rows = [{"typed": key, "student": self._named(written)}] if written else []
        with self._database.writing() as connection:
            connection.execute(ID_CORRECTIONS.delete().where(ID_CORRECTIONS.c.typed == key))
            put(connection, ID_CORRECTIONS, rows, "student")
        self._resolve_again()
