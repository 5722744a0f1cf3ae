"""The gradebook's table, its downloads, and what other weights or letter bounds would do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from flask import Blueprint, Response, abort, render_template, request
from markupsafe import Markup

from quizgen.course import exports
from quizgen.course.gradebook import CourseGrades, StudentGrade
from quizgen.course.lateness import AssignmentGrade
from quizgen.errors import QuizgenError
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import student_enrollments
from quizgen.service.gradebook.reads import GradeInputs, grade_inputs
from quizgen.service.grading.reads import wait_for_course_marks
from quizgen.service.web.context import service
from quizgen.service.web.forms import query
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.policy_form import policy_fields, read_policy
from quizgen.service.web.replies import send_download
from quizgen.tables.writing import csv_file

routes = Blueprint("gradebook", __name__, url_prefix="/courses/<course>/gradebook")
ROWS_ON_A_PAGE = 1_000
_DOWNLOAD_WAITS_SECONDS = 30
_EXPORTS = {
    "gradebook.csv": exports.gradebook_rows,
    "canvas.csv": exports.canvas_rows,
    "moodle.csv": exports.moodle_rows,
}
_CELLS = {
    "excused": "<td>EX",
    "waiting": '<td class="warning">waits',
    "ungraded": "<td>",
    "missing": '<td class="wrong">0',
}


def _cells(grades: Iterable[AssignmentGrade]) -> Markup:
    """A template would take seconds over 40,000 cells. These hold only numbers."""
    return Markup(
        "".join(
            (not grade.forgiven and _CELLS.get(grade.status))
            or f"<td>{round(grade.score or 0, 2):g}{'*' if grade.days_late else ''}"
            for grade in grades
        )
    )


def _sort_key(order: str, grades: CourseGrades) -> Callable[[StudentGrade], tuple[float, str]]:
    if order == "(current)":
        return lambda row: (row.current.percent or 0, "")
    if order in grades.points:
        return lambda row: (row.assignments[order].score or 0, "")
    return lambda row: (0, (row.student.name or row.student.id).casefold())


def _in_section(inputs: GradeInputs) -> GradeInputs:
    section = query("section")
    return replace(inputs, students=[student for student in inputs.students if section in ("", student.section)])


def _sections(inputs: GradeInputs) -> list[str]:
    return sorted({student.section for student in inputs.students} - {""})


@routes.get("")
@for_course(Role.HEAD_ASSISTANT)
def show(visit: CourseVisit) -> str:
    is_behind = wait_for_course_marks(service, visit.course.id)
    inputs, words = grade_inputs(service, visit.course), query("find").casefold().split()
    found = [
        student
        for student in _in_section(inputs).students
        if all(word in f"{student.name} {student.id} {student.email}".casefold() for word in words)
    ]
    grades, start = replace(inputs, students=found).grade(), max(0, request.args.get("start", 0, int))
    rows = sorted(grades.students, key=_sort_key(query("sort"), grades))[start : start + ROWS_ON_A_PAGE]
    return render_template(
        "service/gradebook/table.html",
        grades=grades,
        rows=[(row, _cells(row.assignments.values())) for row in rows],
        next_start=start + ROWS_ON_A_PAGE if start + ROWS_ON_A_PAGE < len(found) else 0,
        assignments=inputs.assignments,
        ungraded=[name for name, own in inputs.results.items() if own.missing == "ungraded" and grades.points[name]],
        sections=_sections(inputs),
        people=student_enrollments(service.database, visit.course.id),
        is_behind=is_behind,
    )


@routes.get("/files/<name>")
@for_course(Role.HEAD_ASSISTANT)
def download(visit: CourseVisit, name: str) -> Response:
    rows_of = _EXPORTS.get(name) or abort(404, "There is no such file.")
    if wait_for_course_marks(service, visit.course.id, _DOWNLOAD_WAITS_SECONDS):
        abort(503, "The marks are being updated, so this file would be out of date. Try again in a minute.")
    return send_download(name, csv_file(rows_of(grade_inputs(service, visit.course).grade())))


def histogram(percents: Iterable[float | None]) -> list[int]:
    """Count in steps of ten. The last step also holds 100 and more."""
    steps = Counter(min(9, max(0, int(percent // 10))) for percent in percents if percent is not None)
    return [steps[step] for step in range(10)]


def _letters(rows: Sequence[StudentGrade]) -> Counter[str]:
    return Counter(row.current.letter for row in rows)


@routes.get("/spread")
@for_course(Role.HEAD_ASSISTANT)
def spread(visit: CourseVisit) -> tuple[str, int]:
    """Show the histograms. With rules in the address, also show what those would change."""
    everyone = grade_inputs(service, visit.course)
    inputs, error = _in_section(everyone), ""
    grades = tried = inputs.grade()
    if is_trying := "letters" in request.args:
        try:
            tried = inputs.grade(read_policy(request.args, inputs.rules))
        except QuizgenError as problem:
            error = problem.message
    pairs = zip(grades.students, tried.students, strict=True)
    page = render_template(
        "service/gradebook/spread.html",
        rules=tried.course,
        fields=request.args if is_trying else policy_fields(inputs.rules),
        is_trying=is_trying and not error,
        error=error,
        sections=_sections(everyone),
        totals=histogram(row.current.percent for row in tried.students),
        categories={
            name: histogram(row.current.categories[name].percent for row in tried.students)
            for name in tried.course.categories
        },
        before=_letters(grades.students),
        after=_letters(tried.students),
        moved=[(old, new) for old, new in pairs if old.current.letter != new.current.letter],
    )
    return page, 400 if error else 200
