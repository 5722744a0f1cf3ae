"""Marking a typed vector or matrix. Each entry is read and judged as a number is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from typing import Literal

from quizgen.expressions import numbers
from quizgen.expressions.codec import flattened, freeze, thaw
from quizgen.expressions.latex import matrix_latex
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.marking.conditions import Condition
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.marks import CORRECT, Mark, ReadAs, Unreadable, diagnosed
from quizgen.marking.matrix_layouts import as_plain_list, end_to_end, layouts
from quizgen.marking.rules import ValueRule
from quizgen.marking.tolerances import USUAL_PRECISION, margin, within
from quizgen.marking.widgets import Drawing, EntryScoring, Grid, Numeric
from quizgen.marking.work import spend

_WORK_OF_COMPARING = 10
UpTo = Literal["sign", "scale", "row_order"]
_Numbers = Sequence[Number | None]
"""Entries row by row. None is a box that was left empty."""


@dataclass(frozen=True)
class MatrixRule(ValueRule):
    kind = "matrix"
    arithmetic: bool = True
    scoring: EntryScoring = "per_entry"
    up_to: UpTo | None = None
    drawing: Drawing | None = field(default=None, kw_only=True)

    @cached_property
    def widget(self) -> Grid:
        grids = [_frozen_rows(frozen) for frozen in (self.key, *self.from_rounded)]
        cells = tuple(
            tuple(Numeric(key, self.tolerance, (), tuple(others)) for key, *others in zip(*rows, strict=True))
            for rows in zip(*grids, strict=True)
        )
        return Grid(cells, self.scoring, is_unique=not (self.up_to or self.condition), drawing=self.drawing)

    @cached_property
    def _shape(self) -> tuple[int, int]:
        return len(self.widget.cells), len(self.widget.cells[0])

    def _entry(self, key: str = "") -> NumberRule:
        return NumberRule(key, self.tolerance, self.arithmetic, format=self.format)

    def _layouts(self, typed: str) -> Iterator[tuple[tuple[str, ...], ...]]:
        if self.format < 3:
            return layouts(typed)
        plain = as_plain_list(typed)[0]
        is_rewritten = plain != typed.strip() and 1 in self._shape
        return chain(layouts(plain), [end_to_end(plain)] if is_rewritten else [])

    def _typed_entries(self, typed: str) -> tuple[str, ...]:
        """Return the entries row by row. The question states the shape, so using it tells nothing of the key."""
        readings: dict[object, tuple[str, ...]] = {}
        rows, columns = self._shape
        shape = f"{rows * columns} entries" if 1 in self._shape else f"{rows} rows of {columns} entries"
        problem = Unreadable(f"It should have {shape}.")
        for cells in self._layouts(typed):
            widths = {len(row) for row in cells}
            fits = widths == {columns} and len(cells) == rows
            if fits or (1 in self._shape and widths == {rows} and len(cells) == columns):
                entries = tuple(entry for row in cells for entry in row)
                try:
                    readings.setdefault(tuple(self._numbers(entries)), entries)
                except Unreadable as error:
                    problem = error
        if len(readings) > 1:
            raise Unreadable("Its entries can be told apart in more than one way. Put a comma and a space after each.")
        if not readings:
            raise problem
        return next(iter(readings.values()))

    def _numbers(self, entries: Sequence[str]) -> list[Number | None]:
        return [self._entry().value(entry) if entry else None for entry in entries]

    def value(self, typed: str) -> Value:
        entries = [one for one in self._numbers(self._typed_entries(typed)) if one is not None]
        rows, columns = self._shape
        if len(entries) < rows * columns:
            raise Unreadable("An entry is missing.")
        if not self.key.startswith("[["):
            return tuple(entries)
        return tuple(tuple(entries[start : start + columns]) for start in range(0, len(entries), columns))

    def read(self, typed: str) -> str:
        return freeze(self.value(typed))

    def show(self, typed: str) -> ReadAs:
        shown = [self._entry().show(one) if one else ReadAs(r"\square") for one in self._typed_entries(typed)]
        rows, columns = self._shape
        cells = [[one.latex for one in shown[row * columns : (row + 1) * columns]] for row in range(rows)]
        return ReadAs(matrix_latex(cells), next((one.problem for one in shown if one.problem), ""))

    def brief(self, frozen: str) -> str:
        return self.widget.response([self._entry().brief(entry) for row in _frozen_rows(frozen) for entry in row])

    def as_written(self, typed: str) -> str:
        """Boxes that hold a comma are joined with `&`, which no student typed."""
        if " &" not in typed or "\\" in typed or not (typed.startswith("[") and typed.endswith("]")):
            return typed
        rows = (row.removesuffix(" &").split(" & ") for row in typed[1:-1].split("; "))
        return f"[{'; '.join('  '.join(entry or '␣' for entry in row) for row in rows)}]"

    def agrees(self, answer: Value, key: Value) -> bool:
        given, right = ([numbers.number(entry) for entry in flattened(one)] for one in (answer, key))
        return len(given) == len(right) and self._share(given, right) == 1

    def judge(self, typed: str) -> Mark:
        if self.condition:
            return self._judge_example(typed, self.condition)
        entries = self._typed_entries(typed)
        given, key = self._numbers(entries), _thawed(self.key)
        share = self._share(given, key)
        # An entry that can be read in two ways, one of them right, is unreadable.
        for entry, cell in zip(entries, key, strict=True) if share < 1 or not self.up_to else ():
            if entry:
                self._entry(freeze(cell)).judge(entry)
        if share == 1:
            return CORRECT
        mark = diagnosed(wrong for wrong in self.wrong if self._share(given, _thawed(wrong.answer), loosely=True) == 1)
        for other in () if mark.mistakes else self.from_rounded:
            share = max(share, self._share(given, _thawed(other)))
        if share == 1:
            return CORRECT
        if self.format >= 3 and as_plain_list(typed)[1] and self._has_misplaced_entry(given, key):
            raise Unreadable("Its values have names, and may be in another order than the key's.")
        return replace(mark, credit=max(mark.credit, share if self.scoring == "per_entry" else 0))

    def _judge_example(self, typed: str, condition: Condition) -> Mark:
        if any(self._entry().show(entry).problem for entry in self._typed_entries(typed) if entry):
            raise Unreadable("One of its entries can be read in two ways.")
        if condition.is_met(answer := self.value(typed)):
            return CORRECT
        if as_plain_list(typed)[1]:
            raise Unreadable("Its values have names, and may be in another order than was asked for.")
        return diagnosed(wrong for wrong in self.wrong if self.agrees(answer, thaw(wrong.answer)))

    def _has_misplaced_entry(self, given: _Numbers, key: Sequence[Number]) -> bool:
        is_close = self._entry().is_close
        return any(
            entry is not None and not is_close(entry, own) and any(is_close(entry, other) for other in key)
            for entry, own in zip(given, key, strict=True)
        )

    def _share(self, given: _Numbers, key: Sequence[Number], *, loosely: bool = False) -> float:
        """Return the share of the entries that are right. With `loosely`, a key that is not whole may be rounded."""

        rule = self._entry()

        def is_right(entry: Number, wanted: Number) -> bool:
            may_be_rounded = loosely and self.tolerance is None and not isinstance(wanted, int)
            return within(entry, wanted, USUAL_PRECISION) if may_be_rounded else rule.is_close(entry, wanted)

        def right(entries: _Numbers, keys: Sequence[Number]) -> int:
            spend(_WORK_OF_COMPARING * len(keys))
            pairs = zip(entries, keys, strict=True)
            return sum(entry is not None and is_right(entry, wanted) for entry, wanted in pairs)

        if self.up_to == "scale":
            return float(self._is_multiple(given, key))
        if self.up_to == "sign":
            return max(right(given, key), right(given, [-one for one in key])) / len(key)
        if self.up_to != "row_order":
            return right(given, key) / len(key)
        width = self._shape[1] if self._shape[0] > 1 else 1
        starts = range(0, len(key), width)
        hits = [[right(given[at : at + width], key[to : to + width]) for to in starts] for at in starts]
        return _best_pairing(hits) / len(key)

    def _is_multiple(self, given: _Numbers, key: Sequence[Number]) -> bool:
        """Say whether some multiple of the key rounds to the entries. One entry always has one, so all must."""
        entries = [Fraction(numbers.exact(entry)) for entry in given if entry is not None]
        if len(entries) < len(key) or not any(entries):
            return False
        lows, highs = [], []
        for entry, one in zip(entries, key, strict=True):
            # Without this cap, any vector that is small beside the tolerance would pass.
            reach = min(margin(entry, self.tolerance or USUAL_PRECISION), max(map(abs, entries)) / 50)
            if not one and abs(entry) > reach and not self._entry().is_close(entry, 0):
                return False
            if one:
                low, high = sorted((entry + side) / numbers.exact(one) for side in (-reach, reach))
                lows.append(low)
                highs.append(high)
        return bool(lows) and max(lows) <= min(highs)


def _best_pairing(hits: Sequence[Sequence[int]]) -> int:
    """Return the most entries that are right under any pairing of the answer's rows with the key's."""

    @cache
    def best(free: frozenset[int]) -> int:
        return max((hits[len(free) - 1][row] + best(free - {row}) for row in free), default=0)

    return best(frozenset(range(len(hits))))


def _thawed(frozen: str) -> list[Number]:
    return [numbers.number(entry) for entry in flattened(thaw(frozen))]


def _frozen_rows(frozen: str) -> list[list[str]]:
    return [row.split(", ") for row in frozen.strip("[]").split("], [")]
