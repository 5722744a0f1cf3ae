"""Choosing numeric distractors so that the key's size says nothing: neither its rank, nor a close neighbour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from quizgen.variants.chance import Chance
from quizgen.variants.parts.candidates import Candidate

_SPARE = 2
_TRIES = 12


def closest_pair(values: Sequence[float]) -> int:
    """Return the position of the smaller of the two closest values in a sorted list."""
    gaps = [high - low for low, high in pairwise(values)]
    return gaps.index(min(gaps))


def ranked(
    key: Any,
    count: int,
    mistakes: Iterator[Candidate],
    near: Callable[[bool], Iterator[Candidate]],
    chance: Chance,
) -> list[Candidate] | None:
    """Return count - 1 distractors, with the number below the key drawn evenly among those that can be reached.

    Both sources yield only candidates that differ from all that came before.
    """
    sides: dict[bool, list[Candidate]] = {False: [], True: []}
    fillers: dict[bool, list[Candidate]] = {False: [], True: []}
    nearby = {above: near(above) for above in sides}
    for rank in chance.dealt(range(count)):
        needs = {False: rank, True: count - 1 - rank}
        while any(len(sides[above]) < need + _SPARE * bool(need) for above, need in needs.items()):
            if (candidate := next(mistakes, None)) is None:
                break
            sides[bool(candidate.value > key)].append(candidate)
        for above, need in needs.items():
            if (short := need - len(sides[above])) > 0:
                fillers[above] += islice(nearby[above], max(0, short + _SPARE - len(fillers[above])))
        if all(len(sides[above]) + len(fillers[above]) >= need for above, need in needs.items()):
            return _spaced(key, needs, sides, fillers, chance)
    return None


def _spaced(
    key: Any,
    needs: dict[bool, int],
    sides: dict[bool, list[Candidate]],
    fillers: dict[bool, list[Candidate]],
    chance: Chance,
) -> list[Candidate]:
    """Draw which two neighbours should be the closest, and let the key be one of them only if it was drawn."""
    rank, wanted = needs[False], chance.below(sum(needs.values()))
    pools = {above: (sides[above][: need + _SPARE], fillers[above]) for above, need in needs.items()}
    for _ in range(_TRIES):
        chosen = [one for above, need in needs.items() for one in (pools[above][0] + pools[above][1])[:need]]
        closest = closest_pair(sorted([float(key), *(float(one.value) for one in chosen)]))
        if closest == wanted or not {closest, wanted} & {rank - 1, rank}:
            break
        pools = {above: (chance.shuffled(real), chance.shuffled(near)) for above, (real, near) in pools.items()}
    return chosen
