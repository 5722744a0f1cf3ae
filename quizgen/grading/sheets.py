"""Grades as rows for spreadsheets."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.grading.records import Records
from quizgen.grading.results import SHIFTS, Grades, amount
from quizgen.grading.review import MAX_SHOWN

Rows = Iterator[tuple[object, ...]]


def score_rows(grades: Grades) -> Rows:
    """Once a total is adjusted or curved, further columns show how each score came about."""
    is_shifted = any(result.shifts for result in grades.students)
    yield "student", "score", "max_score", "status", "name", "section", *("raw_score", *SHIFTS) * is_shifted
    for result in grades.students:
        student = result.student
        steps = ["" if result.score is None else amount(step) for step in (result.raw, *map(result.shifted, SHIFTS))]
        total = amount(result.score), amount(result.max_score), result.status
        yield student.id, *total, student.name, student.section, *steps * is_shifted


def mark_rows(grades: Grades) -> Rows:
    yield "student", "question", "part", "variant", "answer", "verdict", "score", "mistakes", "points", "note"
    for result in grades.students:
        for part in result.parts:
            mark = part.mark
            note = part.note or mark.reason or ("Follows from an earlier answer." if mark.followed else "")
            note = f"{note} Comment: {part.comment}"[:MAX_SHOWN] if part.comment else note
            what = result.student.id, part.question, part.part, part.variant, part.answer[:MAX_SHOWN]
            yield *what, mark.verdict, amount(part.score), ";".join(mark.mistakes), amount(part.points), note


def correction_rows(records: Records) -> Rows:
    yield "number", "when", "who", "correction", "why", "scores_kept", "undone"
    undone = records.undone
    for number, correction in enumerate(records.corrections, 1):
        what = correction.when, correction.who, correction.summary, correction.why or correction.staff_note
        yield number, *what, len(correction.kept) or "", "yes" if number in undone else ""
