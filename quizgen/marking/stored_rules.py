"""Rules as JSON, for `release.json` and for the autograder, which has no pydantic."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, fields
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from quizgen.expressions.shapes import Shape
from quizgen.marking.conditions import Condition
from quizgen.marking.marks import WrongAnswer
from quizgen.marking.rules import FollowThrough, Rule
from quizgen.marking.tolerances import Tolerance
from quizgen.marking.widgets import Drawing

Json: TypeAlias = Any
Cause = tuple[tuple[str, ...], str, float]
"""The mistakes, the feedback and the credit of a wrong answer."""


class Causes:
    """Numbers each distinct cause, so that it is stored once. A rule's shared text is held as a bare feedback."""

    def __init__(self) -> None:
        self._numbers: dict[Cause, int] = {}

    def number(self, cause: Cause) -> int:
        return self._numbers.setdefault(cause, len(self._numbers))

    def to_json(self) -> list[Cause]:
        return list(self._numbers)


def causes_from_json(stored: Iterable[Json]) -> list[Cause]:
    return [(tuple(mistakes), str(feedback), float(credit)) for mistakes, feedback, credit in stored]


@cache
def rule_class(kind: str) -> type[Rule]:
    module = import_module(f"quizgen.marking.kinds.{kind}")
    found: type[Rule] = next(one for one in vars(module).values() if getattr(one, "kind", None) == kind)
    return found


@cache
def defaults_of(model: type) -> dict[str, object]:
    """Return each field of a dataclass with its default, which is `MISSING` if it has none."""
    return {one.name: one.default if one.default_factory is MISSING else one.default_factory() for one in fields(model)}


def given_fields(instance: object) -> dict[str, Json]:
    """Return the fields of a dataclass that differ from their defaults."""
    model: type = type(instance)
    pairs = defaults_of(model).items()
    return {name: value for name, default in pairs if (value := getattr(instance, name)) != default}


def rule_to_json(rule: Rule, causes: Causes) -> dict[str, Json]:
    stored = {"kind": rule.kind, **given_fields(rule)}
    if rule.wrong:
        stored["wrong"] = [(one.answer, causes.number(one[1:])) for one in rule.wrong]
    for name in rule.shared_texts:
        stored[name] = [causes.number(((), text, 0.0)) for text in stored[name]]
    if rule.follow:
        stored["follow"] = asdict(rule.follow)
    stored |= {name: asdict(stored[name]) for name in ("condition", "drawing") if name in stored}
    if tolerance := stored.get("tolerance"):
        stored["tolerance"] = {"kind": tolerance.kind, "amount": tolerance.amount}
    return stored


_READERS: dict[str, Callable[[Json], object]] = {
    "tolerance": lambda stored: Tolerance(**stored),
    "follow": lambda stored: FollowThrough(**stored),
    "condition": lambda stored: Condition(stored["expression"], tuple(map(tuple, stored["values"]))),
    "drawing": lambda stored: Drawing(stored["shape"], stored["figure"], tuple(stored["plane"])),
    "arrays": lambda stored: tuple((name, Shape(*shape)) for name, shape in stored),
    "symbols": lambda stored: {name: tuple(ends) for name, ends in stored.items()},
}


def rule_from_json(stored: Mapping[str, Json], causes: Sequence[Cause]) -> Rule:
    given: dict[str, Json] = {
        name: _READERS[name](value) if name in _READERS else tuple(value) if isinstance(value, list) else value
        for name, value in stored.items()
        if name not in ("kind", "wrong")
    }
    for name in rule_class(stored["kind"]).shared_texts:
        given[name] = tuple(causes[number][1] for number in stored[name])
    wrong = tuple([WrongAnswer(answer, *causes[number]) for answer, number in stored.get("wrong", ())])
    return rule_class(stored["kind"])(**given, wrong=wrong)
