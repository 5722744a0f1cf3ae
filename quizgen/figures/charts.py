"""The curves of functions, and ROC curves."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Formula, evaluate, lift, symbol, symbols_in
from quizgen.expressions.functions import entries_of
from quizgen.expressions.language import parse
from quizgen.expressions.linear import shape
from quizgen.expressions.values import Value, as_number
from quizgen.figures.svg import Frame, Sheet, Span, floats, padded, tick_text, ticks
from quizgen.prose.figures import Figure

_PENS = ("solid", "dashed", "dotted", "heavy")
_SAMPLES = 60
_MOST_READINGS = 13


def _chart(across: Span, heights: Sequence[float], x_label: Value, y_label: Value, legend: int = 0) -> Frame:
    up = padded(heights, (max(heights) - min(heights)) * 0.08 or 1)
    sheet = Sheet(322 + legend, 208)
    sheet.write((176, 198), text(x_label))
    sheet.write((46, 9), text(y_label), anchor="start")
    return Frame(sheet, (46, 20), (260, 150), across, up)


def _readings(xs: Sequence[float], ys: Sequence[float]) -> str:
    every = len(xs) // _MOST_READINGS + 1
    return "; ".join(f"{y + 0.0:.3g} at {tick_text(x)}" for x, y in list(zip(xs, ys, strict=True))[::every])


@lru_cache(maxsize=256)
def plot_curves(xs: Value, curves: Value, names: Value = (), x_label: Value = "", y_label: Value = "") -> Figure:
    """Draw up to four curves through heights at rising `xs`. `curves` is one list of heights, or a list of them."""
    across = floats(xs, "xs")
    rows = [
        floats(one, "a curve", len(across)) for one in (entries_of(curves) if len(shape(curves)) == 2 else [curves])
    ]
    titles = [text(name) for name in entries_of(names)]
    if len(across) < 2 or sorted(set(across)) != list(across) or len(rows) > 4 or len(titles) not in (0, len(rows)):
        raise MathError("plot_curves takes two or more rising xs, up to four curves, and a name for each or for none")
    legend = max((44 + 7 * len(title) for title in titles), default=0)
    frame = _chart((across[0], across[-1]), [y for row in rows for y in row], x_label, y_label, legend)
    frame.grid(across if len(across) <= 10 else ticks(frame.across), ticks(frame.up, 7))
    # In the order of their names, since the order of the arguments could say which curve is which.
    drawn = sorted(zip(titles or [""] * len(rows), rows, strict=True), key=lambda curve: curve[0])
    for i, ((title, row), pen) in enumerate(zip(drawn, _PENS, strict=False)):
        frame.line(pen, zip(across, row, strict=True))
        if title:
            frame.sheet.line(pen, [(316, 30 + 20 * i), (346, 30 + 20 * i)])
            frame.sheet.write((352, 30 + 20 * i), title, anchor="start")
    readings = " ".join(f"{title or 'Its height'}: {_readings(across, row)}." for title, row in drawn)
    return frame.sheet.figure(f"A chart of {y_label or 'height'} against {x_label or 'x'}. {readings}")


@lru_cache(maxsize=256)
def plot_function(
    f: Value, lo: Value, hi: Value, marks: Value = (), x_label: Value = "", y_label: Value = ""
) -> Figure:
    """Draw a formula in one symbol from `lo` to `hi`. `f` may also be text, such as "sigmoid(x)". `marks` lists inputs
    at which to put a dot. The curve has a gap where the formula has no value."""
    start, end = floats((lo, hi), "the ends of the range")
    if isinstance(f, str):
        expression = parse(f)
        f = expression.evaluate({name: symbol(name) for name in expression.names - {"e", "pi"}})
    formula: Formula = lift(f)
    if len(letters := list(symbols_in(formula))) > 1 or start >= end:
        raise MathError("plot_function takes a formula in one symbol, and the two ends of a range, the lower first")

    def height(x: numbers.Number) -> float | None:
        try:
            return floats((evaluate(formula, dict.fromkeys(letters, x)),), "a height")[0]
        except MathError:
            return None

    low, high, marked = numbers.exact(as_number(lo)), numbers.exact(as_number(hi)), ticks((start, end))
    inputs: set[int | Fraction] = {low + (high - low) * Fraction(step, _SAMPLES) for step in range(_SAMPLES + 1)}
    inputs |= {Fraction(f"{tick:.10g}") for tick in marked} | {numbers.exact(as_number(x)) for x in entries_of(marks)}
    heights = {float(x): height(numbers.number(x)) for x in sorted(inputs) if low <= x <= high}
    if not (found := {x: y for x, y in heights.items() if y is not None}):
        raise MathError("the formula has no value in that range")
    name = text(x_label) or "".join(letters)
    frame = _chart((start, end), list(found.values()), name, y_label)
    frame.grid(marked, ticks(frame.up, 7))
    pieces: list[list[tuple[float, float]]] = [[]]
    for x in heights:
        pieces[-1:] = [[*pieces[-1], (x, found[x])]] if x in found else [pieces[-1], []]
    for piece in filter(None, pieces):
        frame.line("solid", piece)
    dots = [x for x in (float(as_number(one)) for one in entries_of(marks)) if x in found]
    for x in dots:
        frame.sheet.mark(frame.at(x, found[x]))
    read = [x for x in (float(f"{tick:.10g}") for tick in marked) if x in found]
    alt = f"A curve against {name or 'x'}. Its height is {_readings(read, [found[x] for x in read])}."
    return frame.sheet.figure(alt + f" Dots mark {name} = {', '.join(map(tick_text, dots))}." * bool(dots))


def plot_roc(y: Value, scores: Value) -> Figure:
    """Draw an ROC curve. A label of 1 is positive. Up to six examples of a class get a grid line each."""
    labels = [label == 1 for label in entries_of(y)]
    values, positives, negatives = floats(scores, "the scores", len(labels)), sum(labels), labels.count(False)
    if not positives or not negatives:
        raise MathError("an ROC curve needs examples of both classes")
    corners = [(Fraction(0), Fraction(0))]
    for threshold in sorted(set(values), reverse=True):
        passed = [label for label, value in zip(labels, values, strict=True) if value >= threshold]
        corners.append((Fraction(passed.count(False), negatives), Fraction(sum(passed), positives)))
    frame = Frame(Sheet(250, 244), (46, 24), (180, 180), (-0.04, 1.04), (-0.04, 1.04))
    frame.grid(
        *([round(i / n, 2) for i in range(n + 1)] if n <= 6 else ticks((0, 1), 5) for n in (negatives, positives))
    )
    frame.sheet.write((136, 233), "false positive rate")
    frame.sheet.write((46, 10), "true positive rate", anchor="start")
    frame.line("dotted", [(0, 0), (1, 1)])
    frame.line("heavy", [(float(x), float(y)) for x, y in corners])
    listed = ", ".join(f"({x}, {y})" for x, y in corners)
    return frame.sheet.figure(
        f"An ROC curve. As (false positive rate, true positive rate), it passes through {listed}."
    )
