"""Updating the stored marks, and importing files of responses."""

from __future__ import annotations

from quizgen.service.assignments.changes import assignments_being_marked
from quizgen.service.context import Service
from quizgen.service.db.files import StoredFile, read_file
from quizgen.service.grading.books import grade_assignment, record_and_finish
from quizgen.service.grading.marks import update_marks
from quizgen.service.jobs.model import MARKING, Job, Outcome, Run, chore
from quizgen.service.jobs.queue import ensure_job
from quizgen.workflows.grade import parse_responses, with_responses


class UpdateMarks(Job):
    lane = MARKING
    title = "Updating the marks"

    def run(self, run: Run) -> Outcome:
        update_marks(run.service, run.assignment)
        return Outcome()


@chore(every=0)
def queue_marking(service: Service) -> None:
    for assignment, course in assignments_being_marked(service.database).items():
        ensure_job(service, UpdateMarks(), course, assignment)


class ImportResponses(Job):
    lane = MARKING
    title = "Grading the responses"
    files: tuple[StoredFile, ...]
    paper: str = ""
    attempts: str = ""

    def run(self, run: Run) -> Outcome:
        before = grade_assignment(run.service, run.assignment)
        book, database = before.book, run.service.database
        read = (
            parse_responses(book.release, read_file(database, file.id), file.name, self.paper) for file in self.files
        )
        after = with_responses(book.grader, book.records, read, run.service.clock(), attempts=self.attempts)
        is_new = after.records != book.records
        outcome = Outcome.saying("The responses are graded." if is_new else "Those responses were here already.")
        return record_and_finish(run, before, after, outcome)
