"""The one writer of marks and scores. It works them out from the facts, and writes what differs."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import chain, islice
from typing import assert_never

from sqlalchemy import select

from quizgen.course.score_tables import parse_score_table
from quizgen.course.study.choosing import difficulties_from
from quizgen.course.study.observations import Observation, observations_of
from quizgen.course.work import Results, Work, results_of
from quizgen.grading.results import Status
from quizgen.polls.plain_text import polls_of
from quizgen.polls.scoring import observe_vote
from quizgen.service.assignments.changes import clear_changes, note_change, unmarked_changes
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.assignments.releases import outline_of
from quizgen.service.assignments.rules import rules_of
from quizgen.service.bank.course_files import latest_file
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.db.engine import Database, upsert
from quizgen.service.db.tokens import digest
from quizgen.service.grading.books import GradedAssignment, grade_assignment
from quizgen.service.grading.piles import update_piles
from quizgen.service.grading.reads import RESULT_JSON, REVIEW_JSON, ReviewEntry, Score, Summary
from quizgen.service.grading.summaries import summarise
from quizgen.service.grading.tables import MARKS, PILE_ANSWERS, SCORES, SUMMARIES
from quizgen.service.polls.live import ENDED, poll_of
from quizgen.service.polls.scores import judge_poll
from quizgen.service.polls.seats import Seats
from quizgen.service.programs.runs import request_runs
from quizgen.workflows.grade import Gradebook
from quizgen.workflows.programs import waiting_programs

_STUDENTS_IN_A_TRANSACTION = 25
_STATUSES: dict[str, Status] = {"marked": "final", "waiting": "review", "excused": "excused", "ungraded": "absent"}
Observations = Mapping[str, list[Observation]]
ScoreAndMarks = tuple[Score, bytes]


def update_marks(service: Service, assignment_id: str) -> None:
    """It can be cut off anywhere: the changes stay noted until everything is written."""
    database = service.database
    changes = unmarked_changes(database, assignment_id)
    if (assignment := find_assignment(database, assignment_id)) is None:
        return
    match assignment.kind:
        case "exam":
            graded = grade_assignment(service, assignment_id)
            changes = graded.changes
            request_runs(database, assignment_id, waiting_programs(graded.book), service.clock())
            results = _exam_results(graded.book)
            release = graded.book.release
            seen = {own.student.id: list(observations_of(release, own, "")) for own in graded.book.grades.students}
            _write_scores(database, assignment_id, _exam_scores(graded, results), seen)
            update_piles(database, assignment_id, graded.book, graded.mark_numbers)
            summary, entries = summarise(database, assignment_id, graded.book)
            summary.difficulties = difficulties_from(chain(*seen.values()))
            _write_summary(database, assignment_id, results, summary, entries)
        case "poll":
            _write_totals(database, assignment, *_poll_results(database, assignment))
        case "scores":
            _write_totals(database, assignment, _table_results(database, assignment), {})
        case unknown:
            assert_never(unknown)
    with database.writing() as connection:
        clear_changes(connection, assignment_id, changes)


def discard_marks(database: Database, assignment: str) -> None:
    """Throw away all that was derived for an assignment, and have it worked out again."""
    with database.writing() as connection:
        for table in (MARKS, SCORES, SUMMARIES, PILE_ANSWERS):
            connection.execute(table.delete().where(table.c.assignment == assignment))
        note_change(connection, assignment)


def _exam_results(book: Gradebook) -> Results:
    has_rows = any(responses.submissions for responses in book.records.responses)
    is_collected = has_rows or any(result.parts for result in book.grades.students)
    return results_of(book.release, book.grades, is_collected=is_collected)


def _work_json(results: Results, student: str) -> str:
    return json.dumps(results.work[student]) if student in results.work else ""


def _exam_scores(graded: GradedAssignment, results: Results) -> Iterator[ScoreAndMarks]:
    handed_in = {submission.student: submission.sent for submission in graded.submissions}
    for result in graded.book.grades.students:
        student = result.student
        score = Score(graded.assignment.id, student.id, student.name, result.status, result.score, result.max_score)
        score = replace(score, raw=result.raw if result.shifts else None, has_marks=bool(result.parts))
        shown = replace(result, parts=tuple(replace(part, optional_drop=None) for part in result.parts))
        marks = RESULT_JSON.dump_json(shown, exclude_defaults=True) if result.parts else b""
        yield replace(score, handed_in=handed_in.get(student.id), work=_work_json(results, student.id)), marks


def _poll_results(database: Database, assignment: Assignment) -> tuple[Results, Observations]:
    """A score before the end would tell a student whether a vote was right."""
    poll, seats = poll_of(database, assignment.id), Seats(database, get_course(database, assignment.course))
    if poll.state.phase != ENDED:
        return Results(assignment.points, missing="ungraded"), {}
    if not (judged := judge_poll(database, seats, poll)).polls:
        return Results(0, missing="ungraded"), {}
    work = {
        student: Work("marked", judged.points, ((None, math.fsum(vote.score for vote in votes)),))
        for student in seats.roster.students
        if (votes := judged.votes.get(student.casefold()))
    }
    release = outline_of(database, poll.release)
    policy, asked = release.poll, {question.label: question for question in polls_of(release)}
    seen = {
        student: [
            observation
            for vote in judged.votes[student.casefold()]
            if (observation := observe_vote(vote, asked[vote.vote.poll]))
        ]
        for student in work
    }
    return Results(judged.points, work, "zero", judged.polls, policy.free if policy else 0), seen


def _table_results(database: Database, assignment: Assignment) -> Results:
    if (table := latest_file(database, assignment.course, assignment.source)) is None:
        return Results(assignment.scaled_points or 0, missing="ungraded")
    course = get_course(database, assignment.course)
    rules, roster = rules_of(course, [assignment]), roster_of(database, course)
    # The table was checked against the class when it came. A student who has joined since is no reason to refuse it.
    everyone = (roster.students | roster.dropped).values()
    return parse_score_table(table, assignment.source, rules, rules.assignments[assignment.name], (), everyone).results


def _write_totals(database: Database, assignment: Assignment, results: Results, seen: Observations) -> None:
    """Store work that has a score and no marks."""
    roster, scores = roster_of(database, get_course(database, assignment.course)), []
    for student in () if results.missing == "ungraded" else roster.students.values():
        work = results.work.get(student.id) or Work()
        earned = math.fsum(gain for _, gain in work.gains) if work.status == "marked" else None
        score = Score(assignment.id, student.id, student.name, _STATUSES[work.status], earned, results.points)
        scores.append((replace(score, work=_work_json(results, student.id)), b""))
    _write_scores(database, assignment.id, scores, seen)
    _write_summary(database, assignment.id, results, Summary(), [])


def _write_scores(database: Database, assignment: str, scores: Iterable[ScoreAndMarks], seen: Observations) -> None:
    scores = (
        (replace(score, observations=json.dumps(own) if (own := seen.get(score.student)) else ""), marks)
        for score, marks in scores
    )
    query = select(SCORES.c.student, SCORES.c.digest).where(SCORES.c.assignment == assignment)
    stored = {row.student: row.digest for row in database.rows(query)}
    with_digests = ((score, marks, digest(repr(score), marks.decode())) for score, marks in scores)
    changed = (entry for entry in with_digests if stored.pop(entry[0].student, None) != entry[2])
    while batch := list(islice(changed, _STUDENTS_IN_A_TRANSACTION)):
        score_rows = [asdict(score) | {"digest": fresh} for score, _, fresh in batch]
        mark_rows = [
            {"assignment": assignment, "student": score.student, "content": zlib.compress(marks, 1)}
            for score, marks, _ in batch
            if marks
        ]
        unmarked = [score.student for score, marks, _ in batch if not marks]
        with database.writing() as connection:
            upsert(
                connection, SCORES, score_rows, *(name for name in score_rows[0] if name not in SCORES.primary_key.c)
            )
            upsert(connection, MARKS, mark_rows, "content")
            connection.execute(MARKS.delete().where(MARKS.c.assignment == assignment, MARKS.c.student.in_(unmarked)))
    gone = iter(stored)
    while students := list(islice(gone, _STUDENTS_IN_A_TRANSACTION)):
        with database.writing() as connection:
            for table in (SCORES, MARKS):
                connection.execute(
                    table.delete().where(table.c.assignment == assignment, table.c.student.in_(students))
                )


def _write_summary(
    database: Database, assignment: str, results: Results, summary: Summary, entries: list[ReviewEntry]
) -> None:
    summary = summary.model_copy(
        update={name: getattr(results, name) for name in ("points", "missing", "polls", "free_polls")}
    )
    review = zlib.compress(REVIEW_JSON.dump_json(entries, exclude_defaults=True), 1)
    row = {"assignment": assignment, "summary": summary.model_dump_json(), "review": review}
    with database.writing() as connection:
        upsert(connection, SUMMARIES, [row], "summary", "review")
