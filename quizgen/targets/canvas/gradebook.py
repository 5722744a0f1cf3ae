"""Totals as Canvas's gradebook takes them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from quizgen.grading.records import Records
from quizgen.grading.results import Grades, amount
from quizgen.grading.sheets import Rows
from quizgen.releases.model import Release, Student

STUDENT_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def gradebook_points(release: Release, grades: Grades) -> float:
    """Return the maximum that most students have. A gradebook has one for all."""
    maxima = Counter(result.max_score for result in grades.students if result.parts)
    return max(maxima, key=lambda most: (maxima[most], most), default=release.points)


def posted_scores(release: Release, grades: Grades) -> dict[str, str]:
    """Return what a gradebook gets for each student: a score out of `gradebook_points`, "EX", or nothing."""
    points, posted = gradebook_points(release, grades), {}
    for result in grades.students:
        score = result.score
        if score is not None and result.max_score != points:
            score = score * points / result.max_score if result.max_score else None
        is_excused = result.status == "excused" or (result.status == "final" and score is None)
        posted[result.student.id] = "EX" if is_excused else amount(None if score is None else round(score, 4))
    return posted


def gradebook_rows(release: Release, records: Records, grades: Grades) -> Rows:
    # Canvas takes a column with such words for one of its own totals, and ignores it.
    title = records.column or re.sub(r"(Current|Final) (?=Score|Points|Grade)", r"\1-", release.title)
    students = (result.student for result in grades.students)
    return gradebook_sheet(title, gradebook_points(release, grades), students, posted_scores(release, grades))


def gradebook_sheet(title: str, points: float, students: Iterable[Student], posted: Mapping[str, str]) -> Rows:
    """Yield one column of scores, as Canvas's gradebook imports it."""
    yield *STUDENT_COLUMNS, title
    yield "    Points Possible", "", "", "", "", amount(points)
    for student in students:
        yield *student_cells(student), posted[student.id]


def student_cells(student: Student) -> tuple[str, ...]:
    ids = student.ids
    # A plain roster's id is the institution's, not Canvas's own number.
    sis = ids.get("sis") or ("" if student.id in (ids.get("canvas"), student.email) else student.id)
    return student.name or student.id, ids.get("canvas", ""), sis, ids.get("login") or student.email, student.section
