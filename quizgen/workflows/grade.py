"""From response files to grades, and from grades to files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import get_args

from quizgen.errors import QuizgenError
from quizgen.grading import response_files, sheets
from quizgen.grading.feedback import feedback_page, mail_merge_rows, page_name
from quizgen.grading.hand_ins import CHECK_READER
from quizgen.grading.handed_in import FILES
from quizgen.grading.pictures import Pages, no_pages
from quizgen.grading.records import AttemptRule, Records, Responses
from quizgen.grading.response_sheets import LONG, WIDE
from quizgen.grading.results import Grades, PartResult, StudentResult
from quizgen.grading.review import review_rows
from quizgen.grading.revisions import with_file
from quizgen.grading.score_sheets import SCORES
from quizgen.grading.scoring import Grader
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_file
from quizgen.targets.registry import TARGETS
from quizgen.workers import in_parallel

# A wide sheet's header is the least particular, so it is tried last.
READERS = (
    LONG,
    SCORES,
    CHECK_READER,
    FILES,
    *(reader for target in TARGETS.values() for reader in target.readers),
    WIDE,
)
_PAGES_WORTH_A_SECOND_CORE = 40


@dataclass(frozen=True, slots=True)
class Gradebook:
    grader: Grader
    records: Records
    grades: Grades

    @property
    def release(self) -> Release:
        return self.grader.release

    def result_of(self, student: str) -> StudentResult | None:
        """Return a student's marks, if they have any."""
        return next((result for result in self.grades.students if result.student.id == student and result.parts), None)

    def part_of(self, student: str, question: str, part: str) -> PartResult | None:
        parts = result.parts if (result := self.result_of(student)) else ()
        return next((own for own in parts if (own.question, own.part) == (question, part)), None)


def grader_for(release: Release) -> Grader:
    return Grader(release, READERS)


def graded(grader: Grader, records: Records) -> Gradebook:
    return Gradebook(grader, records, grader.grades(records))


def parse_responses(release: Release, data: bytes, name: str, paper: str = "") -> Responses:
    return response_files.parse_responses(READERS, release, data, name, paper)


def with_responses(
    grader: Grader,
    records: Records,
    files: Iterable[Responses],
    now: float,
    *,
    attempts: str | None = None,
    column: str = "",
) -> Gradebook:
    """Add response files and grade. Some faults of a file show only in grading, so keep nothing before this returns."""
    rule = next((rule for rule in get_args(AttemptRule) if rule == attempts), None)
    if attempts and not rule:
        raise QuizgenError(f'attempts is "{attempts}". It may be "last", "first" or "highest".')
    when = datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds")
    for responses in files:
        records, withdrawals = with_file(records, responses)
        records = records.with_corrections(replace(withdrawal, who="quizgen", when=when) for withdrawal in withdrawals)
    return graded(grader, replace(records, attempts=rule or records.attempts, column=column or records.column))


def grade_sheets(book: Gradebook) -> dict[str, bytes]:
    release, records, grades = book.release, book.records, book.grades
    tables = {
        "scores.csv": sheets.score_rows(grades),
        "marks.csv": sheets.mark_rows(grades),
        "review.csv": review_rows(grades),
        **{name: rows(release, records, grades) for target in TARGETS.values() for name, rows in target.sheets.items()},
        "feedback.csv": mail_merge_rows(grades),
        "corrections.csv": sheets.correction_rows(records),
    }
    return {name: csv_file(rows) for name, rows in tables.items()}


def grade_files(book: Gradebook, pages: Pages = no_pages) -> Iterator[tuple[str, bytes]]:
    """Yield each file's path inside the grades folder and its content, one at a time to spare memory."""

    def feedback(result: StudentResult) -> dict[str, bytes]:
        return {page_name(result): feedback_page(book.release, result, pages).encode()}

    def report() -> dict[str, bytes]:
        from quizgen.grading.report import report_page  # It needs numpy, which a build should not wait for.

        return {"report.html": report_page(book.release, book.grades).encode()}

    jobs: list[Callable[[], dict[str, bytes]]] = [
        partial(feedback, result) for result in book.grades.students if result.parts
    ]
    # The first job runs alone, so the two long ones come after it.
    jobs[1:1] = [report, partial(grade_sheets, book)]
    for files in in_parallel(
        lambda at: jobs[at](), range(len(jobs)), "Writing grades", least=_PAGES_WORTH_A_SECOND_CORE
    ):
        yield from files.items()
