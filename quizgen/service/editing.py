"""Changing a built exam from the workbench. Each change is made in the release's own copy of the exam file."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import replace

import yaml

from quizgen.grading.results import amount
from quizgen.marking.stored_rules import Json
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam
from quizgen.service.bank import Bank


def with_exam_text(release: Release, text: str) -> Release:
    sources = release.sources
    return replace(
        release, sources=replace(sources, exam_text=text, exam_as_read=sources.exam_as_read or sources.exam_text)
    )


def edited_text(release: Release, fields: Mapping[str, str], points: Mapping[int, float] | None = None) -> str:
    """Return the exam file with these fields, and these points for the entries at these positions.

    An empty field is left out. If nothing differs, the text stays as it is, with its comments.
    """
    exam = frozen_exam(release)
    data = copy.deepcopy(exam.document.data)
    for name, value in fields.items():
        if value != str(data.get(name, "")).strip():
            data = {**data, name: value} if value else {key: kept for key, kept in data.items() if key != name}
    for position, worth in (points or {}).items():
        if amount(worth) != amount((item := exam.items[position]).points):
            *path, index = item.address
            entries: Json = data
            for step in path:
                entries = entries[step]
            entry = entries[index]
            entries[index] = ({"use": entry} if isinstance(entry, str) else entry) | {"points": amount(worth)}
    if data == exam.document.data:
        return release.sources.exam_text
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True)


def newer_text(bank: Bank, release: Release) -> str | None:
    """Return the bank's exam file that a release was built from, if it has been edited since it was last read."""
    sources = release.sources
    text = bank.text(sources.exam) if sources.exam in bank else None
    return text if text and text.strip() != (sources.exam_as_read or sources.exam_text).strip() else None
