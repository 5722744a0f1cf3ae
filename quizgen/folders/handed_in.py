"""The files that students handed in, on disk: a folder, a zip, or one student's file."""

from __future__ import annotations

import zipfile
import zlib
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes, write_atomically
from quizgen.folders.changes import PAGES
from quizgen.grading.records import Responses
from quizgen.releases.model import Release
from quizgen.scanning import is_visible
from quizgen.workflows.handed_in import Files, read_handed_in

MAX_FILE_BYTES = 50_000_000
MAX_FILES = 100_000


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise QuizgenError(f"{member.filename} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise QuizgenError(f"{member.filename} is damaged, or has a password.") from None


def _files_in(path: Path, stack: ExitStack) -> Files:
    if path.is_dir():
        # A link in a student's folder could name a file of the instructor's, which the feedback would then show.
        found = (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
        return {file.relative_to(path).as_posix(): partial(read_bytes, file, MAX_FILE_BYTES) for file in found}
    if path.suffix.lower() != ".zip":
        content = read_bytes(path, MAX_FILE_BYTES)
        return {path.name: lambda: content}
    try:
        archive = stack.enter_context(zipfile.ZipFile(path))
    except zipfile.BadZipFile:
        raise QuizgenError("the zip is damaged. Download it again.", Place(str(path))) from None
    return {member.filename: partial(_unpack, archive, member) for member in archive.infolist() if not member.is_dir()}


def read_submissions(release: Release, folder: Path, path: Path, paper: str) -> Responses:
    """`folder` is the release's, which keeps the pages of uploads."""
    with ExitStack() as stack:
        files = {name: read for name, read in _files_in(path, stack).items() if is_visible(PurePosixPath(name))}
        if len(files) > MAX_FILES:
            raise QuizgenError(f"it holds more than the limit of {MAX_FILES:,} files.", Place(str(path)))
        return read_handed_in(
            release, files, str(path), lambda page, data: write_atomically(folder / PAGES / page, data), paper
        )
