"""What grading must know of scanned papers as wholes: which were never used, and where a name is written."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.grading.records import Picture, Records, Submission


def scanned(records: Records) -> Iterator[Submission]:
    """Yield the scanned pages that count, oldest first."""
    return (one for responses in records.responses for one in responses.submissions if one.page)


def unused_papers(records: Records) -> set[str]:
    """Return the owners of papers without one mark. An absent student's paper often stays in the pile."""
    pages = list(scanned(records))
    used = {one.respondent for one in pages if any(answer.text or answer.doubt for answer in one.answers)}
    return {one.respondent for one in pages} - used


def name_pictures(records: Records) -> dict[str, Picture]:
    return {one.respondent: one.page.identity for one in scanned(records) if one.page and one.page.identity}
