"""Changes to a total that belong to no part: one student's adjustments, and the class's curve."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from statistics import fmean

from quizgen.errors import QuizgenError
from quizgen.grading.records import Correction
from quizgen.grading.results import Grades, Shift, StudentResult, amount, counted, signed

SHIFTS = ("adjust", "curve")
_AMOUNT = re.compile(r"(?P<mean>mean[\s=:]*)?(?P<size>[-+]?(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+))\s*(?P<percent>%)?")


def _in_hundredths(points: float) -> float:
    """Round a shift as pages show it, so that a gradebook does not get 11.4999 for a student who sees 11.5."""
    return round(round(points, 9), 2)


def _read(written: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(written.strip().lower().replace(",", ".").replace("−", "-"))


def adjustment(result: StudentResult, written: str) -> Correction:
    """Return the correction that adds points to one student's total."""
    found, student = _read(written), result.student.id
    if not found or found["mean"] or found["percent"] or not (points := _in_hundredths(float(found["size"]))):
        raise QuizgenError(f'"{written[:40]}" is not an adjustment. Write the points to add, such as 2 or -1.5.')
    if not result.parts:
        raise QuizgenError(f"{student} is {result.status}, and has no total to adjust.")
    if abs(points) > max(result.max_score, result.earned):
        raise QuizgenError(f"{signed(points)} is more than the exam's {amount(result.max_score)} points.")
    return Correction("adjust", f"Adjust the total of {student} by {signed(points)}", (student,), points=points)


def curve(grades: Grades, written: str) -> Correction:
    """Return the correction that shifts every total. A target mean is fixed as a shift, so no regrade moves others."""
    if not (found := _read(written)):
        raise QuizgenError(f'"{written[:40]}" is not a curve. Write a shift, as 3 or 5%, or a target, as mean=75%.')
    marked = [result for result in grades.students if result.parts and result.max_score]
    if not marked:
        raise QuizgenError("nobody has a score to curve yet.")
    size, unit = _in_hundredths(float(found["size"])), found["percent"] or ""
    most = 100 if unit else max(result.max_score for result in marked)
    if not (0 if found["mean"] else -most) <= size <= most:
        raise QuizgenError(f"{amount(size)}{unit} is outside the exam's {amount(most)}{unit or ' points, so add %'}.")
    target = f", to a mean of {amount(size)}{unit}" if found["mean"] else ""
    if target:
        if waiting := sum(result.score is None for result in marked):
            raise QuizgenError(f"the mean is not known until the review of {counted(waiting, 'student')} is done.")
        totals = [(one.raw + one.shifted("adjust")) * (100 / one.max_score if unit else 1) for one in marked]
        size = _in_hundredths(_shift_to_mean(totals, size))
    summary = f"Curve every total by {signed(size)}{unit}{target}"
    return Correction("curve", summary, credit=size / 100) if unit else Correction("curve", summary, points=size)


def _shift_to_mean(totals: Sequence[float], mean: float) -> float:
    """No total goes below zero, so those that would are left out of the sum, until none is."""
    above = list(totals)
    while True:
        shift = mean * len(totals) / len(above) - fmean(above)
        kept = [total for total in above if total + shift >= 0]
        if len(kept) in (0, len(above)):
            return shift
        above = kept


class Shifts:
    """The standing adjustments, which add up, and the last curve, which replaces any before it."""

    def __init__(self, standing: Sequence[Correction]) -> None:
        self._curve = [one for one in standing if one.kind == "curve"][-1:]
        self._own: dict[str, list[Correction]] = {}
        for one in standing:
            if one.kind == "adjust":
                self._own.setdefault(one.students[0], []).append(one)

    def of(self, student: str, most: float) -> Iterator[Shift]:
        for one in (*self._own.get(student, ()), *self._curve):
            if points := _in_hundredths(one.points + (one.credit or 0) * most):
                yield Shift("curve" if one.kind == "curve" else "adjust", points, one.told)
