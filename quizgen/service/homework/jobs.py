"""What happens to homework by the clock: saved answers are checked, and in the end the solutions come out."""

from __future__ import annotations

from sqlalchemy import select

from quizgen.service.assignments.reads import find_assignment
from quizgen.service.assignments.releases import paper_of
from quizgen.service.assignments.tables import ASSIGNMENTS
from quizgen.service.attempts.model import GRACE_SECONDS
from quizgen.service.attempts.reads import assignments_with_drafts, attempts_with_drafts, last_deadline
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course, roster_of
from quizgen.service.courses.tables import COURSES
from quizgen.service.homework.checks import Homework, check_at_due_time
from quizgen.service.jobs.model import chore


@chore(every=20)
def check_saved_answers(service: Service) -> None:
    # A check that arrived just in time may still be waiting for a thread, and must not find its try gone.
    database, now = service.database, service.clock() - GRACE_SECONDS
    for name in assignments_with_drafts(database):
        if (assignment := find_assignment(database, name)) and assignment.schedule.tries:
            roster = roster_of(database, get_course(database, assignment.course))
            for attempt in attempts_with_drafts(database, assignment, roster):
                if Homework(assignment, attempt, (), now).is_past_due:
                    paper = paper_of(database, assignment.release, attempt.student)
                    check_at_due_time(database, Homework(assignment, attempt, paper, now))


_HOMEWORK_THAT_ENDS = (
    select(ASSIGNMENTS.c.id)
    .join(COURSES)
    .where(ASSIGNMENTS.c.tries.is_not(None), ~COURSES.c.is_archived)
    .where(ASSIGNMENTS.c.due.is_not(None) | ASSIGNMENTS.c.closes.is_not(None))
)


@chore(every=20)
def release_homework_solutions(service: Service) -> None:
    """Feedback is out exactly while nobody can hand in, so a new extension hides it again."""
    database = service.database
    for row in database.rows(_HOMEWORK_THAT_ENDS):
        if assignment := find_assignment(database, row.id):
            is_over = service.clock() > (last_deadline(database, assignment) or 0) + GRACE_SECONDS
            if is_over != assignment.schedule.feedback:
                database.write(ASSIGNMENTS.update().where(ASSIGNMENTS.c.id == row.id).values(feedback=is_over))
