"""Corrections that say whose answers and papers are whose, and who is in the class."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, replace
from typing import Self

from quizgen.errors import QuizgenError
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput, Offer, OfferedCorrection
from quizgen.grading.names import Names
from quizgen.grading.results import amount

PREFERENCES = {"own": ", whose own answers count first", "row": ", and that row's answers count first"}


def _find_respondent(corrector: Corrector, written: str) -> str:
    return Names(sorted(corrector.respondents), "no file has the respondent").find(written)


@dataclass(frozen=True, kw_only=True)
class AssignPaper(OfferedCorrection):
    kind = "paper"
    offer = Offer("Say which version or spare paper a student took", ("student",), ("student",), value="label")
    student: str
    paper: str

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        paper, student = corrector.names.papers.find(typed.text), typed.student
        if corrector.release.students or student not in corrector.respondents:
            student = corrector.find_student(student)
        return cls(summary=f"{student} took the paper {paper}", student=student, paper=paper)


@dataclass(frozen=True, kw_only=True)
class IdentifyRespondent(OfferedCorrection):
    kind = "respondent"
    offer = Offer("Give the rows under an unknown id to a student", ("student",), ("student",), ("prefer",), "id")
    respondent: str
    student: str
    prefer: str = ""
    """Whose answer counts where both have one: "row" or "own"."""

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        respondent, result = _find_respondent(corrector, typed.text), corrector.find_result(typed.student)
        prefer = typed.prefer and Names(PREFERENCES, "there is no choice").find(typed.prefer)
        summary = f'The respondent "{respondent}" is {result.student.id}{PREFERENCES.get(prefer, "")}'
        correction = cls(summary=summary, respondent=respondent, student=result.student.id, prefer=prefer)
        if not prefer and any(part.answer for part in result.parts):
            correction._refuse_clash(corrector)
        return correction

    def _refuse_clash(self, corrector: Corrector) -> None:
        """Where the row and the student answer a part differently, a person must say which counts."""
        results = [
            result
            for prefer in PREFERENCES
            for result in corrector.grade_with(replace(self, prefer=prefer)).students
            if result.student.id == self.student
        ]
        if len({tuple(part.answer for part in result.parts) for result in results}) > 1:
            own, row = (f"{amount(result.earned)}/{amount(result.max_score)}" for result in results)
            options = ["--respondent", self.respondent, "--student", self.student, "--prefer", "own"]
            raise QuizgenError(
                f"{self.student} already has other answers. With their own they have {own}, and with those of "
                f'"{self.respondent}" {row}. Give the row to them as a correction, and prefer "own" or "row".',
                command_hint=f"That is: {shlex.join(options)}",
            )


@dataclass(frozen=True, kw_only=True)
class IgnoreRespondent(OfferedCorrection):
    kind = "ignore"
    offer = Offer("Leave out the rows under an unknown id", ("assignment",), value="id")
    respondent: str

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        respondent = _find_respondent(corrector, typed.text)
        return cls(summary=f'Leave out the respondent "{respondent}"', respondent=respondent)


@dataclass(frozen=True, kw_only=True)
class RestoreZeros(OfferedCorrection):
    kind = "restore_zeros"
    offer = Offer("Match ids that lost their leading zeros", ("assignment",))

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        return cls(summary="Match ids that lost their leading zeros with the roster's")


@dataclass(frozen=True, kw_only=True)
class WithdrawStudent(OfferedCorrection):
    kind = "withdraw"
    offer = Offer("Withdraw a student", ("student",), ("student",))
    student: str

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        student, roster = corrector.find_student(typed.student), [member.id for member in corrector.release.students]
        if student not in roster or len(roster) == 1:
            raise QuizgenError(f"{student} cannot be withdrawn: only a student on the roster can, and one must stay.")
        return cls(summary=f"Withdraw the student {student}", student=student)

    @property
    def withdrawn_students(self) -> tuple[str, ...]:
        return (self.student,)
