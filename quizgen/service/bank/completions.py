"""What the editor offers as one types: a question's fields, and the names that its expressions may call."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from functools import cache

from quizgen.authoring.questions import DRAWS
from quizgen.kinds import KINDS
from quizgen.marking.stored_rules import Json
from quizgen.schemas import json_schema
from quizgen.solvers.registry import WITH_PLUG_INS


def _first_sentence(text: str | None) -> str:
    return " ".join((text or "").split("\n\n")[0].split()).split(". ")[0][:160]


def _fields_in(schema: Json) -> Iterator[tuple[str, str]]:
    if isinstance(schema, dict):
        for name, field in schema.get("properties", {}).items():
            yield name, _first_sentence(field.get("description") if isinstance(field, dict) else "")
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _fields_in(inner)


@cache
def completions() -> dict[str, dict[str, str]]:
    """Return each name with a line about it, by the place where it can stand."""
    schema, solvers = json_schema("question"), WITH_PLUG_INS.all_solvers()
    described = {
        name: f"({', '.join(solver.signature.parameters)}) {_first_sentence(inspect.getdoc(solver.function))}"
        for name, solver in solvers.items()
    }
    return {
        "top": dict(
            _fields_in(
                {
                    "properties": {
                        name: {"description": own.get("description")} for name, own in schema["properties"].items()
                    }
                }
            )
        ),
        "inner": dict(sorted(_fields_in(schema["$defs"]), key=lambda field: (field[0], bool(field[1])))),
        "kinds": dict.fromkeys(KINDS, ""),
        "calls": dict(sorted((dict.fromkeys((*WITH_PLUG_INS.functions, *DRAWS), "") | described).items())),
    }
