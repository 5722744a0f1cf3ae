"""Choosing the assignments that `drop_lowest` leaves out."""

from __future__ import annotations

from collections.abc import Sequence


def best_to_keep(items: Sequence[tuple[int, int]], drops: int) -> list[int]:
    """Return the positions of the (score, points) pairs whose sums have the best ratio. At least one is kept.

    This is Dinkelbach's method: rank the items by how far each lies above the best ratio so far, keep the top ones,
    and repeat until the ratio stops rising. It is exact, and takes a few rounds.
    """
    keep, positions = max(1, len(items) - drops), range(len(items))
    if keep >= len(items):
        return list(positions)
    if not any(points for _, points in items):
        return sorted(sorted(positions, key=lambda at: items[at][0])[-keep:])
    kept = sorted(positions, key=lambda at: items[at][1])[-keep:]
    while True:
        score, points = (sum(items[at][side] for at in kept) for side in (0, 1))
        surplus = [own_score * points - score * own_points for own_score, own_points in items]
        ranked = sorted(positions, key=surplus.__getitem__)
        better = ranked[-keep:]
        if not any(items[at][1] for at in better):
            # Extra credit alone has no ratio, so the best item that has points must be among those kept.
            better[0] = next(at for at in reversed(ranked) if items[at][1])
        if sum(surplus[at] for at in better) <= 0:
            return sorted(better)
        kept = better
