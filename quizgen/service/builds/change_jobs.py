"""Changing an exam that is built: its wording and points at any time, and its questions until somebody has sat it."""

from __future__ import annotations

import difflib
from collections import Counter
from dataclasses import replace

from sqlalchemy import Connection

from quizgen.authoring.exams import Exam
from quizgen.errors import QuizgenError
from quizgen.grading.corrections.history import ChangePoints
from quizgen.grading.corrections.identities import WithdrawStudent
from quizgen.releases.corrections import amended, to_reprint
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam, refrozen
from quizgen.service.assignments.actions import switch_release, times_in, write_settings
from quizgen.service.assignments.reads import get_assignment
from quizgen.service.assignments.releases import find_release, get_release, load_release
from quizgen.service.attempts.reads import has_anyone_started
from quizgen.service.bank.course_files import bank_of
from quizgen.service.builds.archives import NO_FILES, add_to_release, stage_with_files
from quizgen.service.builds.editing import take_over_file, with_exam_text, with_schedule
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.db.tokens import digest
from quizgen.service.errors import Conflict
from quizgen.service.grading.books import GradedAssignment, grade_assignment, record_and_finish, with_roster_details
from quizgen.service.grading.correction_jobs import preview_changes
from quizgen.service.jobs.model import BUILDS, Job, Message, Outcome, Preview, PreviewedJob, Run
from quizgen.workflows.build import BuildRequest, create_release
from quizgen.workflows.correct import Ruling, grade_rebuilt
from quizgen.workflows.grade import Gradebook, graded, grader_for

_NEW_PAPERS = (
    "Nobody has sat this exam here, so every paper is drawn anew. The links and the schedule stay.",
    "Papers that are printed or uploaded elsewhere can no longer be graded. If students have written those, go back.",
)
_HAS_BEEN_SAT = (
    "This exam has answers or corrections, so only its wording and points can change. Under Questions, you can drop "
    "a question, or compute the keys again."
)
_MOST_LINES_SHOWN = 200
_OF_NO_QUESTION = ChangePoints, WithdrawStudent
"""The corrections that still hold when the questions change."""


def sources_digest(release: Release) -> str:
    """Return what changes with an exam's wording and questions, but not with its dates or students."""
    entries = [item.entry for item in frozen_exam(release).items]
    return digest(release.seed, release.title, release.instructions, repr((entries, release.sources.questions)))


def _changed_lines(old: Release, new: Release) -> tuple[tuple[str, ...], ...]:
    files = [("the exam file", old.sources.exam_text, new.sources.exam_text)]
    files += [(name, old.sources.questions.get(name, ""), text) for name, text in new.sources.questions.items()]
    rows = [
        (name, "removed" if line[0] == "-" else "added", line[2:])
        for name, before, after in files
        for line in difflib.ndiff(before.splitlines(), after.splitlines())
        if before and line[0] in "+-"
    ]
    return tuple(rows[:_MOST_LINES_SHOWN])


class ChangeExam(PreviewedJob):
    """With neither `text` nor `restore`, it takes over the bank's files as they are now."""

    lane = BUILDS
    title = "Changing the exam"
    role = Role.INSTRUCTOR
    text: str = ""
    restore: str = ""
    """The release from before an earlier change."""

    def _target(self, run: Run, before: GradedAssignment, release: Release) -> tuple[Release, Exam]:
        """Return a release that has the wanted sources, and their exam."""
        database, bank = run.service.database, bank_of(run.service, before.course)
        if self.restore:
            if find_release(database, self.restore) is None:
                raise QuizgenError("That change is too old to be undone. Edit the exam instead.")
            earlier = with_schedule(load_release(database, self.restore), before.assignment)
            return earlier, frozen_exam(earlier)
        if self.text:
            return with_exam_text(release, self.text), bank.exam(self.text, "exam file", frozen_exam(release))
        draft = take_over_file(bank, release)
        return draft, bank.exam(draft.sources.exam_text, "exam file")

    def run(self, run: Run) -> Outcome:
        before = grade_assignment(run.service, run.assignment)
        release = with_schedule(before.book.release, before.assignment)
        target, exam = self._target(run, before, release)
        records = before.book.records
        with run.service.database.engine.connect() as connection:
            is_sat = len(records.imports) > 1 or has_anyone_started(connection, run.assignment)
        is_sat = is_sat or not all(isinstance(made, _OF_NO_QUESTION) for made in records.corrections)
        try:
            changed = amended(release, exam)
        except QuizgenError as error:
            if is_sat:
                raise QuizgenError(f"{error} {_HAS_BEEN_SAT}") from None
            return self._draw_anew(run, before, release, target, exam)
        changed = replace(changed, sources=replace(changed.sources, exam_as_read=target.sources.exam_as_read))
        if not (lines := _changed_lines(release, changed)) and changed.variants == release.variants:
            raise QuizgenError("Nothing differs from the exam as it is.")
        changed = add_to_release(changed, BuildRequest())
        corrected = grade_rebuilt(before.book, changed, Ruling(run.who, self.why, run.service.clock()))
        preview = None
        if any(change.before and change.before.parts for change in corrected.changes):
            edits = (f"In {name}, {what}: {line}" for name, what, line in lines)
            preview = preview_changes("Change the exam, and grade again", corrected, *edits)
        elif not (self.text or self.restore):
            preview = Preview(title="Take over these changes", columns=("File", "Change", "Line"), rows=lines)
        if preview and (unconfirmed := self.needs_confirming(preview)):
            return unconfirmed
        labels = to_reprint(release, changed)
        reprint = f"Reprint or upload again the papers of: {listed(labels)}." if labels else "No paper changed."
        return self._finish(run, before, release, corrected.after, f"The exam is changed. {reprint}")

    def _draw_anew(self, run: Run, before: GradedAssignment, release: Release, target: Release, exam: Exam) -> Outcome:
        lines = _changed_lines(release, replace(target, sources=refrozen(target.sources, exam)))
        preview = Preview(title="Draw new papers", notes=_NEW_PAPERS, columns=("File", "Change", "Line"), rows=lines)
        if unconfirmed := self.needs_confirming(preview):
            return unconfirmed
        students = [replace(student, paper="") for student in (*release.students, *release.withdrawn)]
        kinds = Counter(paper.kind for paper in release.papers.values())
        request = BuildRequest(students, kinds["version"], kinds["spare"], release.targets)
        if self.restore:
            fresh = add_to_release(target, request)
        else:
            fresh = create_release(exam, release.name, refrozen(target.sources, exam), request)
        fresh = fresh.withdrawing(before.book.records.withdrawn)
        after = graded(grader_for(fresh), before.book.records)
        return self._finish(run, before, release, after, "The exam is changed, and has new papers.", is_new=True)

    def _finish(
        self, run: Run, before: GradedAssignment, old: Release, after: Gradebook, message: str, *, is_new: bool = False
    ) -> Outcome:
        stored = get_release(run.service.database, before.assignment.release)
        staged = stage_with_files(run.service, before.course, after.release, stored.roster_version)
        times = {name: time for name, time in times_in(after.release).items() if time != times_in(old)[name]}

        def write_times(connection: Connection) -> None:
            write_settings(connection, run.assignment, **times)
            if is_new and has_anyone_started(connection, run.assignment):
                raise Conflict

        undo = {"restore": stored.id, "sources": sources_digest(after.release)}
        outcome = Outcome(messages=(Message(message),), data=None if self.restore else dict(undo))
        return record_and_finish(run, before, after, outcome, staged=staged, also=write_times)


class ChangeFiles(Job):
    """Sets which targets' files are made, and adds spare papers."""

    lane = BUILDS
    title = "Making the files"
    targets: tuple[str, ...]
    spares: int = 0

    def run(self, run: Run) -> Outcome:
        service, database = run.service, run.service.database
        course, assignment = get_course(database, run.course), get_assignment(database, run.assignment)
        release = with_roster_details(
            load_release(database, assignment.release), assignment, roster_of(database, course)
        )
        request = BuildRequest(spares=self.spares, targets=self.targets or NO_FILES)
        release = add_to_release(replace(with_schedule(release, assignment), targets=()), request)
        staged = stage_with_files(service, course, release, get_release(database, assignment.release).roster_version)
        outcome = Outcome.saying("The files are made. Everyone who had a paper has the same one.")
        with run.finishing(outcome) as connection:
            switch_release(connection, assignment, staged, release, service.clock())
        return outcome
