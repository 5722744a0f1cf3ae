"""The files that describe a course, as its folder or an uploaded zip has them."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath

from quizgen.course import course_file, extensions, model
from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes
from quizgen.folders.course_files import OUTPUT
from quizgen.importers.packages import from_zip
from quizgen.service.bank.course_files import latest_file, served_folder
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.db.files import Upload
from quizgen.service.terms.adopting import Outputs, is_kept
from quizgen.tables.reading import MAX_TABLE_BYTES

MAX_BANK_BYTES = 30_000_000
_NOT_OF_THE_BANK = (OUTPUT, "quizgen-data")
_BANK_SUFFIXES = {".yaml", ".yml", ".tex", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".csv", ".json", ".py", ".txt"}


def parse_course_file(content: bytes) -> model.Course:
    try:
        return course_file.parse_course(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise QuizgenError("this is not UTF-8 text. Save it again as UTF-8.", Place(course_file.FILE_NAME)) from None


def table_paths(rules: model.Course) -> list[str]:
    return [rules.roster, extensions.FILE_NAME, *(entry.scores for entry in rules.assignments.values() if entry.scores)]


def describing_files(folder: Path) -> dict[str, bytes]:
    """Return the course file and the tables that it names. A course file with a fault names none."""
    if not (folder / course_file.FILE_NAME).is_file():
        return {}
    files = {course_file.FILE_NAME: read_bytes(folder / course_file.FILE_NAME, MAX_TABLE_BYTES)}
    paths: list[str] = []
    with suppress(QuizgenError):
        paths = table_paths(parse_course_file(files[course_file.FILE_NAME]))
    return files | {path: read_bytes(folder / path, MAX_TABLE_BYTES) for path in paths if (folder / path).is_file()}


def changed_files(service: Service, course: Course) -> list[str]:
    """Return the files of a served folder that differ from what was last applied."""
    if (folder := served_folder(service, course)) is None or course.is_archived:
        return []
    try:
        files = describing_files(folder)
    except QuizgenError:
        return [course_file.FILE_NAME]
    return [path for path, content in files.items() if content != latest_file(service.database, course.id, path)]


def is_of_the_bank(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return parts[0] not in _NOT_OF_THE_BANK and not any(part.startswith((".", "__")) for part in parts)


def _check_size(size: int) -> None:
    if size > MAX_BANK_BYTES:
        raise QuizgenError(f"A course's files may have {MAX_BANK_BYTES // 10**6} MB in all, apart from {OUTPUT}/.")


def files_in_zip(upload: Upload) -> dict[str, bytes]:
    """Return the files of a zipped course folder, which may lie inside one more folder."""
    package = from_zip(upload.data, upload.name)
    found = [name for name in package.names if PurePosixPath(name).name == course_file.FILE_NAME]
    if not found:
        raise QuizgenError(f"it holds no {course_file.FILE_NAME}.", Place(upload.name))
    top, files, size = min(found, key=len).removesuffix(course_file.FILE_NAME), {}, 0
    for name in package.names:
        if name.startswith(top) and is_of_the_bank(path := name.removeprefix(top)):
            files[path] = package.content(name) or b""
            _check_size(size := size + len(files[path]))
    return files


def outputs_in_zip(upload: Upload) -> Outputs:
    package = from_zip(upload.data, upload.name)
    found = (name for name in package.names if PurePosixPath(name).name == course_file.FILE_NAME)
    top = min(found, key=len).removesuffix(course_file.FILE_NAME)

    def read(assignment: str) -> dict[str, bytes]:
        prefix = f"{top}{OUTPUT}/{assignment}/"
        paths = (name.removeprefix(prefix) for name in package.names if name.startswith(prefix))
        return {path: package.content(prefix + path) or b"" for path in paths if is_kept(path)}

    return read


def outputs_in_folder(folder: Path) -> Outputs:
    def read(assignment: str) -> dict[str, bytes]:
        top = folder / OUTPUT / assignment
        paths = {path.relative_to(top).as_posix(): path for path in top.rglob("*")}
        return {name: path.read_bytes() for name, path in paths.items() if is_kept(name) and path.is_file()}

    return read


def bank_files(service: Service, folder: Path) -> dict[str, bytes]:
    """Return what a folder has that questions and exams may need."""
    files, size, data = {}, 0, service.settings.data.resolve()
    for parent, folders, names in os.walk(folder):
        # A virtual environment is often kept in the course's folder.
        folders[:] = [
            name
            for name in folders
            if is_of_the_bank((inner := Path(parent, name)).relative_to(folder).as_posix())
            and inner.resolve() != data
            and not (inner / "pyvenv.cfg").exists()
        ]
        for path in (Path(parent, name) for name in names):
            if path.suffix.lower() in _BANK_SUFFIXES and not (path.is_symlink() or path.name.startswith(".")):
                _check_size(size := size + path.stat().st_size)
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return dict(sorted(files.items()))
