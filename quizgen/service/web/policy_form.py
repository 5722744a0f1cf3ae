"""The fields for a course's lateness, categories and letters. They are checked as a course file is."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import zip_longest

import yaml
from werkzeug.datastructures import MultiDict

from quizgen.course import model
from quizgen.course.course_file import parse_course
from quizgen.errors import QuizgenError
from quizgen.grading.results import amount
from quizgen.service.db.tokens import digest
from quizgen.service.errors import Refusal
from quizgen.service.web.forms import plain, read_number

Fields = MultiDict[str, str]
_SPARE_ROWS = 3
_LEAST_ROWS = 5


def policy_version(rules: model.Course) -> str:
    return digest(repr((rules.late, rules.categories, rules.letters)))


def policy_fields(rules: model.Course) -> Fields:
    """Return the form's values, with a few empty rows for new categories."""
    credit = ", ".join(amount(round(100 * share, 4)) for share in rules.late.credit)
    letters = ", ".join(f"{letter} {amount(bound)}" for letter, bound in rules.letters.items())
    fields: Fields = MultiDict({"credit": credit, "letters": letters, "version": policy_version(rules)})
    fields.update({"days": str(rules.late.days or ""), "most": str(rules.late.most) if rules.late.days else ""})
    spare = [("", model.Category())] * max(_SPARE_ROWS, _LEAST_ROWS - len(rules.categories))
    for row, (name, category) in enumerate([*rules.categories.items(), *spare]):
        fields.update({"was": name, "name": name, "weight": amount(category.weight)})
        fields.update({"drop": str(category.drop_lowest or "")} | ({"bonus": str(row)} if category.bonus else {}))
    return fields


def _rows(fields: Fields) -> list[list[str]]:
    columns = (fields.getlist(name) for name in ("was", "name", "weight", "drop"))
    return [list(map(plain, row)) for row in zip_longest(*columns, fillvalue="")]


def _number(written: str, label: str, most: float) -> float | None:
    value = read_number(plain(written).removesuffix("%").strip(), label, most)
    return int(value) if value is not None and value.is_integer() else value


def _categories(fields: Fields) -> dict[str, dict[str, object]]:
    categories: dict[str, dict[str, object]] = {}
    for row, (_, name, weight, drop) in enumerate(_rows(fields)):
        if name in categories or (weight and not name):
            raise Refusal("Give each category a name of its own. To remove one, clear its name and its weight.")
        if name:
            categories[name] = {
                "drop_lowest": _number(drop, f'The number to drop in "{name}"', 1000) or 0,
                "bonus": str(row) in fields.getlist("bonus"),
            } | ({"weight": _number(weight, f'The weight of "{name}"', 100)} if weight else {})
    return categories


def _letters(written: str) -> dict[str, float | None]:
    letters = {}
    for entry in filter(str.strip, re.split(r"[;\n]|,(?![0-9])", plain(written))):
        if not (match := re.fullmatch(r"(\S+?)[\s:=]+([0-9.,]+) ?%?", entry.strip())) or match[1] in letters:
            raise Refusal(f'Write each letter once, with its bound, as in "A 90, B 80, F 0", and not "{entry[:40]}".')
        letters[match[1]] = _number(match[2], f'The bound of "{match[1]}"', 1000)
    return letters


def read_policy(fields: Fields, rules: model.Course) -> model.Course:
    """Return the rules with what was typed. The assignments of a category follow it to its new name."""
    shares = [
        _number(share, "A late day's credit", 100) or 0 for share in re.split(r"[;,\s]+", fields.get("credit", ""))
    ]
    if any(0 < share <= 1 for share in shares):
        raise Refusal('Write the credit for late days in percent, as in "75, 50, 25".')
    late = {name: _number(fields.get(name, ""), "The number of free days", 1000) for name in ("days", "most")}
    written = {
        "title": "Rules",
        "late": {name: days for name, days in late.items() if days is not None}
        | {"credit": [share / 100 for share in shares if share]},
        "categories": _categories(fields),
        "letters": _letters(fields.get("letters", "")),
    }
    try:
        read = parse_course(yaml.safe_dump({name: value for name, value in written.items() if value}, sort_keys=False))
    except QuizgenError as error:
        raise Refusal(f"Check the rules: {error.message}") from None
    renamed = {was: name for was, name, *_ in _rows(fields) if was}
    assignments = {
        name: replace(entry, category=renamed.get(entry.category, "")) for name, entry in rules.assignments.items()
    }
    return replace(rules, late=read.late, categories=read.categories, letters=read.letters, assignments=assignments)
