"""A release folder on disk: reading and writing `release.json`, and the lock that writers hold."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.marking.stored_rules import Causes, causes_from_json
from quizgen.releases.migrations import MIGRATIONS
from quizgen.releases.model import FORMAT, Release
from quizgen.releases.stored_variants import Wordings, variant_from_json, variant_to_json
from quizgen.variants.model import Variant

FILE_NAME = "release.json"
CLASS_FILE = ".class.json"
"""Lies beside the releases of a course, and lists everyone whom it has had."""
_LOCK_WAIT_SECONDS = 30


@cache
def _adapter() -> TypeAdapter[Release]:
    return TypeAdapter(Release)


def to_json(release: Release) -> bytes:
    stored = _adapter().dump_python(replace(release, format=FORMAT, variants={}), mode="json", exclude_defaults=True)
    causes, wordings = Causes(), Wordings()
    # One variant at a time, so that a large class is not held twice.
    stored["variants"] = release.variants
    stored["causes"], stored["wordings"] = causes, wordings

    def encode(value: Variant | Causes | Wordings) -> object:
        return variant_to_json(value, causes, wordings) if isinstance(value, Variant) else value.to_json()

    return json.dumps(stored, default=encode, ensure_ascii=False, separators=(",", ":")).encode()


def from_json(data: bytes | str, place: Place) -> Release:
    try:
        stored = json.loads(data)
        if stored["format"] > FORMAT:
            raise QuizgenError(f"this release has format {stored['format']}, which needs a newer quizgen.", place)
        for version in range(stored["format"], FORMAT):
            MIGRATIONS[version](stored)
        causes, wordings = causes_from_json(stored["causes"]), stored["wordings"]
        variants = {name: variant_from_json(one, causes, wordings) for name, one in stored["variants"].items()}
        return replace(_adapter().validate_python(stored | {"format": FORMAT, "variants": {}}), variants=variants)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError) as error:
        problem = f"{type(error).__name__}: {error}"
    raise QuizgenError(f"the release is damaged ({problem}). Restore a backup.", place)


def _release_file(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise QuizgenError(
            f'there is no {FILE_NAME} here. Name a folder that "quizgen build" made.', Place(str(folder))
        )
    return folder / FILE_NAME


def is_in_course(folder: Path) -> bool:
    return (folder.resolve().parent / CLASS_FILE).exists()


def load_release(folder: Path) -> Release:
    path = _release_file(folder)
    return from_json(path.read_bytes(), Place(str(path)))


def save_release(release: Release, folder: Path) -> None:
    write_atomically(folder / FILE_NAME, to_json(release))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers out of an existing release. One thread may nest these."""
    path = _release_file(folder).resolve().with_name(".lock")
    try:
        with FileLock(path, timeout=_LOCK_WAIT_SECONDS, is_singleton=True):
            yield
    except Timeout:
        raise QuizgenError("another quizgen is writing here. Try again when it ends.", Place(str(folder))) from None
