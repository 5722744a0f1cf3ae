"""Running `check` on a question that is being written."""

from __future__ import annotations

from quizgen.authoring.questions import Question
from quizgen.checking.questions import check_question
from quizgen.errors import QuizgenError
from quizgen.grading.results import counted
from quizgen.service.bank.course_files import bank_of
from quizgen.service.courses.reads import get_course
from quizgen.service.jobs.model import Job, Lane, Message, Outcome, Run
from quizgen.variants.context import Settings

DRAWS = 50


class CheckDraft(Job):
    lane = Lane("checks", idle_seconds=120)
    title = "Checking a question"
    name: str
    text: str

    def run(self, run: Run) -> Outcome:
        try:
            draft = bank_of(run.service, get_course(run.service.database, run.course)).draft(self.name, self.text)
        except QuizgenError as error:
            return Outcome(messages=(Message(str(error), "wrong"),))
        if not isinstance(draft, Question):
            return Outcome()
        report = check_question(draft, Settings(), DRAWS, least_variants=1)
        passed = f"No fault in {counted(report.draws, 'draw')}, which gave {counted(report.distinct, 'variant')}."
        findings = [Message(fault, "wrong") for fault in report.faults.values()] or [Message(passed)]
        return Outcome(messages=(*findings, *(Message(note, "warning") for note in report.notes)))
