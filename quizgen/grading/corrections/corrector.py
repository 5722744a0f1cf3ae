"""The grades as they stand, for making a correction: it finds students, questions and parts by what was typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.grading.correction import Correction
from quizgen.grading.names import ReleaseNames
from quizgen.grading.records import Records
from quizgen.grading.results import Grades, StudentResult
from quizgen.releases.model import Release
from quizgen.releases.rosters import StudentIndex
from quizgen.variants.model import Part


class Scope(NamedTuple):
    """A question, as the release names it. An empty part or variant means all of them."""

    question: str
    part: str = ""
    variant: str = ""

    def __str__(self) -> str:
        part = f":{self.part}" if self.part else ""
        return self.question + part + (f" (variant {self.variant})" if self.variant else "")


class Corrector:
    def __init__(self, release: Release, records: Records, grades: Grades, grade: Callable[[Records], Grades]) -> None:
        self.release, self.records, self.grades = release, records, grades
        self.names = ReleaseNames(release)
        self._grade = grade
        self._results = {result.student.id: result for result in grades.students}
        self._index = StudentIndex(result.student for result in grades.students)

    def find_student(self, written: str, place: Place | None = None) -> str:
        if (student := self._index.find(written)) is None:
            raise QuizgenError(f'there is no student "{written}".{suggestion(written, self._results)}', place)
        return student.id

    def find_result(self, student: str) -> StudentResult:
        return self._results[self.find_student(student)]

    def find_scope(self, question: str, part: str = "", variant: str = "") -> Scope:
        """The part may also be written after the question, as `question:part`."""
        if not part and self.names.questions.get(question) is None and ":" in question:
            question, _, part = question.rpartition(":")
        question = self.names.questions.find(question)
        part = part and self.names.parts[question].find(part)
        variant = "" if variant.lower() in ("", "all") else self.names.variants[question].find(variant)
        return Scope(question, part, variant)

    def parts_in(self, scope: Scope) -> list[Part]:
        variants = (
            variant for variant in self.release.variants_of(scope.question) if scope.variant in ("", variant.id)
        )
        return [part for variant in variants for part in variant.parts if scope.part in ("", part.id)]

    @property
    def respondents(self) -> set[str]:
        return {submission.respondent for responses in self.records.responses for submission in responses.submissions}

    def grade_with(self, correction: Correction) -> Grades:
        """Return the grades as they would be after one more correction."""
        return self._grade(self.records.with_corrections([correction]))
