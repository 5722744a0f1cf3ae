"""The pieces in which a solver writes its working: numbers, matrices and tables, as Markdown with math."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant, text
from quizgen.expressions.formulas import Formula
from quizgen.expressions.latex import digits_latex, latex, matrix_latex
from quizgen.expressions.values import Value, force, is_number

_FIGURES = 4
_LONGEST_DENOMINATOR = 999
_BAR_OUTSIDE_MATH = re.compile(r"(\\.|\$[^$]+\$)|\|")


def _settled(value: numbers.Number) -> numbers.Number:
    return numbers.settle(numbers.number(value))


def is_short(value: Value) -> bool:
    """Say whether `tex` writes a value without rounding it."""
    if isinstance(value, tuple):
        return all(map(is_short, value))
    if not is_number(value) or isinstance(settled := _settled(value), int):
        return True
    if not isinstance(settled, Fraction):
        return not numbers.is_finite(settled)
    return settled.denominator <= _LONGEST_DENOMINATOR or as_decimal(settled, 7) is not None


def unwrapped(value: Value) -> Value:
    """Return a vector of one entry as that entry, which is how a point on a line or a lone unit's output is written."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 and not isinstance(value[0], tuple) else value


def tex(value: Value) -> str:
    """Return a value as LaTeX: a number exactly if that is short, a vector in brackets, and a matrix as a grid."""
    value = unwrapped(value)
    if type(value) is int and abs(value) < 10**5:
        return str(value)
    if isinstance(value, Formula):
        return tex(force(value)) if value.closed else latex(value)
    if isinstance(value, tuple):
        rows = [row for row in value if isinstance(row, tuple)]
        if value and len(rows) == len(value) and len({len(row) for row in rows}) == 1:
            return matrix_latex([[tex(entry) for entry in row] for row in rows])
        inside = ",\\, ".join(map(tex, value))
        return rf"\left({inside}\right)" if "\\frac" in inside or "\\begin" in inside else f"({inside})"
    if not is_number(value):
        return latex(value)
    return latex(_settled(value)) if is_short(value) else digits_latex(significant(value, _FIGURES))


def factor(value: Value) -> str:
    """Return a number as it stands in a product or after a sign: in brackets if it is negative."""
    return f"({written})" if (written := tex(value)).startswith("-") else written


def equals(value: Value) -> str:
    return f"= {tex(value)}" if is_short(value) else rf"\approx {tex(value)}"


def product_of(*values: Value) -> str:
    return r" \cdot ".join(map(factor, values))


def multiple(coefficient: str, vector: Value) -> str:
    """Return LaTeX for a coefficient times a vector. One that is written as a number needs a dot before it."""
    return coefficient + (tex(vector) if isinstance(unwrapped(vector), tuple) else rf" \cdot {factor(vector)}")


def sum_of_products(*lists: Sequence[Value]) -> str:
    return " + ".join(product_of(*factors) for factors in zip(*lists, strict=True))


def said(value: Value) -> str:
    """Return a value for a sentence or a cell. Text is already Markdown, and a point on a line is its number."""
    if isinstance(value, tuple) and len(value) == 1:
        return said(value[0])
    return text(value) if isinstance(value, (str, bool)) else f"${tex(value)}$"


def table(header: Iterable[Value], rows: Iterable[Iterable[Value]]) -> str:
    def line(cells: Iterable[Value]) -> str:
        written = (_BAR_OUTSIDE_MATH.sub(lambda found: found[1] or r"\|", said(cell)) for cell in cells)
        return "| " + " | ".join(" ".join(cell.split()) for cell in written) + " |"

    headings = list(header)
    return "\n".join([line(headings), "|" + ":-:|" * len(headings), *map(line, rows)])
