"""Labelled data in the plane, with a boundary, centres, a query or a direction."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from quizgen.errors import MathError
from quizgen.expressions.algebra import tidy
from quizgen.expressions.display import text
from quizgen.expressions.formulas import lift, symbol
from quizgen.expressions.functions import entries_of
from quizgen.expressions.linear import dot
from quizgen.expressions.values import Value, truth
from quizgen.figures.svg import MAX_MARKS, Frame, Sheet, Spot, between, floats, padded, ticks
from quizgen.prose.figures import Figure

_SIDE, _LEFT_AND_RIGHT, _TOP_AND_BOTTOM = 220, 52, 36
_MOST_NAMED = 12
_SQUARE = ((-5, -5), (5, -5), (5, 5), (-5, 5))
_TRIANGLE = ((0, -7), (6.5, 5), (-6.5, 5))
_DIAMOND = ((0, -8), (8, 0), (0, 8), (-8, 0))
_CLASS_MARKS = (("black", _SQUARE), ("white", _TRIANGLE), ("grey", _SQUARE), ("black", _TRIANGLE), ("white", _SQUARE))


def _spots(given: Value, what: str) -> list[Spot]:
    if not isinstance(given, tuple) or len(given) > MAX_MARKS:
        raise MathError(f"{what} must be a list of at most {MAX_MARKS} points, not {text(given)[:80]}")
    return [(x, y) for x, y in (floats(point, "a point in the plane", 2) for point in given)]


def _place(point: Value) -> str:
    return f"({', '.join(map(text, entries_of(point)))})"


def _frame(shown: Sequence[Spot], legend: int) -> Frame:
    """Both axes have one scale, so that distances and angles are true."""
    xs, ys = [x for x, _ in shown], [y for _, y in shown]
    whole = all(value.is_integer() for value in xs + ys)
    width = max(max(xs) - min(xs), max(ys) - min(ys))
    reach = width / 2 + max(width * 0.12, 0.7 * whole) or 1
    across, up = (padded([(min(values) + max(values)) / 2], reach) for values in (xs, ys))
    frame = Frame(Sheet(_SIDE + _LEFT_AND_RIGHT + legend, _SIDE + _TOP_AND_BOTTOM), (40, 8), (_SIDE, _SIDE), across, up)
    frame.grid(*([one for one in ticks(span, 14) if not whole or round(one, 9).is_integer()] for span in (across, up)))
    return frame


def _boundary(frame: Frame, line: Sequence[float], margins: bool) -> list[Spot]:
    """Draw a boundary, and return spots along it for names to avoid."""
    w1, w2, bias = line
    if len(frame.half_plane(w1, w2, bias)[1]) != 2:
        raise MathError("the boundary does not pass near the points, so it cannot be drawn")
    along = []
    for shift in (0, 1, -1) if margins else (0,):
        if ends := frame.half_plane(w1, w2, bias + shift)[1]:
            frame.line("dashed" if shift else "solid", ends)
            along += [frame.at(*between(ends[0], ends[-1], step / 30)) for step in range(31)]
    return along


def _mark(sheet: Sheet, spot: Spot, look: tuple[str, Sequence[Spot]]) -> None:
    sheet.shape(look[0], [(spot[0] + dx, spot[1] + dy) for dx, dy in look[1]])


def plot_scatter(
    points: Value,
    labels: Value | None = None,
    boundary: Value | None = None,
    margins: Value = False,
    centres: Value = (),
    query: Value | None = None,
    direction: Value | None = None,
    named: Value = True,
    limits: Value | None = None,
) -> Figure:
    """Draw points of the plane. Labels of 1 and -1 show as signs, and up to five other classes as shapes with a key.
    `boundary` is `[w1, w2, b]`, and `margins` adds the lines where it scores ±1. `centres` are crosses, `query` is a
    diamond, and `direction` is an arrow from the points' mean. Up to 12 points are named x1, x2, … if `named`.
    `limits`, as in `[-5, 5]`, makes both axes reach that far."""
    data, crosses = _spots(points, "the points"), _spots(centres, "the centres")
    asked = [] if query is None else _spots((query,), "the query")
    tags = () if labels is None else entries_of(labels)
    classes = [] if set(tags) <= {1, -1} else sorted(set(tags), key=text)
    if not data or len(tags) not in (0, len(data)) or len(classes) > len(_CLASS_MARKS):
        raise MathError(f"plot_scatter needs points, and a label for each from at most {len(_CLASS_MARKS)} classes")
    corners = [] if limits is None else [(end, end) for end in floats(limits, "the limits", 2)]
    legend = max((30 + 7 * len(text(label)) for label in classes), default=0)
    frame = _frame([*data, *crosses, *asked, *corners], legend)
    sheet, obstacles = frame.sheet, [frame.at(*spot) for spot in (*data, *crosses, *asked)]
    is_named = truth(named) and len(data) <= _MOST_NAMED
    listed = [
        f"x{i + 1} at " * is_named + _place(point) + (f", labelled {text(tags[i])}" if tags else "")
        for i, point in enumerate(entries_of(points))
    ]
    alt = [f"Points in the plane: {'; '.join(listed)}."]
    for i, spot in enumerate(obstacles[: len(data)]):
        if classes:
            _mark(sheet, spot, _CLASS_MARKS[classes.index(tags[i])])
        else:
            sheet.mark(spot, 0 if not tags else 1 if tags[i] == 1 else -1)
    for i, (label, look) in enumerate(zip(classes, _CLASS_MARKS, strict=False)):
        _mark(sheet, (_SIDE + 56, 20 + 20 * i), look)
        sheet.write((_SIDE + 68, 20 + 20 * i), text(label), anchor="start")
    if boundary is not None:
        obstacles += _boundary(frame, floats(boundary, "the boundary", 3), truth(margins))
        score = text(tidy(lift(dot(boundary, (symbol("x"), symbol("y"), 1)))))
        alt.append(f"A line is drawn where {score} = 0" + ", and dashed lines where it is ±1" * truth(margins) + ".")
    if direction is not None:
        dx, dy = floats(direction, "the direction", 2)
        if not (dx or dy):
            raise MathError("the direction cannot be zero")
        x, y = frame.at(*(sum(values) / len(data) for values in zip(*data, strict=True)))
        scale = 60 / math.hypot(dx, dy)
        sheet.arrow([(x, y), (x + scale * dx, y - scale * dy)])
        alt.append(f"An arrow from their mean points along {_place(direction)}.")
    names: dict[Spot, list[tuple[str, str]]] = {}
    for letter, group in (("x", data if is_named else []), ("μ", crosses)):
        for spot in dict.fromkeys(group):
            numbers = ",".join(str(i) for i, other in enumerate(group, 1) if other == spot)
            names.setdefault(frame.at(*spot), []).append((letter, numbers))
    for x, y in (frame.at(*spot) for spot in crosses):
        for tilt in (6, -6):
            sheet.line("heavy", [(x - 6, y - tilt), (x + 6, y + tilt)])
    alt += [f"Centre {k} is at {_place(centre)}." for k, centre in enumerate(entries_of(centres), 1)]
    if query is not None:
        _mark(sheet, frame.at(*asked[0]), ("grey", _DIAMOND))
        names.setdefault(frame.at(*asked[0]), []).append(("q", " "))
        alt.append(f"The query q is at {_place(query)}.")
    for spot, written in names.items():
        for letter, numbers in written:
            obstacles.append(frame.name(spot, letter, numbers, obstacles))
    return replace(sheet.figure(" ".join(alt)), plane=_plane(frame, _LEFT_AND_RIGHT + _SIDE + legend))


def _plane(frame: Frame, width: float) -> tuple[float, ...]:
    """Return the coordinates at the left, right, bottom and top edges of the whole picture."""
    (left, bottom), (right, top) = frame.at(0, 0), frame.at(1, 1)
    across = [(pixels - left) / (right - left) for pixels in (0, width)]
    up = [(pixels - bottom) / (top - bottom) for pixels in (_SIDE + _TOP_AND_BOTTOM, 0)]
    return tuple(float(f"{edge:.6g}") for edge in across + up)
