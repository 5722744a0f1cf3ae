"""Corrections, review decisions and replies to regrade requests. Each grades the class before and after."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.grading.regrades import regrade, with_same_answer
from quizgen.grading.results import ReviewItem, StudentResult, amount, counted
from quizgen.grading.review import decide
from quizgen.service.assignments.releases import get_release, stage_release
from quizgen.service.bank.course_files import bank_of
from quizgen.service.courses.model import Role
from quizgen.service.grading.books import grade_assignment, record_and_finish
from quizgen.service.grading.regrades import requests_at, store_reply
from quizgen.service.jobs.model import BUILDS, MARKING, Job, Message, Outcome, Preview, PreviewedJob, Run
from quizgen.workflows.correct import Corrected, Ruling, correct_grades, rekey_grades

_REGRADE_REASON = "A regrade request."
"""The reply is for the student who asked. Others whose score it raises are told only this."""


def _total(result: StudentResult | None) -> str:
    if result is None:
        return "not listed"
    return f"{amount(round(result.earned, 3))} / {amount(result.max_score)}" if result.parts else result.status


def preview_changes(title: str, corrected: Corrected, *notes: str) -> Preview:
    rows = []
    for change in corrected.changes:
        student = next(result.student for result in (change.after, change.before) if result)
        rows.append((f"{student.name} {student.id}".strip(), _total(change.before), _total(change.after)))
    count = f"{counted(len(rows), 'score')} would change."
    columns = "Student", "Before", "After"
    return Preview(title=title, notes=(count, *notes), columns=columns, rows=tuple(rows), needs_reason=True)


def _say_recorded(corrected: Corrected) -> Outcome:
    return Outcome.saying(f"Recorded. {counted(len(corrected.changes), 'score')} changed.")


class Correct(PreviewedJob):
    lane = MARKING
    title = "Grading with the correction"
    role = Role.HEAD_ASSISTANT
    kind: str
    typed: CorrectionInput
    keep_higher: bool = False

    def run(self, run: Run) -> Outcome:
        before, create = grade_assignment(run.service, run.assignment), offered_corrections()[self.kind].create
        ruling = Ruling(run.who, self.why, run.service.clock(), self.keep_higher)
        corrected = correct_grades(before.book, lambda corrector: [create(corrector, self.typed)], ruling)
        preview = self.needs_confirming(preview_changes(corrected.made[-1].summary, corrected))
        return preview or record_and_finish(run, before, corrected.after, _say_recorded(corrected))


class Rekey(PreviewedJob):
    """Computes the keys again from the bank's files."""

    lane = BUILDS
    title = "Computing the keys again"
    role = Role.HEAD_ASSISTANT
    keep_higher: bool = False

    def run(self, run: Run) -> Outcome:
        before = grade_assignment(run.service, run.assignment)
        exam = bank_of(run.service, before.course).exam(before.book.release.sources.exam_text, "exam file")
        corrected = rekey_grades(before.book, exam, Ruling(run.who, self.why, run.service.clock(), self.keep_higher))
        if not corrected.made:
            raise QuizgenError("No key, mistake or solution has changed. Mend the question first.")
        if preview := self.needs_confirming(preview_changes(corrected.made[-1].summary, corrected)):
            return preview
        roster_version = get_release(run.service.database, before.assignment.release).roster_version
        staged = stage_release(run.service, before.course, corrected.after.release, roster_version=roster_version)
        return record_and_finish(run, before, corrected.after, _say_recorded(corrected), staged=staged)


class Decision(BaseModel):
    item: str
    label: str
    """Names the item in a refusal, also once it has left the queue."""
    score: float | None = None
    read_as: str = ""
    belongs_to: str = ""

    def __str__(self) -> str:
        return self.belongs_to or (f'"{self.read_as}"' if self.score is None else f"{amount(self.score)} points")

    def for_item(self, corrector: Corrector, item: ReviewItem | None) -> Correction:
        if item is None:
            raise QuizgenError(f"Somebody has decided this already. Your decision ({self}) was not recorded.")
        if not item.question and not self.belongs_to:
            raise QuizgenError("Say whose answers these are.")
        if item.question and (self.score is None) == (not self.read_as):
            raise QuizgenError("Give the points." if item.concern == "text" else "Give either points or a reading.")
        if (self.score or 0) > item.points + 1e-6:
            raise QuizgenError(f"The score is {amount(self.score)}. Write a number from 0 to {amount(item.points)}.")
        return decide(corrector, item, score=self.score, read_as=self.read_as, belongs_to=self.belongs_to)


class DecideReview(Job):
    """One refused decision does not cost the others. It fails only if none can be recorded."""

    lane = MARKING
    title = "Recording the decisions"
    decisions: tuple[Decision, ...]
    why: str = ""

    def _make_corrections(self, corrector: Corrector, refusals: list[str]) -> Sequence[Correction]:
        waiting, made, named = {item.id: item for item in corrector.grades.review}, [], set()
        for decision in self.decisions:
            try:
                if decision.belongs_to.casefold() in named:
                    raise QuizgenError(f"{decision.belongs_to} is named for two papers.")
                made.append(decision.for_item(corrector, waiting.get(decision.item)))
                named |= {decision.belongs_to.casefold()} - {"", "nobody"}
            except QuizgenError as error:
                refusals.append(f"{decision.label}: {error.message}" if decision.label else error.message)
        if not made:
            raise QuizgenError(" ".join(refusals))
        return made

    def run(self, run: Run) -> Outcome:
        before, refusals = grade_assignment(run.service, run.assignment), list[str]()
        make = partial(self._make_corrections, refusals=refusals)
        corrected = correct_grades(before.book, make, Ruling(run.who, self.why, run.service.clock()))
        count = len(corrected.made)
        messages = [
            Message(
                "The decision is recorded." if len(self.decisions) == 1 else f"{counted(count, 'decision')} recorded."
            )
        ]
        if refusals:
            messages.append(Message(f"{len(refusals)} not recorded. {' '.join(refusals)}", "wrong"))
        return record_and_finish(run, before, corrected.after, Outcome(messages=tuple(messages)))


class AnswerRegrade(Job):
    """Stores the reply to a request together with the scores that it changes."""

    lane = MARKING
    title = "Recording the reply"
    student: str
    question: str
    part: str
    reply: str
    score: float | None = None
    extend: bool = False

    def run(self, run: Run) -> Outcome:
        own = requests_at(run.service.database, run.assignment, self.student)
        request = next((asked for asked in own if (asked.question, asked.part) == (self.question, self.part)), None)
        if request is None:
            raise QuizgenError("There is no such request.")
        before = grade_assignment(run.service, run.assignment)
        book, made = before.book, []
        if self.score is not None:
            result = book.part_of(self.student, self.question, self.part)
            if not (result and result.points):
                raise QuizgenError("This part no longer counts for this student, so leave the points empty.")
            if self.score > result.points + 1e-6:
                raise QuizgenError(
                    f"The score is {amount(self.score)}. Write a number from 0 to {amount(result.points)}."
                )
            others = with_same_answer(book.release, book.grades, self.student, result) if self.extend else {}
            made = regrade(self.student, result, self.score, others)
        elif self.extend:
            raise QuizgenError("Give the points that everyone with this answer gets. Nothing was recorded.")
        corrected = correct_grades(book, lambda _: made, Ruling(run.who, _REGRADE_REASON, run.service.clock()))
        number = len(corrected.after.records.corrections) if made else None
        changed = counted(len(corrected.changes), "score")
        outcome = Outcome.saying(f"The reply is on the student's feedback page. {changed} changed.")
        reply = partial(store_reply, request=request, reply=self.reply, who=run.who, correction=number)
        return record_and_finish(run, before, corrected.after, outcome, also=reply)
