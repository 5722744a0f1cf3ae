"""Forms as pydantic models. A field that cannot be read raises a `Refusal`, and the form then comes back filled in."""

from __future__ import annotations

import base64
import math
import re
from pathlib import PurePosixPath
from typing import Self, get_origin

from flask import request
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from quizgen.authoring.times import read_time, read_zone
from quizgen.service.db.files import Upload
from quizgen.service.errors import Refusal

MAX_MINUTES = 100_000
MAX_POINTS = 10_000


def plain(text: str, *, keep_indent: bool = False) -> str:
    # Browsers send line breaks as CRLF, and PostgreSQL's text cannot hold NUL.
    text = text.replace("\r\n", "\n").replace("\0", "")
    return text.rstrip() if keep_indent else text.strip()


class Form(BaseModel):
    """An empty field has its default. A `bool` is a box or a button, and true if it was sent."""

    model_config = ConfigDict(frozen=True, extra="allow")

    @classmethod
    def read(cls) -> Self:
        sent, values = request.form, dict[str, object]()
        for name in sent:
            annotation = cls.model_fields[name].annotation if name in cls.model_fields else str
            if annotation is bool:
                values[name] = sent[name] != "no"
            elif get_origin(annotation) is list:
                values[name] = [plain(text) for text in sent.getlist(name)]
            elif text := plain(sent[name]):
                values[name] = text
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors(include_input=False)[0]
            field = cls.model_fields[str(problem["loc"][0])]
            label = field.title or f'the field "{str(problem["loc"][0]).replace("_", " ")}"'
            if problem["type"] == "missing":
                raise Refusal(f"Fill in {label}.") from None
            if problem["type"] == "string_too_long":
                raise Refusal(f"Shorten {label} to {problem['ctx']['max_length']:,} characters.") from None
            raise Refusal(f"Check {label}: {problem['msg']}.") from None

    def numbered(self, name: str) -> str:
        """Return a field whose name the page made up, such as `points-3`."""
        return str((self.model_extra or {}).get(name, ""))


def read_number(written: str, label: str, most: float) -> float | None:
    if not written:
        return None
    try:
        value = float(written.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise Refusal(f'{label} is "{written[:40]}". Write a number from 0 to {round(most, 4):,g}.')
    return value


def number(label: str, most: float) -> BeforeValidator:
    return BeforeValidator(lambda written: read_number(written, label, most))


def whole_number(label: str, most: int) -> BeforeValidator:
    def read(written: str) -> int:
        value = read_number(written, label, most) or 0
        if value != int(value):
            raise Refusal(f"{label} must be a whole number.")
        return int(value)

    return BeforeValidator(read)


def read_moment(written: str, zone: str) -> float | None:
    return read_time(written, read_zone(zone or "UTC")).timestamp() if written else None


def query(name: str) -> str:
    return request.args.get(name, "").replace("\0", "")


def uploads(name: str) -> list[Upload]:
    """Return the files of one field, or else those that a refused form brought back. Their names are only labels."""
    chosen = [file for file in request.files.getlist(name) if file.filename]
    for file in chosen:
        file.seek(0)
    if chosen:
        return [Upload(PurePosixPath(plain(file.filename or "")).name[:200], file.read()) for file in chosen]
    kept = (text.partition(" ") for text in request.form.getlist(f"{name}-kept"))
    try:
        return [Upload(plain(label)[:200], base64.b64decode(content)) for content, _, label in kept]
    except ValueError:
        raise Refusal("The file was damaged on its way. Choose it again.") from None


def local_address(address: str) -> str:
    """Return an address if it is one of this service's, and otherwise nothing."""
    is_local = re.fullmatch(r"/(?![/\\])[!-~]*", address) and address.startswith(f"{request.script_root}/")
    return address if is_local else ""


def form_page() -> str:
    """Return the address of the page that showed this form."""
    return local_address(request.form.get("page", ""))
