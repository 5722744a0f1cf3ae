"""What the votes of a live poll earn."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from quizgen.errors import Place
from quizgen.polls.plain_text import polls_of
from quizgen.polls.scoring import JudgedVote, judged
from quizgen.polls.votes import Vote
from quizgen.releases.model import Release
from quizgen.service.assignments.releases import outline_of
from quizgen.service.db.engine import Database
from quizgen.service.polls.ballots import ballots_in, counted_ballots
from quizgen.service.polls.live import LivePoll, steps_of
from quizgen.service.polls.seats import Seats


@dataclass(frozen=True, slots=True)
class PollResults:
    points: float
    polls: int
    """The points and the number of the questions on which anybody voted."""
    votes: dict[str, list[JudgedVote]]
    """Those that count, by the student's id in lower case."""


def release_for_scoring(database: Database, poll: LivePoll) -> Release:
    closes = None if poll.state.overtime or poll.closes is None else datetime.fromtimestamp(poll.closes, UTC)
    return replace(outline_of(database, poll.release), closes=closes)


def judge_poll(database: Database, seats: Seats, poll: LivePoll) -> PollResults:
    release, steps = release_for_scoring(database, poll), steps_of(database, poll)
    labels = {(asked.variant.slot, asked.part.id): asked.label for asked in polls_of(release)}
    ballots, cast = counted_ballots(ballots_in(database, seats, poll)), []
    for ballot in ballots:
        label = labels[steps[ballot.step].variant.slot, steps[ballot.step].part.id]
        time = datetime.fromtimestamp(ballot.saved, UTC)
        cast.append((ballot.voter, Vote(label, {}, "", ballot.answer, Place(poll.code), time=time)))
    votes = defaultdict(list)
    for vote in judged(release, cast):
        if vote.counted:
            votes[vote.voter].append(vote)
    held = {ballot.step for ballot in ballots}
    return PollResults(sum(steps[step].part.points for step in held), len(held), dict(votes))
