"""Posting totals to a Canvas assignment. Only a final score is ever sent as a number."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from quizgen.errors import QuizgenError
from quizgen.grading.results import Grades, StudentResult, amount
from quizgen.releases.labels import listed
from quizgen.releases.model import Release, Student
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.quizzes import Placed
from quizgen.targets.canvas.api.replies import Assignment, Progress, Submission
from quizgen.targets.canvas.api.students import canvas_ids, enrolled
from quizgen.targets.canvas.gradebook import gradebook_points, posted_scores

EXCUSED = "EX"
UNKNOWN = "ids fit no one student in the course"
_HELD_BACK = {"review": "waits on review", "absent": "absent"}
# Under the other types Canvas may read "4" as the name of a grade, or take only all or nothing.
TAKE_POINTS = ("points", "percent")
_SAME_SCORE = 0.006
"""Canvas may round a score to two decimals."""


@dataclass(frozen=True, slots=True)
class Posting:
    student: Student
    user: int | None
    before: str
    """What Canvas holds: a score, EXCUSED or nothing."""
    grade: str
    """What quizgen gives, likewise."""
    held: str
    """Why it is not sent, if it is not."""


def columns_of(quizzes: Sequence[Placed]) -> dict[str, int]:
    """Return the assignment that takes the scores of each version, or under "" those of all."""
    columns = {one.version: one.quiz.assignment_id for one in quizzes if one.quiz.assignment_id}
    if len(columns) < len(quizzes):
        raise QuizgenError("the quiz is not graded on Canvas, so it has no column. Give an --assignment.")
    return columns


def plan(
    course: Course, release: Release, grades: Grades, columns: Mapping[str, int], *, scale: bool
) -> list[tuple[Assignment, list[Posting]]]:
    """Return what posting to each of the assignments would do, having only read from Canvas."""
    assignments = {version: course.get(Assignment, f"assignments/{number}") for version, number in columns.items()}
    points = gradebook_points(release, grades)
    bonus = sum(slot.points for slot in release.slots if slot.bonus)
    factors = {version: _factor(course, column, points, bonus, scale) for version, column in assignments.items()}
    users = canvas_ids((result.student for result in grades.students), enrolled(course))
    scores, planned = posted_scores(release, grades), []
    for version, assignment in assignments.items():
        results = [result for result in grades.students if version in ("", result.student.paper)]
        postings = _postings(results, users, scores, held_grades(course, assignment), factors[version])
        planned.append((assignment, list(postings)))
    return planned


def _factor(course: Course, assignment: Assignment, points: float, bonus: float, scale: bool) -> float:
    name, possible = f'"{course.site.quoted(assignment.name)}"', assignment.points_possible or 0
    if not assignment.published:
        raise QuizgenError(f"{name} is not published, and Canvas takes no grades until it is.")
    if assignment.grading_type not in TAKE_POINTS or possible <= 0:
        raise QuizgenError(f"{name} takes no points. In Canvas, give it some and display its grade as points.")
    if abs(possible - points) < _SAME_SCORE:
        return 1
    if abs(possible - points - bonus) < _SAME_SCORE:
        raise QuizgenError(
            f"{name} has {amount(possible)} points, which counts the bonus in its maximum. In Canvas, change its "
            f"points to {amount(points)}. For a Classic Quiz, give the bonus question's group 0 points."
        )
    if not scale:
        raise QuizgenError(
            f"{name} has {amount(possible)} points, but the scores are out of {amount(points)}. "
            "Add --scale to keep each student's percentage, or change the points in Canvas."
        )
    return possible / points if points else 1


def _postings(
    results: Sequence[StudentResult],
    users: Mapping[str, int],
    scores: Mapping[str, str],
    gradebook: Mapping[int, str],
    factor: float,
) -> Iterator[Posting]:
    for result in results:
        user, grade = users.get(result.student.id), scores[result.student.id]
        before = gradebook.get(user, "") if user else ""
        if grade not in ("", EXCUSED):
            grade = amount(round(float(grade) * factor, 4))
        if not grade:
            held = _HELD_BACK[result.status]
        elif user is None:
            held = UNKNOWN
        elif is_same_grade(before, grade):
            held = "already on Canvas"
        else:
            # A score would undo the excuse, which someone gave on purpose.
            held = "excused on Canvas" if before == EXCUSED else ""
        yield Posting(result.student, user, before, grade, held)


def held_grades(course: Course, assignment: Assignment) -> dict[int, str]:
    return {
        one.user_id: EXCUSED if one.excused else amount(one.score if one.entered_score is None else one.entered_score)
        for one in course.each(Submission, f"assignments/{assignment.id}/submissions")
    }


def is_same_grade(held: str, grade: str) -> bool:
    return held == grade if {held, grade} & {"", EXCUSED} else abs(float(held) - float(grade)) < _SAME_SCORE


def post(course: Course, assignment: Assignment, postings: Sequence[Posting]) -> None:
    """Send the grades that are not held back, and read them again to see that each arrived."""
    sent = {posting.user: posting for posting in postings if posting.user and not posting.held}
    if not sent:
        return
    data = {
        str(user): {"excuse": True} if one.grade == EXCUSED else {"posted_grade": one.grade}
        for user, one in sent.items()
    }
    job = course.send(Progress, f"assignments/{assignment.id}/submissions/update_grades", {"grade_data": data})
    progress = course.finished("posting the grades", f"/api/v1/progress/{job.id}")
    gradebook = held_grades(course, assignment)
    if lost := [one.student.id for user, one in sent.items() if not is_same_grade(gradebook.get(user, ""), one.grade)]:
        said = f" Canvas said: {course.site.quoted(progress.message)}" if progress.message else ""
        raise QuizgenError(f"Canvas took {len(sent) - len(lost):,} of {len(sent):,} grades, not {listed(lost)}.{said}")
