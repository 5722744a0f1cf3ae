"""Randomness as a keyed hash of what it is for, so that no draw depends on any other, or on a library's version."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TypeVar

Entry = TypeVar("Entry")


class Rng:
    """A stream of whole numbers, fixed by a seed and a path of purposes."""

    __slots__ = ("_block", "_key", "_pool", "_room")

    def __init__(self, seed: str | bytes) -> None:
        self._key = (
            seed if isinstance(seed, bytes) else blake2b(seed.encode(errors="surrogatepass"), digest_size=32).digest()
        )
        self._block, self._pool, self._room = 0, 0, 1

    def about(self, *purpose: str | int) -> Rng:
        """Return an independent stream."""
        path = "".join([f"{len(word)}:{word}" for word in map(str, purpose)])
        return Rng(
            blake2b(path.encode(errors="surrogatepass"), key=self._key, digest_size=32, person=b"purpose").digest()
        )

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to limit - 1. The spare 64 bits keep the bias below 2^-64."""
        while self._room < limit << 64:
            block = blake2b(self._block.to_bytes(8), key=self._key, person=b"stream").digest()
            self._block, self._pool, self._room = (
                self._block + 1,
                self._pool << 512 | int.from_bytes(block),
                self._room << 512,
            )
        self._pool, drawn = divmod(self._pool, limit)
        self._room //= limit
        return drawn

    def dealt(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries in a random order, drawing only as many as are taken."""
        left = list(entries)
        while left:
            index = self.below(len(left))
            left[index], left[-1] = left[-1], left[index]
            yield left.pop()

    def shuffled(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the entries in the order in which `dealt` yields them."""
        left = list(entries)
        for last in range(len(left) - 1, 0, -1):
            index = self.below(last + 1)
            left[index], left[last] = left[last], left[index]
        return left[::-1]
