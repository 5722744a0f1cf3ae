"""Rosters, from a plain list or from a platform's export, and finding a respondent on one."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.files import read_bytes
from quizgen.releases.model import Student
from quizgen.tables.reading import MAX_TABLE_BYTES, Table, TableRow, heading, parse_table

MAX_STUDENTS = 50_000
MAX_ID_LENGTH = 200
MAX_TIME_FACTOR = 10

_COLUMNS = {
    "id": (
        "id",
        "student id",
        "studentid",
        "student number",
        "student no",
        "id number",
        "user id",
        "uid",
        "matrikelnummer",
        "matrikelnr",
        "matriculation number",
    ),
    "sis": ("sis user id", "sis id", "sisid", "sid"),
    "canvas": ("canvas id", "canvas user id"),
    "login": (
        "sis login id",
        "login id",
        "login",
        "username",
        "user name",
        "netid",
        "net id",
        "andrew id",
        "benutzername",
        "anmeldename",
    ),
    "integration": ("integration id",),
    "email": ("email", "e mail", "email address", "e mail address", "student email", "mail", "e mail adresse"),
    "name": ("name", "full name", "student name", "student"),
    "first": ("first name", "firstname", "given name", "first", "vorname"),
    "last": ("last name", "lastname", "family name", "surname", "last", "nachname"),
    "section": ("section", "sections", "section name", "sectionnames"),
    "role": ("role",),
    "room": ("room",),
    "time_factor": ("time factor",),
    "extra_time": ("extra time", "extended time", "additional time"),
    "large_print": ("large print",),
}
ID_NAMES = {
    "id": "id",
    "sis": "SIS id",
    "canvas": "Canvas id",
    "login": "login",
    "email": "email",
    "integration": "integration id",
}
DETAILS = ("name", "email", "section", "room", "time_factor", "large_print")
_OTHER_IDS = ("sis", "canvas", "login", "integration")
_IDENTIFYING = {name for kind in ("id", *_OTHER_IDS, "email", "name", "last") for name in _COLUMNS[kind]}
_KNOWN = {name for names in _COLUMNS.values() for name in names}
_STUDENT_ROLES = ("", "student", "students", "learner", "auditor", "studentenrollment")
_STAFF_ROLES = ("ta", "teaching assistant", "instructor", "teacher", "reader", "grader", "observer", "designer")
_SUMMARIES = ("total", "totals", "sum", "average", "mean")
_SWITCH = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("", "no", "n", "false", "0"), False)


class People:
    """The columns of a table that say who a row is about."""

    def __init__(self, table: Table, *, from_canvas: bool = False) -> None:
        self._table = table
        self.columns = {kind: table.column(*names) for kind, names in _COLUMNS.items()}
        # A gradebook's `ID` is Canvas's own number, which its import needs back.
        self.is_gradebook = {"id", "section"} <= set(table.headings) and (
            "sis login id" in table.headings or any(map(_is_points_row, table.rows[:3]))
        )
        if from_canvas or self.is_gradebook:
            self.columns["canvas"] = self.columns["id"]

    def ids(self, row: TableRow) -> dict[str, str]:
        """Return every id in a row under its kind, the one to go by first."""
        found = {kind: row[self.columns[kind]] for kind in ("id", "sis", "canvas", "login", "email", "integration")}
        for value in found.values():
            check_id(value, self._table.place(row))
        return {kind: value for kind, value in found.items() if value}

    def name(self, row: TableRow) -> str:
        whole, first, last = (row[self.columns[kind]] for kind in ("name", "first", "last"))
        # Beside a column of first names and none of last names, "Name" holds the last name.
        if not whole or (first and self.columns["last"] is None and first not in whole):
            whole = f"{first} {last or whole}"
        return " ".join(whole.split())


def check_id(value: str, place: Place) -> None:
    if len(value) > MAX_ID_LENGTH:
        raise QuizgenError(f"an id may have at most {MAX_ID_LENGTH} characters.", place)
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+|[0-9]+\.0", value):
        message = f'a spreadsheet has made a number of the id "{value}". Export it again, and keep that column as text.'
        raise QuizgenError(message, place)


class Roster(NamedTuple):
    students: tuple[Student, ...]
    notes: tuple[str, ...] = ()
    """What the instructor should know of how the file was read."""
    details: tuple[str, ...] = ()
    """The rooms and accommodations for which it has a column. An empty cell there means none."""


def read_roster(path: Path) -> tuple[Student, ...]:
    return read_roster_file(path).students


def parse_roster(data: bytes, name: str) -> tuple[Student, ...]:
    return parse_roster_file(data, name).students


def read_roster_file(path: Path) -> Roster:
    return parse_roster_file(read_bytes(path, MAX_TABLE_BYTES), str(path))


def parse_roster_file(data: bytes, name: str) -> Roster:
    """Return the students in a CSV or xlsx file, without staff and without Canvas's own rows."""
    table = parse_table(data, name, _fit, 'A roster needs a column that identifies students, as in "id,name,email".')
    if len(table.rows) > MAX_STUDENTS:
        raise QuizgenError(f"a roster may have at most {MAX_STUDENTS:,} rows.", Place(name))
    people = People(table)
    students: list[Student] = []
    lines: dict[tuple[str, str], int] = {}
    for row in table.rows:
        if _is_student(row, people, table.place(row)):
            student = _student(row, people, table.place(row))
            for kind, value in identifiers(student).items():
                if (first := lines.setdefault((kind, _folded(value)), row.line)) != row.line:
                    message = f'the {ID_NAMES[kind]} "{value}" is on line {first} and on line {row.line}.'
                    raise QuizgenError(f"{message} Each student needs one.", table.place(row))
            students.append(student)
    if not students:
        raise QuizgenError("the roster has no students.", table.place(table.header))
    unused = ", ".join(_unused_columns(table, people))
    present = {"time_factor" if kind == "extra_time" else kind for kind, at in people.columns.items() if at is not None}
    details = tuple(detail for detail in ("room", "time_factor", "large_print") if detail in present)
    return Roster(tuple(students), (f"{name}: these columns are not used: {unused}.",) if unused else (), details)


def identifiers(student: Student) -> dict[str, str]:
    """Return everything that identifies a student, by kind."""
    return {kind: value for kind, value in {"id": student.id, "email": student.email, **student.ids}.items() if value}


def _unused_columns(table: Table, people: People) -> list[str]:
    """Name the columns that hold something and are not read, apart from the scores in Canvas's gradebook."""
    points = next(filter(_is_points_row, table.rows[:3]), TableRow(0, ()))
    return [
        f'"{title}"' if title else f"column {column + 1}"
        for column, title in enumerate(table.header.cells)
        if column not in people.columns.values() and not points[column] and any(row[column] for row in table.rows)
    ]


def _fit(headings: Sequence[str]) -> int:
    return len(_KNOWN.intersection(headings)) if _IDENTIFYING.intersection(headings) else 0


def _is_points_row(row: TableRow) -> bool:
    return any(cell.casefold() == "points possible" for cell in row.cells)


def is_canvas_extra_row(row: TableRow, people: People) -> bool:
    """Say whether a row of Canvas's gradebook is its test student, its points or its posting policy."""
    ids, name = people.ids(row), heading(people.name(row))
    is_test_student = name in ("test student", "student test") and "sis" not in ids
    return is_test_student or _is_points_row(row) or not (ids or name)


def _is_student(row: TableRow, people: People, place: Place) -> bool:
    if people.is_gradebook:
        return not is_canvas_extra_row(row, people)
    written = row[people.columns["role"]]
    if (role := heading(written)) not in _STUDENT_ROLES + _STAFF_ROLES:
        hint = suggestion(role, _STUDENT_ROLES[1:] + _STAFF_ROLES) or ' Write "Student", "TA" or "Instructor".'
        raise QuizgenError(f'the role "{written}" is not known.{hint}', place)
    return role in _STUDENT_ROLES


def _student(row: TableRow, people: People, place: Place) -> Student:
    ids, name, columns = people.ids(row), people.name(row), people.columns
    by_name = all(columns[kind] is None for kind in ("id", *_OTHER_IDS, "email"))
    if not ids and not (by_name and name):
        raise QuizgenError("this row has no id, login or email. Give it one, or remove the row.", place)
    main = next(iter(ids.values()), name)
    others = sum(column is not None for column in columns.values()) > 1
    is_sentence = others and not by_name and sum(map(bool, row.cells)) == 1 and " " in main
    if is_sentence or (heading(main) in _SUMMARIES and "email" not in ids):
        raise QuizgenError(f'"{main}" looks like a note, not a student. Remove the row.', place)
    if (large_print := _SWITCH.get(heading(row[columns["large_print"]]))) is None:
        raise QuizgenError(f'large_print is "{row[columns["large_print"]]}". Write "yes" or "no".', place)
    return Student(
        id=main,
        name=name,
        email=ids.get("email", ""),
        ids={kind: ids[kind] for kind in _OTHER_IDS if kind in ids},
        section=row[columns["section"]],
        room=row[columns["room"]],
        time_factor=max(
            _time_factor(row[columns["time_factor"]], place), _extra_time(row[columns["extra_time"]], place)
        ),
        large_print=large_print,
    )


def _time_factor(written: str, place: Place) -> float:
    match = re.fullmatch(r"\+?([0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)?) ?([x×%]?)", _folded(written[:40]) or "1")
    factor = float(match[1].replace(",", ".")) / (100 if match[2] == "%" else 1) if match else 0
    if not 1 <= factor <= MAX_TIME_FACTOR:
        message = f'time_factor is "{written}". Write a number from 1 to {MAX_TIME_FACTOR}: 1.5 is time and a half.'
        raise QuizgenError(message, place)
    return factor


def _extra_time(written: str, place: Place) -> float:
    """Return the time factor for "1.5", "150%" or "50%". "30" could be minutes, and "100%" double or normal time."""
    text = _folded(written[:40])
    if text in ("", "0", "0%", "no", "none", "-"):
        return 1.0
    if match := re.fullmatch(r"(\+?)([0-9]*[.,]?[0-9]+) ?([x×%]?)", text):
        size = float(match[2].replace(",", "."))
        if match[3] == "%" and (size < 100 or match[1]) and size <= 200:
            return 1 + size / 100
        if match[3] == "%" and 100 < size <= 300:
            return size / 100
        if match[3] != "%" and not match[1] and 1 <= size <= 3:
            return size
    raise QuizgenError(f'the extra time "{written}" is not clear. Write 1.5 or +50% for time and a half.', place)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


class StudentIndex:
    """Finds students by any id, login or email, in any letter case. Names never match, since two may share one."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._known: dict[tuple[str, str], dict[str, Student]] = defaultdict(dict)
        for student in students:
            for kind, value in {**student.ids, "id": student.id, "email": student.email}.items():
                if value:
                    self._known[kind, _folded(value)][student.id] = student
                    self._known["any", _folded(value)][student.id] = student
                    self._known["unpadded", value.lstrip("0")][student.id] = student

    def matches(self, ids: Mapping[str, str]) -> tuple[Student, ...]:
        """Return everyone whom a row's ids point to, given under their kinds. More than one is a conflict."""
        found: dict[str, Student] = {}
        for kind, written in ids.items():
            value = _folded(written)
            found |= self._known.get((kind, value)) or self._known.get(("any", value), {})
        return tuple(found.values())

    def find(self, *ids: str) -> Student | None:
        """Return the one student whom these ids, logins or emails point to."""
        found = {student.id: student for value in ids for student in self.matches({"id": value})}
        return next(iter(found.values())) if len(found) == 1 else None

    def without_zeros(self, value: str) -> tuple[Student, ...]:
        """Return those whose id differs only in leading zeros, which spreadsheets drop. This is a hint, not a match."""
        return tuple(self._known.get(("unpadded", value.lstrip("0")), {}).values())


def roster_rows(students: Iterable[Student]) -> Iterator[tuple[object, ...]]:
    """Yield a roster that reads back as these students."""
    # With the heading "sis login id", it would pass for Canvas's gradebook, whose "id" is another one.
    yield (
        "id",
        "name",
        "email",
        *(_COLUMNS[kind][1 if kind == "login" else 0] for kind in _OTHER_IDS),
        "section",
        "room",
        "time_factor",
        "large_print",
    )
    for student in students:
        others = (student.ids.get(kind, "") for kind in _OTHER_IDS)
        accommodations = f"{student.time_factor:g}", "yes" if student.large_print else ""
        yield student.id, student.name, student.email, *others, student.section, student.room, *accommodations
