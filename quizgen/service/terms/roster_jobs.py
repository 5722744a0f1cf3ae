"""Applying a new roster, after showing whom it adds and whom it drops."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import Connection

from quizgen.course.rosters import RosterChange, compare_rosters
from quizgen.errors import Place, QuizgenError
from quizgen.releases.rosters import parse_roster_file
from quizgen.service.assignments.actions import change_roster
from quizgen.service.courses.model import Course, Role
from quizgen.service.courses.reads import Roster, get_course, roster_of
from quizgen.service.db.files import StoredFile, Upload, read_file
from quizgen.service.jobs.model import QUICK, Message, Outcome, Preview, PreviewedJob, Run


def read_roster_change(roster: Roster, file: Upload) -> tuple[RosterChange, tuple[str, ...]]:
    """Return the change, and notes on how the file was read."""
    read, everyone = parse_roster_file(file.data, file.name), roster.students | roster.dropped
    try:
        return compare_rosters(list(everyone.values()), roster.dropped, read.students, read.details), read.notes
    except QuizgenError as error:
        raise QuizgenError(error.message, Place(file.name)) from None


def write_roster_change(connection: Connection, course: Course, change: RosterChange) -> None:
    if change.describe():
        students = (*change.added, *change.returned, *change.changed)
        change_roster(connection, course, students, [student.id for student in change.dropped])


class ChangeRoster(PreviewedJob):
    lane = QUICK
    title = "Reading the roster"
    role = Role.INSTRUCTOR
    file: StoredFile
    drops_nobody: bool = False

    def run(self, run: Run) -> Outcome:
        database, course = run.service.database, get_course(run.service.database, run.course)
        roster = roster_of(database, course)
        change, notes = read_roster_change(roster, Upload(self.file.name, read_file(database, self.file.id)))
        change = replace(change, dropped=()) if self.drops_nobody else change
        if not change.describe():
            return Outcome(messages=(Message("The class is as this roster has it already."), *map(Message, notes)))
        groups = {"added": change.added, "back": change.returned, "dropped": change.dropped, "changed": change.changed}
        rows = tuple(
            (what, student.id, student.name, student.email, student.section, f"{student.time_factor:g}")
            for what in ("dropped", "back", "changed", "added")
            for student in groups[what]
        )
        preview = Preview(
            title="Apply this roster to every assignment",
            notes=(*change.describe(), *notes),
            columns=("Change", "Id", "Name", "Email", "Section", "Time factor"),
            rows=rows,
        )
        if unconfirmed := self.needs_confirming(preview):
            return unconfirmed
        outcome = Outcome.saying("The roster is applied. New students get their papers within a few minutes.")
        with run.finishing(outcome) as connection:
            write_roster_change(connection, course, change)
        return outcome
