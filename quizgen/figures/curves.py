"""Curves: a likelihood, and the trade-off between training error and complexity."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, evaluate, lift, symbol
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.figures.svg import Frame, Sheet, Span, floats, tick_text, ticks
from quizgen.prose.figures import Figure
from quizgen.solvers.arguments import is_number_list
from quizgen.solvers.families import check_parameter, family_named
from quizgen.solvers.likelihoods import log_likelihood

_STEPS = 80
_PENS = ("dashed", "dotted", "solid")


def _chart(across: Span, up: Span, below: str, above: str, margin: int = 16) -> Frame:
    sheet = Sheet(346 + margin, 240)
    sheet.write((196, 228), below)
    sheet.write((46, 10), above, anchor="start")
    return Frame(sheet, (46, 24), (300, 174), across, up)


def _log_value(family: str, data: tuple[Number, ...], formula: Formula, value: Number) -> float:
    try:
        check_parameter(family, next(iter(family_named(family).parameters)), value)
        return -math.inf if family == "uniform" and value < max(data) else float(evaluate(formula, {"theta": value}))
    except MathError:
        return -math.inf


@lru_cache(maxsize=1024)
def plot_likelihood(family: Value, data: Value, lo: Number, hi: Number, name: Value = "θ") -> Figure:
    """Draw the likelihood of some data under a one-parameter family, for values from `lo` to `hi`, scaled so that its
    peak is 1. `name` labels the parameter's axis. The alt text gives the height at each grid line."""
    across = floats((lo, hi), "the ends of the range")
    if not isinstance(family, str) or not is_number_list(data) or lo >= hi:
        raise MathError("plot_likelihood takes a family's name, its data, and the two ends of a range, the lower first")
    formula, start, end = lift(log_likelihood(family, data, symbol("theta"))), numbers.exact(lo), numbers.exact(hi)
    marked = ticks((across[0], across[1]))
    values: set[Number] = {start + (end - start) * Fraction(step, _STEPS) for step in range(_STEPS + 1)}
    values |= {Fraction(f"{tick:.10g}") for tick in marked}
    if family == "uniform" and lo < max(data) <= hi:
        values |= {max(data), max(data) - Fraction(end - start, 10**6)}
    logs = {float(value): _log_value(family, data, formula, numbers.number(value)) for value in sorted(values)}
    if (peak := max(logs.values())) == -math.inf:
        raise MathError("the likelihood is zero throughout that range")
    heights = {value: math.exp(log - peak) for value, log in logs.items()}
    frame = _chart((across[0], across[1]), (0, 1.05), str(name), "likelihood, relative to its peak")
    frame.grid(marked, (0, 0.5, 1))
    frame.line("solid", heights.items())
    readings = "; ".join(f"{heights[float(f'{tick:.10g}')]:.2f} at {tick_text(tick)}" for tick in marked)
    return frame.sheet.figure(
        f"A likelihood curve against {name}, scaled so that its peak is 1. Its height is {readings}."
    )


def plot_tradeoff(
    dimensions: Value, training: Value, gaps: Value, names: Value = ("training error", "gap", "bound")
) -> Figure:
    """Draw training errors, the bound's second term and their sum against the VC dimensions of some classes. `names`
    labels those three curves in that order; with two names the sum is left out. The alt text lists every value."""
    xs = floats(dimensions, "the VC dimensions")
    first, second = floats(training, "the training errors", len(xs)), floats(gaps, "the gaps", len(xs))
    if not isinstance(names, tuple) or len(names) not in (2, 3) or len(xs) < 2 or sorted(set(xs)) != list(xs):
        raise MathError("plot_tradeoff takes two or more rising dimensions, and two or three names")
    if min(first + second) < 0:
        raise MathError("plot_tradeoff: an error cannot be negative")
    total = tuple(one + other for one, other in zip(first, second, strict=True))
    curves = list(zip(map(str, names), (first, second, total), _PENS, strict=False))
    top = max(max(values) for _, values, _ in curves) * 1.08 or 1
    frame = _chart((xs[0], xs[-1]), (0, top), "VC dimension", "error", 16 + 7 * max(len(name) for name, *_ in curves))
    frame.grid(xs if len(xs) <= 8 else ticks(frame.across), ticks(frame.up, 7))
    level = 0.0
    for name, values, pen in sorted(curves, key=lambda curve: -curve[1][-1]):
        frame.line(pen, zip(xs, values, strict=True))
        level = max(level + 15, frame.at(0, values[-1])[1])
        frame.sheet.write((352, level), name, anchor="start")
    # In the order of their names, since the order of the arguments would say which curve is which.
    readings = " ".join(
        f"{name}: {', '.join(f'{value:.3f}' for value in values)}." for name, values, _ in sorted(curves)
    )
    return frame.sheet.figure(f"Curves of error at VC dimensions {', '.join(map(tick_text, xs))}. {readings}")
