"""The records as JSON, and the migration of those that earlier versions stored."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from quizgen.errors import Place, QuizgenError
from quizgen.grading.corrections import correction_from_json, correction_to_json
from quizgen.grading.records import FORMAT, Records

_Json = dict[str, Any]
_NEW_KINDS = {"full": "full_credit", "zeros": "restore_zeros"}
_NEW_FIELDS = {
    "accept": {"value": "answer"},
    "mistake": {"value": "mistake"},
    "decide": {"value": "read_as"},
    "respondent": {"value": "respondent"},
    "ignore": {"value": "respondent"},
    "paper": {"value": "paper"},
    "undo": {"count": "number"},
    "rekey": {"value": "old_release"},
    "curve": {"credit": "share"},
    "rubric_add": {"value": "say", "credit": "share"},
    "rubric_reweight": {"credit": "share"},
}


@dataclass(frozen=True, slots=True)
class _StoredRecords(Records):
    corrections: tuple[Any, ...] = ()
    """Each in its JSON form."""


@cache
def _adapter() -> TypeAdapter[_StoredRecords]:
    return TypeAdapter(_StoredRecords)


def _fields_of(records: Records) -> _Json:
    return {field.name: getattr(records, field.name) for field in fields(Records)}


def to_json(records: Records) -> bytes:
    corrections = tuple(map(correction_to_json, records.corrections))
    stored = replace(_StoredRecords(**_fields_of(records)), format=FORMAT, corrections=corrections)
    return _adapter().dump_json(stored, exclude_defaults=True)


def from_json(data: bytes, place: Place) -> Records:
    """Return records of any format, in today's."""
    version = re.match(rb'\s*\{\s*"format":\s*([0-9]{1,9})', data)
    if version and int(version[1]) > FORMAT:
        raise QuizgenError(f"these records have format {int(version[1])}, which needs a newer quizgen.", place)
    try:
        stored = _adapter().validate_json(data)
        corrections = [dict(correction) for correction in stored.corrections]
        if stored.format < 3:
            corrections = [_migrate_correction(old, [file.name for file in stored.imports]) for old in corrections]
        parsed = tuple(map(correction_from_json, corrections))
    except (ValueError, KeyError, TypeError) as error:
        problem = error.errors(include_input=False)[0]["msg"] if isinstance(error, ValidationError) else error
        raise QuizgenError(f"the records are damaged ({problem}). Restore a backup.", place) from None
    return replace(Records(**_fields_of(stored)), format=FORMAT, corrections=parsed)


def _migrate_correction(old: _Json, file_names: list[str]) -> _Json:
    """Formats 1 and 2 had one set of fields for all corrections."""
    kind: str = _NEW_KINDS.get(old["kind"]) or old["kind"]
    if kind == "identify":
        kind = "respondent" if old.get("students") else "ignore"
    elif kind == "rubric":
        kind = "rubric_add" if old.get("value") else "rubric_reweight"
    renamed = {"item": "review_item", **_NEW_FIELDS.get(kind, {})}
    new = {renamed.get(name, name): value for name, value in old.items()} | {"kind": kind}
    # Students saw only `told`. Format 1 had none, so its reasons were written for staff alone, and stay so.
    why, told = old.get("why", ""), old.get("told", "")
    new |= {"why": told, "staff_note": "" if why == told else why}
    if old.get("students"):
        new["student"] = old["students"][0]
    if kind == "forget":
        # Format 1 withdrew every file of one name among the first `count` imports.
        earlier = enumerate(file_names[: old.get("count", 0)], 1)
        by_name = [number for number, name in earlier if name == old.get("value")]
        new["uploads"] = [old["upload"]] if old.get("upload") else by_name
    return new
