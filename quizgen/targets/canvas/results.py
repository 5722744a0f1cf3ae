"""Canvas's Student Analysis report, from Classic Quizzes and from New Quizzes. Headers repeat, so positions count."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.grading.readers import Reader, attempt_in
from quizgen.grading.records import Responses, Submission
from quizgen.grading.results import counted
from quizgen.releases.model import Release
from quizgen.releases.rosters import People
from quizgen.tables.reading import Table
from quizgen.targets.canvas.answers import Cell, Column, Sitting, column_for, read_cell
from quizgen.targets.canvas.entries import decimal_mark
from quizgen.targets.canvas.forms import NUMBER
from quizgen.targets.canvas.plan import left_out


def _is_classic(headings: Sequence[str], _: Release) -> bool:
    # The fixed headings are translated, so the markers in the stems identify a report too.
    return {"id", "n correct"} <= set(headings) or any(re.match(r"[0-9]+ .*\bref \w+", name) for name in headings)


def _is_new(headings: Sequence[str], _: Release) -> bool:
    return {"itemid", "itemtype", "earnedpoints"} <= set(headings)


def _item_columns(table: Table) -> dict[int, int]:
    """Return, for each column of answers, the column that is filled for every student who drew that item."""
    if "itemid" in table.headings:
        columns = {at + 2: at for at, name in enumerate(table.headings) if name == "itemid"}
        in_order = all(table.headings[at + 1 : at + 2] == ("earnedpoints",) for at in columns)
        if in_order and any(len({row[at] for row in table.rows} - {""}) > 1 for at in columns.values()):
            message = (
                "one column of this New Quizzes report holds several items, drawn from an item bank, so it does not "
                "show which variant each student had. Keep Canvas's own marks, and mark typed blanks in SpeedGrader."
            )
            raise QuizgenError(message, table.place(table.header))
    else:
        columns = {at: at + 1 for at, cell in enumerate(table.header.cells) if re.match(r"[0-9]+:", cell)}
        in_order = all(re.fullmatch(r"[0-9.,eE+-]+", table.header[at]) for at in columns.values())
    if not in_order:
        message = "each question's column should be followed by its points. Download the report again, unchanged."
        raise QuizgenError(message, table.place(table.header))
    return columns


def _points(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"-?[0-9]{1,9}(?:[.,][0-9]{1,30})?", text) else None


def report_rows(table: Table) -> Iterator[tuple[Submission, list[Cell]]]:
    """Yield each attempt, with the cell of every item that the student drew."""
    people, attempt, columns = People(table, from_canvas=True), table.column("attempt"), _item_columns(table)
    for row in table.rows:
        # Whatever the language, a report begins with the name and Canvas's id.
        ids = people.ids(row) if "id" in table.headings else {"id": row[1], "canvas": row[1]}
        number = attempt_in(row[attempt], table.place(row))
        cells = [
            Cell(table.header[at], row[at], _points(row[at + 1]), _points(table.header[at + 1]))
            for at, drawn in columns.items()
            if row[at] or row[drawn]
        ]
        yield Submission(ids, name=people.name(row) or row[0], attempt=number, line=row.line), cells


def _read(table: Table, release: Release) -> Responses:
    submissions = []
    columns: dict[str, Column | None] = {}
    for submission, cells in report_rows(table):
        try:
            columns |= {cell.stem: column_for(release, cell.stem) for cell in cells if cell.stem not in columns}
        except QuizgenError as error:
            raise QuizgenError(error.message, table.place(table.header)) from None
        ours = [(column, cell) for cell in cells if (column := columns[cell.stem])]
        mark = decimal_mark(cell.text for column, cell in ours if column.type == NUMBER)
        who = f"{submission.respondent}, attempt {submission.attempt or 1}"
        sitting = Sitting(who, mark, "itemid" in table.headings)
        answers = tuple(answer for column, cell in ours for answer in read_cell(column, cell, sitting))
        submissions.append(replace(submission, answers=answers, presence="present" if cells else "absent"))
    if not any(submission.answers for submission in submissions):
        message = 'no question here carries a "(ref …)" marker, so this is not a report of a quiz that quizgen built.'
        raise QuizgenError(message, table.place(table.header))
    foreign = sum(column is None for column in columns.values())
    note = f"{table.name}: left out {counted(foreign, 'question')} that quizgen did not write."
    return Responses(table.name, "canvas", tuple(submissions), (note,) if foreign else ())


CLASSIC = Reader("canvas", _is_classic, _read, is_whole_attempt=True, not_asked=left_out)
NEW_QUIZZES = CLASSIC._replace(fits=_is_new)
