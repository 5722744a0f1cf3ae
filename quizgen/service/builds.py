"""`quizgen build` and `quizgen rekey` for the service, which runs them in a folder that it then throws away."""

from __future__ import annotations

import io
import os
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from quizgen.building import Order, build
from quizgen.errors import Place, QuizgenError
from quizgen.releases import storage
from quizgen.releases.corrections import rekeyed
from quizgen.releases.model import Release
from quizgen.service.bank import Bank
from quizgen.targets.output import save, zipped


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Bundle:
    release: Release
    files: bytes
    """A zip of the release folder, without `release.json`."""
    notes: tuple[str, ...]


def name_for(title: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:60] or "exam"


@contextmanager
def _exam_file(name: str, text: str, release: Release | None, roster: Upload | None = None) -> Iterator[Path]:
    """Yield the exam's file, inside its release folder. An error names files as the instructor knows them."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "release")
        save(folder / f"{name}.yaml", text)
        if release:
            storage.save_release(release, folder)
        if roster:
            save(folder.with_name("roster"), roster.data)
        try:
            yield folder / f"{name}.yaml"
        except QuizgenError as error:
            place = error.place
            if place and place.file.startswith(scratch):
                file = roster.name if roster and place.file.endswith("roster") else Path(place.file).name
                place = None if place.file == str(folder) else Place(file, place.line)
            raise QuizgenError(error.message.replace(f"{folder}{os.sep}", ""), place) from None


def built(
    bank: Bank,
    text: str,
    *,
    release: Release | None = None,
    roster: Upload | None = None,
    versions: int = 0,
    targets: Sequence[str] = (),
    amend: bool = False,
) -> Bundle:
    """Build an exam from its text, or add to `release`."""
    exam = bank.exam(text, "exam file")
    if exam.fields.poll is not None:
        raise QuizgenError("This is a poll. Start it under Live polls.")
    with _exam_file(release.name if release else name_for(exam.fields.title), text, release, roster) as path:
        folder = path.parent
        listed = folder.with_name("roster") if roster else None
        made = build(Order(str(path), listed, versions, targets, out=folder, banks=bank.folders, amend=amend))
        names = sorted(one.relative_to(folder).as_posix() for one in folder.rglob("[!.]*") if one.is_file())
        files = {name: (folder / name).read_bytes() for name in names if name != storage.FILE_NAME}
        return Bundle(made.release, zipped(files), made.notes)


def with_new_keys(bank: Bank, release: Release) -> Release:
    with _exam_file(release.name, release.sources.exam_text, None) as path:
        return rekeyed(release, path.parent, path, bank.folders)


def with_files(archive: bytes, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as extended:
        for name, content in files.items():
            extended.writestr(name, content)
    return buffer.getvalue()
