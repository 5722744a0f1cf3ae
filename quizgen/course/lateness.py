"""One student's assignments after lateness. Free days are worked out afresh each time, and never stored."""

from __future__ import annotations

from typing import Literal, NamedTuple

from quizgen.course.deadlines import Deadlines, days_late, late_share
from quizgen.course.model import LatePolicy
from quizgen.course.work import Results, Work

Status = Literal["graded", "missing", "in_progress", "waiting", "ungraded", "excused"]


class AssignmentGrade(NamedTuple):
    status: Status
    """Only "graded" and "missing" count in the current grade. "in_progress" is homework before its due time."""
    points: float
    deadlines: Deadlines
    days_left: int
    """The free days that earlier assignments have left for this one."""
    score: float | None = None
    """After lateness and free polls. None unless it is graded, missing or in progress."""
    before_lateness: float = 0.0
    days_late: int = 0
    """Of the last hand-in that raised the score."""
    free_days: int = 0
    """How many free days it used."""
    forgiven: float = 0.0
    """The points of `score` that are free polls."""


def grade_assignment(
    work: Work | None,
    results: Results,
    points: float,
    deadlines: Deadlines,
    policy: LatePolicy,
    days_left: int,
    now: float,
) -> AssignmentGrade:
    """Scores are scaled to `points`, since a student who was excused from a question has a smaller maximum."""
    if work is None:
        end = deadlines.last_moment(policy, days_left)
        if results.missing == "zero" or (results.missing == "zero_when_late" and (end is None or now > end)):
            return AssignmentGrade("missing", points, deadlines, days_left, 0.0)
        return AssignmentGrade("ungraded", points, deadlines, days_left)
    if work.status == "ungraded":
        return AssignmentGrade("ungraded", points, deadlines, days_left)
    if work.status == "excused" or (results.points and not work.max_score):
        return AssignmentGrade("excused", points, deadlines, days_left)
    raw = earned = 0.0
    late = 0
    for time, gain in work.gains:
        raw += gain
        days = days_late(time, deadlines.due)
        if not days:
            earned += gain
        elif share := _share(policy, deadlines, time, days, days_left):
            earned += gain * share
            late = max(late, days)
    if work.status == "waiting":
        # Until it is marked, an answer is taken to use its days, so that nobody counts on days that they lack.
        days = days_late(work.waiting_at, deadlines.due)
        late = max(late, days) if _share(policy, deadlines, work.waiting_at, days, days_left) else late
        return AssignmentGrade(
            "waiting", points, deadlines, days_left, None, 0, late, min(late, policy.most, days_left)
        )
    if work.adjustment:
        raw, earned = max(0.0, raw + work.adjustment), max(0.0, earned + work.adjustment)
    scale = points / work.max_score if work.max_score else 1
    end = deadlines.closes if deadlines.due is None else deadlines.due
    status: Status = "in_progress" if work.is_by_checks and end is not None and now <= end else "graded"
    free = min(late, policy.most, days_left)
    return AssignmentGrade(status, points, deadlines, days_left, earned * scale, raw * scale, late, free)


def _share(policy: LatePolicy, deadlines: Deadlines, time: float | None, days: int, days_left: int) -> float:
    is_closed = time is not None and deadlines.closes is not None and time > deadlines.closes
    return 0.0 if is_closed else late_share(policy, days, days_left)
