"""The zip of a release's files for its targets."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping
from functools import partial

from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam
from quizgen.service.assignments.releases import StoredRelease, stage_release
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.targets.output import zipped
from quizgen.workflows.build import BuildRequest, extend_release, write_files

NO_FILES = ("html",)
"""A release always has a target, and this one costs the least."""


def add_to_release(release: Release, request: BuildRequest) -> Release:
    """Add papers or targets from the exam as it was issued, and let the targets lay out what has changed."""
    return extend_release(release, partial(frozen_exam, release), request, amend=False)[0]


def stage_with_files(
    service: Service, course: Course, release: Release, roster_version: int | None = None
) -> StoredRelease:
    files = {f"{release.name}.yaml": release.sources.exam_text.encode()}
    notes = write_files(release, files) if release.papers else []
    archive = zipped(dict(sorted(files.items())))
    return stage_release(service, course, release, archive, notes, roster_version=roster_version)


def add_to_archive(archive: bytes, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO(archive)
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as extended:
        for name, content in files.items():
            extended.writestr(name, content)
    return buffer.getvalue()
