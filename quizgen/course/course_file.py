"""Reading `course.yaml` into a course, and writing a course back as YAML."""

from __future__ import annotations

import math
import re
from dataclasses import fields
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import PureWindowsPath
from zoneinfo import ZoneInfo

import yaml

from quizgen.authoring.documents import Document, read_document
from quizgen.authoring.fields import validate
from quizgen.authoring.times import read_time, read_zone
from quizgen.course.fields import AssignmentFields, CourseFields
from quizgen.course.model import CANVAS_LETTERS, Assignment, Category, Course, LatePolicy
from quizgen.errors import QuizgenError, suggestion

FILE_NAME = "course.yaml"
_DATES = ("opens", "due", "closes")
_ONLY_WITH_USE = ("minutes", "tries", "to", "versions", "spares", "practice")
# Three weights of 33.33 are meant to make 100.
_WEIGHT_SLACK = 0.011


def parse_course(text: str, name: str = FILE_NAME) -> Course:
    return read_course(read_document(text.replace("\r\n", "\n"), name))


def read_course(document: Document) -> Course:
    written = validate(CourseFields, document)
    try:
        zone = read_zone(written.timezone) if written.timezone else None
    except QuizgenError as error:
        raise document.error(error.message, "timezone") from None
    _check_names(document, written)
    _check_inside(document, written.roster, "roster")
    return Course(
        written.title,
        zone.key if zone else "",
        written.roster,
        _late_policy(document, written),
        _categories(document, written),
        {name: _assignment(document, name, entry, written, zone) for name, entry in written.assignments.items()},
        _letters(document, written),
    )


def _check_names(document: Document, written: CourseFields) -> None:
    for group in ("categories", "assignments"):
        taken: set[str] = set()
        # YAML drops a name that has nothing after it, and an assignment must not vanish so.
        for name in (str(address[1]) for address in document.lines if len(address) == 2 and address[0] == group):
            if name not in getattr(written, group):
                example = "{weight: 40}" if group == "categories" else "{use: exam.yaml}"
                raise document.error(f'"{name}" has no fields. Write it as "{name}: {example}".', group, name)
            if group == "assignments" and not re.fullmatch(r"[^\W_][\w.-]{0,59}", name):
                message = f'"{name}" also names a folder, so use at most 60 letters, digits, "-", "_" and ".".'
                raise document.error(f'{message} Other wording can go in "title".', group, name)
            if name.casefold() in taken or name.casefold() == "gradebook":
                raise document.error(f'the name "{name}" is taken. Choose another.', group, name)
            taken.add(name.casefold())


def _check_inside(document: Document, path: str, *address: str) -> None:
    if PureWindowsPath(path).anchor or ".." in PureWindowsPath(path).parts:
        raise document.error(f'"{path}" leads out of the course folder. Move the file into it.', *address)


def _late_policy(document: Document, written: CourseFields) -> LatePolicy:
    late = written.late
    if any(later > earlier for earlier, later in pairwise(late.credit)):
        raise document.error("a later day cannot earn more than an earlier one.", "late", "credit")
    return LatePolicy(late.days, late.days if late.most is None else late.most, tuple(filter(None, late.credit)))


def _categories(document: Document, written: CourseFields) -> dict[str, Category]:
    categories = {name: Category(**entry.model_dump()) for name, entry in written.categories.items()}
    unweighted = [name for name, category in categories.items() if category.weight is None]
    if len(unweighted) == len(categories):
        return categories
    if unweighted:
        message = f'"{unweighted[0]}" has no weight. Give every category one, or none to add up points.'
        raise document.error(message, "categories", unweighted[0])
    total = math.fsum(category.weight or 0 for category in categories.values())
    regular = math.fsum(category.weight or 0 for category in categories.values() if not category.bonus)
    if total < 100 - _WEIGHT_SLACK or regular > 100 + _WEIGHT_SLACK:
        hint = ' For extra credit, give its category "bonus: true".' if regular > 100 else ""
        raise document.error(f"the weights add up to {total:g}, not 100.{hint}", "categories")
    return categories


def _letters(document: Document, written: CourseFields) -> dict[str, float]:
    letters = dict(sorted(written.letters.items(), key=lambda entry: -entry[1])) or dict(CANVAS_LETTERS)
    for higher, lower in pairwise(letters):
        if letters[higher] == letters[lower]:
            raise document.error(f'"{higher}" and "{lower}" have the same bound.', "letters", lower)
    if min(letters.values()) > 0:
        raise document.error('the lowest letter needs the bound 0, as in "F: 0".', "letters")
    if max(letters.values()) <= 1 and len(letters) > 1:
        raise document.error('write the bounds in percent, as in "A: 90".', "letters")
    return letters


def _assignment(
    document: Document, name: str, entry: AssignmentFields, course: CourseFields, zone: ZoneInfo | None
) -> Assignment:
    def error(message: str, *field: str) -> QuizgenError:
        return document.error(message, "assignments", name, *field)

    if bool(entry.use) == bool(entry.scores):
        raise error(f'"{name}" needs either "use", for an exam or a poll, or "scores", for a table.')
    _check_inside(document, entry.use or entry.scores, "assignments", name)
    if entry.scores and entry.points is None:
        raise error(f'"{name}" needs "points": what its scores are out of.')
    for field in _ONLY_WITH_USE if entry.scores else ("column",):
        if getattr(entry, field):
            raise error(f'"{field}" goes only with "{"use" if entry.scores else "scores"}".', field)
    if entry.tries and entry.minutes:
        raise error('homework has no time limit. Remove "minutes" or "tries".', "minutes")
    if entry.category and entry.category not in course.categories:
        hint = suggestion(entry.category, course.categories) or ' List it under "categories".'
        raise error(f'there is no category "{entry.category}".{hint}', "category")
    dates: dict[str, datetime] = {}
    for field in _DATES:
        try:
            if (text := getattr(entry, field)) is not None:
                dates[field] = read_time(text, zone)
        except QuizgenError as problem:
            raise error(problem.message, field) from None
    for earlier, later in pairwise(dates):
        if dates[later] < dates[earlier] or (earlier == "opens" and dates[later] == dates[earlier]):
            raise error(f'"{later}" must come after "{earlier}".', later)
    targets = tuple(target.strip().lower() for target in entry.to)
    plain = entry.model_dump(exclude={*_DATES, "to"})
    return Assignment(
        name, opens=dates.get("opens"), due=dates.get("due"), closes=dates.get("closes"), to=targets, **plain
    )


def time_text(moment: datetime, zone: ZoneInfo | None) -> str:
    """Write a time as `read_time` reads it. It carries its offset only where the zone alone would not fix it."""
    local = moment.astimezone(UTC).astimezone(zone or moment.tzinfo)
    text = local.isoformat(" ", "seconds" if local.second else "minutes")
    is_repeated = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
    return text if zone is None or is_repeated else text[: -len("+00:00")]


def course_to_yaml(course: Course) -> str:
    """Return a course file that reads back as this course. Fields at their defaults are left out."""

    def plain(value: object) -> object:
        if isinstance(value, datetime):
            return time_text(value, course.zone)
        if isinstance(value, (Course, LatePolicy, Category, Assignment)):
            given = (field for field in fields(value) if getattr(value, field.name) != field.default)
            return {field.name: plain(getattr(value, field.name)) for field in given if field.name != "name"}
        if isinstance(value, dict):
            return {name: plain(inner) for name, inner in value.items()}
        if isinstance(value, tuple):
            return [plain(inner) for inner in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    data = plain(course)
    assert isinstance(data, dict)
    if course.late.days and not course.late.most:
        data["late"]["most"] = 0
    if course.letters == CANVAS_LETTERS:
        del data["letters"]
    data = {name: value for name, value in data.items() if value != {}}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)
