"""Functions that sum up a list, and numpy's `axis`, which says whether they run down a matrix or along its rows."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.errors import MathError
from quizgen.expressions.functions import ELEMENTARY, Functions, apply, entries_of, some_of, total
from quizgen.expressions.linear import norm, shape, shape_text, transpose
from quizgen.expressions.lists import LISTS
from quizgen.expressions.values import Value, as_whole, truth


def variance(values: Value, ddof: Value = 0) -> Value:
    """Divide by the number of entries less `ddof`, as numpy does."""
    entries = some_of(values)
    centre = apply("/", total(entries), len(entries))
    squares = tuple(apply("^", apply("-", entry, centre), 2) for entry in entries)
    return apply("/", total(squares), len(entries) - as_whole(ddof))


def _lines(values: Value, axis: Value) -> tuple[tuple[Value, ...], bool]:
    """Return the vectors that a function is applied to, and whether they are a matrix's columns."""
    depth, index = len(shape(values)), as_whole(axis)
    if not -depth <= index < depth:
        raise MathError(f"{shape_text(values)} has no axis {index}")
    if depth == 1:
        return (values,), False
    is_down = index % 2 == 0
    return entries_of(transpose(values) if is_down else values), is_down


def _reduce_along_axis(function: Callable[..., Value]) -> Callable[..., Value]:
    def call(*given: Value, axis: Value | None = None, keepdims: Value = False, **named: Value) -> Value:
        if axis is None:
            if truth(keepdims):
                raise MathError("keepdims needs an axis")
            return function(*given, **named)
        values, *others = given or ((),)
        lines, is_down = _lines(values, axis)
        results = tuple(function(line, *others, **named) for line in lines)
        if len(shape(values)) == 1:
            return results if truth(keepdims) else results[0]
        if not truth(keepdims):
            return results
        return (results,) if is_down else tuple((result,) for result in results)

    return call


def _softmax(values: Value, axis: Value | None = None) -> Value:
    softmax = LISTS["softmax"]
    is_down = axis is not None and _lines(values, axis)[1]
    return transpose(softmax(transpose(values))) if is_down else softmax(values)


_PLAIN: Functions = {
    **{name: ELEMENTARY[name] for name in ("sum", "prod", "mean", "median", "min", "max")},
    **{name: LISTS[name] for name in ("argmax", "argmin", "any", "all")},
    "norm": norm,
    "var": variance,
    "std": lambda values, ddof=0: apply("sqrt", variance(values, ddof)),
}
REDUCTIONS: Functions = {"softmax": _softmax, **{name: _reduce_along_axis(plain) for name, plain in _PLAIN.items()}}
