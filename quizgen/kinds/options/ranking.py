"""Choosing numeric distractors so that the key's size says nothing: neither its rank, nor a close neighbour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from operator import sub

from quizgen.expressions.numbers import Number, compare
from quizgen.kinds.options.candidates import Candidate
from quizgen.variants.rng import Rng

_SPARE = 2
_TRIES = 12
_WIDER_TRIES = 150
_FURTHER = 20
_SWAPS = 4


class _Sizes(dict[Candidate, float]):
    def __missing__(self, candidate: Candidate) -> float:
        return self.setdefault(candidate, float(candidate.number))


def closest_pair(values: Sequence[float]) -> int:
    """Return the position of the smaller of the two closest values in a sorted list."""
    gaps = list(map(sub, values[1:], values))
    return gaps.index(min(gaps))


def ranked(
    key: Number,
    count: int,
    mistakes: Iterator[Candidate],
    near: Callable[[bool], Iterator[Candidate]],
    rng: Rng,
) -> list[Candidate] | None:
    """Return count - 1 distractors, with the number below the key drawn evenly among those that can be reached.

    Both sources yield only candidates that differ from all that came before.
    """
    sides: dict[bool, list[Candidate]] = {False: [], True: []}
    fillers: dict[bool, list[Candidate]] = {False: [], True: []}
    nearby = {above: near(above) for above in sides}
    for rank in rng.dealt(range(count)):
        needs = {False: rank, True: count - 1 - rank}
        low, high = (need and need + _SPARE for need in needs.values())
        while len(sides[False]) < low or len(sides[True]) < high:
            if (candidate := next(mistakes, None)) is None:
                break
            sides[compare(candidate.number, key) > 0].append(candidate)
        for above, need in needs.items():
            if (short := need - len(sides[above])) > 0:
                fillers[above] += islice(nearby[above], max(0, short + _SPARE - len(fillers[above])))
        if all(len(sides[above]) + len(fillers[above]) >= need for above, need in needs.items()):
            return _spaced(key, needs, sides, fillers, mistakes, nearby, rng)
    return None


def _spaced(
    key: Number,
    needs: dict[bool, int],
    sides: dict[bool, list[Candidate]],
    fillers: dict[bool, list[Candidate]],
    mistakes: Iterator[Candidate],
    nearby: dict[bool, Iterator[Candidate]],
    rng: Rng,
) -> list[Candidate]:
    """Draw which two neighbours should be the closest, and let the key be one of them only if it was drawn."""
    rank, wanted = needs[False], rng.below(sum(needs.values()))
    low, high = (sides[above][: need + _SPARE] for above, need in needs.items())
    low_near, high_near = fillers.values()
    beside, size, size_of = {rank - 1, rank}, float(key), _Sizes().__getitem__

    def closest_in(chosen: list[Candidate]) -> int:
        return closest_pair(sorted([size, *map(size_of, chosen)]))

    for attempt in range(_TRIES + _WIDER_TRIES):
        chosen = (low + low_near)[: needs[False]] + (high + high_near)[: needs[True]]
        closest = closest_in(chosen)
        if closest == wanted or not {closest, wanted} & beside or (attempt >= _TRIES - 1 and closest not in beside):
            return chosen
        if attempt == _TRIES - 1:
            # Further mistakes cost a run each, so they are tried only now. They still come before any near value.
            for candidate in islice(mistakes, _FURTHER):
                sides[compare(candidate.number, key) > 0].append(candidate)
            (low, high), (low_near, high_near) = sides.values(), fillers.values()
        low, low_near, high, high_near = [some and rng.shuffled(some) for some in (low, low_near, high, high_near)]
    # Every choice of mistakes leaves the key in the closest pair, so swap one distractor for a near value.
    for above in rng.dealt(above for above, need in needs.items() if need):
        places = [index for index, one in enumerate(chosen) if (compare(one.number, key) > 0) == above]
        spare = chain((one for one in fillers[above] if one not in chosen), nearby[above])
        for filler, place in product(islice(spare, _SWAPS), places):
            swapped = [*chosen[:place], filler, *chosen[place + 1 :]]
            if (closest := closest_in(swapped)) == wanted or not {closest, wanted} & beside:
                return swapped
    return chosen
