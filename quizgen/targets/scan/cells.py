"""How many cells a number gets. That never depends on its key, which it would give away."""

from __future__ import annotations

from fractions import Fraction

from quizgen.expressions.display import significant
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import Grid, Numeric
from quizgen.targets.ranges import value_of
from quizgen.variants.model import Part

_FOR_A_NUMBER, _FOR_AN_ENTRY, _FOR_A_WHOLE_ENTRY = 12, 7, 5


def cell_count(widget: Numeric | Grid) -> int:
    """Whether a matrix's entries are whole is the same on every paper, and its instruction says so."""
    if isinstance(widget, Numeric):
        return _FOR_A_NUMBER
    return _FOR_AN_ENTRY if widget.cells[0][0].tolerance else _FOR_A_WHOLE_ENTRY


def in_cells(frozen: str, count: int) -> str:
    """Return a number as precisely as so many cells hold it, or nothing if they cannot."""
    value: Fraction | None = value_of(frozen)
    if value is None or value.denominator == 1:
        return frozen if value is not None and len(frozen) <= count else ""
    rounded = (significant(value, digits).replace(",", "") for digits in range(count, 0, -1))
    return next((text for text in rounded if len(text) <= count), "")


def key_fits(part: Part) -> bool:
    widget = part.widget
    if isinstance(widget, Numeric):
        written = in_cells(widget.key, cell_count(widget))
    elif isinstance(widget, Grid):
        written = widget.response([in_cells(cell.key, cell_count(widget)) for row in widget.cells for cell in row])
    else:
        return True
    return mark_part(part.rule, written).verdict == "correct"
