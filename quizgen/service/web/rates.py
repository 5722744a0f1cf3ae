"""Counting requests by the minute. Each copy of the service counts its own."""

from __future__ import annotations

import threading
from collections import Counter

PER_PERSON = 600
PER_ADDRESS = 6_000
"""For requests without a valid link. Those with one are counted by person, since a whole hall may share an address."""


class Rates:
    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[tuple[str, int]] = Counter()
        self._lock = threading.Lock()

    def allow(self, who: str, limit: int, now: float) -> bool:
        with self._lock:
            if int(now // 60) != self._minute:
                self._minute, self._counts = int(now // 60), Counter()
            self._counts[who, limit] += 1
            return self._counts[who, limit] <= limit
