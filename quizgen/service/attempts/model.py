"""One attempt of one student, and when they may write."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from quizgen.course.deadlines import DAY
from quizgen.service.assignments.model import Extension, Schedule, due_with

GRACE_SECONDS = 30
"""For an answer that was typed in time and is still on its way."""
REOPENED_MINUTES = 15
"""For a student whose quiz is reopened after their deadline, unless the instructor gives minutes."""
Stage = Literal["early", "ready", "writing", "over"]
PartKey = tuple[str, str]
"""A question and a part."""


@dataclass(frozen=True, slots=True)
class Attempt:
    assignment: str
    student: str
    number: int = 1
    has_draft: bool = False
    started: float | None = None
    submitted: float | None = None
    reopened_until: float | None = None
    """Their own deadline, from time that was given after the usual one had passed."""
    feedback_seen: float | None = None
    extension: Extension = field(default_factory=Extension)
    roster_factor: float = 1

    @property
    def draft_key(self) -> str:
        """What a browser keeps this attempt's unsaved answers under."""
        return f"{self.assignment} {self.student}" + (f" {self.number}" if self.number > 1 else "")

    @property
    def time_factor(self) -> float:
        return self.extension.time_factor or self.roster_factor

    def due(self, schedule: Schedule) -> float | None:
        """Extra time on a timed quiz moves it, or work in that time would be late."""
        due = due_with(self.extension, schedule)
        return due and due + (self.extra_seconds(schedule) if schedule.minutes else 0)

    def closes(self, schedule: Schedule) -> float | None:
        """Return this student's closing time. With a due time, it is no later than late work can earn anything."""
        if not (schedule.due and (due := due_with(self.extension, schedule))):
            return schedule.closes and max(schedule.closes, self.extension.due or 0)
        end = due + DAY * schedule.late_days
        return min(end, schedule.closes + due - schedule.due) if schedule.closes else end

    def counts_from(self, schedule: Schedule, now: float) -> float:
        """Return the time at which a save counts. If no late work is taken, one within the grace is on time."""
        end = self.due(schedule) or (self.deadline(schedule) if schedule.tries else None)
        is_in_grace = end is not None and end == self.deadline(schedule) and end < now <= end + GRACE_SECONDS
        return end if end and is_in_grace else now

    def extra_seconds(self, schedule: Schedule) -> float:
        """Return what the roster's factor and the instructor add, both to the time limit and to the closing time."""
        if schedule.due and not schedule.minutes:
            return 0
        if schedule.tries:
            return self.extension.minutes * 60
        begins = schedule.opens or self.started
        window = max(0, schedule.closes - begins) if begins and schedule.closes else 0
        usual = schedule.minutes * 60 if schedule.minutes else window
        return (self.time_factor - 1) * usual + self.extension.minutes * 60

    def deadline(self, schedule: Schedule) -> float | None:
        limit = self.started + schedule.minutes * 60 if self.started and schedule.minutes else None
        ends = [end for end in (self.closes(schedule), limit) if end]
        return max(min(ends) + self.extra_seconds(schedule), self.reopened_until or 0) if ends else None

    @property
    def is_finished(self) -> bool:
        """Whoever has seen the keys may not write again, even if the class is given a later deadline."""
        return bool(self.submitted or self.feedback_seen)

    def with_extension(self, schedule: Schedule, now: float, extension: Extension, *, reopen: bool) -> Attempt:
        """Return the attempt with another extension. Minutes that are added after the deadline run from now."""
        if schedule.due and not schedule.minutes:
            extended = replace(self, extension=extension)
            return replace(extended, submitted=None, feedback_seen=None) if reopen else extended
        deadline = replace(self, extension=replace(extension, minutes=self.extension.minutes)).deadline(schedule)
        added, until = (extension.minutes - self.extension.minutes) * 60, self.reopened_until
        if deadline and deadline < now and (added > 0 or reopen):
            until = now + (added if added > 0 else REOPENED_MINUTES * 60)
        elif until:
            until += added
        changed = replace(self, extension=extension, reopened_until=until)
        return replace(changed, submitted=None, feedback_seen=None) if reopen else changed

    def next_attempt(self, schedule: Schedule, now: float) -> Attempt:
        """Return a fresh attempt at the same paper. After the closing time, it gets the usual time from now."""
        fresh = Attempt(self.assignment, self.student, self.number + 1)
        fresh = replace(fresh, extension=self.extension, roster_factor=self.roster_factor)
        if fresh.stage(schedule, now) != "over":
            return fresh
        return replace(fresh, reopened_until=now + 60 * (schedule.minutes or REOPENED_MINUTES) * self.time_factor)

    def stage(self, schedule: Schedule, now: float) -> Stage:
        deadline = self.deadline(schedule)
        grace = GRACE_SECONDS if self.started else 0
        if self.is_finished or not schedule.online or (deadline and now > deadline + grace):
            return "over"
        if self.started:
            return "writing"
        return "early" if schedule.opens and now < schedule.opens else "ready"

    def sees_feedback(self, schedule: Schedule, now: float) -> bool:
        return schedule.feedback and self.stage(schedule, now) == "over"
