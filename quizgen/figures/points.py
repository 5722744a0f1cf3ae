"""Points on a line or in the plane, with their labels and some hypotheses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import cycle
from typing import TypeVar

from quizgen.errors import MathError
from quizgen.expressions.algebra import tidy
from quizgen.expressions.display import text
from quizgen.expressions.formulas import symbol
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.figures.svg import (
    MAX_MARKS,
    Frame,
    Sheet,
    Spot,
    between,
    clearest,
    floats,
    numbered,
    padded,
    rectangle,
    tick_text,
    ticks,
)
from quizgen.prose.figures import Figure
from quizgen.solvers.arguments import is_list

_PENS = ("solid", "dashed", "dotted", "heavy")
_SIDE = 250
_Position = TypeVar("_Position")
_Rows = tuple[tuple[Number, ...], ...]


def described(points: Sequence[Value], labels: Sequence[int]) -> str:
    """Return each point's name, position and label, in words."""
    words = {1: ", labelled +", -1: ", labelled −", 0: ""}
    places = [f"({', '.join(map(text, point))})" if isinstance(point, tuple) else text(point) for point in points]
    return "; ".join(
        f"x{i} at {place}{words[label]}" for i, (place, label) in enumerate(zip(places, labels, strict=True), 1)
    )


def _rows(given: Value, what: str, length: int) -> list[tuple[float, ...]]:
    if not isinstance(given, tuple) or len(given) > MAX_MARKS:
        raise MathError(f"plot_points takes a list of at most {MAX_MARKS} of each thing, not {text(given)[:80]}")
    return [floats(row, what, length) for row in given]


def plot_points(
    points: Value,
    labels: tuple[int, ...] | None = None,
    separators: _Rows = (),
    boxes: _Rows = (),
    intervals: _Rows = (),
) -> Figure:
    """Draw points, named x1, x2, … in order: numbers on a line, or pairs in the plane. `labels` gives each 1 or -1,
    or 0 for none. Hypotheses are named h1, h2, …. In the plane they are `separators`, each `[w1, w2, b]` with an arrow
    towards w1·x + w2·y + b > 0, and `boxes`, each `[left, bottom, right, top]`. On the line they are `intervals`, each
    `[start, end]`."""
    if not is_list(points):
        raise MathError("plot_points needs a list of points")
    labels = (0,) * len(points) if labels is None else labels
    if not isinstance(labels, tuple) or len(labels) != len(points) or not set(labels) <= {1, 0, -1}:
        raise MathError("plot_points needs one label for each point: 1, -1, or 0 for none")
    in_plane = isinstance(points[0], tuple)
    if intervals if in_plane else separators or boxes:
        raise MathError("intervals go with points on a line, and separators and boxes with points in the plane")
    if in_plane:
        lines, outlines = _rows(separators, "a separator", 3), _rows(boxes, "a box", 4)
        sheet = _plane(_rows(points, "a point in the plane", 2), labels, lines, outlines)
        where = [f"where {text(tidy(a * symbol('x') + b * symbol('y') + c))} > 0" for a, b, c in separators]
        where += [f"in the box from ({text(a)}, {text(b)}) to ({text(c)}, {text(d)})" for a, b, c, d in boxes]
    else:
        sheet = _line(floats(points, "the points"), labels, _rows(intervals, "an interval", 2))
        where = [f"from {text(start)} to {text(end)}" for start, end in intervals]
    hypotheses = "".join(f" h{i} is positive {region}." for i, region in enumerate(where, 1))
    return sheet.figure(
        f"Points {'in the plane' if in_plane else 'on a line'}: {described(points, labels)}.{hypotheses}"
    )


def _line(points: Sequence[float], labels: Sequence[int], intervals: Sequence[Sequence[float]]) -> Sheet:
    values = [*points, *(end for interval in intervals for end in interval)]
    span, level = padded(values, (max(values) - min(values)) / 12 or 1), 36 + 20 * len(intervals)
    sheet = Sheet(440, level + 36)
    frame = Frame(sheet, (30, 0), (390, 1), span, (0, 1))
    sheet.line("axis", [(30, level), (420, level)])
    for tick in (marked := ticks(span, 16)):
        x = frame.at(tick, 0)[0]
        sheet.line("axis", [(x, level), (x, level + 10)])
    for tick in numbered(marked, frame.at(1, 0)[0] - frame.at(0, 0)[0]):
        sheet.write((frame.at(tick, 0)[0], level + 21), tick_text(tick))
    for i, (start, end) in enumerate(intervals):
        left, right, y = frame.at(start, 0)[0], frame.at(end, 0)[0], 12 + 20 * i
        sheet.line("solid", [(left, y + 6), (left, y), (right, y), (right, y + 6)])
        sheet.write((left - 14, y), "h", i + 1)
        for x in (left, right):
            sheet.line("grid", [(x, y), (x, level)])
    for value, name in _names(points).items():
        sheet.write((frame.at(value, 0)[0], level - 20), "x", name)
    for value, label in zip(points, labels, strict=True):
        sheet.mark((frame.at(value, 0)[0], level), label)
    return sheet


def _names(points: Sequence[_Position]) -> dict[_Position, str]:
    """Return each position's subscript, which lists all the points that share it."""
    return {point: ",".join(str(i) for i, other in enumerate(points, 1) if other == point) for point in points}


def _plane(
    points: Sequence[Sequence[float]],
    labels: Sequence[int],
    separators: Sequence[Sequence[float]],
    boxes: Sequence[Sequence[float]],
) -> Sheet:
    shown = [*points, *(corner for box in boxes for corner in (box[:2], box[2:]))]
    xs, ys = [spot[0] for spot in shown], [spot[1] for spot in shown]
    # Both axes have one scale, so that angles and circles are true.
    reach = max(max(xs) - min(xs), max(ys) - min(ys)) * 0.65 or 1
    across, up = (padded([(min(values) + max(values)) / 2], reach) for values in (xs, ys))
    sheet = Sheet(_SIDE + 60, _SIDE + 38)
    frame = Frame(sheet, (44, 10), (_SIDE, _SIDE), across, up)
    whole = all(value.is_integer() for value in xs + ys)
    frame.grid(
        *([tick for tick in ticks(span, 12) if not whole or round(tick, 9).is_integer()] for span in (across, up))
    )
    taken = [frame.at(*point) for point in points]
    for spot, label in zip(taken, labels, strict=True):
        sheet.mark(spot, label)
    lines = [_ends(frame, separator) for separator in separators]
    obstacles = taken + [between(*ends, step / 24) for ends in lines for step in range(25)]
    for point, name in _names(points).items():
        spot = frame.name(frame.at(*point), "x", name, obstacles)
        taken.append(spot)
        obstacles.append(spot)
    pens = cycle(_PENS)
    for i, (separator, ends) in enumerate(zip(separators, lines, strict=True)):
        others = [between(*other, step / 24) for other in lines if other is not ends for step in range(25)]
        sheet.line(next(pens), ends)
        taken.append(_arrow(frame, separator, ends, i + 1, taken + others))
    for i, (left, bottom, right, top) in enumerate(boxes, len(separators) + 1):
        frame.line(next(pens), rectangle((left, right), (bottom, top)))
        x, y = frame.at(left, top)
        sheet.write((x + 9, y - 11), "h", i)
    return sheet


def _ends(frame: Frame, separator: Sequence[float]) -> tuple[Spot, Spot]:
    ends = frame.half_plane(*separator)[1]
    if len(ends) != 2 or math.dist(frame.at(*ends[0]), frame.at(*ends[1])) < 30:
        raise MathError("a separator does not pass near the points, so it cannot be drawn")
    return frame.at(*ends[0]), frame.at(*ends[1])


def _arrow(
    frame: Frame, separator: Sequence[float], ends: tuple[Spot, Spot], number: int, obstacles: list[Spot]
) -> Spot:
    """Draw an arrow to a separator's positive side, with its name at the tip, and return where the name is."""
    sheet, length = frame.sheet, math.hypot(separator[0], separator[1])
    dx, dy = separator[0] / length, -separator[1] / length
    feet = [between(*ends, share / 20) for share in (3, 17, 5, 15, 7, 13, 9, 11)]
    by_name = {(x + 25 * dx, y + 25 * dy): (x, y) for x, y in feet}
    inside = [spot for spot in by_name if frame.has_room(spot, "h", number)]
    name = clearest(inside or list(by_name), obstacles)
    x, y = by_name[name]
    tip = (x + 14 * dx, y + 14 * dy)
    sheet.line("axis", [(x, y), tip])
    sheet.line("axis", [(x + 9 * dx - 3 * dy, y + 9 * dy + 3 * dx), tip, (x + 9 * dx + 3 * dy, y + 9 * dy - 3 * dx)])
    sheet.write(name, "h", number)
    return name
