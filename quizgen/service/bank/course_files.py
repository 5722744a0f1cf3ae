"""A course's own questions, exams and images, with their earlier versions.

The loaders of questions read folders. So a course that is served from a folder has its files there, and any other has
a copy of them in a scratch folder.
"""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sqlalchemy import Connection, func, select

from quizgen.errors import QuizgenError
from quizgen.files import write_atomically
from quizgen.service.bank.files import Bank
from quizgen.service.bank.tables import COURSE_FILES
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.courses.tables import COURSES
from quizgen.service.db.engine import Database
from quizgen.service.errors import Conflict

_ROWS = COURSE_FILES.c
_OLD_COPY_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class FileVersion:
    version: int
    content: bytes
    who: str
    saved: float


def served_folder(service: Service, course: Course) -> Path | None:
    folder = service.settings.course_folder
    return folder if folder and course.folder == str(folder.resolve()) else None


def latest_files(database: Database, course: str) -> dict[str, bytes]:
    newer = COURSE_FILES.alias()
    has_newer = select(newer.c.path).where(
        newer.c.course == course, newer.c.path == _ROWS.path, newer.c.version > _ROWS.version
    )
    query = select(_ROWS.path, _ROWS.content).where(_ROWS.course == course, ~has_newer.exists()).order_by(_ROWS.path)
    return {row.path: bytes(row.content) for row in database.rows(query)}


def versions_of(database: Database, course: str, path: str) -> list[FileVersion]:
    """Return the newest first."""
    query = select(_ROWS.version, _ROWS.content, _ROWS.who, _ROWS.saved)
    query = query.where(_ROWS.course == course, _ROWS.path == path).order_by(_ROWS.version.desc())
    return [FileVersion(row.version, bytes(row.content), row.who, row.saved) for row in database.rows(query)]


def check_path(path: str) -> None:
    parts = PurePosixPath(path).parts
    if not parts or any(part[0] in "./" or not part.isprintable() or set(part) & set("\\:") for part in parts):
        raise QuizgenError(f'"{path[:100]}" cannot be the name of a course\'s file.')


def append_files(connection: Connection, course: str, files: Mapping[str, bytes], who: str, now: float) -> None:
    """Add a version of each file that differs from its last one."""
    connection.execute(COURSES.update().where(COURSES.c.id == course).values(files_version=COURSES.c.files_version + 1))
    for path, content in files.items():
        check_path(path)
        own = _ROWS.course == course, _ROWS.path == path
        last = connection.scalar(select(func.max(_ROWS.version)).where(*own)) or 0
        if connection.scalar(select(_ROWS.content).where(*own, _ROWS.version == last)) != content:
            row = {"course": course, "path": path, "version": last + 1, "content": content}
            connection.execute(COURSE_FILES.insert().values(**row, who=who, saved=now))


def write_files(service: Service, connection: Connection, course: Course, files: Mapping[str, bytes], who: str) -> None:
    """Store files, and write them into the course's folder if it is served from one."""
    if (folder := served_folder(service, course)) is None:
        append_files(connection, course.id, files, who, service.clock())
        return
    for path in files:
        check_path(path)
    on_disk = {path: (folder / path).read_bytes() for path in files if (folder / path).is_file()}
    append_files(connection, course.id, on_disk, "the course's folder", service.clock())
    append_files(connection, course.id, files, who, service.clock())
    try:
        for path, content in files.items():
            write_atomically(folder / path, content)
    except OSError as error:
        raise QuizgenError(f"The course's folder cannot be written to: {error.strerror}.") from None


def _scratch_copy(service: Service, course: Course) -> Path:
    copies = (service.settings.scratch or service.settings.data / "scratch") / course.id
    if not (folder := copies / str(course.files_version)).is_dir():
        copies.mkdir(mode=0o700, parents=True, exist_ok=True)
        for old in copies.iterdir():
            if old.stat().st_mtime < time.time() - _OLD_COPY_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(dir=copies))
        for path, content in latest_files(service.database, course.id).items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
        try:
            draft.rename(folder)
        except OSError:
            # Another thread was quicker.
            shutil.rmtree(draft)
    return folder


def bank_of(service: Service, course: Course) -> Bank:
    return Bank([served_folder(service, course) or _scratch_copy(service, course), *service.settings.banks])


def latest_file(database: Database, course: str, path: str) -> bytes | None:
    query = select(_ROWS.content).where(_ROWS.course == course, _ROWS.path == path)
    row = database.row(query.order_by(_ROWS.version.desc()).limit(1))
    return bytes(row.content) if row else None


def save_file(service: Service, course: Course, path: str, content: bytes, who: str) -> None:
    """Store one file, unless any of the course's has changed since `course` was read."""
    unchanged = select(COURSES.c.id).where(COURSES.c.id == course.id, COURSES.c.files_version == course.files_version)
    with service.database.writing() as connection:
        if connection.execute(unchanged.with_for_update()).first() is None:
            raise Conflict
        write_files(service, connection, course, {path: content}, who)
