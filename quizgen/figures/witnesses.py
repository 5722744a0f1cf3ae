"""The two halves of a VC proof: a shattered set, and a labelling of one more point that cannot be made."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.values import Value
from quizgen.figures.points import described
from quizgen.figures.svg import Frame, Sheet, Spot, floats, padded, rectangle
from quizgen.prose.figures import Figure
from quizgen.solvers.classes.line import LineClass
from quizgen.solvers.classes.linear import Halfspaces
from quizgen.solvers.classes.listed import ListedClass
from quizgen.solvers.classes.measures import impossible_labels, shattered_set, unshattered_set
from quizgen.solvers.classes.model import HypothesisClass, Labels, all_labels
from quizgen.solvers.classes.shapes import Boxes, CentredDiscs, Discs, Squares
from quizgen.solvers.classes.stumps import Stumps

MAX_TABLE_COLUMNS = 12
_MOST_PANEL_POINTS = 4
_PANEL = 100
_Outline = list[Spot]


def _checked(H: Value) -> HypothesisClass:
    if not isinstance(H, HypothesisClass):
        raise MathError(f"a hypothesis class is needed, such as rays(), not {text(H)[:80]}")
    return H


@lru_cache(maxsize=256)
def plot_shattered(H: HypothesisClass) -> Figure:
    """Draw a largest set that a class shatters. For up to four points, each labelling has a panel with a hypothesis
    that makes it. Points with more than two coordinates are shown as a table."""
    points = shattered_set(_checked(H))
    if not points:
        raise MathError("this class shatters no point, so there is nothing to draw")
    alt = f"A set that is shattered by {H}: {described(points, [0] * len(points))}."
    if len(points) > _MOST_PANEL_POINTS or not isinstance(H, _SHADED) or H.dimension not in (1, 2):
        return _single(H, points, (0,) * len(points)).figure(alt)
    labellings, height = all_labels(len(points)), _PANEL if H.dimension == 2 else 36
    columns = min(4, len(labellings))
    sheet = Sheet(columns * (_PANEL + 8), len(labellings) // columns * (height + 8))
    spots = _spots(points)
    for i, labels in enumerate(labellings):
        corner = (4 + i % columns * (_PANEL + 8), 4 + i // columns * (height + 8))
        frame = _framed(H, sheet, corner, (_PANEL, height), spots, labels)
        for outline in _positive_regions(H, frame, spots, labels):
            frame.line("region", outline)
    return sheet.figure(f"{alt} Each of the {len(labellings)} labellings is shown with a hypothesis that makes it.")


@lru_cache(maxsize=256)
def plot_impossible(H: HypothesisClass) -> Figure:
    """Draw one point more than a class can shatter, with a labelling that the class cannot make."""
    points, labels = unshattered_set(_checked(H)), impossible_labels(H)
    return _single(H, points, labels).figure(f"A labelling that {H} cannot make: {described(points, labels)}.")


def _spots(points: Sequence[Value]) -> list[Spot]:
    places = [floats(point if isinstance(point, tuple) else (point, 0), "a point") for point in points]
    return [(place[0], place[1]) for place in places]


def _single(H: HypothesisClass, points: Sequence[Value], labels: Labels) -> Sheet:
    if H.dimension not in (1, 2) or isinstance(H, ListedClass):
        return _table([point if isinstance(point, tuple) else (point,) for point in points], labels)
    side = min(420, 70 + 14 * len(points)) if H.dimension == 2 else min(560, 40 + 30 * len(points))
    size = (side, side if H.dimension == 2 else 36)
    sheet = Sheet(size[0] + 8, size[1] + 8)
    _framed(H, sheet, (4, 4), size, _spots(points), labels)
    return sheet


def _table(points: Sequence[tuple[Value, ...]], labels: Labels) -> Sheet:
    if len(points[0]) > MAX_TABLE_COLUMNS:
        raise MathError(f"points with at most {MAX_TABLE_COLUMNS} coordinates can be shown")
    sheet = Sheet(90 + 26 * len(points[0]), 8 + 20 * len(points))
    for i, (point, label) in enumerate(zip(points, labels, strict=True)):
        y = 14 + 20 * i
        sheet.mark((12, y), label)
        sheet.write((26, y), "x", i + 1, "start")
        sheet.write((54, y), "= (")
        for j, value in enumerate(point):
            sheet.write(
                (88 + 26 * j, y), text(value).replace("-", "−") + ("," if j + 1 < len(point) else ")"), anchor="end"
            )
    return sheet


def _framed(H: HypothesisClass, sheet: Sheet, corner: Spot, size: Spot, spots: list[Spot], labels: Labels) -> Frame:
    """Draw labelled points in a box. The origin is marked for a class to which it matters."""
    about_origin = isinstance(H, CentredDiscs) or (isinstance(H, Halfspaces) and not H.bias)
    shown = spots + [(-x, -y) for x, y in spots] * about_origin
    xs, ys = [x for x, _ in shown], [y for _, y in shown]
    width = max(max(xs) - min(xs), max(ys) - min(ys))
    reach = width / 2 + 0.8 if H.dimension == 1 else width * (0.62 if len(spots) > 5 else 1) or 1
    frame = Frame(sheet, corner, size, *(padded([(min(each) + max(each)) / 2], reach) for each in (xs, ys)))
    frame.line("axis", rectangle(frame.across, frame.up))
    if about_origin or H.dimension == 1:
        frame.line("axis", [(x, 0) for x in frame.across])
    if about_origin:
        frame.line("axis", [(0, y) for y in frame.up])
    for spot, label in zip(spots, labels, strict=True):
        sheet.mark(frame.at(*spot), label)
    return frame


_SHADED = (LineClass, Halfspaces, Stumps, Boxes, Squares, Discs, CentredDiscs)


def _positive_regions(H: HypothesisClass, frame: Frame, spots: list[Spot], labels: Labels) -> Iterator[_Outline]:
    inside = [spot for spot, label in zip(spots, labels, strict=True) if label > 0]
    outside = [spot for spot in spots if spot not in inside]
    if not inside:
        # Even a separator that makes no point positive must pass through the origin.
        if isinstance(H, Halfspaces) and not H.bias:
            yield frame.half_plane(-1, 1 - H.d, 0)[0]
        return
    if isinstance(H, LineClass):
        yield from _runs(H, frame, spots, labels)
    elif isinstance(H, Boxes):
        across, up = (padded(column, 0.4) for column in zip(*inside, strict=True))
        yield rectangle(across, up if H.d == 2 else frame.up)
    elif isinstance(H, (Halfspaces, Stumps)):
        yield _half_plane(H, frame, inside, outside)
    else:
        yield _ball(H, frame, inside, outside)


def _runs(H: LineClass, frame: Frame, spots: list[Spot], labels: Labels) -> Iterator[_Outline]:
    for label, run in groupby(zip(spots, labels, strict=True), key=lambda pair: pair[1]):
        if label > 0:
            xs = [spot[0] for spot, _ in run]
            start, end = padded(xs, 0.45)
            # A ray, or the outside of an interval, has no end on the far side.
            if H.signed or H.cuts == 1:
                start = frame.across[0] if H.signed and xs[0] == spots[0][0] else start
                end = frame.across[1] if xs[-1] == spots[-1][0] else end
            yield rectangle((start, end), frame.up)


def _half_plane(H: Halfspaces | Stumps, frame: Frame, inside: list[Spot], outside: list[Spot]) -> _Outline:
    """Return the positive side of the separator with the widest margin, among those in a few directions."""
    turns = 2 if H.d == 1 else 4 if isinstance(H, Stumps) else 48
    found = []
    for turn in range(turns):
        w1, w2 = (round(side(2 * math.pi * turn / turns), 6) for side in (math.cos, math.sin))
        low = min(w1 * x + w2 * y for x, y in inside)
        high = max((w1 * x + w2 * y for x, y in outside), default=low - 1)
        cut = 0 if isinstance(H, Halfspaces) and not H.bias else (low + high) / 2
        found.append((round(min(low - cut, cut - high) if outside or cut else low, 6), w1, w2, -cut))
    return frame.half_plane(*max(found)[1:])[0]


def _ball(H: HypothesisClass, frame: Frame, inside: list[Spot], outside: list[Spot]) -> _Outline:
    """Return a disc or a square that fits in the frame with the widest margin, among those centred on a grid."""

    def distance(one: Spot, other: Spot) -> float:
        square = max(abs(one[0] - other[0]), abs(one[1] - other[1]))
        return square if isinstance(H, Squares) else math.dist(one, other)

    grid = product(*([low + (high - low) * i / 32 for i in range(33)] for low, high in (frame.across, frame.up)))
    found = []
    for x, y in [(0.0, 0.0)] if isinstance(H, CentredDiscs) else grid:
        edge = min(x - frame.across[0], frame.across[1] - x, y - frame.up[0], frame.up[1] - y)
        near = max(distance((x, y), spot) for spot in inside)
        far = min([edge, *(distance((x, y), spot) for spot in outside)])
        found.append((round(far - near, 6), x, y, (near + far) / 2))
    _, x, y, radius = max(found)
    if isinstance(H, Squares):
        return rectangle(padded([x], radius), padded([y], radius))
    return [(x + radius * math.cos(math.pi * i / 16), y + radius * math.sin(math.pi * i / 16)) for i in range(33)]
