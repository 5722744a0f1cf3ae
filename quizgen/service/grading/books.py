"""Grading a whole assignment from its facts. It takes seconds for a large class, so only jobs do it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby

from sqlalchemy import Connection

from quizgen.grading.hand_ins import check_submission
from quizgen.grading.records import Answer, Submission
from quizgen.grading.results import counted
from quizgen.grading.scoring import Grader
from quizgen.marking.widgets import Upload
from quizgen.releases.model import Release
from quizgen.service.assignments.actions import switch_release
from quizgen.service.assignments.changes import unmarked_changes
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import get_assignment
from quizgen.service.assignments.releases import StoredRelease, load_release
from quizgen.service.assignments.rules import moment_in
from quizgen.service.attempts.actions import submit_ended_attempts
from quizgen.service.attempts.submissions import StoredSubmission, checks_by_question, submissions_at
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import Roster, get_course, roster_of
from quizgen.service.db.engine import Database
from quizgen.service.grading.records import ONLINE, RecordsChange, load_records
from quizgen.service.grading.rubric_marks import AnswerKey, latest_rubric_marks
from quizgen.service.jobs.model import Outcome, Run
from quizgen.service.programs.runs import load_runs
from quizgen.service.uploads.reads import UploadedPages, pictures_named, uploaded_pages
from quizgen.variants.model import Part, Variant
from quizgen.workflows.grade import Gradebook, graded, grader_for


@dataclass(frozen=True)
class GradedAssignment:
    course: Course
    assignment: Assignment
    book: Gradebook
    changes: frozenset[str]
    """The unmarked changes that it takes in. They are read before the facts, so that none is missed."""
    submissions: list[StoredSubmission]
    mark_numbers: Mapping[AnswerKey, int]
    """The number of each written answer's latest rubric mark."""


_last_recorded: dict[str, GradedAssignment] = {}
"""What the last job recorded, which the job that updates the marks would otherwise grade again."""


def with_roster_details(release: Release, assignment: Assignment, roster: Roster) -> Release:
    """Return a release whose students have today's names and accommodations, and without those who have left."""
    if assignment.is_for_everyone:
        current = roster.dropped | roster.students
        students, withdrawn = (
            tuple(replace(current.get(student.id, student), paper=student.paper) for student in group)
            for group in (release.students, release.withdrawn)
        )
        release = replace(release, students=students, withdrawn=withdrawn)
    return release.withdrawing(assignment.withdrawn.union(_dropped_from(release, roster)))


def _dropped_from(release: Release, roster: Roster) -> tuple[str, ...]:
    return tuple(student.id for student in (*release.students, *release.withdrawn) if student.id in roster.dropped)


@lru_cache(maxsize=1)
def _cached_grader(database: Database, assignment: Assignment, roster: Roster) -> Grader:
    """A grader remembers its marks, so grading again after a small change costs little."""
    # The last one goes first, so that two large releases are never in memory together.
    _cached_grader.cache_clear()
    release = with_roster_details(load_release(database, assignment.release), assignment, roster)
    due = moment_in(assignment.schedule.due, assignment.zone)
    return grader_for(replace(release, due=due, timezone=(due and assignment.zone) or release.timezone))


def _answer(variant: Variant, part: Part, student: str, text: str, uploaded: UploadedPages) -> Answer:
    if not isinstance(part.widget, Upload):
        return Answer(variant.slot, part.id, text, variant.id)
    pictures = pictures_named(uploaded, student, text)
    label = counted(len(pictures), "uploaded page") if pictures else ""
    return Answer(variant.slot, part.id, label, variant.id, pictures=pictures)


def _checks(
    release: Release, assignment: Assignment, stored: Sequence[StoredSubmission], uploaded: UploadedPages
) -> Iterator[Submission]:
    papers = {student.id: student.paper for student in (*release.students, *release.withdrawn)}
    for student, own in groupby(stored, lambda submission: submission.student):
        checks = checks_by_question(own)
        for variant in release.variants_on(papers[student]):
            for sent, texts in checks.get(variant.slot, ()):
                check = check_submission(student, variant, texts, sent, free_retries=assignment.free_retries)
                answers = (_answer(variant, part, student, texts.get(part.id, ""), uploaded) for part in variant.parts)
                yield replace(check, answers=tuple(answers))


def _online_submissions(
    release: Release, assignment: Assignment, stored: Sequence[StoredSubmission], uploaded: UploadedPages
) -> tuple[Submission, ...]:
    """Return homework's checks, or the last whole paper of each attempt. Where lateness matters, every one counts."""
    if assignment.schedule.tries or any(submission.question for submission in stored):
        return tuple(_checks(release, assignment, stored, uploaded))
    papers = {student.id: student.paper for student in (*release.students, *release.withdrawn)}
    last = {(submission.student, submission.attempt): submission for submission in stored}
    attempts = Counter(student for student, _ in last)
    return tuple(
        Submission(
            {"id": paper.student},
            tuple(
                _answer(variant, part, paper.student, paper.answers.get((variant.slot, part.id), ""), uploaded)
                for variant in release.variants_on(papers[paper.student])
                for part in variant.parts
            ),
            attempt=paper.attempt if attempts[paper.student] > 1 else None,
            submitted=datetime.fromtimestamp(paper.sent, UTC).isoformat(),
        )
        for paper in (stored if assignment.schedule.due else last.values())
    )


def grade_assignment(service: Service, assignment_id: str) -> GradedAssignment:
    database = service.database
    submit_ended_attempts(database, get_assignment(database, assignment_id), service.clock())
    changes, assignment = unmarked_changes(database, assignment_id), get_assignment(database, assignment_id)
    if (recorded := _last_recorded.pop(assignment_id, None)) and recorded.changes == changes:
        return replace(recorded, assignment=assignment)
    _last_recorded.clear()
    course = get_course(database, assignment.course)
    roster, submissions = roster_of(database, course), submissions_at(database, assignment_id)
    grader = _cached_grader(database, replace(assignment, records_version=0, records_options=""), roster)
    stored, rubric_marks = load_records(database, assignment), latest_rubric_marks(database, assignment_id)
    uploaded = uploaded_pages(database, assignment_id)
    online = replace(ONLINE, submissions=_online_submissions(grader.release, assignment, submissions, uploaded))
    records = replace(
        stored,
        imports=(online, *stored.imports[1:]),
        rubric_marks=tuple(mark for _, mark in rubric_marks.values()),
        dropped=_dropped_from(grader.release, roster),
        runs=load_runs(database, assignment_id),
    )
    numbers = {key: number for key, (number, _) in rubric_marks.items()}
    return GradedAssignment(course, assignment, graded(grader, records), changes, submissions, numbers)


def record_and_finish(
    run: Run,
    before: GradedAssignment,
    after: Gradebook,
    outcome: Outcome,
    *,
    staged: StoredRelease | None = None,
    also: Callable[[Connection], None] | None = None,
) -> Outcome:
    """End a job by storing what `after` adds to the records. A `staged` release, and `also`, join the transaction."""
    change = RecordsChange(before.assignment, before.book.records, after.records)
    with run.finishing(outcome) as connection:
        change_id = change.write(connection)
        if staged:
            switch_release(connection, before.assignment, staged, after.release, run.service.clock())
        if also:
            also(connection)
    if not staged:
        _last_recorded[run.assignment] = replace(before, book=after, changes=before.changes | {change_id})
    return outcome
