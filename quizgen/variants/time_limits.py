"""Limits on processor time, for work whose size no count can bound.

Running out is an error and never a reason to draw again, so no variant depends on the machine's speed.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from time import thread_time

from quizgen.errors import MathError

MAX_TURNS = 20_000
LOOP_SECONDS = 2
DRAW_SECONDS = 5


class Stopwatch:
    """Starts when it is first read, which most draws never need."""

    @cached_property
    def _start(self) -> float:
        return thread_time()

    @property
    def draw_is_overdue(self) -> bool:
        return self._start + DRAW_SECONDS < thread_time()


def turns() -> Iterator[None]:
    """Yield once for each turn that the loops of one piece of prose may take."""
    start = thread_time()
    for _ in range(MAX_TURNS):
        if thread_time() - start > LOOP_SECONDS:
            raise TimeoutError(f"loops in one piece of prose may run for at most {LOOP_SECONDS} seconds")
        yield
    raise MathError(f"loops in one piece of prose may turn at most {MAX_TURNS:,} times")
