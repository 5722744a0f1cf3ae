"""An exam's grades, from its uploaded files, its finished online attempts and its corrections."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.records import Answer, Records, Submission
from quizgen.grading.rubrics import Rubrics
from quizgen.service import piles, regrades
from quizgen.service.attempts import answers_at, attempts_at
from quizgen.service.bank import Bank
from quizgen.service.builds import Bundle, Upload, bundled
from quizgen.service.database import Database
from quizgen.service.exams import ONLINE, Exams, StoredExam
from quizgen.service.regrades import RegradeRequest
from quizgen.workflows.correct import Corrected, Ruling, correct_grades, grade_rebuilt, rekey_grades
from quizgen.workflows.grade import Gradebook, graded, parse_responses, with_responses

_GRADEBOOKS_IN_MEMORY = 4


def _as_stored(records: Records) -> Records:
    """Online answers and rubric marks have tables of their own."""
    return replace(records, imports=(ONLINE, *records.imports[1:]), rubric_marks=())


class Gradebooks:
    def __init__(self, database: Database, exams: Exams) -> None:
        self._database, self._exams = database, exams
        self._graded = lru_cache(_GRADEBOOKS_IN_MEMORY)(self._grade)
        self._rubrics = lru_cache(_GRADEBOOKS_IN_MEMORY)(lambda exam: Rubrics(exams.records(exam)))
        self._grading = threading.Lock()

    def basis(self, exam: StoredExam, now: float) -> tuple[StoredExam, tuple[tuple[str, int], ...], int]:
        """Return what changes whenever the grades may have."""
        attempts = attempts_at(self._database, exam.id).values()
        finished = tuple((one.student, one.saves) for one in attempts if one.counts(exam.schedule, now))
        return exam, finished, piles.saves_at(self._database, exam.id)

    def of(self, exam: StoredExam, now: float) -> Gradebook:
        basis = self.basis(exam, now)
        with self._grading:
            return self._graded(*basis)

    def _grade(self, exam: StoredExam, finished: tuple[tuple[str, int], ...], _marked: int) -> Gradebook:
        loaded, records = self._exams.loaded(exam), self._exams.records(exam)
        saved, submissions = answers_at(self._database, exam.id), []
        papers = {student.id: student.paper for student in (*loaded.release.students, *loaded.release.withdrawn)}
        for student, _ in finished:
            answers = (
                Answer(variant.slot, part.id, saved.get(student, {}).get((variant.slot, part.id), ""), variant.id)
                for variant in loaded.release.variants_on(papers[student])
                for part in variant.parts
            )
            submissions.append(Submission({"id": student}, tuple(answers)))
        records = replace(records, imports=(replace(ONLINE, submissions=tuple(submissions)), *records.imports[1:]))
        return graded(loaded.grader, replace(records, rubric_marks=piles.marks_at(self._database, exam.id)))

    def rubrics(self, exam: StoredExam) -> Rubrics:
        return self._rubrics(exam)

    def edit_rubric(self, exam: StoredExam, make: Callable[[Records], list[Correction]], ruling: Ruling) -> None:
        """Record a change of rubric. A grader is waiting, so the class is graded again only when it is asked for."""
        records = self._exams.records(exam)
        self._exams.change(exam, records=records.with_corrections(map(ruling.sign, make(records))))

    def regrade(
        self, exam: StoredExam, request: RegradeRequest, reply: str, made: Sequence[Correction], ruling: Ruling
    ) -> Corrected:
        """Store the reply to a request together with the scores that it changes."""
        outcome = correct_grades(self.of(exam, ruling.now), lambda _: made, ruling)
        answer = partial(regrades.answer, request=request, reply=reply, who=ruling.who)
        self._exams.change(exam, records=_as_stored(outcome.after.records), also=answer)
        return outcome

    def add_files(self, exam: StoredExam, now: float, files: Sequence[Upload], paper: str, attempts: str) -> None:
        book = self.of(exam, now)
        read = (parse_responses(book.release, file.data, file.name, paper) for file in files)
        records = with_responses(book.grader, book.records, read, now, attempts=attempts).records
        self._exams.change(exam, records=_as_stored(records))

    def keep(self, exam: StoredExam, records: Records) -> None:
        """Store records that were worked out from this revision's gradebook."""
        self._exams.change(exam, records=_as_stored(records))

    def correct(self, exam: StoredExam, make: Callable[[Corrector], Correction], ruling: Ruling) -> Corrected:
        return self._stored(
            exam, correct_grades(self.of(exam, ruling.now), lambda corrector: [make(corrector)], ruling), ruling
        )

    def rekey(self, exam: StoredExam, bank: Bank, ruling: Ruling) -> Corrected:
        """Compute the keys again from the bank's files."""
        book = self.of(exam, ruling.now)
        outcome = rekey_grades(book, bank.exam(book.release.sources.exam_text, "exam file"), ruling)
        if not outcome.made:
            raise QuizgenError("No key, mistake or solution has changed. Mend the question file first.")
        return self._stored(exam, outcome, ruling)

    def rebuild(self, exam: StoredExam, bundle: Bundle, ruling: Ruling) -> Corrected:
        """Store an exam that was built again, with the record of any change of points."""
        outcome = grade_rebuilt(self.of(exam, ruling.now), bundle.release, ruling)
        self._exams.change(exam, bundle=bundle, records=_as_stored(outcome.after.records))
        return outcome

    def _stored(self, exam: StoredExam, outcome: Corrected, ruling: Ruling) -> Corrected:
        if not ruling.dry_run:
            release = outcome.after.release
            bundle = None if release is outcome.before.release else bundled(release)
            self._exams.change(exam, bundle=bundle, records=_as_stored(outcome.after.records))
        return outcome
