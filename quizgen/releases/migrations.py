"""Bringing the JSON of an older `release.json` up to the next format. Each step edits it in place."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.marking.stored_rules import Causes, Json, defaults_of, rule_class


def _from_format_1(release: dict[str, Json]) -> None:
    """Format 1 had one class of rule for all kinds, and repeated each feedback text wherever it was used."""
    causes = Causes()

    def cause(holder: dict[str, Json]) -> int:
        return causes.number((tuple(holder.pop("mistakes", ())), holder.pop("feedback", ""), holder.pop("credit", 0.0)))

    parts = [part for variant in release["variants"].values() for part in variant["parts"]]
    for part in (*parts, *(part["as_choice"] for part in parts if "as_choice" in part)):
        known = {"kind", *defaults_of(rule_class(part.pop("kind")))}
        rule = part["rule"] = {name: value for name, value in part["rule"].items() if name in known}
        rule["wrong"] = [(wrong["answer"], cause(wrong)) for wrong in rule.get("wrong", ())]
        for option in part.get("options", ()):
            option["cause"] = cause(option)
    release["causes"], release["wordings"] = causes.to_json(), []


def _from_format_2(release: dict[str, Json]) -> None:
    """Format 3 reads and scores some answers differently, so older rules say that they keep their own way."""
    parts = [part for variant in release["variants"].values() for part in variant["parts"]]
    for part in (*parts, *(part["as_choice"] for part in parts if "as_choice" in part)):
        part["rule"]["format"] = 2


MIGRATIONS: dict[int, Callable[[dict[str, Json]], None]] = {1: _from_format_1, 2: _from_format_2}
"""By the format that each starts from."""
