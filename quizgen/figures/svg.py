"""A sheet to draw on, and frames that place data on it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.numbers import absolute
from quizgen.expressions.values import Value, is_number
from quizgen.prose.figures import Figure
from quizgen.prose.tree import printable
from quizgen.solvers.arguments import is_number_list
from quizgen.templating import render

MAX_MARKS = 200
"""The most points, hypotheses or values in one list that a figure takes."""
MAX_COORDINATE = 10**9
MAX_WORDS = 60
_LINE_HEIGHT = 14
_GAP = 3
"""The least room between two numbers of an axis, in pixels."""
_MARGIN = 5
"""The least room between a name and the border of its frame."""

Spot = tuple[float, float]
Span = tuple[float, float]


def floats(values: Value, what: str, length: int | None = None) -> tuple[float, ...]:
    if not is_number_list(values) or length not in (None, len(values)):
        raise MathError(f"{what} must be a list of {length or 'some'} numbers, not {text(values)[:80]}")
    if len(values) > MAX_MARKS or any(absolute(value) > MAX_COORDINATE for value in values):
        raise MathError(f"a figure takes at most {MAX_MARKS} values in a list, none above {MAX_COORDINATE:,}")
    return tuple(map(float, values))


def _pixels(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


class Sheet:
    """Lines, marks and words at positions in pixels, from the top left."""

    def __init__(self, width: float, height: float) -> None:
        self._size = {"width": round(width), "height": round(height)}
        self._strokes: dict[str, list[list[tuple[str, str]]]] = {"grid": [], "region": []}
        self._shapes: list[tuple[str, list[tuple[str, str]]]] = []
        self._discs: list[tuple[str, str, str, str]] = []
        self._marks: list[tuple[str, str, int]] = []
        self._texts: list[tuple[str, str, str, str, str]] = []

    def line(self, pen: str, spots: Iterable[Spot]) -> None:
        self._strokes.setdefault(pen, []).append([(_pixels(x), _pixels(y)) for x, y in spots])

    def mark(self, spot: Spot, label: int = 0) -> None:
        """Draw a dot, or for a label of ±1 a sign in a circle."""
        self._marks.append((_pixels(spot[0]), _pixels(spot[1]), label))

    def write(self, spot: Spot, words: str, subscript: object = "", anchor: str = "middle") -> None:
        self._texts.append((_pixels(spot[0]), _pixels(spot[1] + 4.5), words, str(subscript), anchor))

    def shape(self, pen: str, corners: Iterable[Spot]) -> None:
        """Draw a filled outline, which hides the lines under it."""
        self._shapes.append((pen, [(_pixels(x), _pixels(y)) for x, y in corners]))

    def disc(self, centre: Spot, radius: float, pen: str) -> None:
        self._discs.append((pen, _pixels(centre[0]), _pixels(centre[1]), _pixels(radius)))

    def tag(self, spot: Spot, words: str, *, boxed: bool = False) -> None:
        """Write on a white patch, so that words can stand on a line. A box keeps the line from reading as a minus."""
        reach = width_of(words) / 2 + (4 if boxed else 1)
        self.shape("box" if boxed else "blank", rectangle(padded(spot[:1], reach), padded(spot[1:], 7.5)))
        self.write(spot, words)

    def arrow(self, path: Sequence[Spot], *, clear: float = 0, head: bool = True) -> None:
        """Draw a line with a head. It stops `clear` short of the path's end."""
        # A very short last piece would give the head no reliable direction.
        back = next((spot for spot in path[::-1] if math.dist(spot, path[-1]) > 6), path[0])
        length = math.dist(back, path[-1])
        dx, dy = (path[-1][0] - back[0]) / length, (path[-1][1] - back[1]) / length
        x, y = path[-1][0] - clear * dx, path[-1][1] - clear * dy
        self.line("axis", [*path[:-1], (x, y)])
        if head:
            self.shape("black", [(x, y), *((x - 9 * dx + side * dy, y - 9 * dy - side * dx) for side in (3.3, -3.3))])

    def figure(self, alt: str) -> Figure:
        strokes = {pen: lines for pen, lines in self._strokes.items() if lines}
        drawn = {"shapes": self._shapes, "discs": self._discs, "marks": self._marks, "texts": self._texts}
        svg = render("figures/figure.svg", strokes=strokes, **drawn, **self._size)
        return Figure(alt, "svg", svg)


def words_of(value: Value) -> str:
    """Return a value as a figure writes it, with a true minus sign."""
    if len(words := text(value).replace("-", "−") if is_number(value) else text(value)) > MAX_WORDS:
        raise MathError(f"a label in a figure may have at most {MAX_WORDS} characters")
    return printable(words)


def width_of(words: str) -> float:
    """Return about how many pixels some words take."""
    return sum(
        11.5 if letter == "−" else 9.5 if letter.isupper() else 8.6 if letter.isdigit() else 7.2 for letter in words
    )


def _half_width(letter: str, subscript: object) -> float:
    return (1.15 * width_of(letter) + 0.8 * width_of(str(subscript).strip())) / 2


def between(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def clearest(choices: Sequence[Spot], obstacles: Sequence[Spot], own: Spot | None = None) -> Spot:
    """Return the choice with the most room around it."""

    def room(spot: Spot) -> int:
        return round(min([30, *(math.dist(spot, other) for other in obstacles if other != own)]))

    return max(choices, key=room)


def ticks(span: Span, most: int = 10) -> list[float]:
    """Return at most about `most` round values in a span."""
    low, high = span
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / (unit * size) <= most + 1e-9)
    return [i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def tick_text(value: float) -> str:
    return f"{value + 0.0:.10g}".replace("-", "−")


def numbered(values: Sequence[float], pixels: float, *, upright: bool = False) -> list[float]:
    """Return those of an axis's rising ticks that have room for their numbers, at `pixels` to the unit."""

    def are_apart(low: float, high: float) -> bool:
        needed = _LINE_HEIGHT if upright else (width_of(tick_text(low)) + width_of(tick_text(high))) / 2 + _GAP
        return (high - low) * pixels >= needed

    if all(are_apart(*pair) for pair in pairwise(values)):
        return list(values)
    step = values[1] - values[0]
    if all(math.isclose(high - low, step) for low, high in pairwise(values)):
        for stride in (2, 5, 10):
            # Counting from zero keeps the round numbers.
            even = list(values[-round(values[0] / step) % stride :: stride])
            if len(even) > 1 and all(are_apart(*pair) for pair in pairwise(even)):
                return even
    kept = [values[0]]
    for value in values[1:]:
        if are_apart(kept[-1], value):
            kept.append(value)
    return kept


def padded(values: Iterable[float], margin: float) -> Span:
    found = list(values)
    return min(found) - margin, max(found) + margin


def rectangle(across: Span, up: Span) -> list[Spot]:
    (left, right), (bottom, top) = across, up
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


@dataclass(frozen=True)
class Frame:
    """A rectangle of the sheet that shows the data within `across` and `up`."""

    sheet: Sheet
    corner: Spot
    size: Spot
    across: Span
    up: Span

    def at(self, x: float, y: float) -> Spot:
        (left, right), (bottom, top) = self.across, self.up
        return (
            self.corner[0] + self.size[0] * (x - left) / (right - left),
            self.corner[1] + self.size[1] * (top - y) / (top - bottom),
        )

    def line(self, pen: str, spots: Iterable[Spot]) -> None:
        self.sheet.line(pen, [self.at(*spot) for spot in spots])

    def grid(self, across: Sequence[float], up: Sequence[float]) -> None:
        """Draw the border, with grid lines at these values, and as many of their numbers as fit."""
        for x in across:
            self.line("grid", [(x, y) for y in self.up])
        for x in numbered(across, self.at(1, 0)[0] - self.at(0, 0)[0]):
            self.sheet.write((self.at(x, 0)[0], self.corner[1] + self.size[1] + 12), tick_text(x))
        for y in up:
            self.line("grid", [(x, y) for x in self.across])
        for y in numbered(up, self.at(0, 0)[1] - self.at(0, 1)[1], upright=True):
            self.sheet.write((self.corner[0] - 6, self.at(0, y)[1]), tick_text(y), anchor="end")
        self.line("axis", rectangle(self.across, self.up))

    def has_room(self, spot: Spot, letter: str, subscript: object) -> bool:
        """Say whether a name that is written at this spot of the sheet stays clear of the border."""
        reaches = _half_width(letter, subscript), _LINE_HEIGHT / 2
        return all(
            start + reach + _MARGIN <= at <= start + length - reach - _MARGIN
            for at, start, length, reach in zip(spot, self.corner, self.size, reaches, strict=True)
        )

    def name(self, point: Spot, letter: str, subscript: str, obstacles: Sequence[Spot]) -> Spot:
        """Write a name beside a point of the sheet, clear of the border and of other things. Return where it is."""
        (x, y), aside = point, _half_width(letter, subscript) + 7
        corners = [(x + dx, y + dy) for dx in (aside, -aside) for dy in (-11, 10)]
        around = [*corners, (x + aside + 3, y - 2), (x - aside - 3, y - 2), (x, y - 18), (x, y + 15)]
        spot = clearest([one for one in around if self.has_room(one, letter, subscript)] or around, obstacles, point)
        self.sheet.write(spot, letter, subscript)
        return spot

    def half_plane(self, w1: float, w2: float, bias: float) -> tuple[list[Spot], list[Spot]]:
        """Return the outline of the part of the frame where w·x + bias ≥ 0, and the ends of its boundary."""
        corners, outline, ends = rectangle(self.across, self.up), [], []
        for start, end in pairwise(corners):
            here, there = (w1 * x + w2 * y + bias for x, y in (start, end))
            if here >= 0:
                outline.append(start)
            if (here >= 0) != (there >= 0):
                share = here / (here - there)
                ends.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
                outline.append(ends[-1])
        return outline + outline[:1], ends
