"""How a grade was reached, in sentences for the student."""

from __future__ import annotations

from quizgen.course.gradebook import StudentGrade, Total
from quizgen.course.lateness import Status
from quizgen.course.model import Course
from quizgen.grading.results import amount, counted

_STATUSES: dict[Status, str] = {
    "graded": "",
    "missing": "Nothing was handed in.",
    "in_progress": "It counts in your grade so far once it is due.",
    "waiting": "An answer waits to be marked by a person.",
    "ungraded": "Not yet graded.",
    "excused": "Excused. It does not count.",
}


def rounded(points: float | None) -> str:
    return amount(None if points is None else round(points, 2))


def explain_assignment(course: Course, student: StudentGrade, name: str) -> str:
    """Return what a student should know beside an assignment's score. It is empty if the score says it all."""
    grade, assignment = student.assignments[name], course.assignments[name]
    sentences = [_STATUSES[grade.status]]
    if grade.days_late:
        used = f", using {counted(grade.free_days, 'free day')}" if grade.free_days else ""
        sentences.append(f"{counted(grade.days_late, 'day')} late{used}.")
    if grade.score is not None and (lost := grade.before_lateness + grade.forgiven - grade.score) > 1e-6:
        sentences.append(f"Your answers are worth {rounded(grade.before_lateness)}, and lateness cost {rounded(lost)}.")
    if grade.forgiven:
        sentences.append(f"Free polls added {rounded(grade.forgiven)}.")
    if not course.counts(assignment):
        sentences.append("It is not part of the course grade.")
    elif name in student.current.categories[assignment.category].dropped:
        sentences.append("Dropped, which gives you the best result.")
    return " ".join(filter(None, sentences))


def explain_total(course: Course, total: Total) -> list[str]:
    """Return a sentence for each category, and one for how they were combined."""
    sentences, weights = [], 0.0
    for name, grade in total.categories.items():
        label = name or ("Other work" if course.categories else "All work")
        if grade.percent is None and (course.is_weighted or not grade.score):
            sentences.append(f"{label}: nothing counts yet.")
            continue
        sentence = f"{label}: {rounded(grade.score)} of {rounded(grade.points)} points"
        if course.is_weighted:
            weights += (weight := course.categories[name].weight or 0)
            sentence += f" is {amount(grade.percent)}%, with a weight of {amount(weight)}"
        dropped = ", ".join(course.assignments[assignment].label for assignment in grade.dropped)
        sentences.append(f"{sentence}, after dropping {dropped}." if dropped else f"{sentence}.")
    if total.percent is not None:
        how = "Weighted, these make" if course.is_weighted else "Added up, these make"
        if course.is_weighted and weights < 99.98:
            how = f"These weights add up to {amount(weights)}. Scaled up to 100, they make"
        sentences.append(f"{how} {amount(total.percent)}%.")
    return sentences
