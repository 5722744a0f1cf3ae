"""Handing in the work of those whose time is up. A quiz can end by the clock, with no request to prompt this."""

from __future__ import annotations

from quizgen.service.assignments.reads import find_assignment
from quizgen.service.attempts.actions import submit_ended_attempts
from quizgen.service.attempts.reads import assignments_with_drafts
from quizgen.service.context import Service
from quizgen.service.jobs.model import chore


@chore(every=5)
def submit_drafts_at_deadlines(service: Service) -> None:
    for name in assignments_with_drafts(service.database):
        if assignment := find_assignment(service.database, name):
            submit_ended_attempts(service.database, assignment, service.clock())
