"""JSON Schemas of the question and exam files, with which an editor completes and explains their fields."""

from __future__ import annotations

from typing import Any

from quizgen.authoring.exam_fields import ExamFields
from quizgen.authoring.fields import COUNT, Fields
from quizgen.authoring.question_fields import QuestionFields

SCHEMAS: dict[str, type[Fields]] = {"question": QuestionFields, "exam": ExamFields}


def json_schema(name: str) -> dict[str, Any]:
    schema = SCHEMAS[name].model_json_schema()
    if part := schema["$defs"].get("PartFields"):
        fields = part["properties"]
        fields["options"] = {
            "description": fields["options"]["description"],
            "anyOf": [fields.pop(COUNT), fields["options"]],
        }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": f"quizgen {name}"}
