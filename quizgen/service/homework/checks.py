"""Checking a question. A check is a submission of that question, written under the attempt's lock."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from quizgen.course.deadlines import Deadlines, days_late
from quizgen.course.lateness import AssignmentGrade
from quizgen.course.model import LatePolicy
from quizgen.course.tries import check_cost, why_no_try
from quizgen.marking.programs import ProgramRule, needs_run
from quizgen.service.assignments.model import Assignment, Schedule
from quizgen.service.attempts.actions import store_and_lock
from quizgen.service.attempts.model import Attempt, PartKey
from quizgen.service.attempts.saving import (
    Receipt,
    SavedAnswer,
    SaveRequest,
    read_answers,
    update_attempt,
    write_answers,
)
from quizgen.service.attempts.submissions import Check, append_submission, checks_by_question, own_submissions
from quizgen.service.db.engine import Database
from quizgen.service.programs.runs import request_runs
from quizgen.variants.model import Variant
from quizgen.workflows.programs import RunRequest

_OTHER_DEVICE = "Not checked: another device has changed an answer to this question. Look at it, and check again."
_LATER_THAN_SHOWN = "Not checked yet, since it is now later than this page said. Read what it costs, and check again."


class CheckRequest(NamedTuple):
    """A press of "Check", with what the page said then. If that no longer holds, the press costs nothing."""

    position: int
    """The question's, on the paper, from 0."""
    tries_used: int
    days_late: int


@dataclass(frozen=True)
class Homework:
    """One student's homework at the moment of a request."""

    assignment: Assignment
    attempt: Attempt
    paper: Sequence[Variant]
    now: float

    @property
    def schedule(self) -> Schedule:
        return self.assignment.schedule

    @property
    def tries(self) -> int:
        return (self.schedule.tries or 1) + self.attempt.extension.tries

    @property
    def deadlines(self) -> Deadlines:
        due, closes = self.attempt.due(self.schedule), self.attempt.deadline(self.schedule)
        return Deadlines(self.schedule.opens, due, closes, None, self.tries)

    @property
    def days_late(self) -> int:
        return days_late(self.now, self.deadlines.due)

    @property
    def due(self) -> float | None:
        """When saved answers are checked by themselves."""
        return self.deadlines.due or self.deadlines.closes

    @property
    def is_past_due(self) -> bool:
        if self.due is None:
            return self.attempt.stage(self.schedule, self.now) == "over"
        # Homework that is taken offline before its due time may come back, so its drafts must not spend tries yet.
        return self.attempt.counts_from(self.schedule, self.now) > self.due


def answers_to(variant: Variant, saved: Mapping[PartKey, SavedAnswer]) -> dict[str, str]:
    return {part.id: saved.get((variant.slot, part.id), SavedAnswer()).text for part in variant.parts}


def programs_in(homework: Homework, variant: Variant, answers: Mapping[str, str]) -> dict[str, RunRequest]:
    """Return the runs that a check needs, by their ids."""
    requests = (
        RunRequest(homework.attempt.student, answers[part.id], part.rule.task)
        for part in variant.parts
        if isinstance(part.rule, ProgramRule) and needs_run(part.rule, answers.get(part.id, ""))
    )
    return {request.id: request for request in requests}


def _add_check(
    connection: Connection, attempt: Attempt, variant: Variant, answers: dict[str, str], sent: float
) -> None:
    by_key = {(variant.slot, part): text for part, text in answers.items()}
    append_submission(connection, attempt, by_key, sent, variant.slot)


def _check_saved_answers(connection: Connection, homework: Homework) -> None:
    """Check what was saved by the due time and never checked. The caller holds the attempt's lock."""
    attempt, due = homework.attempt, homework.due
    saved, checks = read_answers(connection, attempt), checks_by_question(own_submissions(connection, attempt))
    has_late_draft = False
    for variant in homework.paper:
        earlier, answers = [check.answers for check in checks.get(variant.slot, ())], answers_to(variant, saved)
        rules = {"free_retries": homework.assignment.free_retries, "refuses_unreadable": False}
        if len(earlier) >= homework.tries or why_no_try(variant, answers, earlier, **rules):
            continue
        last_saved = max(answer.saved for (slot, _), answer in saved.items() if slot == variant.slot)
        if due is None or last_saved <= due:
            _add_check(connection, attempt, variant, answers, min(due or homework.now, homework.now))
        else:
            has_late_draft = True
    # A late draft stays noted while it could still come to count, by an extension.
    if not has_late_draft or attempt.stage(homework.schedule, homework.now) == "over":
        update_attempt(connection, attempt, has_draft=False)


def check_at_due_time(database: Database, homework: Homework) -> None:
    if homework.attempt.has_draft and homework.is_past_due:
        with database.writing() as connection:
            locked = replace(homework, attempt=store_and_lock(connection, homework.attempt))
            if locked.attempt.has_draft:
                _check_saved_answers(connection, locked)


def save_and_check(
    database: Database,
    homework: Homework,
    save: SaveRequest,
    check: CheckRequest | None,
    grade: AssignmentGrade,
    policy: LatePolicy,
) -> tuple[Receipt, str]:
    """Return the receipt of the save, and why the check was not made, if it was not."""
    schedule, now = homework.schedule, homework.now
    with database.writing() as connection:
        attempt = store_and_lock(connection, homework.attempt)
        if not attempt.started and attempt.stage(schedule, now) == "ready":
            update_attempt(connection, attempt := replace(attempt, started=now), started=now)
        homework = replace(homework, attempt=attempt)
        if attempt.has_draft and homework.is_past_due:
            # What was there on time counts as on time, whatever is typed over it now.
            _check_saved_answers(connection, homework)
            attempt = replace(attempt, has_draft=False)
        receipt = write_answers(connection, attempt, schedule, replace(save, hands_in=False), now)
        if check is None:
            return receipt, ""
        variant = homework.paper[check.position]
        earlier = checks_by_question(own_submissions(connection, attempt)).get(variant.slot, [])
        answers = answers_to(variant, receipt.answers)
        if len(earlier) > check.tries_used and earlier[-1].answers == answers:
            return receipt, ""  # A double click or a resent request has been checked already.
        if not (refusal := _refusal(homework, variant, save, check, receipt, earlier)):
            cost = check_cost(grade, policy, len(earlier), now)
            refusal = "" if cost.is_allowed and receipt.was_open else "Not checked: it is too late, or no try is left."
        if not refusal:
            _add_check(connection, attempt, variant, answers, now)
    if not refusal:
        # Updating the marks would ask for these too, but a student is waiting.
        request_runs(database, homework.assignment.id, programs_in(homework, variant, answers), now)
    return receipt, refusal


def _refusal(
    homework: Homework, variant: Variant, save: SaveRequest, check: CheckRequest, receipt: Receipt, earlier: list[Check]
) -> str:
    for key, answer in receipt.answers.items():
        if key[0] == variant.slot and (
            key in receipt.refused or not (save.has_seen(key, answer) or save.texts.get(key) == answer.text)
        ):
            return _OTHER_DEVICE if receipt.was_open else "Not checked: the time for handing in is over."
    answers, before = answers_to(variant, receipt.answers), [done.answers for done in earlier]
    if reason := why_no_try(variant, answers, before, free_retries=homework.assignment.free_retries):
        return f"{reason} No try was used."
    if homework.days_late > check.days_late and receipt.was_open:
        return _LATER_THAN_SHOWN
    if len(earlier) != check.tries_used:
        return "Not checked: this question has been checked since this page was shown. See the result, and check again."
    return ""
