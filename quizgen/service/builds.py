"""Building an exam for the service, which keeps its files as one zip."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release, Sources, Student
from quizgen.releases.rosters import parse_roster
from quizgen.releases.sources import frozen_exam, refrozen
from quizgen.service.bank import Bank
from quizgen.service.editing import edited_text, newer_text, with_exam_text
from quizgen.targets.output import zipped
from quizgen.workflows.build import BuildRequest, create_release, extend_release, write_files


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


def students_in(roster: Upload | None) -> tuple[Student, ...]:
    return parse_roster(roster.data, roster.name) if roster else ()


def built(bank: Bank, text: str, *, roster: Upload | None, versions: int, targets: Sequence[str]) -> Bundle:
    request = BuildRequest(students_in(roster), versions, targets=targets)
    exam = bank.exam(text, "exam file")
    if exam.fields.poll is not None:
        raise QuizgenError("This is a poll. Start it under Live polls.")
    if not request.roster and not versions:
        raise QuizgenError("Choose a roster, or a number of versions.")
    name = name_for(exam.fields.title)
    # If the text is that of a file in the bank, later edits of that file can be taken over.
    file = next((one.id for one in bank.listings("exam") if bank.text(one.id).strip() == text.strip()), f"{name}.yaml")
    return bundled(create_release(exam, name, refrozen(Sources(file, "", {}), exam), request))


def built_again(bank: Bank, release: Release, request: BuildRequest, *, from_files: bool) -> Bundle:
    """Add to a release. With `from_files`, take over the wording and points that the bank's files have now."""
    newer = newer_text(bank, release)
    exam = partial(bank.exam, newer or release.sources.exam_text, "exam file")
    release, notes = extend_release(release, exam, request, amend=from_files)
    if newer and from_files:
        release = replace(release, sources=replace(release.sources, exam_as_read=""))
    return bundled(release, notes)


def edited(release: Release, text: str) -> Bundle:
    """Give a release another exam file. Its questions stay as they were frozen."""
    draft = with_exam_text(release, text)
    new, notes = extend_release(release, partial(frozen_exam, draft), BuildRequest(), amend=True)
    return bundled(replace(new, sources=replace(new.sources, exam_as_read=draft.sources.exam_as_read)), notes)


def with_time_limit(release: Release, minutes: int | None) -> Bundle:
    text = edited_text(release, {"minutes": str(minutes or "")})
    return bundled(replace(with_exam_text(release, text), minutes=minutes))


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
