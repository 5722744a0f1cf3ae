"""The JSON API. It gives out keys, so it needs the instructor's token."""

from __future__ import annotations

import secrets
from typing import Annotated, Literal, TypeVar

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from quizgen.errors import QuizgenError, suggestion
from quizgen.marking.parts import mark_parts
from quizgen.service.accounts.users import find_owner
from quizgen.service.bank.course_files import bank_of, served_folder
from quizgen.service.bank.files import Bank
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import all_courses, enrollments_of_user
from quizgen.service.db.tokens import is_same_secret
from quizgen.service.web import rates
from quizgen.service.web.context import current_page, service
from quizgen.service.web.fields import MAX_TEXT_LENGTH
from quizgen.service.web.guards import Guard, count_request, refuse
from quizgen.variants.model import Variant
from quizgen.variants.preview import as_json

routes = Blueprint("api", __name__, url_prefix="/api/v1")


def _admit_program() -> Bank:
    """A browser never sends this header by itself, so the API needs no guard against forged forms."""
    given, owner = request.authorization, find_owner(service.database)
    if not (given and given.type == "bearer" and is_same_secret(given.token or "", owner.subject)):
        refuse(401, "Send the instructor's token in the header Authorization: Bearer TOKEN.")
    # A script calls far more often than a person clicks.
    count_request("api", rates.PER_ADDRESS)
    current_page().may_see_keys = True
    roles = {course: person.role for course, person in enrollments_of_user(service.database, owner).items()}
    own = [course for course in all_courses(service.database) if roles.get(course.id) == Role.INSTRUCTOR]
    if named := request.args.get("course"):
        own = [course for course in own if course.id == named] or abort(404, "You teach no course with this id.")
    course = next((course for course in own if served_folder(service, course)), own[0] if own else None)
    return bank_of(service, course) if course else Bank(service.settings.banks)


for_program = Guard("program").around(_admit_program)


class _Draw(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    question: str
    seed: str = Field(default_factory=lambda: secrets.token_hex(8))
    pins: dict[str, str] = Field({}, alias="set")
    as_kind: Literal["number", "choice", "formula"] | None = Field(None, alias="as")

    def variant(self, bank: Bank) -> Variant:
        return bank.generator(self.question, self.seed, self.pins, self.as_kind).draw("0")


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
@for_program
def questions(bank: Bank) -> Response:
    found = bank.search(request.args.get("q", ""), request.args.get("tag", ""))
    listed = [{"id": entry.id, "title": entry.title, "tags": entry.tags} for entry in found if not entry.error]
    return jsonify(sorted(listed, key=lambda entry: str(entry["id"])))


@routes.post("/variants")
@for_program
def variants(bank: Bank) -> dict[str, object]:
    draw = _body(_Draw)
    return as_json(draw.variant(bank)) | {"seed": draw.seed}


@routes.post("/marks")
@for_program
def marks(bank: Bank) -> dict[str, object]:
    given = _body(_Marking)
    variant = given.variant(bank)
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
