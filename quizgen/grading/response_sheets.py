"""quizgen's own response files: long, with a row per answer, and wide, with a column per part."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.grading.names import ReleaseNames
from quizgen.grading.readers import SUBMITTED, Reader, attempt_in
from quizgen.grading.records import Answer, Presence, Responses, Submission
from quizgen.releases.model import Release
from quizgen.releases.rosters import People, check_id
from quizgen.tables.reading import Table, TableRow, heading

WHO = {"student", "id", "student id", "sid", "email", "login"}
_OTHER_COLUMNS = WHO | {"", "name", "paper", "version", "attempt", "status", "section", "room", *SUBMITTED}
_AWAY: dict[str, Presence] = {"absent": "absent", "missing": "absent", "excused": "excused", "ex": "excused"}


class RespondentColumns:
    def __init__(self, table: Table, names: ReleaseNames) -> None:
        self._table, self._names, self._people = table, names, People(table)
        self._student = table.column("student") if self._people.columns["id"] is None else None
        self._paper, self._attempt = table.column("paper", "version"), table.column("attempt")
        self._status = table.column("status")
        self._columns = [*self._people.columns.values(), self._student, self._paper, self._attempt, self._status]
        self._columns.append(table.column(*SUBMITTED))
        self._columns = [column for column in self._columns if column is not None]

    def cells(self, row: TableRow) -> tuple[str, ...]:
        """Return the cells that are alike in all rows of one submission."""
        return tuple(row[column] for column in self._columns)

    def submission(self, row: TableRow) -> Submission:
        place, written, name = self._table.place(row), row[self._student], self._people.name(row)
        check_id(written, place)
        paper = row[self._paper] and self._names.papers.find(row[self._paper], place)
        ids = ({"id": written} if written else {}) | self._people.ids(row)
        if not ids and not paper:
            raise QuizgenError("this row does not say which student it is about.", place)
        presence = _AWAY.get(heading(row[self._status]), "present")
        attempt = attempt_in(row[self._attempt], place)
        name, overrules = "" if name == written else name, heading(row[self._status]) == "absent"
        return Submission(ids or {"id": paper}, (), name, paper, attempt, presence, row.line, overrules)


def _is_long(headings: Sequence[str], _: Release) -> bool:
    return "question" in headings and bool({"answer", "response"} & set(headings) and WHO & set(headings))


def _read_long(table: Table, release: Release) -> Responses:
    names = ReleaseNames(release)
    respondents = RespondentColumns(table, names)
    question, part, variant = table.column("question"), table.column("part"), table.column("variant")
    answer = table.column("answer", "response")
    found: dict[tuple[str, ...], tuple[Submission, list[Answer]]] = {}
    for row in table.rows:
        place, who = table.place(row), respondents.cells(row)
        if who not in found:
            found[who] = respondents.submission(row), []
        submission, answers = found[who]
        if submission.presence == "present":
            slot = names.questions.find(row[question], place)
            drawn = row[variant] and names.variants[slot].find(row[variant], place)
            answers.append(Answer(slot, names.part(slot, row[part], place), row[answer], drawn))
    return Responses(table.name, "long", tuple(replace(one, answers=tuple(given)) for one, given in found.values()))


def _is_wide(headings: Sequence[str], release: Release) -> bool:
    if not WHO & set(headings):
        return False
    slots = tuple(f"{heading(slot.id)} " for slot in release.slots)
    return any(f"{name} ".startswith(slots) for name in headings if name not in WHO)


def _part_columns(table: Table, names: ReleaseNames) -> dict[int, tuple[str, str]]:
    columns: dict[int, tuple[str, str]] = {}
    for column, cell in enumerate(table.header.cells):
        written, _, part = (cell, "", "") if names.questions.get(cell) else cell.rpartition(":")
        if written and (slot := names.questions.get(written.strip())):
            target = slot, names.part(slot, part.strip(), table.place(table.header))
            if target in columns.values():
                raise QuizgenError(f'two columns are headed "{cell}". Remove one.', table.place(table.header))
            columns[column] = target
    if not columns:
        example = next(f"{slot}:{parts[0]}" for slot, parts in names.part_ids.items())
        raise QuizgenError(
            f'head each column of answers as QUESTION:PART, like "{example}".', table.place(table.header)
        )
    return columns


def _read_wide(table: Table, release: Release) -> Responses:
    names = ReleaseNames(release)
    respondents, columns = RespondentColumns(table, names), _part_columns(table, names)
    notes = [
        f'{table.name}: the column "{cell}" is not a part of this exam, and was left out.'
        for column, cell in enumerate(table.header.cells)
        if column not in columns and table.headings[column] not in _OTHER_COLUMNS
    ]
    # A column that is empty for everyone has not been typed in yet: its part waits, and is not a zero for all.
    columns = {column: target for column, target in columns.items() if any(row[column] for row in table.rows)}
    submissions = []
    for row in table.rows:
        submission = respondents.submission(row)
        if any(row[column] for column in columns):
            answers = tuple(Answer(slot, part, row[column]) for column, (slot, part) in columns.items())
            submissions.append(replace(submission, answers=answers))
        else:
            submissions.append(
                replace(submission, presence="absent") if submission.presence == "present" else submission
            )
    return Responses(table.name, "wide", tuple(submissions), tuple(notes))


LONG = Reader("long", _is_long, _read_long)
WIDE = Reader("wide", _is_wide, _read_wide)
