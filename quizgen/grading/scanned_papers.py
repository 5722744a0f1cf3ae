"""What grading must know of scanned papers: which pages came twice, which papers were never used, and their names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from quizgen.grading.records import Answer, Picture, Records, Responses, Submission

SCANS_DIFFER = "This page was scanned twice, and the two may differ."
MAY_BE_DROPPED = "Nothing shows, but a black-and-white scan can drop light pencil. Look at the paper."


def scanned(records: Records) -> Iterator[Submission]:
    """Yield the scanned pages that count, oldest first."""
    return (page for responses in records.responses for page in responses.submissions if page.page)


def _is_empty(answer: Answer) -> bool:
    return not answer.text and answer.doubt in ("", MAY_BE_DROPPED)


def unused_papers(records: Records) -> set[str]:
    """Return the owners of papers without one mark. An absent student's paper often stays in the pile."""
    pages = list(scanned(records))
    used = {page.respondent for page in pages if not all(map(_is_empty, page.answers))}
    return {page.respondent for page in pages} - used


def name_pictures(records: Records) -> dict[str, Picture]:
    return {first.respondent: first.page.identity for first in scanned(records) if first.page and first.page.identity}


def scans_agree(earlier: Answer, later: Answer) -> bool:
    """Writing that no machine read cannot be compared, so two scans of it never agree."""
    return earlier.text == later.text and bool(later.text or (_is_empty(earlier) and _is_empty(later)))


def _combine(earlier: Answer, later: Answer) -> Answer:
    """If two scans of a part agree, the first stands, with any decision on it. Otherwise a person sees both."""
    if scans_agree(earlier, later) and len(later.pictures) == 1:
        return earlier
    pictures = tuple(dict.fromkeys(earlier.pictures + later.pictures))
    return replace(later, text=later.text or earlier.text, doubt=SCANS_DIFFER, pictures=pictures)


def merge_rescans(records: Records) -> list[Responses]:
    """Return the imports with one answer for each scanned part, on the first page that holds it.

    Every scan is stored whole and merged only here, so withdrawing either of two files leaves the other's answers.
    """
    answers: dict[tuple[str, str, str], Answer] = {}
    firsts: dict[tuple[str, str], Submission] = {}
    for page in scanned(records):
        assert page.page
        if firsts.setdefault((page.respondent, page.page.image), page) is page:
            for answer in page.answers:
                key = page.respondent, answer.question, answer.part
                answers[key] = _combine(answers[key], answer) if key in answers else answer

    def merge(page: Submission) -> Iterator[Submission]:
        if page.page and firsts.pop((page.respondent, page.page.image), None):
            own = (answers.pop((page.respondent, answer.question, answer.part), None) for answer in page.answers)
            yield replace(page, answers=tuple(filter(None, own)))

    return [
        replace(responses, submissions=tuple(merged for page in responses.submissions for merged in merge(page)))
        if responses.submissions and responses.submissions[0].page
        else responses
        for responses in records.responses
    ]
