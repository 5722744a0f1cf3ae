"""Taking in a table of scores that were marked elsewhere."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath

from quizgen.course import model
from quizgen.course.score_tables import ScoreTable, parse_score_table
from quizgen.grading.results import counted
from quizgen.releases.labels import listed
from quizgen.service.assignments.actions import NewAssignment, add_assignment, name_for, write_settings
from quizgen.service.assignments.model import Schedule
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.assignments.rules import moment_in, rules_of
from quizgen.service.bank.course_files import latest_file, write_files
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.db.files import StoredFile, read_file
from quizgen.service.db.tokens import digest
from quizgen.service.jobs.model import QUICK, Outcome, Preview, PreviewedJob, Run


def describe_scores(table: ScoreTable, students: Iterable[str]) -> list[str]:
    """Say who gets a zero above all, since students see these scores at once."""
    work = {student: table.results.work.get(student) for student in students}
    statuses = Counter(own.status for own in work.values() if own)
    sentences = [
        f"{counted(statuses['marked'], 'score')}, {statuses['excused']} excused, and "
        f"{statuses['ungraded'] + statuses['waiting']} not yet graded. Students see their own at once."
    ]
    if absent := [student for student, own in work.items() if own is None]:
        sentences.append(f"A zero for {counted(len(absent), 'student')} with nothing handed in: {listed(absent)}.")
    return [*sentences, *table.notes]


class ImportScores(PreviewedJob):
    """Adds or changes an assignment. Without `file`, the table that it has is checked against the new settings."""

    lane = QUICK
    title = "Reading the scores"
    role = Role.INSTRUCTOR
    label: str
    points: float
    category: str
    due: float | None
    column: str
    is_counted: bool
    file: StoredFile | None

    def run(self, run: Run) -> Outcome:
        database, course = run.service.database, get_course(run.service.database, run.course)
        old, roster = find_assignment(database, run.assignment), roster_of(database, course)
        name = old.name if old else name_for(self.label)
        suffix = ".xlsx" if self.file and PurePosixPath(self.file.name).suffix.lower() == ".xlsx" else ".csv"
        keeps_path = old and (not self.file or old.source.lower().endswith(suffix))
        source = old.source if old and keeps_path else f"scores/{name}-{digest(run.assignment)[:4]}{suffix}"
        content = read_file(database, self.file.id) if self.file else latest_file(database, course.id, source)
        if content is not None:
            due = moment_in(self.due, course.timezone)
            entry = model.Assignment(name, column=self.column, title=self.label, points=self.points, due=due)
            students, label = list(roster.students.values()), self.file.name if self.file else source
            table = parse_score_table(content, label, rules_of(course, ()), entry, students, roster.dropped.values())
            preview = Preview(
                title=f"Take these scores for {self.label}", notes=tuple(describe_scores(table, roster.students))
            )
            if self.file and (unconfirmed := self.needs_confirming(preview)):
                return unconfirmed
        outcome = Outcome.saying("The scores are in the gradebook." if self.file else "The assignment is saved.")
        with run.finishing(outcome) as connection:
            if old is None:
                new = NewAssignment(run.assignment, name, "scores", self.label, self.points, Schedule())
                add_assignment(connection, course.id, new, None, run.created)
            if self.file and content is not None:
                write_files(run.service, connection, course, {source: content}, run.who)
            write_settings(
                connection,
                run.assignment,
                own_title=self.label,
                source=source,
                scaled_points=self.points,
                category=self.category,
                due=self.due,
                score_column=self.column,
                is_counted=self.is_counted,
            )
        return outcome
