"""Tables of work that was marked elsewhere: a plain one, or an export from Gradescope or Canvas."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quizgen.authoring.times import read_time
from quizgen.course.model import Assignment, Course
from quizgen.course.work import Results, Work
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.grading.readers import decimal_in
from quizgen.grading.results import amount
from quizgen.releases.labels import listed
from quizgen.releases.model import Student
from quizgen.releases.rosters import People, StudentIndex, check_id, is_canvas_extra_row
from quizgen.tables.reading import Table, TableRow, heading, parse_table

_WHO = {"student", "id", "student id", "sid", "sis user id", "email", "email address", "login"}
_SCORE = ("score", "total score", "points", "grade")
_EXPECTED = 'A table of scores needs the columns "student" and "score". Exports from Gradescope and Canvas work too.'
_MOST_EXTRA_CREDIT = 2
"""A score past this many times the points is taken for a slip, such as percentages in place of points."""


class ScoreTable(NamedTuple):
    results: Results
    notes: tuple[str, ...]


class _Columns(NamedTuple):
    score: int
    submitted: int | None = None
    maximum: int | None = None
    status: int | None = None


def parse_score_table(
    data: bytes,
    name: str,
    course: Course,
    assignment: Assignment,
    students: Sequence[Student],
    dropped: Iterable[Student] = (),
) -> ScoreTable:
    """Read one assignment's scores. The rows of those who dropped are kept for their return."""
    table = parse_table(data, name, _fit, _EXPECTED)
    people, index, columns = People(table), StudentIndex((*students, *dropped)), _find_columns(table, assignment)
    plain = table.column("student") if people.columns["id"] is None else None
    points_row = next((row for row in table.rows[:3] if heading(row[0]) == "points possible"), None)
    work: dict[str, Work] = {}
    lines: dict[str, int] = {}
    unknown: dict[str, Place] = {}
    for row in table.rows:
        if people.is_gradebook and is_canvas_extra_row(row, people):
            continue
        place = table.place(row)
        check_id(row[plain], place)
        ids = ({"id": row[plain]} if row[plain] else {}) | people.ids(row)
        if not ids:
            raise QuizgenError("this row does not say which student it is about.", place)
        maximum = points_row[columns.score] if points_row else row[columns.maximum]
        own = _work(row, columns, maximum, course, assignment, place)
        if len(found := index.matches(ids)) > 1:
            raise QuizgenError(
                f"this row's ids fit several students: {listed(student.id for student in found)}.", place
            )
        if not found:
            _refuse_lost_zeros(ids.values(), index, place)
            unknown[next(iter(ids.values()))] = place
        elif own and work.setdefault(found[0].id, own) != own:
            raise QuizgenError(f"line {lines[found[0].id]} gives {found[0].id} another score. Keep one.", place)
        else:
            lines[found[0].id] = row.line
    if not (lines or unknown):
        raise QuizgenError("there are no rows below the header.", table.place(table.header))
    # A mistyped id would give its owner a zero. Strangers are harmless only if nobody in the class lacks a row.
    if unknown and (rowless := [student.id for student in students if student.id not in lines]):
        stranger, place = next(iter(unknown.items()))
        hint = suggestion(stranger, rowless) or f" No row is for {listed(rowless)}."
        raise QuizgenError(f'nobody on the roster is "{stranger}".{hint} Mend the id, or remove the row.', place)
    notes = (f"{name}: not on the roster, and left out: {listed(unknown)}.",) if unknown else ()
    return ScoreTable(Results(assignment.points or 0, work, "zero"), notes)


def _fit(headings: Sequence[str]) -> int:
    who = len(_WHO.intersection(headings))
    return who + len(set(_SCORE).intersection(headings)) if who and sum(map(bool, headings)) > 1 else 0


def _refuse_lost_zeros(ids: Iterable[str], index: StudentIndex, place: Place) -> None:
    for written in ids:
        for student in index.without_zeros(written):
            advice = "Spreadsheets drop leading zeros: save that column as text."
            raise QuizgenError(f'nobody on the roster is "{written}". Is it {student.id}? {advice}', place)


def _find_columns(table: Table, assignment: Assignment) -> _Columns:
    if not assignment.column and (score := table.column(*_SCORE)) is not None:
        submitted = table.column("submitted", "submission time", "submitted at")
        return _Columns(score, submitted, table.column("max points", "max score"), table.column("status"))
    # In an export of a whole course, Canvas puts a number after each title, and Gradescope has "TITLE - Max Points".
    titles = {
        column: re.sub(r" \([0-9]+\)$", "", cell)
        for column, cell in enumerate(table.header.cells)
        if re.search(r" \([0-9]+\)$", cell) or heading(f"{cell} max points") in table.headings
    }
    wanted = [assignment.column] if assignment.column else [assignment.name, assignment.label]
    spellings = {heading(name).replace(" ", "") for name in wanted}
    found = [
        column
        for column, cell in enumerate(table.header.cells)
        if {heading(text).replace(" ", "") for text in (cell, titles.get(column, cell))} & spellings
    ] or ([] if assignment.column else list(titles))
    if len(found) != 1:
        choices = ", ".join(f'"{table.header[column]}"' for column in found or titles)
        advice = f'Give the assignment a "column" in the course file: one of {choices}.' if choices else _EXPECTED
        raise QuizgenError(f'cannot tell which column holds "{wanted[0]}". {advice}', table.place(table.header))
    title = table.header[found[0]]
    return _Columns(
        found[0], table.column(f"{title} submission time", "submitted"), table.column(f"{title} max points")
    )


def _work(
    row: TableRow, columns: _Columns, maximum: str, course: Course, assignment: Assignment, place: Place
) -> Work | None:
    written, status, points = row[columns.score], heading(row[columns.status]), assignment.points or 0
    if heading(written) in ("ex", "excused") or status == "excused":
        return Work("excused")
    submitted = None
    if row[columns.submitted] and assignment.due:
        try:
            submitted = read_time(row[columns.submitted], course.zone).timestamp()
        except QuizgenError as error:
            raise QuizgenError(error.message, place) from None
    if status in ("ungraded", "review") or (not written and row[columns.submitted]):
        return Work("waiting", points, waiting_at=submitted)
    if (score := decimal_in(written, "the score", place)) is None:
        # Gradescope lists everyone, and leaves both the score and the time empty where nothing was handed in.
        is_missing = status in ("missing", "absent") or (columns.maximum is not None and columns.submitted is not None)
        return None if is_missing else Work("ungraded")
    most = decimal_in(maximum, "the maximum", place) or points
    if score < 0 or (most and score > _MOST_EXTRA_CREDIT * most):
        raise QuizgenError(f"the score is {amount(score)}, but the assignment has {amount(most)} points.", place)
    return Work("marked", most if points else 0, ((submitted, score),) if score else ())
