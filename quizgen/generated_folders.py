"""Replacing a folder that quizgen generates, without losing what a person has saved or edited in it.

A hidden list beside the folder holds the checksum of each file that quizgen wrote. Only those files are ever deleted.
"""

from __future__ import annotations

import json
import shutil
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from quizgen.files import make_private, scratch_folder, write_atomically

_Checksums = dict[str, list[int]]
"""By path in the folder. While the folder is being replaced, a file has both its old and its new checksum."""


def _list_path(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.written")


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _checksums(folder: Path) -> _Checksums:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): [_checksum(path)] for path in files}


def _read_list(folder: Path) -> _Checksums | None:
    try:
        return dict(json.loads(_list_path(folder).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _write_list(folder: Path, checksums: _Checksums) -> None:
    write_atomically(_list_path(folder), json.dumps(checksums).encode())


def list_as_generated(folder: Path) -> None:
    """Note that quizgen wrote all that is now in a new folder."""
    _write_list(folder, _checksums(folder))


def swap_in(new: Path, folder: Path, *, consumed: Collection[str] = (), forms: Collection[str] = ()) -> list[str]:
    """Put `new` in the place of `folder`, and return a note for each edited file that had to be renamed.

    `consumed` names files whose edits quizgen has taken in. `forms` names files that people fill in: in a folder that
    has no list, they are taken as edited.
    """
    previous = folder.with_name(f".{folder.name}.previous")
    if previous.exists() and not folder.exists():
        previous.rename(folder)  # A run was killed between the two renames below.
    old, fresh = _read_list(folder), _checksums(new)
    notes = list(_carry_over(folder, new, old, consumed, forms))
    make_private(new)
    if old is not None:
        _write_list(folder, {name: old.get(name, []) + fresh.get(name, []) for name in old | fresh})
    if folder.exists():
        shutil.rmtree(previous, ignore_errors=True)
        folder.rename(previous)
    try:
        new.rename(folder)
    except BaseException:
        if previous.exists() and not folder.exists():
            previous.rename(folder)
        raise
    _write_list(folder, fresh)
    shutil.rmtree(previous, ignore_errors=True)
    return notes


def _carry_over(
    folder: Path, new: Path, written: _Checksums | None, consumed: Collection[str], forms: Collection[str]
) -> Iterator[str]:
    """Copy into the new folder whatever a person put in the old one."""
    for path in sorted(folder.rglob("*")):
        name, target = path.relative_to(folder).as_posix(), new / path.relative_to(folder)
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()) and not target.exists():
                target.mkdir(parents=True)
            continue
        if path.name in consumed:
            continue
        if path.is_file():
            if written is None and target.exists() and path.name not in forms:
                continue
            checksum = _checksum(path)
            if checksum in (written or {}).get(name, ()) or (target.is_file() and checksum == _checksum(target)):
                continue
        if target.exists():
            names = (f"{path.stem}.edited{'' if number == 1 else number}{path.suffix}" for number in count(1))
            free = next(
                name for name in names if not (path.with_name(name).exists() or target.with_name(name).exists())
            )
            target = target.with_name(free)
            yield f"{path} was written anew. Your version is beside it, as {free}."
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, target, follow_symlinks=False)


@contextmanager
def regenerating_folder(folder: Path, *, consumed: Collection[str] = ()) -> Iterator[Path]:
    """Yield an empty folder that takes the place of `folder` only if the block ends well."""
    with scratch_folder(folder) as new:
        yield new
        swap_in(new, folder.resolve(), consumed=consumed)
