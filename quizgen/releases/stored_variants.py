"""Variants as JSON. Thousands of them share a few dozen feedback texts and wordings, so each is stored once."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from quizgen.marking.stored_rules import Cause, Causes, Json, given_fields, rule_from_json, rule_to_json
from quizgen.variants.model import Figure, Option, Part, RubricItem, Variant

_NUMBER = re.compile(r"([0-9][0-9]*(?:\.[0-9]+)?)")
_PROSE = ("title", "prompt", "solution", "ask", "instruction")
Wording = Sequence[str]
"""The pieces of a text between its numbers."""


class Wordings:
    """Numbers each distinct wording. A text is then stored as its wording's number, and the numbers that fill it."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, ...], int] = {}

    def stored(self, instance: Variant | Part) -> dict[str, Json]:
        stored = given_fields(instance)
        for name in _PROSE:
            if name in stored:
                pieces = _NUMBER.split(stored[name])
                stored[name] = self._numbers.setdefault(tuple(pieces[::2]), len(self._numbers)), " ".join(pieces[1::2])
        return stored

    def to_json(self) -> list[Wording]:
        return list(self._numbers)


def _worded(stored: Mapping[str, Json], wordings: Sequence[Wording]) -> dict[str, Json]:
    given = dict(stored)
    for name in _PROSE:
        if isinstance(text := given.get(name), list):
            wording = wordings[text[0]]
            pieces = [""] * (2 * len(wording) - 1)
            pieces[::2], pieces[1::2] = wording, text[1].split()
            given[name] = "".join(pieces)
    return given


def variant_to_json(variant: Variant, causes: Causes, wordings: Wordings) -> dict[str, Json]:
    stored = wordings.stored(variant)
    stored["parts"] = [_part_to_json(part, causes, wordings) for part in variant.parts]
    if variant.figures:
        stored["figures"] = {name: asdict(figure) for name, figure in variant.figures.items()}
    return stored


def _part_to_json(part: Part, causes: Causes, wordings: Wordings) -> dict[str, Json]:
    stored = wordings.stored(part)
    stored["rule"] = rule_to_json(part.rule, causes)
    if part.options:
        stored["options"] = [_option_to_json(option, causes) for option in part.options]
    if part.as_choice:
        stored["as_choice"] = _part_to_json(part.as_choice, causes, wordings)
    return stored


def _option_to_json(option: Option, causes: Causes) -> dict[str, Json]:
    stored = given_fields(option)
    cause = stored.pop("mistakes", ()), stored.pop("feedback", ""), 0.0
    return stored | {"cause": causes.number(cause)} if any(cause) else stored


def variant_from_json(stored: Mapping[str, Json], causes: Sequence[Cause], wordings: Sequence[Wording]) -> Variant:
    given = _worded(stored, wordings)
    given["parts"] = tuple(_part_from_json(part, causes, wordings) for part in stored["parts"])
    given["figures"] = {name: Figure(**figure) for name, figure in stored.get("figures", {}).items()}
    return Variant(**given)


def _part_from_json(stored: Mapping[str, Json], causes: Sequence[Cause], wordings: Sequence[Wording]) -> Part:
    given: dict[str, Json] = {
        name: tuple(one) if isinstance(one, list) else one for name, one in _worded(stored, wordings).items()
    }
    given["rule"] = rule_from_json(stored["rule"], causes)
    given["options"] = tuple(_option_from_json(option, causes) for option in stored.get("options", ()))
    given["rubric"] = tuple(RubricItem(*item) for item in stored.get("rubric", ()))
    if "as_choice" in stored:
        given["as_choice"] = _part_from_json(stored["as_choice"], causes, wordings)
    return Part(**given)


def _option_from_json(stored: Mapping[str, Json], causes: Sequence[Cause]) -> Option:
    given = dict(stored)
    if "cause" in given:
        given["mistakes"], given["feedback"], _ = causes[given.pop("cause")]
    return Option(**given)
