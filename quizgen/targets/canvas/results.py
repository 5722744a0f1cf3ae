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
from quizgen.releases.tables import Table
from quizgen.targets.canvas.answers import read_cell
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
            message = "one column holds several items, so it does not show which variant each student had."
            raise QuizgenError(message, table.place(table.header))
    else:
        columns = {at: at + 1 for at, cell in enumerate(table.header.cells) if re.match(r"[0-9]+:", cell)}
        in_order = all(re.fullmatch(r"[0-9.,eE+-]+", table.header[at]) for at in columns.values())
    if not in_order:
        message = "each question's column should be followed by its points. Download the report again, unchanged."
        raise QuizgenError(message, table.place(table.header))
    return columns


def report_rows(table: Table) -> Iterator[tuple[Submission, list[tuple[str, str]]]]:
    """Yield each attempt, with the stem and the cell of every item that the student drew."""
    people, attempt, columns = People(table, from_canvas=True), table.column("attempt"), _item_columns(table)
    for row in table.rows:
        # Whatever the language, a report begins with the name and Canvas's id.
        ids = people.ids(row) if "id" in table.headings else {"id": row[1], "canvas": row[1]}
        number = attempt_in(row[attempt], table.place(row))
        cells = [(table.header[at], row[at]) for at, drawn in columns.items() if row[at] or row[drawn]]
        yield Submission(ids, name=people.name(row) or row[0], attempt=number, line=row.line), cells


def _read(table: Table, release: Release) -> Responses:
    submissions, foreign = [], set()
    for submission, cells in report_rows(table):
        try:
            found = {stem: read_cell(release, stem, cell) for stem, cell in cells}
        except QuizgenError as error:
            raise QuizgenError(error.message, table.place(table.header)) from None
        foreign |= {stem for stem, answers in found.items() if not answers}
        answers = tuple(answer for answers in found.values() for answer in answers)
        submissions.append(replace(submission, answers=answers, presence="present" if cells else "absent"))
    if not any(submission.answers for submission in submissions):
        message = 'no question here carries a "(ref …)" marker, so this is not a report of a quiz that quizgen built.'
        raise QuizgenError(message, table.place(table.header))
    note = f"{table.name}: left out {counted(len(foreign), 'question')} that quizgen did not write."
    return Responses(table.name, "canvas", tuple(submissions), (note,) if foreign else ())


CLASSIC = Reader("canvas", _is_classic, _read, is_whole_attempt=True, not_asked=left_out)
NEW_QUIZZES = CLASSIC._replace(fits=_is_new)
