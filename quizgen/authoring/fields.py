"""What question and exam models share: field types, and turning a failed validation into one clear error."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from quizgen.authoring.documents import Address, Document
from quizgen.errors import suggestion

FORMAT = 1
COUNT = "options (a count)"
"""`options` is a list or a count. The model holds the count under this alias."""


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


Model = TypeVar("Model", bound=Fields)


def as_source(value: object) -> object:
    """Return a YAML list as the list expression that it looks like."""
    if isinstance(value, list) and all(isinstance(entry, (str, list)) for entry in value):
        return f"[{', '.join(str(as_source(entry)) for entry in value)}]"
    return value


def shorthand(expand: Callable[[str], object], schema: object) -> BeforeValidator:
    """Let plain text stand for a longer form. `schema` is all that an editor should accept."""
    return BeforeValidator(
        lambda value: expand(value) if isinstance(value, str) else value, json_schema_input_type=schema
    )


def lower_case(value: object) -> object:
    return value.strip().lower().replace("-", "_") if isinstance(value, str) else value


AnyList = list[Any]
Scalar = str | float | bool
Source = Annotated[str, BeforeValidator(as_source, json_schema_input_type=Scalar | AnyList)]
"""An expression."""
Prose = Annotated[str, BeforeValidator(lambda value: value, json_schema_input_type=Scalar)]
Words = Annotated[list[str], shorthand(lambda text: [word.strip() for word in text.split(",")], str | list[str])]

_EXPECTED = {
    "string_type": 'text. If it holds ": " or begins with [ or {, put it in quotes',
    "dict_type": 'a list of fields, each as "name: value"',
    "model_type": 'a list of fields, each as "name: value"',
    "list_type": 'a list, with each entry after "- "',
    "int_parsing": "a whole number",
    "float_parsing": "a number, with a point for decimals",
    "bool_parsing": "true or false",
}


def check_format(document: Document) -> None:
    if (written := document.data.get("format", "1")) != str(FORMAT):
        raise document.error(f'this quizgen reads "format: {FORMAT}", not "{written}". Upgrade quizgen.', "format")


def validate(model: type[Model], document: Document, data: object = None, at: Address = ()) -> Model:
    """Return a document as a model, or else `data`, which stands in the document at the address `at`."""
    check_format(document)
    try:
        return model.model_validate(document.data if data is None else data)
    except ValidationError as failure:
        # A misspelt field also leaves the right one missing, and the misspelling is the cause.
        error = min(failure.errors(include_url=False), key=lambda one: one["type"] != "extra_forbidden")
    address = tuple("options" if step == COUNT else step for step in error["loc"])
    name = next((step for step in reversed((*at, *address)) if isinstance(step, str)), "")
    if error["type"] == "extra_forbidden":
        known = _fields_at(model, address[:-1])
        message = f'"{name}" is not a field here.' + (suggestion(name, known) or f" The fields are {', '.join(known)}.")
    elif error["type"] == "missing":
        message = f'the field "{name}" is missing.'
    elif error["type"] == "literal_error":
        expected = str(error["ctx"]["expected"]).replace("'", '"')
        hint = suggestion(str(error["input"]), expected.split('"')[1::2])
        message = f'"{name}" must be {expected}, not "{error["input"]}".{hint}'
    elif error["type"] in _EXPECTED:
        message = f'"{name}" must be {_EXPECTED[error["type"]]}.'
    else:
        message = f'"{name}": {error["msg"].removeprefix("Value error, ").replace("Input should", "it should")}.'
    raise document.error(message, *at, *address, offset=None)


def _fields_at(model: type[BaseModel], address: Address) -> list[str]:
    position = 0
    while position < len(address):
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        inner = _model_in(fields[str(address[position])].annotation)
        assert inner is not None
        model, position = inner[0], position + 1 + inner[1]
    return field_names(model)


def field_names(model: type[BaseModel]) -> list[str]:
    """Return a model's fields as a file spells them."""
    names = (field.alias or name for name, field in model.model_fields.items())
    return list(dict.fromkeys("options" if name == COUNT else name for name in names))


def _model_in(annotation: object) -> tuple[type[BaseModel], int] | None:
    """Return the model that a field holds, and how many lists or mappings lie around it."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation, 0
    for argument in get_args(annotation):
        if inner := _model_in(argument):
            return inner[0], inner[1] + (getattr(annotation, "__origin__", None) in (list, dict))
    return None
