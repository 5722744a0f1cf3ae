"""Corrections to a total that belong to no part: one student's adjustments, and the class's curve."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput, Offer, OfferedCorrection
from quizgen.grading.results import Shift, amount, counted, signed

_AMOUNT = re.compile(r"(?P<mean>mean[\s=:]*)?(?P<size>[-+]?(?:[0-9]{1,6}\.?[0-9]*|\.[0-9]+))\s*(?P<percent>%)?")


def _in_hundredths(points: float) -> float:
    """Round a shift as pages show it, so that a gradebook does not get 11.4999 for a student who sees 11.5."""
    return round(round(points, 9), 2)


def _read_amount(written: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(written.strip().lower().replace(",", ".").replace("−", "-"))


@dataclass(frozen=True, kw_only=True)
class TotalCorrection(Correction, ABC):
    """Adds points to the totals of its students, or to everyone's if it names none."""

    students: tuple[str, ...] = ()

    @abstractmethod
    def shift(self, max_score: float) -> Shift: ...


@dataclass(frozen=True, kw_only=True)
class AdjustTotal(TotalCorrection, OfferedCorrection):
    kind = "adjust"
    offer = Offer("Add points to one student's total, or take some off", ("student",), ("student",), value="points")
    points: float

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        result, found = corrector.find_result(typed.student), _read_amount(typed.text)
        student = result.student.id
        if not found or found["mean"] or found["percent"] or not (points := _in_hundredths(float(found["size"]))):
            raise QuizgenError(f'"{typed.text[:40]}" is not an adjustment. Write the points to add, such as 2 or -1.5.')
        if not result.parts:
            raise QuizgenError(f"{student} is {result.status}, and has no total to adjust.")
        if abs(points) > max(result.max_score, result.earned):
            raise QuizgenError(f"{signed(points)} is more than the exam's {amount(result.max_score)} points.")
        return cls(summary=f"Adjust the total of {student} by {signed(points)}", students=(student,), points=points)

    def shift(self, max_score: float) -> Shift:
        return Shift("adjust", _in_hundredths(self.points), self.why)


@dataclass(frozen=True, kw_only=True)
class Curve(TotalCorrection, OfferedCorrection):
    """Replaces any earlier curve. A target mean is stored as a shift, so that no regrade moves other students."""

    kind = "curve"
    offer = Offer("Curve every total, by a shift (3 or 5%) or to a mean (mean=75%)", ("assignment",), value="curve")
    points: float = 0.0
    share: float = 0.0
    """Of each student's maximum."""

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        if not (found := _read_amount(typed.text)):
            advice = "Write a shift, as 3 or 5%, or a target, as mean=75%."
            raise QuizgenError(f'"{typed.text[:40]}" is not a curve. {advice}')
        marked = [result for result in corrector.grades.students if result.parts and result.max_score]
        if not marked:
            raise QuizgenError("nobody has a score to curve yet.")
        size, unit = _in_hundredths(float(found["size"])), found["percent"] or ""
        most = 100 if unit else max(result.max_score for result in marked)
        if not (0 if found["mean"] else -most) <= size <= most:
            limit = f"{amount(most)}{unit or ' points, so add %'}"
            raise QuizgenError(f"{amount(size)}{unit} is outside the exam's {limit}.")
        target = f", to a mean of {amount(size)}{unit}" if found["mean"] else ""
        if target:
            if waiting := sum(result.score is None for result in marked):
                raise QuizgenError(f"the mean is not known until the review of {counted(waiting, 'student')} is done.")
            totals = [
                (result.raw + result.shifted("adjust")) * (100 / result.max_score if unit else 1) for result in marked
            ]
            size = _in_hundredths(_shift_to_mean(totals, size))
        summary = f"Curve every total by {signed(size)}{unit}{target}"
        return cls(summary=summary, share=size / 100) if unit else cls(summary=summary, points=size)

    def shift(self, max_score: float) -> Shift:
        return Shift("curve", _in_hundredths(self.points + self.share * max_score), self.why)


def _shift_to_mean(totals: Sequence[float], mean: float) -> float:
    """No total goes below zero, so those that would are left out of the sum, until none is."""
    above = list(totals)
    while True:
        shift = mean * len(totals) / len(above) - fmean(above)
        kept = [total for total in above if total + shift >= 0]
        if len(kept) in (0, len(above)):
            return shift
        above = kept
