"""A release folder on disk: reading and writing `release.json`, and the lock that writers hold."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.marking.stored_rules import Causes, causes_from_json
from quizgen.releases.migrations import MIGRATIONS
from quizgen.releases.model import FORMAT, Release
from quizgen.releases.stored_variants import Wordings, variant_from_json, variant_to_json

FILE_NAME = "release.json"
CLASS_FILE = ".class.json"
"""Lies beside the releases of a course, and lists everyone whom it has had."""
_LOCK_WAIT_SECONDS = 30


@cache
def _adapter() -> TypeAdapter[Release]:
    return TypeAdapter(Release)


def to_json(release: Release) -> bytes:
    buffer = io.BytesIO()
    buffer.writelines(json_pieces(release))
    return buffer.getvalue()


def json_pieces(release: Release) -> Iterator[bytes]:
    stored = _adapter().dump_python(replace(release, format=FORMAT, variants={}), mode="json", exclude_defaults=True)
    causes, wordings = Causes(), Wordings()
    encode = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    stored.pop("variants", None)
    # One variant at a time, so that a large class is never held as one text.
    yield f'{encode(stored)[:-1]},"variants":{{'.encode()
    for number, (name, variant) in enumerate(release.variants.items()):
        entry = f"{encode(name)}:{encode(variant_to_json(variant, causes, wordings))}"
        yield (f",{entry}" if number else entry).encode()
    yield (f'}},"causes":{encode(causes.to_json())},"wordings":{encode(wordings.to_json())}}}'.encode())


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
    write_atomically(folder / FILE_NAME, json_pieces(release))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers out of an existing release. One thread may nest these."""
    path = _release_file(folder).resolve().with_name(".lock")
    try:
        with FileLock(path, timeout=_LOCK_WAIT_SECONDS, is_singleton=True):
            yield
    except Timeout:
        raise QuizgenError("another quizgen is writing here. Try again when it ends.", Place(str(folder))) from None
