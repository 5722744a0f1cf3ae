"""What each vote earns, and each student's total for a term. Nothing here touches a file."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from quizgen.course.study.observations import Observation, observe
from quizgen.marking.marks import Mark
from quizgen.marking.parts import mark_parts
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.tallies import is_toxic
from quizgen.polls.votes import Vote
from quizgen.releases.model import PollPolicy, Release

Timing = Literal["in class", "late", "too late"]
_NO_TIME = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class JudgedVote:
    """One vote, judged."""

    vote: Vote
    voter: str
    timing: Timing
    counted: bool
    """False where another vote of the same voter counts in its place."""
    mark: Mark | None = None
    toxic: bool = False
    score: float = 0.0


def _window(release: Release, policy: PollPolicy, time: datetime | None) -> tuple[int, Timing, float]:
    """Return how many deadlines a vote has missed, what that is called, and the share that it still earns."""
    if release.closes is None or time is None:
        return 0, "in class", 1.0
    # In UTC, since Python subtracts two times of one zone by the wall clock.
    delay = time.astimezone(UTC) - release.closes.astimezone(UTC)
    if delay <= timedelta():
        return 0, "in class", 1.0
    for number, late in enumerate(sorted(policy.late, key=lambda late: late.hours), 1):
        if delay.total_seconds() <= late.hours * 3600:
            return number, "late", late.credit
    return len(policy.late) + 1, "too late", 0.0


def judged(release: Release, votes: Iterable[tuple[str, Vote]]) -> list[JudgedVote]:
    """Judge a lecture's votes, each given with its voter.

    Of a voter's votes on one poll, the last in their earliest window counts. So they may change their mind in class,
    and sending the form again at home costs nothing.
    """
    policy, polls = release.poll or PollPolicy(), {poll.label: poll for poll in polls_of(release)}
    distinct = {(voter, vote.poll, vote.answer, vote.time or vote.place): (voter, vote) for voter, vote in votes}
    ordered = sorted(distinct.values(), key=lambda pair: pair[1].time or _NO_TIME)
    windows = [_window(release, policy, vote.time) for _, vote in ordered]
    counting: dict[tuple[str, str], int] = {}
    for at, (voter, vote) in enumerate(ordered):
        if windows[at][0] <= windows[counting.setdefault((voter, vote.poll), at)][0]:
            counting[voter, vote.poll] = at
    marks = _marks({key: ordered[at][1].answer for key, at in counting.items()}, polls)
    outcomes = []
    for at, (voter, vote) in enumerate(ordered):
        (_, timing, share), part = windows[at], polls[vote.poll].part
        outcome = JudgedVote(vote, voter, timing, counting[voter, vote.poll] == at, toxic=is_toxic(part, vote.answer))
        if outcome.counted:
            mark = marks[voter, vote.poll]
            # Nobody reviews polls, so what cannot be marked gets the benefit of the doubt.
            earned = share * (mark.credit if policy.credit == "correctness" and not mark.needs_review else 1)
            if outcome.toxic and timing != "too late":
                earned = policy.toxic if policy.toxic is not None else 0.0
            outcome = replace(outcome, mark=mark, score=earned * part.points)
        outcomes.append(outcome)
    return outcomes


def _marks(answers: Mapping[tuple[str, str], str], polls: Mapping[str, Poll]) -> dict[tuple[str, str], Mark]:
    """Mark a voter's parts of one question together, for follow-through. Equal answers are marked once."""
    by_question: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for (voter, label), answer in answers.items():
        by_question[voter, polls[label].variant.slot][label] = answer
    known: dict[frozenset[tuple[str, str]], dict[str, Mark]] = {}
    marks: dict[tuple[str, str], Mark] = {}
    for (voter, _), given in by_question.items():
        if (key := frozenset(given.items())) not in known:
            rules = {part.id: part.rule for part in polls[next(iter(given))].variant.parts}
            known[key] = mark_parts(rules, {polls[label].part.id: answer for label, answer in given.items()})
        marks |= {(voter, label): known[key][polls[label].part.id] for label in given}
    return marks


def observe_vote(vote: JudgedVote, poll: Poll) -> Observation | None:
    """Return what a vote that counts shows of its voter's mistakes."""
    time = vote.vote.time.timestamp() if vote.vote.time else None
    return observe(time, "", poll.variant.question, [(poll.part, vote.mark)]) if vote.mark else None


def total(scores: Sequence[float], points: Sequence[float], free: int) -> float:
    """Return a term's score. Each free poll adds one poll's worth of points, up to the maximum.

    `scores` are those of the polls that the student answered. One who answered none gets no free polls.
    """
    most = math.fsum(points)
    gift = free * most / len(points) if points and scores else 0.0
    return round(max(0.0, min(most, math.fsum(scores) + gift)), 9)
