"""A poll as a Canvas quiz, in the same package as an exam."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from quizgen.polls.targets import Export
from quizgen.releases.model import Release
from quizgen.targets.canvas import package


def write(release: Release) -> Export:
    with TemporaryDirectory() as name:
        notes = package.write(release, Path(name))
        paths = sorted(path for path in Path(name).rglob("*") if path.is_file())
        files: dict[str, str | bytes] = {path.relative_to(name).as_posix(): path.read_bytes() for path in paths}
    policy = release.poll
    if policy and policy.credit == "participation":
        notes.append('Canvas marks by correctness. For participation, set the quiz\'s type to "Graded Survey".')
    if policy and (policy.late or policy.toxic is not None):
        notes.append("Canvas gives no late credit and no penalty for the toxic option.")
    return Export(files, notes)
