"""A release folder on disk: reading and writing `release.json`, and the lock that writers hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.releases.model import FORMAT, Release

FILE_NAME = "release.json"
_LOCK_WAIT_SECONDS = 30


@cache
def _adapter() -> TypeAdapter[Release]:
    return TypeAdapter(Release)


def to_json(release: Release) -> bytes:
    return _adapter().dump_json(release, exclude_defaults=True)


def from_json(data: bytes | str, place: Place) -> Release:
    head = data[:40] if isinstance(data, str) else data[:40].decode("ascii", "replace")
    version = re.match(r'\s*\{\s*"format":\s*([0-9]+)', head)
    if version and int(version[1]) > FORMAT:
        raise QuizgenError(f"this release has format {version[1]}, which needs a newer quizgen.", place)
    try:
        return _adapter().validate_json(data)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise QuizgenError(f"the release is damaged ({where}: {problem['msg']}). Restore a backup.", place) from None


def _release_file(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise QuizgenError(
            f'there is no {FILE_NAME} here. Name a folder that "quizgen build" made.', Place(str(folder))
        )
    return folder / FILE_NAME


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
