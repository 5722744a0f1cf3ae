"""A poll as a Canvas quiz, in the same package as an exam."""

from __future__ import annotations

from quizgen.polls.targets import Export
from quizgen.releases.model import Release
from quizgen.targets.canvas import package
from quizgen.targets.output import Output


def write(release: Release) -> Export:
    files: dict[str, bytes] = {}
    notes = package.write(release, Output(files))
    policy = release.poll
    if policy and policy.credit == "participation":
        notes.append('Canvas marks by correctness. For participation, set the quiz\'s type to "Graded Survey".')
    if policy and (policy.late or policy.toxic is not None):
        notes.append("Canvas gives no late credit and no penalty for the toxic option.")
    return Export({**files}, notes)
