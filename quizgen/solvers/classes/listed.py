"""Finite classes given as a table, and the tables that drawn hypotheses make."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.linear import shape
from quizgen.expressions.values import Value
from quizgen.solvers.arguments import Entries, is_list, is_number_list
from quizgen.solvers.calls import Domain
from quizgen.solvers.classes.model import MAX_SUBSETS, HypothesisClass, Labels, Point, Points, all_labels
from quizgen.solvers.classes.separation import positive_mask
from quizgen.solvers.registry import solver


@dataclass(frozen=True)
class ListedClass(HypothesisClass):
    rows: tuple[Labels, ...]

    def __str__(self) -> str:
        return f"{len(self.rows)} listed hypotheses"

    @property
    def dimension(self) -> int:
        return 1

    @property
    def columns(self) -> int:
        return len(self.rows[0])

    def point(self, given: Value) -> Point:
        if type(given) is not int or not 0 <= given < self.columns:
            raise MathError(f"a point must be a column number from 0 to {self.columns - 1}, not {text(given)[:80]}")
        return (given,)

    def _made(self, points: Points) -> set[Labels]:
        columns = [int(point[0]) for point in points]
        return {tuple(row[column] for column in columns) for row in self.rows}

    def subsets(self, size: int) -> Iterator[Points]:
        if math.comb(self.columns, size) > MAX_SUBSETS:
            raise MathError(f"the table has more than {MAX_SUBSETS:,} sets of {size} columns to search")
        return combinations([(column,) for column in range(self.columns)], size)

    def vc(self) -> int:
        return len(self.shattered())

    def growth(self, n: int) -> int:
        return max(map(self.count, self.subsets(min(n, self.columns))))

    def realizes(self, points: Points, labels: Labels) -> bool:
        return labels in self._made(points)

    def count(self, points: Points) -> int:
        wanted = sum(1 << int(point[0]) for point in points)
        return len({row & wanted for row in self._masks})

    @cached_property
    def _masks(self) -> frozenset[int]:
        return frozenset(map(positive_mask, self.rows))

    def shattered(self) -> Points:
        return _largest_shattered(self)

    def impossible(self) -> tuple[Points, Labels]:
        points = next(self.subsets(self.vc() + 1), None)
        if points is None:
            raise MathError("the listed hypotheses shatter all their points, so no labelling is impossible")
        made = self._made(points)
        return points, next(labels for labels in all_labels(len(points)) if labels not in made)

    def wrong_dimensions(self) -> Mapping[str, int]:
        every = max(n for n in range(self.vc() + 1) if all(self.count(one) == 2**n for one in self.subsets(n)))
        return {"every_set": every, "hypotheses_counted": len(self.rows), "log_size": len(self.rows).bit_length() - 1}


@lru_cache(maxsize=1024)
def _largest_shattered(table: ListedClass) -> Points:
    best: Points = ()
    for size in range(1, len(set(table.rows)).bit_length()):
        found = next((points for points in table.subsets(size) if table.count(points) == 2**size), None)
        if found is None:
            break
        best = found
    return best


def _is_table(rows: Value) -> bool:
    return is_list(rows) and all(is_list(row) and set(row) <= {1, -1} for row in rows) and len(shape(rows)) == 2


@solver()
def listed(
    rows: Annotated[tuple[Labels, ...], Domain("rows of 1 and -1, all of one length", _is_table)],
) -> ListedClass:
    """Return a finite class from a table with one row of ±1 for each hypothesis. Its points are the column numbers,
    from 0."""
    return ListedClass(rows)


@solver()
def predictions(separators: Entries, points: Entries) -> tuple[Labels, ...]:
    """Return the table of labels that linear separators give to points, ready for `listed`. A separator
    `[w1, w2, b]` is positive where w1·x1 + w2·x2 + b > 0, and no point may lie on it."""

    def label(separator: Value, given: Value) -> int:
        point = given if isinstance(given, tuple) else (given,)
        if not is_number_list(separator) or not is_number_list(point) or len(separator) != len(point) + 1:
            raise MathError("predictions: a separator needs one weight for each coordinate of a point, then a bias")
        score = sum(weight * x for weight, x in zip(separator, (*point, 1), strict=True))
        if score == 0:
            raise MathError(f"predictions: the point {text(given)} lies on the separator {text(separator)}")
        return 1 if score > 0 else -1

    return tuple(tuple(label(separator, point) for point in points) for separator in separators)
