"""Building an exam for the service, which keeps its files as one zip."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release, Sources
from quizgen.releases.rosters import parse_roster
from quizgen.releases.sources import refrozen
from quizgen.service.bank import Bank
from quizgen.targets.output import zipped
from quizgen.workflows.build import Wanted, continued, started, write_files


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
    students = parse_roster(roster.data, roster.name) if roster else ()
    wanted = Wanted(students, versions, targets=targets)
    if release:
        return bundled(*continued(release, lambda: bank.exam(text, "exam file"), wanted, amend=amend))
    exam = bank.exam(text, "exam file")
    if exam.fields.poll is not None:
        raise QuizgenError("This is a poll. Start it under Live polls.")
    if not wanted.roster and not versions:
        raise QuizgenError("Choose a roster, or a number of versions.")
    name = name_for(exam.fields.title)
    return bundled(started(exam, name, refrozen(Sources(f"{name}.yaml", "", {}), exam), wanted))


def bundled(release: Release, notes: Sequence[str] = ()) -> Bundle:
    files = {f"{release.name}.yaml": release.sources.exam_text.encode()}
    notes = (*notes, *write_files(release, files))
    return Bundle(release, zipped(dict(sorted(files.items()))), notes)


def with_files(archive: bytes, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as extended:
        for name, content in files.items():
            extended.writestr(name, content)
    return buffer.getvalue()
