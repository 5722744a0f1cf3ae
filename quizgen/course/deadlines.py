"""When one student may work on an assignment, and how often. Times are seconds since 1970, so a day is 24 hours."""

from __future__ import annotations

import math
from datetime import datetime
from typing import NamedTuple

from quizgen.course.model import Assignment, LatePolicy

DAY = 86_400


class Extension(NamedTuple):
    """What one student has in place of the assignment's own values. It never gives less than the class has."""

    due: float | None = None
    """On an assignment that only closes, it moves the closing."""
    minutes: int | None = None
    tries: int | None = None


NO_EXTENSION = Extension()


class Deadlines(NamedTuple):
    opens: float | None = None
    due: float | None = None
    closes: float | None = None
    minutes: float | None = None
    tries: int | None = None

    def last_moment(self, policy: LatePolicy, days_left: int) -> float | None:
        """Return when handing in ends for a student who has so many free days left. None means never."""
        if self.due is None:
            return self.closes
        end = self.due + DAY * (min(policy.most, days_left) + len(policy.credit))
        return end if self.closes is None else min(end, self.closes)


def seconds_of(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def deadlines_for(assignment: Assignment, extension: Extension = NO_EXTENSION, time_factor: float = 1) -> Deadlines:
    opens, due, closes = map(seconds_of, (assignment.opens, assignment.due, assignment.closes))
    end = closes if due is None else due
    if extension.due is not None and end is not None and extension.due > end:
        # The closing moves as far as the due time does, so that the student keeps their late days.
        closes = None if closes is None else closes + extension.due - end
        due = None if due is None else extension.due
    minutes: float | None = None
    if assignment.minutes:
        minutes = max(assignment.minutes * time_factor, extension.minutes or 0)
        # Extra time is no use if the quiz is due, or closes, before it is up.
        due, closes = (None if end is None else end + 60 * (minutes - assignment.minutes) for end in (due, closes))
    return Deadlines(opens, due, closes, minutes, assignment.tries and max(assignment.tries, extension.tries or 0))


def days_late(time: float | None, due: float | None) -> int:
    """Any part of 24 hours is a day. Work with no time counts as on time."""
    return 0 if time is None or due is None or time <= due else math.ceil((time - due) / DAY)


def late_share(policy: LatePolicy, days: int, days_left: int) -> float:
    """Return the share that work earns when it is so many days late, for a student with so many free days left."""
    beyond = days - min(policy.most, days_left)
    return 1.0 if beyond <= 0 else policy.credit[beyond - 1] if beyond <= len(policy.credit) else 0.0
