"""The exams and polls that a link on a platform can lead to. A link names one as `exam:ID` or `poll:CODE`."""

from __future__ import annotations

from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.db.engine import Database
from quizgen.service.polls.live import polls_in


def targets_in(database: Database, course: str) -> dict[str, Assignment]:
    """Return the newest first."""
    codes = {poll.assignment: poll.code for poll in polls_in(database, course)}
    return {
        f"{assignment.kind}:{codes.get(assignment.id, assignment.id)}": assignment
        for assignment in reversed(assignments_of(database, course))
        if assignment.kind != "scores"
    }
