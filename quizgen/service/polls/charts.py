"""The lecturer's chart of one part, with its rounds side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.marking.parts import mark_part
from quizgen.polls.freezing import TWIN_SUFFIX
from quizgen.polls.tallies import Bar, tally
from quizgen.releases.labels import NumberedPart
from quizgen.service.polls.ballots import Ballot
from quizgen.service.polls.live import PollState


@dataclass(frozen=True, slots=True)
class Chart:
    rows: list[tuple[Bar, list[int]]]
    """Each bar, with its count in each round."""
    totals: list[int]
    """How many students voted in each round."""
    answers: list[list[str]]
    """Those of each round."""
    has_key: bool
    """False for an open question, whose answers a person would have to judge."""
    right: list[tuple[str, float]]
    """The share of right answers under the name of each round, and of the question that this one is the twin of."""


def _answers(counted: Sequence[Ballot], step: int) -> dict[int, list[str]]:
    rounds: dict[int, list[str]] = {}
    for ballot in counted:
        if ballot.step == step:
            rounds.setdefault(ballot.round, []).append(ballot.answer)
    return rounds


def _share_right(step: NumberedPart, answers: Sequence[str]) -> float:
    right = {answer for answer in set(answers) if mark_part(step.part.rule, answer).verdict == "correct"}
    return sum(answer in right for answer in answers) / len(answers)


def chart_of(poll: PollState, steps: Sequence[NumberedPart], counted: Sequence[Ballot]) -> Chart:
    step, cast = steps[poll.step], _answers(counted, poll.step)
    rounds = [cast.get(number, []) for number in range(1, poll.round + 1)]
    # Typed answers have a bar for each mistake that was made, so the rounds may differ in their bars.
    counts = [{_name(bar): bar.count for bar in tally(step.part, answers)} for answers in rounds]
    bars = tally(step.part, [answer for answers in rounds for answer in answers])
    right = [(f"round {number}", _share_right(step, answers)) for number, answers in enumerate(rounds, 1) if answers]
    for position, other in enumerate(steps):
        is_original = (other.variant.slot + TWIN_SUFFIX, other.position) == (step.variant.slot, step.position)
        if is_original and (before := _answers(counted, position)):
            right.insert(0, ("the question before", _share_right(other, before[max(before)])))
    rows = [(bar, [count.get(_name(bar), 0) for count in counts]) for bar in bars]
    return Chart(rows, [len(answers) for answers in rounds], rounds, any(bar.right for bar in bars), right)


def _name(bar: Bar) -> tuple[object, ...]:
    return bar.letter, bar.label, bar.mistakes
