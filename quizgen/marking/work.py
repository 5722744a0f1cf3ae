"""A limit on the work of marking one answer. It counts operations and not time, so every machine gives one verdict."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MAX_WORK = 1_000_000
"""A unit is about a microsecond."""
TOO_MUCH_WORK = "It takes too much arithmetic to work out."

_STEP = 3
_SERIES = {"ln": 60, "log2": 120, "log10": 120, "exp": 40, "^": 120, "sqrt": 10, "sin": 150, "cos": 150}
"""What an operation that sums a series costs at 50 digits. The cost grows with the square of the digits, or faster."""
_COUNTING = {"factorial": 150, "binomial": 4000, "ceil": 20, "floor": 20, "round": 30}
_left: ContextVar[list[float] | None] = ContextVar("work left", default=None)


class TooMuchWork(Exception):
    """Not a `MathError`, since no reading or point may be skipped for it: the whole answer goes to a person."""


@contextmanager
def limit_work() -> Iterator[None]:
    token = _left.set([MAX_WORK])
    try:
        yield
    finally:
        _left.reset(token)


def spend(units: float) -> None:
    """Count work, if an answer is being marked."""
    if (left := _left.get()) is not None:
        left[0] -= units
        if left[0] < 0:
            raise TooMuchWork


def spend_on(op: str, digits: int = 50, times: int = 1) -> None:
    """Count an operation on numbers of so many digits."""
    series = _SERIES.get(op)
    each = _STEP + _COUNTING.get(op, 0) + digits**2 / 20_000 if series is None else series * (digits / 50) ** 2.2
    spend(times * each)
