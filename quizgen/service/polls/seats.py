"""Whose votes are whose, for the whole course.

A student who is signed in has one seat, on any device. Otherwise a seat is one browser with one id that was typed into
it. A vote is never moved or removed: a correction changes the student whom its seat belongs to.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from sqlalchemy import select

from quizgen.polls.voters import NOBODY
from quizgen.releases.rosters import MAX_ID_LENGTH
from quizgen.service.assignments.changes import note_change_of_all
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import roster_of
from quizgen.service.db.engine import Database, upsert
from quizgen.service.errors import Refusal
from quizgen.service.polls.tables import ID_CORRECTIONS, LIVE_POLLS, SEATS, VOTES

PHONE, LECTURER, SIGN_IN = "phone", "lecturer", "sign-in"
MISTYPED_SECONDS = 3 * 3600
"""For how long after joining a phone may move its votes to another id. Later, the id is taken to be its owner's."""
_ROWS = SEATS.c


@dataclass(frozen=True, slots=True)
class Seat:
    browser: str
    typed: str
    student: str
    """The roster's id, or the typed one if the roster lacks it. Empty if the lecturer said that it is nobody's."""
    joined: float
    named_by: str = ""
    """What confirmed or corrected the student: `SIGN_IN`, `LECTURER` or `PHONE`."""

    @property
    def is_confirmed(self) -> bool:
        return self.named_by in (SIGN_IN, LECTURER)


SEAT_COLUMNS = [_ROWS[name] for name in ("browser", "typed", "student", "joined", "named_by")]


class Seats:
    def __init__(self, database: Database, course: Course) -> None:
        self._database, self._course = database, course.id
        self.roster = roster_of(database, course)

    def roster_lacks(self, written: str) -> bool:
        return bool(self.roster.students) and self.roster.index.find(written) is None

    def roster_id(self, written: str) -> str:
        student = self.roster.index.find(written)
        return student.id if student else written

    def corrections(self) -> dict[str, str]:
        """Return the lecturer's corrections of mistyped ids, by the typed id in lower case."""
        rows = self._database.rows(select(ID_CORRECTIONS).where(ID_CORRECTIONS.c.course == self._course))
        return {row.typed: row.student for row in rows}

    def student_for(self, typed: str) -> str:
        return self.roster_id(self.corrections().get(typed.casefold(), typed))

    def find(self, browser: str, typed: str) -> Seat | None:
        own = _ROWS.course == self._course, _ROWS.browser == browser, _ROWS.typed == typed
        row = self._database.row(select(*SEAT_COLUMNS).where(*own))
        return Seat(*row) if row else None

    def seat_of_student(self, student: str, now: float) -> Seat:
        """Return the seat of a student who is signed in."""
        seat = Seat(f"{SIGN_IN} {student}", student, student, now, SIGN_IN)
        if known := self.find(seat.browser, student):
            return known
        row = {"browser": seat.browser, "typed": student, "student": student, "joined": now, "named_by": SIGN_IN}
        with self._database.writing() as connection:
            upsert(connection, SEATS, [row | {"course": self._course}])
        return seat

    def can_be_retyped(self, seat: Seat, now: float) -> bool:
        """Say whether a phone may take this seat's votes to another id. A borrower must not take its owner's."""
        if seat.is_confirmed:
            return False
        if self.roster.students and self.roster_lacks(seat.student):
            return True
        polls = select(VOTES.c.poll).where(VOTES.c.browser == seat.browser, VOTES.c.typed == seat.typed)
        has_ended = select(LIVE_POLLS.c.code).where(LIVE_POLLS.c.code.in_(polls), LIVE_POLLS.c.phase == "ended")
        return now - seat.joined < MISTYPED_SECONDS and self._database.row(has_ended) is None

    def join(self, browser: str, typed: str, now: float, *, mistyped: str = "") -> Seat:
        """Take a seat. With `mistyped`, what this browser cast under that id goes to the new one."""
        student, own = self.student_for(typed), (_ROWS.course == self._course) & (_ROWS.browser == browser)
        old = self.find(browser, mistyped) if mistyped else None
        if old and not self.can_be_retyped(old, now):
            raise Refusal(f"The earlier votes stay with {old.student}. If that id is wrong, tell your lecturer.")
        row = {"browser": browser, "typed": typed, "student": student, "joined": now, "named_by": ""}
        with self._database.writing() as connection:
            if old and old.student != student:
                # In a clash the device that has had an id longest counts. The moved seat gets today's date, or it
                # could outrank the student whose id this really is.
                moved = SEATS.update().where(own, _ROWS.student == old.student, _ROWS.named_by != LECTURER)
                connection.execute(moved.values(student=student, joined=now, named_by=PHONE))
                note_change_of_all(connection, self._course, "poll")
            upsert(connection, SEATS, [row | {"course": self._course}])
            # An owner gets their votes back from a borrower who "corrected" the id.
            taken = SEATS.update().where(own, _ROWS.typed == typed, _ROWS.named_by == PHONE)
            if connection.execute(taken.values(student=student, named_by="")).rowcount:
                note_change_of_all(connection, self._course, "poll")
        return self.find(browser, typed) or Seat(browser, typed, student, now)

    def _read_student(self, written: str) -> str:
        if written.casefold() == NOBODY:
            return ""
        if not 0 < len(written) <= MAX_ID_LENGTH or self.roster_lacks(written):
            raise Refusal(f'"{written[:40]}" is no student\'s id or email. Write one, or "{NOBODY}".')
        return self.roster_id(written)

    def assign(self, seat: Seat, written: str) -> None:
        """Record the lecturer's word on whose a seat is."""
        if seat.named_by == SIGN_IN:
            raise Refusal("These votes came from a student who was signed in, so they are that student's.")
        own = _ROWS.course == self._course, _ROWS.browser == seat.browser, _ROWS.typed == seat.typed
        change = SEATS.update().where(*own).values(student=self._read_student(written), named_by=LECTURER)
        with self._database.writing() as connection:
            connection.execute(change)
            note_change_of_all(connection, self._course, "poll")

    def correct(self, typed: str, written: str) -> None:
        """Say whom an id stands for, in every poll and on any device. With nothing `written`, take that back."""
        key = {"course": self._course, "typed": typed.casefold()}
        if not written and key["typed"] not in self.corrections():
            raise Refusal(f'Say whom "{typed[:40]}" stands for: a student\'s id or email, or "{NOBODY}".')
        rows = [key | {"student": self._read_student(written)}] if written else []
        with self._database.writing() as connection:
            connection.execute(ID_CORRECTIONS.delete().filter_by(**key))
            upsert(connection, ID_CORRECTIONS, rows, "student")
            note_change_of_all(connection, self._course, "poll")

    def resolver(self) -> Callable[[Seat], Seat]:
        """Return a function that gives a stored seat its student by today's roster and corrections."""
        corrections = self.corrections()

        @cache
        def resolve(seat: Seat) -> Seat:
            written = seat.student if seat.named_by else seat.typed
            student = written if seat.is_confirmed else corrections.get(written.casefold(), written)
            return replace(seat, student=student if seat.named_by == SIGN_IN else self.roster_id(student))

        return resolve
