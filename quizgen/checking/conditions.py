"""Conditions that are too easy to meet: by an answer that needs no thought, or by one that is made up at random."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from quizgen.expressions import numbers
from quizgen.expressions.codec import flattened
from quizgen.expressions.values import Value, as_number
from quizgen.marking.conditions import Condition
from quizgen.marking.marks import Unreadable
from quizgen.variants.context import Kind, PartContext

MOST_MET = 0.2
"""The share of answers that may meet a condition without thought: what a guess among five options earns."""
_TRIVIAL = (0, 1, -1, 1000, -1000)
_RANDOM_PER_DRAW, _RANDOM_FOR_ONE_VARIANT, _LEAST_REACH, _FEWEST_DRAWS = 6, 200, 3, 20
_AT_RANDOM = "whole numbers picked at random"


def _filled(like: Value, entry: Callable[[], int]) -> Value:
    return tuple(_filled(inner, entry) for inner in like) if isinstance(like, tuple) else entry()


def _is_met(condition: Condition, response: Value) -> bool:
    with suppress(Unreadable):
        return condition.is_met(response)
    return False


class ConditionTally:
    def __init__(self) -> None:
        self._tried: dict[str, Counter[str]] = defaultdict(Counter)
        self._met: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, asked: PartContext[Kind], condition: Condition) -> None:
        key, rng = asked.key, asked.rng.about("trial")
        size = max(numbers.absolute(as_number(entry)) for entry in flattened(key))
        reach = max(_LEAST_REACH, numbers.whole(numbers.ceil(size)))
        trials = [(f"{value} in every place", _filled(key, value.__int__)) for value in _TRIVIAL]
        for _ in range(_RANDOM_PER_DRAW if asked.solved.params else _RANDOM_FOR_ONE_VARIANT):
            trials.append((_AT_RANDOM, _filled(key, lambda: rng.below(2 * reach + 1) - reach)))
        for name, response in trials:
            self._tried[asked.id][name] += 1
            self._met[asked.id][name] += _is_met(condition, response)

    def faults(self, *, is_exhaustive: bool) -> Iterator[tuple[str, str]]:
        """Yield each part whose condition is too easy, with the reason."""
        for part_id, tried in self._tried.items():
            if not is_exhaustive and min(tried.values()) < _FEWEST_DRAWS:
                continue
            share, name = max((self._met[part_id][name] / count, name) for name, count in tried.items())
            if share > MOST_MET:
                yield (
                    part_id,
                    f'part "{part_id}": an answer of {name} meets "accept" in {share:.0%} of tries. Ask for more.',
                )
