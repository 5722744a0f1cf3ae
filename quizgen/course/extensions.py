"""`extensions.csv`: later due times, more minutes and more tries for single students."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from quizgen.authoring.times import read_time
from quizgen.course.course_file import time_text
from quizgen.course.deadlines import Extension
from quizgen.course.fields import MAX_MINUTES, MAX_TRIES
from quizgen.course.model import Assignment, Course
from quizgen.errors import QuizgenError, suggestion
from quizgen.grading.names import Names
from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex
from quizgen.tables.reading import parse_table

FILE_NAME = "extensions.csv"
Extensions = Mapping[tuple[str, str], Extension]
"""By student and assignment."""
_COLUMNS = ("student", "assignment", "due", "minutes", "tries")
_LIKE_A_COLUMN = re.compile(r"\b(due|deadline|minutes?|mins?|tries|try|attempts?|days?|hours?|time|closes|until)\b")
"""A heading with such a word is meant to give an extension, and must not be passed over as a remark."""


def read_extension(
    course: Course, assignment: Assignment, due: str = "", minutes: str = "", tries: str = ""
) -> Extension:
    """Read what was typed for an extension. `minutes` and `tries` are the student's whole allowance, or "+N" more."""
    if not (due or minutes or tries):
        raise QuizgenError("an extension needs a due time, minutes or tries.")
    moment = read_time(due, course.zone) if due else None
    if moment:
        if (end := assignment.due or assignment.closes) is None:
            raise QuizgenError(f'"{assignment.name}" has no due or closing time to extend.')
        if moment.timestamp() < end.timestamp():
            raise QuizgenError(f'"{due}" is before the class\'s own time, {time_text(end, course.zone)}.')
    return Extension(
        moment.timestamp() if moment else None,
        _allowance(minutes, "minutes", assignment.minutes, MAX_MINUTES, assignment),
        _allowance(tries, "tries", assignment.tries, MAX_TRIES, assignment),
    )


def _allowance(written: str, what: str, usual: int | None, most: int, assignment: Assignment) -> int | None:
    if not written:
        return None
    if usual is None:
        raise QuizgenError(f'"{assignment.name}" has no limit on {what}. To give more time, extend "due".')
    if not (match := re.fullmatch(r"(\+?) ?([0-9]{1,6})(?:[.,]0+)?", written.strip())):
        raise QuizgenError(f'{what} is "{written[:40]}". Write a whole number, or "+" and how many more.')
    total = int(match[2]) + (usual if match[1] else 0)
    if not usual <= total <= most:
        raise QuizgenError(
            f'the class has {usual} {what}. Write this student\'s total, from {usual} to {most:,}, or "+" and how '
            "many more."
        )
    return total


def parse_extensions(data: bytes, name: str, course: Course, students: Iterable[Student]) -> Extensions:
    """`students` should include those who dropped, so that their rows stay valid."""
    expected = 'Extensions need the columns "student" and "assignment", and any of "due", "minutes" and "tries".'
    table = parse_table(data, name, lambda headings: {"student", "assignment"} <= set(headings), expected)
    for column, heading in enumerate(table.headings):
        is_meant = _LIKE_A_COLUMN.search(heading) or suggestion(heading, _COLUMNS[2:])
        if heading not in _COLUMNS and is_meant and any(row[column] for row in table.rows):
            hint = suggestion(heading, _COLUMNS[2:]) or ' Head it "due", "minutes" or "tries".'
            raise QuizgenError(f'"{table.header[column]}" is not a column here.{hint}', table.place(table.header))
    index, names = StudentIndex(students), Names(course.assignments, "the course has no assignment")
    columns = [table.column(name) for name in _COLUMNS]
    found: dict[tuple[str, str], Extension] = {}
    lines: dict[tuple[str, str], int] = {}
    for row in table.rows:
        who, what, *values = (row[column] for column in columns)
        try:
            if (student := index.find(who)) is None:
                raise QuizgenError(f'nobody on the roster is "{who}".')
            key = student.id, names.find(what)
            extension = read_extension(course, course.assignments[key[1]], *values)
            if found.setdefault(key, extension) != extension:
                raise QuizgenError(f"line {lines[key]} gives {key[0]} another extension on {key[1]}. Keep one.")
        except QuizgenError as error:
            raise QuizgenError(error.message, table.place(row)) from None
        lines[key] = row.line
    return found


def extension_rows(course: Course, extensions: Extensions) -> Iterator[tuple[object, ...]]:
    """Yield the table that `parse_extensions` reads back."""
    yield _COLUMNS
    for (student, assignment), extension in sorted(extensions.items()):
        due = "" if extension.due is None else time_text(datetime.fromtimestamp(extension.due, UTC), course.zone)
        yield student, assignment, due, extension.minutes, extension.tries
