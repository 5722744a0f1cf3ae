"""Variants as JSON. Thousands of them share a few dozen feedback texts, so each of those is stored once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from quizgen.marking.stored_rules import Cause, Causes, Json, given_fields, rule_from_json, rule_to_json
from quizgen.variants.model import Figure, Option, Part, Variant


def variant_to_json(variant: Variant, causes: Causes) -> dict[str, Json]:
    stored = given_fields(variant)
    stored["parts"] = [_part_to_json(part, causes) for part in variant.parts]
    if variant.figures:
        stored["figures"] = {name: asdict(figure) for name, figure in variant.figures.items()}
    return stored


def _part_to_json(part: Part, causes: Causes) -> dict[str, Json]:
    stored = given_fields(part)
    stored["rule"] = rule_to_json(part.rule, causes)
    if part.options:
        stored["options"] = [_option_to_json(option, causes) for option in part.options]
    if part.as_choice:
        stored["as_choice"] = _part_to_json(part.as_choice, causes)
    return stored


def _option_to_json(option: Option, causes: Causes) -> dict[str, Json]:
    stored = given_fields(option)
    cause = stored.pop("mistakes", ()), stored.pop("feedback", ""), 0.0
    return stored | {"cause": causes.number(cause)} if any(cause) else stored


def variant_from_json(stored: Mapping[str, Json], causes: Sequence[Cause]) -> Variant:
    given = dict(stored)
    given["parts"] = tuple(_part_from_json(part, causes) for part in stored["parts"])
    given["figures"] = {name: Figure(**figure) for name, figure in stored.get("figures", {}).items()}
    return Variant(**given)


def _part_from_json(stored: Mapping[str, Json], causes: Sequence[Cause]) -> Part:
    given: dict[str, Json] = {name: tuple(one) if isinstance(one, list) else one for name, one in stored.items()}
    given["rule"] = rule_from_json(stored["rule"], causes)
    given["options"] = tuple(_option_from_json(option, causes) for option in stored.get("options", ()))
    if "as_choice" in stored:
        given["as_choice"] = _part_from_json(stored["as_choice"], causes)
    return Part(**given)


def _option_from_json(stored: Mapping[str, Json], causes: Sequence[Cause]) -> Option:
    given = dict(stored)
    if "cause" in given:
        given["mistakes"], given["feedback"], _ = causes[given.pop("cause")]
    return Option(**given)
