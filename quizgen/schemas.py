"""JSON Schemas of the question, exam and course files, with which an editor completes and explains their fields."""

from __future__ import annotations

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core.core_schema import ModelSchema

from quizgen.authoring.exam_fields import ExamFields
from quizgen.authoring.fields import COUNT, Fields
from quizgen.authoring.question_fields import QuestionFields
from quizgen.course.fields import CourseFields
from quizgen.kinds import KINDS
from quizgen.marking.stored_rules import Json

SCHEMAS: dict[str, type[Fields]] = {"question": QuestionFields, "exam": ExamFields, "course": CourseFields}
_BY_NAME = ("properties", "$defs")


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    return {one.name: one for one in statements if isinstance(one, ast.ClassDef)}


def _docstrings(model: type[Fields]) -> dict[str, str]:
    """Return the text below each field's declaration. A field that is declared again has only its new one."""
    found = {}
    for owner in reversed([one for one in model.__mro__ if issubclass(one, Fields)]):
        for statements in pairwise([*_classes_in(owner.__module__)[owner.__name__].body, None]):
            match statements:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = inspect.cleandoc(text)
                case ast.AnnAssign(ast.Name(name)), _:
                    found[name] = ""
    return found


class _Described(GenerateJsonSchema):
    """Describes fields by their docstrings. pydantic can too, but reads the source whenever quizgen starts."""

    def model_schema(self, schema: ModelSchema) -> JsonSchemaValue:
        written, model = super().model_schema(schema), schema["cls"]
        for name, text in _docstrings(model).items():
            if text and (field := model.model_fields.get(name)):
                written["properties"][field.alias or name]["description"] = text
        return written


def json_schema(name: str) -> dict[str, Json]:
    schema = SCHEMAS[name].model_json_schema(schema_generator=_Described)
    if "PartFields" in schema["$defs"]:
        schema["$defs"]["PartFields"] = _part_schema(schema["$defs"])
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"quizgen {name}", **_tidied(schema)}


def _part_schema(definitions: dict[str, Json]) -> dict[str, Json]:
    """Return the schema of a part, whose `kind` decides its other fields. Add what it refers to to `definitions`."""
    cases = []
    for name, kind in KINDS.items():
        own = kind.model_json_schema(schema_generator=_Described)
        definitions |= own.pop("$defs", {})
        fields = own["properties"]
        if counted := fields.pop(COUNT, None):
            listed = fields.get("options")
            description = listed and listed.pop("description")
            fields["options"] = {"description": description, "anyOf": [counted, listed]} if listed else counted
        cases.append({"if": {"properties": {"kind": {"const": name}}}, "then": _tidied(own)})
    return {"type": "object", "required": ["kind"], "properties": {"kind": {"enum": list(KINDS)}}, "allOf": cases}


def _tidied(schema: dict[str, Json]) -> dict[str, Json]:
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
