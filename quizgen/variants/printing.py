"""How a value prints in prose, which depends on whether it stands in math and on what stands beside it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from jinja2 import Undefined

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import ATOM, PRODUCT, as_decimal, significant, text
from quizgen.expressions.formulas import Formula
from quizgen.expressions.functions import entries_of
from quizgen.expressions.latex import (
    binding,
    bracket,
    digits_latex,
    fraction_latex,
    is_shown_exactly,
    latex,
    matrix_latex,
)
from quizgen.expressions.linear import shape, shape_text
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Row, Structure, Value, is_number
from quizgen.solvers import working
from quizgen.solvers.densities import Density
from quizgen.variants.runs import finished
from quizgen.variants.sandbox import MAX_PROSE

# The rules of the Markdown reader: no space just inside a dollar sign, and no digit just outside one.
_MATH = re.compile(r"\\\$|\$\$.+?\$\$|(?<![0-9])\$(?!\s)(?:[^$\\]|\\.)+?(?<!\s)\$(?![0-9])", re.S)
_LONGEST_DENOMINATOR = 9999
_HELD = re.compile("\0([0-9]+)\0")
_PLAIN = re.compile(r"-?(?:[0-9.]++|\{,\})++(?:\\%)?")
_AFTER_OPERATOR = re.compile(r"(?:[-+*/]|\\cdot|\\times)\s*$")


@dataclass(frozen=True)
class Printed(Structure):
    """A value in a form that the author chose."""

    latex: str


def fixed_digits(value: Value, decimals: int) -> str:
    units = numbers.whole(numbers.multiply(numbers.round_to(numbers.number(value), decimals), 10**decimals))
    digits = str(abs(units)).rjust(decimals + 1, "0")
    return "-" * (units < 0) + (f"{digits[:-decimals]}.{digits[-decimals:]}" if decimals else digits)


def reads_exactly(value: Number) -> bool:
    """Say whether a number is best shown as it is. Nobody can judge the size of a fraction such as 0.8^20."""
    long_fraction = (
        isinstance(value, Fraction) and value.denominator > _LONGEST_DENOMINATOR and not as_decimal(value, 8)
    )
    return is_shown_exactly(value) and not long_fraction


def _count(value: Value, least: int) -> int:
    if not least <= (count := numbers.whole(value)) <= 30:
        raise MathError(f"from {least} to 30 digits can be shown")
    return count


def fixed(value: Value, decimals: Value) -> Printed:
    """The value with exactly so many decimals."""
    return Printed(fixed_digits(value, _count(decimals, 0)))


def sigfigs(value: Value, figures: Value) -> Printed:
    """The value to so many significant figures."""
    return Printed(digits_latex(significant(numbers.number(value), _count(figures, 1), keep_zeros=True)))


def fraction(value: Value) -> Printed:
    """The value as a fraction, even if it is a short decimal."""
    return Printed(fraction_latex(numbers.exact(numbers.number(value))))


def percent(value: Value) -> Printed:
    """The value as a percentage: 0.05 prints as 5%."""
    return Printed(latex(numbers.multiply(numbers.number(value), 100)) + r"\%")


def signs(labels: tuple[Number, ...]) -> Printed:
    """A list of labels ±1 as plus and minus signs."""
    return Printed(r"\,".join("{+}" if label > 0 else "{-}" for label in labels))


def _entry(value: Value, decimals: Value | None) -> str:
    if isinstance(value, Printed):
        return value.latex
    return fixed(value, decimals).latex if decimals is not None and is_number(value) else latex(value)


def matrix(rows: Value, decimals: Value | None = None) -> Printed:
    """A list of rows in square brackets. A vector is one row."""
    if not isinstance(rows, tuple) or 0 in (size := shape(rows)):
        raise MathError(f"matrix needs a list of rows, not {shape_text(rows)}")
    grid = [entries_of(row) for row in rows] if len(size) == 2 else [rows]
    return Printed(matrix_latex([[_entry(entry, decimals) for entry in row] for row in grid]))


def vector(entries: Value, decimals: Value | None = None) -> Printed:
    """A list as a column in square brackets."""
    if len(shape(entries)) != 1:
        raise MathError(f"vector needs a list of numbers, not {shape_text(entries)}")
    return matrix(tuple((entry,) for entry in entries_of(entries)), decimals)


def table(rows: Value, header: Value | None = None, names: Value | None = None) -> str:
    """A Markdown table. `names` is a first column, for which `header` may have a cell or not."""
    if len(size := shape(rows)) != 2 or 0 in size:
        raise MathError(f"table needs a list of rows, not {shape_text(rows)}")
    body = [entries_of(row) for row in entries_of(rows)]
    headings = ("",) * size[1] if header is None else entries_of(header)
    if names is not None:
        if len(entries_of(names)) != size[0]:
            raise MathError(f"the table has {size[0]} rows, but {len(entries_of(names))} names")
        body = [(name, *row) for name, row in zip(entries_of(names), body, strict=True)]
        headings = ("", *headings) if len(headings) == size[1] else headings
    if len(headings) != len(body[0]):
        raise MathError(f"the table has {len(body[0])} columns, but its header has {len(headings)}")
    cells = [[as_prose((cell,) if isinstance(cell, tuple) else cell) for cell in row] for row in (headings, *body)]
    return f"\n\n{working.table(cells[0], cells[1:])}\n\n"


PRINTERS: dict[str, Callable[..., Value]] = {
    one.__name__: one for one in (fixed, sigfigs, fraction, percent, signs, matrix, vector, table)
}


def as_prose(value: Value | None) -> str:
    """Return a value as Markdown: plain where plain will do, and otherwise as math."""
    if isinstance(value, Printed):
        return _plain_or_math(value.latex)
    if is_number(value) or isinstance(value, Formula):
        return _plain_or_math(latex(value))
    if not isinstance(value, tuple):
        return "" if value is None else text(value)
    is_nested = any(isinstance(entry, tuple) for entry in value)
    return ", ".join([f"${latex((entry,))}$" if is_nested else as_prose(entry) for entry in value])


def _plain_or_math(written: str) -> str:
    plain = _PLAIN.fullmatch(written)
    return written.replace("{,}", ",").replace("\\%", "%").replace("-", "−") if plain else f"${written}$"


def _in_math(value: Value, before: str, after: str) -> str:
    written = value.latex if isinstance(value, Printed) else latex(value)
    if isinstance(value, tuple):
        return written
    if before.rstrip().endswith(("^", "_")):
        return f"{{{written}}}"
    tightness = binding(value) if isinstance(value, Formula) or is_number(value) else ATOM
    negative, operator = written.startswith("-"), _AFTER_OPERATOR.search(before)
    if (
        (after.lstrip().startswith(("^", "!")) and (negative or tightness < ATOM))
        or (negative and (operator or re.search(r"(?<![\\A-Za-z])[A-Za-z]\s*$|[0-9)\0]\s*$", before)))
        or (tightness < PRODUCT and not negative and operator and "+" not in operator[0])
    ):
        return bracket(written)
    # A space keeps a value from running into a command before it, as in \le x.
    return f" {written}" if written[:1].isalpha() and before[-1:].isalpha() else written


def as_plain(value: Value, held: Sequence[Value]) -> Value:
    """Return a value with each place that is held in its text filled as plain text."""
    if isinstance(value, (tuple, list)):
        return tuple(as_plain(entry, held) for entry in value)
    return _HELD.sub(lambda match: text(finished(held[int(match[1])])), value) if isinstance(value, str) else value


@lru_cache(maxsize=256)
def _places(prose: str) -> list[tuple[str, int, tuple[str, str] | None]]:
    """Return for each held place the text up to it, its index, and in math, what stands before and after it."""
    spans = iter([match.span() for match in _MATH.finditer(prose) if match[0] != r"\$"])
    span, places, done = next(spans, None), [], 0
    for match in _HELD.finditer(prose):
        start, end = match.span()
        while span and span[1] <= start:
            span = next(spans, None)
        around = (prose[max(span[0], start - 20) : start], prose[end : end + 5]) if span and span[0] < start else None
        places.append((prose[done:start], int(match[1]), around))
        done = end
    return [*places, (prose[done:], -1, None)]


def with_values(prose: str, values: Sequence[Value]) -> str:
    """Put values in the places held for them, each marked by its index between two NUL characters."""
    if not values:
        return prose
    *places, (rest, _, _) = _places(prose)
    pieces, length = [], 0
    for before, index, around in places:
        value = values[index]
        if isinstance(value, Undefined):
            str(value)
        if isinstance(value, Row) or callable(value):
            raise MathError("a whole row or a function cannot be printed. Name a cell, as in story.thing")
        value = finished(value.formula if isinstance(value, Density) else value)
        pieces += [before, shown := _in_math(value, *around) if around else as_prose(value)]
        if (length := length + len(shown)) > MAX_PROSE:
            raise MathError(f"prose may have at most {MAX_PROSE:,} characters")
    return "".join(pieces) + rest
