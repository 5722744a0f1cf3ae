"""Working out what the staff's pages say of a whole exam, and what waits for a person."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from quizgen.grading.picture_review import cards
from quizgen.grading.regrades import with_same_answer
from quizgen.grading.results import counted
from quizgen.grading.rubrics import items_with_rubrics
from quizgen.grading.scanned_papers import scanned, unused_papers
from quizgen.marking.programs import NOT_RUN
from quizgen.marking.widgets import Editor
from quizgen.service.db.engine import Database
from quizgen.service.grading.reads import ReviewEntry, Summary
from quizgen.service.grading.regrades import requests_at
from quizgen.service.programs.runs import sandbox_problems
from quizgen.workflows.grade import Gradebook
from quizgen.workflows.scan import missing_pages


def _review_entries(book: Gradebook, elsewhere: set[str]) -> list[ReviewEntry]:
    readings = {card.item.id: card.reading for card in cards(book.release, book.grades)}
    first_met = {part.item: part for result in reversed(book.grades.students) for part in result.parts if part.item}
    return [
        ReviewEntry(item, part.variant, part.as_choice, readings.get(item.id, ""))
        if item.question and (part := first_met.get(item.id))
        else ReviewEntry(item)
        for item in book.grades.review
        if item.id not in elsewhere
    ]


def _same_answers(database: Database, assignment: str, book: Gradebook) -> Iterator[tuple[str, str, str, list[str]]]:
    for request in requests_at(database, assignment):
        if not request.is_answered and (own := book.part_of(request.student, request.question, request.part)):
            others = with_same_answer(book.release, book.grades, request.student, own)
            yield request.student, request.question, request.part, list(others)


def _programs_that_wait(database: Database, assignment: str, book: Gradebook) -> tuple[set[str], list[str]]:
    """Return the review items of the programs that have not been run, and what to say of them."""
    items = {part.item for result in book.grades.students for part in result.parts if part.mark.reason == NOT_RUN}
    if not items:
        return items, []
    causes = sorted({problem.rstrip(".") for problem in sandbox_problems(database, assignment)})
    notes = [f"Programs wait, since {cause}. They are tried again every few minutes." for cause in causes]
    return items, notes or [f"The sandbox has {counted(len(items), 'program')} left to run."]


def summarise(database: Database, assignment: str, book: Gradebook) -> tuple[Summary, list[ReviewEntry]]:
    release, records = book.release, book.records
    not_run, notes = _programs_that_wait(database, assignment, book)
    by_rubric = items_with_rubrics(release, records, book.grades) - not_run
    entries = _review_entries(book, by_rubric | not_run)
    pictures = sum(bool(entry.item.pictures) for entry in entries)
    parts: dict[str, dict[str, None]] = {slot.id: {} for slot in release.slots}
    mistakes: dict[str, set[str]] = {slot.id: set() for slot in release.slots}
    for variant in release.variants.values():
        for part in variant.parts:
            parts[variant.slot][part.id] = None
            mistakes[variant.slot].update(*(wrong.mistakes for wrong in part.rule.wrong))
    owners = {page.respondent for page in scanned(records)}
    summary = Summary(
        statuses=dict(Counter(str(result.status) for result in book.grades.students)),
        notes=(*book.grades.notes, *notes),
        corrections=len(records.corrections),
        to_review=len(entries) - pictures,
        pictures=pictures,
        by_rubric=len(by_rubric),
        has_programs=any(
            isinstance(part.widget, Editor) for variant in release.variants.values() for part in variant.parts
        ),
        scanned_papers=len(owners - unused_papers(records)),
        missing_pages=tuple(missing_pages(release, records)) if owners else (),
        parts={question: list(ids) for question, ids in parts.items()},
        mistakes={question: sorted(names) for question, names in mistakes.items()},
        same_answers=list(_same_answers(database, assignment, book)),
    )
    return summary, entries
