"""Work that pauses between its stages, so that many pieces can go through one stage before any starts the next.

A whole draw runs more code than the processor's caches hold. One stage does not, which saves an eighth of the time.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Staged: TypeAlias = Generator[None, None, Result]


def in_step(pieces: Sequence[Staged[Result]]) -> list[Result]:
    """Return each piece's result, in order."""
    running, results = dict(enumerate(pieces)), {}
    while running:
        for index, piece in list(running.items()):
            try:
                next(piece)
            except StopIteration as end:
                results[index] = end.value
                del running[index]
    return [results[index] for index in range(len(pieces))]


def at_once(piece: Staged[Result]) -> Result:
    return in_step([piece])[0]
