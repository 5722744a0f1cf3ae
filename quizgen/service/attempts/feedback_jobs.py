"""Releasing the feedback of online quizzes by the clock, in the courses that ask for it."""

from __future__ import annotations

from quizgen.service.assignments.actions import change_settings
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.attempts.reads import attempts_at
from quizgen.service.context import Service
from quizgen.service.courses.reads import all_courses, roster_of
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.jobs.model import chore

_RELEASED = "released by the clock"
_REMEMBERED_SECONDS = 10 * 365 * 86_400


@chore(every=300)
def release_feedback_of_ended_quizzes(service: Service) -> None:
    """It happens once, so feedback that an instructor hides again stays hidden."""
    database, remembered = service.database, ExpiringValues(service.database, service.clock())
    for course in all_courses(database):
        if course.feedback_after_hours is None or course.is_archived:
            continue
        then, roster = service.clock() - 3600 * course.feedback_after_hours, roster_of(database, course)
        for assignment in assignments_of(database, course.id):
            schedule = assignment.schedule
            has_ended = schedule.online and (schedule.closes or schedule.due or then) < then
            if not has_ended or schedule.feedback or remembered.get(_RELEASED, assignment.id):
                continue
            if all(
                attempt.stage(schedule, then) == "over"
                for attempt in attempts_at(database, assignment, roster).values()
            ):
                change_settings(database, assignment.id, feedback=True)
                remembered.keep(_RELEASED, "yes", _REMEMBERED_SECONDS, assignment.id)
