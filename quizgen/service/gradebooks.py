"""An exam's grades, from its uploaded files, its finished online attempts and its corrections."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import get_args

from quizgen.errors import QuizgenError
from quizgen.grading.corrections import Corrector, Outcome, corrected, rekey_correction
from quizgen.grading.readers import parse_responses
from quizgen.grading.records import Answer, AttemptRule, Correction, Records, Submission
from quizgen.grading.results import Grades, StudentResult
from quizgen.grading.scoring import Grader
from quizgen.releases.model import Release
from quizgen.service.attempts import answers_at, attempts_at
from quizgen.service.bank import Bank
from quizgen.service.builds import Upload, built, with_new_keys
from quizgen.service.database import Database
from quizgen.service.exams import ONLINE, Exams, StoredExam

_GRADEBOOKS_IN_MEMORY = 4


@dataclass(frozen=True, slots=True)
class Gradebook:
    release: Release
    records: Records
    grades: Grades

    def result_of(self, student: str) -> StudentResult | None:
        """Return a student's marks, if they have any."""
        return next((one for one in self.grades.students if one.student.id == student and one.parts), None)


@dataclass(frozen=True, slots=True)
class Ruling:
    """Who corrects the grades, and how."""

    who: str
    why: str
    now: float
    keep_higher: bool = False
    dry_run: bool = False

    def applied(self, grader: Grader, book: Gradebook, made: Sequence[Correction]) -> Outcome:
        when = datetime.fromtimestamp(self.now, UTC).isoformat(timespec="seconds")
        signed = {"who": self.who, "why": self.why, "when": when}
        return corrected(grader, book.records, made, **signed, keep_higher=self.keep_higher, before=book.grades)


def _as_stored(records: Records) -> Records:
    return replace(records, imports=(ONLINE, *records.imports[1:]))


class Gradebooks:
    def __init__(self, database: Database, exams: Exams) -> None:
        self._database, self._exams = database, exams
        self._graded = lru_cache(_GRADEBOOKS_IN_MEMORY)(self._grade)
        self._grading = threading.Lock()

    def of(self, exam: StoredExam, now: float) -> Gradebook:
        attempts = attempts_at(self._database, exam.id).values()
        finished = tuple((one.student, one.saves) for one in attempts if one.counts(exam.schedule, now))
        with self._grading:
            return self._graded(exam, finished)

    def _grade(self, exam: StoredExam, finished: tuple[tuple[str, int], ...]) -> Gradebook:
        loaded, records = self._exams.loaded(exam), self._exams.records(exam)
        saved, submissions = answers_at(self._database, exam.id), []
        for student, _ in finished:
            answers = (
                Answer(variant.slot, part.id, saved.get(student, {}).get((variant.slot, part.id), ""), variant.id)
                for variant in loaded.release.variants_on(loaded.students[student].paper)
                for part in variant.parts
            )
            submissions.append(Submission({"id": student}, tuple(answers)))
        records = replace(records, imports=(replace(ONLINE, submissions=tuple(submissions)), *records.imports[1:]))
        return Gradebook(loaded.release, records, loaded.grader.grades(records))

    def add_files(self, exam: StoredExam, now: float, files: Sequence[Upload], paper: str, attempts: str) -> None:
        book = self.of(exam, now)
        records = book.records
        for file in files:
            records = records.with_responses(parse_responses(book.release, file.data, file.name, paper))
        records = replace(
            records, attempts=next((one for one in get_args(AttemptRule) if one == attempts), records.attempts)
        )
        # Some faults of a file show only in grading, and such a file must not be kept.
        self._exams.loaded(exam).grader.grades(records)
        self._exams.change(exam, records=_as_stored(records))

    def correct(self, exam: StoredExam, make: Callable[[Corrector], Correction], ruling: Ruling) -> Outcome:
        book = self.of(exam, ruling.now)
        made = make(Corrector(book.release, book.records, book.grades))
        outcome = ruling.applied(self._exams.loaded(exam).grader, book, [made])
        if not ruling.dry_run:
            self._exams.change(exam, records=_as_stored(outcome.records))
        return outcome

    def rekey(self, exam: StoredExam, bank: Bank, ruling: Ruling) -> Outcome:
        """Compute the keys again from the bank's files."""
        book = self.of(exam, ruling.now)
        release = with_new_keys(bank, book.release)
        if (made := rekey_correction(book.release, release)) is None:
            raise QuizgenError("No key, mistake or solution has changed. Mend the question file first.")
        outcome = ruling.applied(Grader(release), book, [made])
        if not ruling.dry_run:
            bundle = built(bank, release.sources.exam_text, release=release)
            self._exams.change(exam, bundle=bundle, records=_as_stored(outcome.records))
        return outcome
