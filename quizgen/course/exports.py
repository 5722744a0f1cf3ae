"""The gradebook as tables: quizgen's own, and those that Canvas and Moodle import."""

from __future__ import annotations

import re

from quizgen.course.gradebook import CourseGrades, StudentGrade
from quizgen.course.lateness import AssignmentGrade
from quizgen.grading.results import amount
from quizgen.grading.sheets import Rows
from quizgen.targets.canvas.gradebook import STUDENT_COLUMNS, student_cells

_OWN_COLUMNS = ("student", "name", "late_days_used", "current", "final", "letter")


def posted_score(grade: AssignmentGrade) -> str:
    """Return what another gradebook gets: the points after lateness, "EX", or nothing while it is not graded."""
    if grade.status == "excused":
        return "EX"
    return "" if grade.score is None or grade.status == "in_progress" else amount(round(grade.score, 4))


def _final_cells(row: StudentGrade) -> tuple[str, str]:
    return (amount(row.final.percent), row.final.letter) if row.final else ("", "")


def gradebook_rows(grades: CourseGrades) -> Rows:
    """A name that another column has gets its unit added, so an exam called "final" is `final (points)`."""
    course = grades.course
    assignments = [f"{name} (points)" if name in _OWN_COLUMNS else name for name in course.assignments]
    taken = {*_OWN_COLUMNS, *course.assignments}
    categories = [f"{name} (%)" if name in taken else name for name in course.categories]
    yield *_OWN_COLUMNS[:2], *assignments, *categories, *_OWN_COLUMNS[2:]
    for row in grades.students:
        scores = (
            amount(round(grade.score or 0, 4)) if grade.status == "in_progress" else posted_score(grade)
            for grade in row.assignments.values()
        )
        percents = (amount(row.current.categories[name].percent) for name in course.categories)
        totals = row.late_days_used, amount(row.current.percent), *_final_cells(row)
        yield row.student.id, row.student.name, *scores, *percents, *totals


def canvas_rows(grades: CourseGrades) -> Rows:
    # Canvas takes a column with such words for one of its own totals, and ignores it.
    titles = [re.sub(r"(Current|Final) (?=Score|Points|Grade)", r"\1-", title) for title in column_titles(grades)]
    yield *STUDENT_COLUMNS, *titles
    yield "    Points Possible", *[""] * (len(STUDENT_COLUMNS) - 1), *map(amount, grades.points.values())
    for row in grades.students:
        yield *student_cells(row.student), *map(posted_score, row.assignments.values())


def moodle_rows(grades: CourseGrades) -> Rows:
    """Moodle's import has no mark for excused work and refuses text, so those cells are empty."""
    yield "ID number", "Email address", *column_titles(grades), "Course percentage"
    for row in grades.students:
        scores = ("" if grade.status == "excused" else posted_score(grade) for grade in row.assignments.values())
        yield row.student.ids.get("sis") or row.student.id, row.student.email, *scores, _final_cells(row)[0]


def column_titles(grades: CourseGrades) -> list[str]:
    """Return each assignment's title, with its name added where two have one title."""
    labels = [assignment.label for assignment in grades.course.assignments.values()]
    return [
        label if labels.count(label) == 1 else f"{label} [{name}]"
        for name, label in zip(grades.course.assignments, labels, strict=True)
    ]
