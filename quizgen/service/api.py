"""The JSON API. It gives out keys, so it needs the instructor's token."""

from __future__ import annotations

import secrets
from typing import Annotated, Literal, TypeVar

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from quizgen.errors import QuizgenError, suggestion
from quizgen.marking.parts import mark_parts
from quizgen.service.context import service
from quizgen.service.fields import MAX_TEXT_LENGTH
from quizgen.variants.model import Variant
from quizgen.variants.preview import as_json

routes = Blueprint("api", __name__, url_prefix="/api/v1")


class _Draw(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    question: str
    seed: str = Field(default_factory=lambda: secrets.token_hex(8))
    pins: dict[str, str] = Field({}, alias="set")
    as_kind: Literal["number", "choice", "formula"] | None = Field(None, alias="as")

    def variant(self) -> Variant:
        return service.bank.generator(self.question, self.seed, self.pins, self.as_kind).draw("0")


class _Marking(_Draw):
    seed: str
    answers: dict[str, Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]]


Body = TypeVar("Body", bound=_Draw)


def _body(model: type[Body]) -> Body:
    try:
        return model.model_validate_json(request.get_data())
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        abort(400, f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}.")


@routes.get("/questions")
def questions() -> Response:
    found = service.bank.search(request.args.get("q", ""), request.args.get("tag", ""))
    listed = [{"id": one.id, "title": one.title, "tags": one.tags} for one in found if not one.error]
    return jsonify(sorted(listed, key=lambda one: str(one["id"])))


@routes.post("/variants")
def variants() -> dict[str, object]:
    draw = _body(_Draw)
    return as_json(draw.variant()) | {"seed": draw.seed}


@routes.post("/marks")
def marks() -> dict[str, object]:
    given = _body(_Marking)
    variant = given.variant()
    parts = {part.id: part for part in variant.parts}
    for name in sorted(given.answers.keys() - parts):
        raise QuizgenError(f'"{given.question}" has no part "{name}".{suggestion(name, parts)}')
    marked = mark_parts({name: part.rule for name, part in parts.items()}, given.answers)
    return {
        "variant": variant.id,
        "parts": [
            {
                "id": name,
                "verdict": mark.verdict,
                "score": None if mark.needs_review else mark.credit * parts[name].points,
                "points": parts[name].points,
                "mistakes": mark.mistakes,
                "feedback": mark.feedback,
                "reason": mark.reason,
            }
            for name, mark in marked.items()
        ],
    }
