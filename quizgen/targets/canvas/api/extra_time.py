"""Giving students the time that their roster's `time_factor` promises."""

from __future__ import annotations

import math
from collections.abc import Mapping
from datetime import timedelta

from quizgen.errors import QuizgenError
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.replies import Assignment, Done, Override, Quiz
from quizgen.targets.canvas.api.students import canvas_ids, enrolled

_TITLE = "Extra time (quizgen)"
_BY_HAND = "Canvas ends an attempt when the quiz closes, so check that the dates leave room for the extra time of"


def give_extra_time(course: Course, release: Release, quiz: Quiz) -> tuple[dict[str, int], list[str]]:
    """Return the extra minutes by student, and notes. A student who cannot be found is an error, after the rest."""
    factors = {student.id: student.time_factor for student in release.students if student.time_factor > 1}
    if not factors:
        return {}, []
    if not quiz.time_limit:
        return {}, [f"The quiz has no time limit, so no extra time was set for {', '.join(factors)}."]
    numbers = canvas_ids(release.students, enrolled(course))
    # In floating point 50 × (1.1 − 1) is just above 5.
    minutes = {name: math.ceil(round(quiz.time_limit * (factor - 1), 6)) for name, factor in factors.items()}
    by_user = {numbers[name]: extra for name, extra in minutes.items() if name in numbers}
    kept: set[int] = set()
    if by_user:
        extensions = [{"user_id": user, "extra_time": extra} for user, extra in by_user.items()]
        course.send(Done, f"quizzes/{quiz.id}/extensions", {"quiz_extensions": extensions})
        kept = _close_later(course, quiz, by_user)
    late = [name for name in minutes if numbers.get(name) in kept]
    notes = [f"{_BY_HAND} {', '.join(late)}."] if late else []
    if missing := [name for name in minutes if name not in numbers]:
        message = (
            f"no extra time was set for {listed(missing)}, whose ids fit no one student in the course. Everyone else "
            'has theirs. Mend the roster, build again and push with --time-only, or use "Moderate This Quiz".'
        )
        raise QuizgenError(" ".join([message, *notes]))
    return minutes, notes


def _close_later(course: Course, quiz: Quiz, minutes: Mapping[int, int]) -> set[int]:
    """Move each student's closing time by their extra time. Return those whose dates are the instructor's to set."""
    if quiz.assignment_id is None:
        return set(minutes)
    path = f"assignments/{quiz.assignment_id}"
    assignment = course.get(Assignment, path, {"override_assignment_dates": "false"})
    overrides = list(course.each(Override, f"{path}/overrides"))
    # With dates by section, the quiz's own may not be this student's, and an override would also assign it to them.
    if assignment.only_visible_to_overrides or any(override.student_ids is None for override in overrides):
        return set(minutes)
    own = {user: override for override in overrides for user in override.student_ids or ()}
    kept = {user for user in minutes if user in own and (own[user].title, own[user].student_ids) != (_TITLE, (user,))}
    dates = {"due_at": assignment.due_at, "lock_at": assignment.lock_at}
    for user in sorted(minutes.keys() - kept):
        later = {name: (when + timedelta(minutes=minutes[user])).isoformat() for name, when in dates.items() if when}
        body = {"assignment_override": {"student_ids": [user], "title": _TITLE, **later}}
        if user in own:
            course.send(Done, f"{path}/overrides/{own[user].id}", body, "PUT")
        elif later:
            course.send(Done, f"{path}/overrides", body)
    return kept
