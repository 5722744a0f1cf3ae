"""JSON Schemas of the question and exam files, with which an editor completes and explains their fields."""

from __future__ import annotations

from typing import Any

from quizgen.authoring.exam_fields import ExamFields
from quizgen.authoring.fields import COUNT, Fields
from quizgen.authoring.question_fields import QuestionFields

SCHEMAS: dict[str, type[Fields]] = {"question": QuestionFields, "exam": ExamFields}
_BY_NAME = ("properties", "$defs")


def json_schema(name: str) -> dict[str, Any]:
    schema = SCHEMAS[name].model_json_schema()
    if part := schema["$defs"].get("PartFields"):
        fields = part["properties"]
        description = fields["options"].pop("description")
        fields["options"] = {"description": description, "anyOf": [fields.pop(COUNT), fields["options"]]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"quizgen {name}", **_tidied(schema)}


def _tidied(schema: dict[str, Any]) -> dict[str, Any]:
    """Leave out the titles that repeat a Python name, and join alternatives that differ only in type."""
    tidy = {word: value for word, value in schema.items() if word != "title" and value is not None}
    for word in tidy.keys() & _BY_NAME:
        tidy[word] = {name: _tidied(inner) for name, inner in tidy[word].items()}
    for word in ("items", "additionalProperties"):
        if isinstance(tidy.get(word), dict):
            tidy[word] = _tidied(tidy[word])
    if tidy.get("type") == "string" and "enum" not in tidy:
        # quizgen reads every scalar as text, but an editor takes `id: 1` for a number.
        tidy["type"] = ["number", "string"]
    if "anyOf" in tidy:
        forms = [_tidied(form) for form in tidy.pop("anyOf")]
        bare = [form["type"] for form in forms if form.keys() == {"type"}]
        types = sorted({name for one in bare for name in ([one] if isinstance(one, str) else one)})
        forms = [form for form in forms if form.keys() != {"type"}] + [{"type": types}] * bool(types)
        tidy |= forms[0] if len(forms) == 1 else {"anyOf": forms}
    return tidy
