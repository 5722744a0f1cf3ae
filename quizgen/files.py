"""Reading an instructor's text file, and writing files so that a stop at any moment loses nothing."""

from __future__ import annotations

import errno
import glob
import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from quizgen.errors import Place, QuizgenError

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)
OWNER_ONLY = 0o700
"""Keys, rosters and grades are for their owner, so no other user of the machine may open what quizgen writes."""


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's content, or refuse it if it is missing or longer than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise QuizgenError(f"cannot read this file: {error.strerror}.", Place(str(path))) from None
    if len(data) > limit:
        raise QuizgenError(f"the file is larger than the limit of {limit / 10**6:g} MB.", Place(str(path)))
    return data


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(str(path), data.count(b"\n", 0, error.start) + 1)
        raise QuizgenError("this is not UTF-8 text. Save the file again as UTF-8.", place) from None


def safe_name(label: str) -> str:
    """Return a file name for an id. It cannot leave its folder, and differs for ids that differ."""
    plain = re.sub(r"[^A-Za-z0-9@._+-]", "_", label).lstrip(".-")[:80]
    return (
        label if plain == label and label else f"{plain}-{hashlib.blake2b(label.encode(), digest_size=4).hexdigest()}"
    )


class Folder:
    """A staging folder, whose files are read and written by their paths inside it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __getitem__(self, name: str) -> bytes:
        return (self.path / name).read_bytes()

    def __setitem__(self, name: str, content: str | bytes) -> None:
        self.write_pieces(name, [content.encode() if isinstance(content, str) else content])

    def write_pieces(self, name: str, pieces: Iterable[bytes]) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        with (self.path / name).open("wb") as file:
            file.writelines(pieces)


def make_private(path: Path) -> None:
    """Close a file or folder to other users, if it exists and the file system allows."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & OWNER_ONLY)


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Report a full or read-only disk under the path that the user knows, and not under a temporary one."""
    try:
        yield
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        raise QuizgenError(f"cannot write here: {error.strerror}. Nothing was changed.", Place(str(path))) from None


def write_durably(path: Path, data: bytes | Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    with _naming(path):
        temporary = _beside(path)
        try:
            write_durably(temporary, data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def scratch_folder(folder: Path, *, inside: bool = False) -> Iterator[Path]:
    """Yield an empty folder beside or inside `folder`, and remove whatever is left of it.

    Its process holds a lock on it, so the next one can tell what a killed run left behind, and remove that too.
    """
    from filelock import FileLock, Timeout

    anchor = folder.resolve() / "new" if inside else folder.resolve()
    with _naming(folder):
        for leftover in anchor.parent.glob(f".{glob.escape(anchor.name)}.????????.tmp"):
            with suppress(Timeout, OSError), FileLock(leftover / "lock", timeout=0):
                shutil.rmtree(leftover, ignore_errors=True)
        holder = _beside(anchor)
        try:
            (holder / "new").mkdir(OWNER_ONLY, parents=True)
            with FileLock(holder / "lock"):
                yield holder / "new"
        finally:
            shutil.rmtree(holder, ignore_errors=True)


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Yield a folder that takes the place of `folder`, which must be missing or empty, only if the block ends well."""
    with scratch_folder(folder) as new:
        yield new
        new.rename(folder)
