"""A quiz for each version, which only that version's students can see."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import timedelta

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.quizzes import Placed
from quizgen.targets.canvas.api.replies import Assignment, Done, Override

MAX_VERSIONS = 26
_VERSION, EXTRA_TIME = "Version (quizgen)", "Extra time (quizgen)"


def versions_of(release: Release) -> list[str]:
    versions = sorted({student.paper for student in release.students})
    if not versions:
        raise QuizgenError("a quiz for each version is assigned to its students. Build again with --roster.")
    if len(versions) > MAX_VERSIONS:
        raise QuizgenError(
            f"the students have {len(versions):,} different papers, and each would be a column of the gradebook. The "
            f'limit is {MAX_VERSIONS}. Build with --roster and, say, "--versions 4", into a new --out.'
        )
    return versions


def later_dates(assignment: Assignment, minutes: int) -> dict[str, str]:
    dates = {"due_at": assignment.due_at, "lock_at": assignment.lock_at}
    return {name: (when + timedelta(minutes=minutes)).isoformat() for name, when in dates.items() if when}


def assign(course: Course, placed: Placed, users: Sequence[int], minutes: Mapping[int, int]) -> tuple[set[int], bool]:
    """Assign the quiz to these users alone, with later dates for those who have extra `minutes`.

    Return those whose dates the instructor has set, and whether the instructor has also assigned it to others.
    """
    if placed.quiz.assignment_id is None:
        raise QuizgenError(f"{placed.page(course)} is not graded, so it cannot be assigned. Make it a graded quiz.")
    path, hidden = f"assignments/{placed.quiz.assignment_id}", {"only_visible_to_overrides": True}
    if placed.is_new_quiz:
        course.send(Done, path, {"assignment": hidden}, "PUT")
    else:
        course.send(Done, f"quizzes/{placed.quiz.id}", {"quiz": hidden | {"notify_of_update": False}}, "PUT")
    assignment = course.get(Assignment, path, {"override_assignment_dates": "false"})
    if not assignment.only_visible_to_overrides:
        raise QuizgenError(f'{placed.page(course)} is still assigned to "Everyone". Remove that before you publish it.')
    overrides = list(course.each(Override, f"{path}/overrides"))
    theirs = [one for one in overrides if one.title not in (_VERSION, EXTRA_TIME)]
    kept = {user for one in theirs for user in one.student_ids or ()}
    free = sorted(set(users) - kept)
    # A student can be in only one of an assignment's overrides.
    wanted = {
        (EXTRA_TIME, frozenset([user])): later_dates(assignment, minutes[user]) for user in free if user in minutes
    }
    usual = frozenset(free).difference(minutes)
    wanted |= {(_VERSION, usual): {}} if usual else {}
    held = {}
    for one in overrides:
        key = one.title or "", usual if one.title == _VERSION else frozenset(one.student_ids or ())
        if key in wanted and key not in held:
            held[key] = one.id
        elif one not in theirs:
            course.send(Done, f"{path}/overrides/{one.id}", {}, "DELETE")
    for key, dates in sorted(wanted.items(), key=lambda entry: entry[0][0] != _VERSION):
        body = {"assignment_override": {"title": key[0], "student_ids": sorted(key[1]), **dates}}
        if key in held:
            course.send(Done, f"{path}/overrides/{held[key]}", body, "PUT")
        else:
            course.send(Done, f"{path}/overrides", body)
    return kept & minutes.keys(), any(one.student_ids is None for one in theirs) or not kept <= set(users)
