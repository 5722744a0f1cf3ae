"""The service's rows as the values of `quizgen.course`, so that a folder and the service grade by the same code."""

from __future__ import annotations

import math
from collections.abc import Iterable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from quizgen.course import deadlines, model
from quizgen.service.assignments.model import Assignment, Extension, Schedule, due_with
from quizgen.service.courses.model import Course
from quizgen.service.courses.policy import policy_of


def moment_in(seconds: float | None, zone: str) -> datetime | None:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone) if zone else UTC) if seconds else None


def _entry(assignment: Assignment, categories: Iterable[str]) -> model.Assignment:
    schedule, is_table = assignment.schedule, assignment.kind == "scores"
    return model.Assignment(
        assignment.name,
        use="" if is_table else assignment.source,
        scores=assignment.source if is_table else "",
        column=assignment.score_column,
        title=assignment.title,
        points=assignment.scaled_points,
        category=assignment.category if assignment.category in categories else "",
        opens=moment_in(schedule.opens, assignment.zone),
        due=moment_in(schedule.due, assignment.zone),
        closes=moment_in(schedule.closes, assignment.zone),
        minutes=schedule.minutes,
        tries=schedule.tries,
        free_retries=assignment.free_retries,
        practice=assignment.is_open_to_study,
    )


def rules_of(course: Course, assignments: Iterable[Assignment]) -> model.Course:
    policy = policy_of(course)
    entries = {assignment.name: _entry(assignment, policy.categories) for assignment in assignments}
    return model.Course(
        course.title,
        course.timezone,
        late=policy.late,
        categories=policy.categories,
        assignments=entries,
        letters=policy.letters,
    )


def whole_allowance(extension: Extension, schedule: Schedule, roster_factor: float) -> deadlines.Extension:
    """A stored extension says what is added to the class's minutes and tries. This says what the student has in all."""
    minutes = tries = None
    if schedule.minutes and (extension.minutes or extension.time_factor):
        minutes = math.ceil(schedule.minutes * (extension.time_factor or roster_factor)) + extension.minutes
    if schedule.tries and extension.tries:
        tries = schedule.tries + extension.tries
    return deadlines.Extension(
        due_with(extension, schedule) if extension.minutes and schedule.due else extension.due, minutes, tries
    )


def added_allowance(whole: deadlines.Extension, entry: model.Assignment, roster_factor: float) -> Extension:
    """Undo `whole_allowance`."""
    minutes = max(0, round((whole.minutes or 0) - (entry.minutes or 0) * roster_factor))
    return Extension(minutes, max(0, (whole.tries or 0) - (entry.tries or 0)), whole.due)
