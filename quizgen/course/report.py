"""The course report: one page with the grades, their spread and the class's mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from quizgen.course.explanations import rounded
from quizgen.course.gradebook import CourseGrades
from quizgen.course.lateness import AssignmentGrade
from quizgen.course.study.mistakes import ClassMistakes
from quizgen.course.study.observations import MistakeKind
from quizgen.grading.results import counted
from quizgen.grading.sheets import Rows
from quizgen.prose.html import to_html
from quizgen.templating import render

MOST_MISTAKES = 15
_WORDS = {"excused": "EX", "waiting": "waits", "ungraded": ""}


class _AssignmentLine(NamedTuple):
    name: str
    mean: float | None
    statuses: Counter[str]
    late: int


def _cell(grade: AssignmentGrade) -> str:
    if grade.score is None:
        return _WORDS[grade.status]
    return f"{round(grade.score, 2):g}*" if grade.days_late else f"{round(grade.score, 2):g}"


def report_page(
    grades: CourseGrades, mistakes: ClassMistakes, kinds: Mapping[str, MistakeKind], notes: Sequence[str]
) -> str:
    lines = []
    for name in grades.course.assignments:
        column = [row.assignments[name] for row in grades.students]
        scores = [grade.score or 0 for grade in column if grade.status == "graded"]
        statuses: Counter[str] = Counter(grade.status for grade in column)
        late = sum(grade.days_late > 0 for grade in column)
        lines.append(_AssignmentLine(name, fmean(scores) if scores else None, statuses, late))
    return render(
        "grading/course_report.html",
        grades=grades,
        course=grades.course,
        lines=lines,
        letters=Counter(row.current.letter for row in grades.students),
        rows=[(row, map(_cell, row.assignments.values())) for row in grades.students],
        waiting=sum(row.final is None for row in grades.students),
        mistakes=mistakes,
        kinds=kinds,
        most=MOST_MISTAKES,
        notes=notes,
        prose=to_html,
        rounded=rounded,
        counted=counted,
    )


def mistake_rows(mistakes: ClassMistakes, kinds: Mapping[str, MistakeKind]) -> Rows:
    yield "mistake", "advice", "open", "ever", "questions", *(f"week of {monday}" for monday in mistakes.weeks)
    for mistake in mistakes.mistakes:
        kind = kinds[mistake.key]
        yield kind.label, kind.advice, mistake.open, mistake.ever, "; ".join(mistake.questions), *mistake.by_week
