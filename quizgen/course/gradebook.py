"""The gradebook: from each student's work to categories, totals and letters, by Canvas's rules."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from quizgen.course.deadlines import NO_EXTENSION, deadlines_for
from quizgen.course.dropping import best_to_keep
from quizgen.course.extensions import Extensions
from quizgen.course.lateness import AssignmentGrade, grade_assignment
from quizgen.course.model import Category, Course
from quizgen.course.work import Results
from quizgen.releases.model import Student

# Sums and ratios are exact, in billionths of a point, so that 89.995 is never taken for 89.99499.
_UNIT = 10**9


class CategoryGrade(NamedTuple):
    score: float
    points: float
    dropped: tuple[str, ...]
    percent: float | None
    """None if nothing in it has points."""


class Total(NamedTuple):
    percent: float | None
    """Rounded to two decimals. None if nothing counts yet."""
    letter: str
    categories: dict[str, CategoryGrade]
    """Without weights, assignments that have no category are under the empty name."""


@dataclass(frozen=True, slots=True)
class StudentGrade:
    student: Student
    assignments: dict[str, AssignmentGrade]
    """In the order of the course file."""
    late_days_used: int
    current: Total
    final: Total | None
    """None while an answer waits for a person."""


@dataclass(frozen=True, slots=True)
class CourseGrades:
    course: Course
    points: dict[str, float]
    """What each assignment is worth."""
    students: tuple[StudentGrade, ...]

    def is_over(self, assignment: str, now: float) -> bool:
        """Say whether none of these students can still hand in. An assignment with no dates is taken to be over."""
        grades = (row.assignments[assignment] for row in self.students)
        return all((grade.deadlines.last_moment(self.course.late, grade.days_left) or 0) < now for grade in grades)


def grade_course(
    course: Course, students: Iterable[Student], results: Mapping[str, Results], extensions: Extensions, now: float
) -> CourseGrades:
    """Grade these students. Each row depends on that student's work alone, so a page may ask for only one.

    An assignment without results is not yet graded, and is worth its `points` in the course file.
    """
    known = {name: results.get(name) or Results(0, missing="ungraded") for name in course.assignments}
    points = {
        name: known[name].points if assignment.points is None else assignment.points
        for name, assignment in course.assignments.items()
    }
    usual = {name: deadlines_for(assignment) for name, assignment in course.assignments.items()}
    by_due = sorted(course.assignments, key=lambda name: usual[name].due or 0)
    lectures = {name: known[name] for name in course.assignments if known[name].polls}
    members: dict[str, list[str]] = {name: [] for name in course.categories}
    for name, assignment in course.assignments.items():
        if course.counts(assignment):
            members.setdefault(assignment.category, []).append(name)

    def grade_student(student: Student) -> StudentGrade:
        grades, days_left = {}, course.late.days
        for name in by_due:
            deadlines, extension = usual[name], extensions.get((student.id, name))
            if extension or student.time_factor != 1:
                deadlines = deadlines_for(course.assignments[name], extension or NO_EXTENSION, student.time_factor)
            work = known[name].work.get(student.id)
            grades[name] = grade_assignment(work, known[name], points[name], deadlines, course.late, days_left, now)
            days_left -= grades[name].free_days
        grades = {name: grades[name] for name in course.assignments} | _forgive_polls(lectures, grades)
        statuses = {grades[name].status for names in members.values() for name in names}
        current = _total(course, members, grades, ("graded", "missing"))
        if "waiting" in statuses:
            final = None
        elif statuses <= {"graded", "missing", "excused"}:
            final = current
        else:
            final = _total(course, members, grades, ("graded", "missing", "in_progress", "ungraded"))
        return StudentGrade(student, grades, course.late.days - days_left, current, final)

    return CourseGrades(course, points, tuple(map(grade_student, students)))


def _forgive_polls(
    lectures: Mapping[str, Results], grades: Mapping[str, AssignmentGrade]
) -> dict[str, AssignmentGrade]:
    """Spend the term's free polls on a student's lost points, in order. One who never answered gets none."""
    counted = {name: grades[name] for name in lectures if grades[name].score is not None}
    if not any(grade.status == "graded" for grade in counted.values()):
        return {}
    per_poll = math.fsum(grade.points for grade in counted.values()) / sum(lectures[name].polls for name in counted)
    left, forgiven = per_poll * max(results.free_polls for results in lectures.values()), {}
    for name, grade in counted.items():
        if (gift := min(left, grade.points - (grade.score or 0))) > 1e-9:
            forgiven[name] = grade._replace(score=(grade.score or 0) + gift, forgiven=gift)
            left -= gift
    return forgiven


def _total(
    course: Course, members: Mapping[str, list[str]], grades: Mapping[str, AssignmentGrade], counted: tuple[str, ...]
) -> Total:
    categories: dict[str, CategoryGrade] = {}
    earned = possible = Fraction(0)
    is_weighted = course.is_weighted
    for name, assignments in members.items():
        category = course.categories.get(name) or Category()
        names = [assignment for assignment in assignments if grades[assignment].status in counted]
        items = [(round((grades[own].score or 0) * _UNIT), round(grades[own].points * _UNIT)) for own in names]
        kept = best_to_keep(items, category.drop_lowest)
        # Toxic options can make a lecture's score negative, but never a category's.
        score, points = max(0, sum(items[at][0] for at in kept)), sum(items[at][1] for at in kept)
        dropped = tuple(names[at] for at in sorted(set(range(len(names))).difference(kept)))
        percent = _percent(Fraction(score, points)) if points else None
        categories[name] = CategoryGrade(score / _UNIT, points / _UNIT, dropped, percent)
        if not is_weighted:
            earned, possible = earned + score, possible + points
        elif points:
            weight = round((category.weight or 0) * _UNIT)
            earned, possible = earned + Fraction(weight * score, points), possible + weight
    if not possible:
        return Total(None, "", categories)
    # Weights that fall short of 100 are scaled up, and a bonus past 100 is not scaled down.
    percent = _percent(earned / (min(possible, Fraction(100 * _UNIT)) if is_weighted else possible))
    return Total(percent, letter_for(course.letters, percent), categories)


def _percent(share: Fraction) -> float:
    """Round to two decimals, with a half going up. Thirds that were cut to billionths must not tip a half down."""
    return (share.numerator * 10**10 // share.denominator + 500_050) // 10**6 / 100


def letter_for(letters: Mapping[str, float], percent: float) -> str:
    return max(((bound, letter) for letter, bound in letters.items() if bound <= percent), default=(0, ""))[1]
