"""Changing the exam file that a release holds a copy of."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import replace

import yaml

from quizgen.authoring.documents import read_document
from quizgen.grading.results import amount
from quizgen.marking.stored_rules import Json
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam
from quizgen.service.assignments.actions import times_in
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.rules import moment_in
from quizgen.service.bank.files import Bank


def with_exam_text(release: Release, text: str) -> Release:
    sources = release.sources
    as_read = sources.exam_as_read or sources.exam_text
    return replace(release, sources=replace(sources, exam_text=text, exam_as_read=as_read))


def _as_yaml(data: Json) -> str:
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True)


def edit_text(release: Release, fields: Mapping[str, str], points: Mapping[int, float] | None = None) -> str:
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
            entries[index] = _as_entry(entries[index]) | {"points": amount(worth)}
    return release.sources.exam_text if data == exam.document.data else _as_yaml(data)


def with_schedule(release: Release, assignment: Assignment) -> Release:
    """Return a release with its assignment's times, so that every file made of it agrees with the schedule."""
    schedule = assignment.schedule
    opens, due, closes = (moment_in(time, assignment.zone) for time in (schedule.opens, schedule.due, schedule.closes))
    release = replace(release, due=due)
    if times_in(release) == {"minutes": schedule.minutes, "opens": schedule.opens, "closes": schedule.closes}:
        return release
    timezone = assignment.zone if opens or closes else release.timezone
    fields = {"minutes": str(schedule.minutes or ""), "timezone": timezone}
    fields |= {
        name: time.isoformat(" ", "seconds") if time else "" for name, time in (("opens", opens), ("closes", closes))
    }
    edited = with_exam_text(release, edit_text(release, fields))
    return replace(edited, minutes=schedule.minutes, opens=opens, closes=closes, timezone=timezone)


def _as_entry(entry: Json) -> Json:
    return {"use": entry} if isinstance(entry, str) else entry


def _merge(base: Json, ours: Json, theirs: Json) -> Json:
    """Combine two edits of `base`. Where both changed one value, theirs counts. None is a field that is left out."""
    if base in (ours, theirs):
        return theirs if base == ours else ours
    versions = base, ours, theirs
    if all(isinstance(version, list) for version in versions) and len(base) == len(ours) == len(theirs):
        return [_merge(*map(_as_entry, entries)) for entries in zip(*versions, strict=True)]
    if all(isinstance(version, dict) for version in versions) and base.get("use") == theirs.get("use"):
        merged = {key: _merge(*(version.get(key) for version in versions)) for key in theirs | ours}
        return {key: value for key, value in merged.items() if value is not None}
    return theirs


def take_over_file(bank: Bank, release: Release) -> Release:
    """Return a release whose exam text has the later edits of its file in the bank, and still those made here."""
    sources = release.sources
    if sources.exam not in bank:
        return release
    texts = sources.exam_as_read or sources.exam_text, sources.exam_text, bank.text(sources.exam)
    base, ours, theirs = (read_document(text, sources.exam).data for text in texts)
    merged = _merge(base, ours, theirs)
    text = texts[2] if merged == theirs else texts[1] if merged == ours else _as_yaml(merged)
    return replace(release, sources=replace(sources, exam_text=text, exam_as_read=texts[2]))
