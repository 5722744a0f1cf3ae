"""Giving students their version of a quiz, and the time that their roster's `time_factor` promises."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from quizgen.errors import QuizgenError
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.quizzes import Placed
from quizgen.targets.canvas.api.replies import Accommodations, Assignment, Done, Override, Quiz
from quizgen.targets.canvas.api.students import canvas_ids, enrolled
from quizgen.targets.canvas.api.versions import EXTRA_TIME, assign, later_dates

_BY_HAND = "Canvas ends an attempt when the quiz closes, so check that the dates leave room for the extra time of"


def seat_students(course: Course, release: Release, quizzes: Sequence[Placed]) -> tuple[dict[str, int], list[str]]:
    """Return the extra minutes by student, and notes. A student who cannot be served is an error, after the rest."""
    is_needed = any(one.version for one in quizzes) or any(student.time_factor > 1 for student in release.students)
    numbers = canvas_ids(release.students, enrolled(course)) if is_needed else {}
    given, notes, missing, refused, late = dict[str, int](), [], [], [], []
    for placed in quizzes:
        students = [student for student in release.students if placed.version in ("", student.paper)]
        factors = {student.id: student.time_factor for student in students if student.time_factor > 1}
        limit = placed.quiz.time_limit
        if factors and not limit:
            notes.append(f"The quiz has no time limit, so no extra time was set for {', '.join(factors)}.")
        # In floating point 50 × (1.1 − 1) is just above 5.
        minutes = {name: math.ceil(round(limit * (factor - 1), 6)) for name, factor in factors.items() if limit}
        by_user = {numbers[name]: extra for name, extra in minutes.items() if name in numbers}
        if placed.version:
            users = [numbers[student.id] for student in students if student.id in numbers]
            kept, is_shared = assign(course, placed, users, by_user)
            notes += [f"{placed.page(course)} is also assigned to others, who may have another version."] * is_shared
        else:
            kept = _close_later(course, placed.quiz, by_user) if by_user else set()
        failures = _extend(course, placed, by_user) if by_user else {}
        given |= minutes
        missing += [one.id for one in students if one.id not in numbers and (placed.version or one.id in minutes)]
        refused += [f"{name} ({failures[numbers[name]]})" for name in minutes if numbers.get(name) in failures]
        late += [name for name in minutes if numbers.get(name) in kept]
    notes += [f"{_BY_HAND} {', '.join(late)}."] * bool(late)
    faults = [f"Canvas refused the extra time of {listed(refused)}."] * bool(refused)
    if missing:
        what = "no quiz was assigned to" if quizzes[0].version else "no extra time was set for"
        faults.append(f"{what} {listed(missing)}, whose ids fit no one student in the course.")
    if faults:
        advice = 'Everyone else has theirs. Mend the roster, build again and push with --time-only, or use "Moderate".'
        raise QuizgenError(" ".join([*faults, advice, *notes]))
    return given, notes


def _extend(course: Course, placed: Placed, minutes: Mapping[int, int]) -> dict[int, str]:
    """Return why Canvas refused any user. New Quizzes answers 200 even then."""
    extensions = [{"user_id": user, "extra_time": extra} for user, extra in minutes.items()]
    if not placed.is_new_quiz:
        course.send(Done, f"quizzes/{placed.quiz.id}/extensions", {"quiz_extensions": extensions})
        return {}
    reply = course.send(Accommodations, f"{course.new_quizzes}/{placed.quiz.id}/accommodations", extensions)
    return {one.user_id: course.site.quoted(one.error).rstrip(".") for one in reply.failed}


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
    kept = {one for one in minutes if one in own and (own[one].title, own[one].student_ids) != (EXTRA_TIME, (one,))}
    for user in sorted(minutes.keys() - kept):
        later = later_dates(assignment, minutes[user])
        body = {"assignment_override": {"student_ids": [user], "title": EXTRA_TIME, **later}}
        if user in own:
            course.send(Done, f"{path}/overrides/{own[user].id}", body, "PUT")
        elif later:
            course.send(Done, f"{path}/overrides", body)
    return kept
