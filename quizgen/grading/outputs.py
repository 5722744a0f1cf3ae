"""The files that grades become."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.grading import sheets
from quizgen.grading.feedback import feedback_page, mail_merge_rows, page_name
from quizgen.grading.records import Records
from quizgen.grading.report import report_page
from quizgen.grading.results import Grades
from quizgen.grading.review import review_rows
from quizgen.releases.model import Release
from quizgen.releases.tables import csv_text


def grade_sheets(release: Release, records: Records, grades: Grades) -> dict[str, bytes]:
    tables = {
        "scores.csv": sheets.score_rows(grades),
        "marks.csv": sheets.mark_rows(grades),
        "review.csv": review_rows(grades),
        "canvas.csv": sheets.gradebook_rows(release, records, grades),
        "feedback.csv": mail_merge_rows(grades),
        "corrections.csv": sheets.correction_rows(records),
    }
    return {name: csv_text(rows).encode() for name, rows in tables.items()}


def grade_files(release: Release, records: Records, grades: Grades) -> Iterator[tuple[str, bytes]]:
    """Yield each file's path inside the grades folder and its content, one at a time to spare memory."""
    yield from grade_sheets(release, records, grades).items()
    yield "report.html", report_page(release, grades).encode()
    for result in grades.students:
        if result.parts:
            yield page_name(result), feedback_page(release, result).encode()
