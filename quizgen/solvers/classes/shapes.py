"""Classes that are positive inside a shape, its boundary included."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Quantity, lift
from quizgen.solvers.arguments import Dimension
from quizgen.solvers.classes.line import LineClass
from quizgen.solvers.classes.model import HypothesisClass, Labels, Point, Points, alternating, axis_point, space
from quizgen.solvers.classes.separation import separable
from quizgen.solvers.counting import binomial_sum
from quizgen.solvers.registry import solver

_TRIANGLE = ((0, 0), (4, 1), (1, 4))


def _split(points: Points, labels: Labels) -> tuple[list[Point], list[Point]]:
    pairs = list(zip(points, labels, strict=True))
    return [point for point, label in pairs if label > 0], [point for point, label in pairs if label < 0]


def _extent(points: list[Point]) -> list[tuple[int | Fraction, int | Fraction]]:
    return [(min(column), max(column)) for column in zip(*points, strict=True)]


@dataclass(frozen=True)
class Boxes(HypothesisClass):
    d: int

    def __str__(self) -> str:
        return f"axis-aligned {'rectangles' if self.d == 2 else 'boxes'} {space(self.d)}"

    @property
    def dimension(self) -> int:
        return self.d

    def vc(self) -> Quantity:
        return 2 * lift(self.d)

    def vc_latex(self) -> str:
        return "2d"

    def growth(self, n: int) -> Quantity:
        return binomial_sum(2, n) if self.d == 1 else super().growth(n)

    def realizes(self, points: Points, labels: Labels) -> bool:
        inside, outside = _split(points, labels)
        box = _extent(inside)
        return not inside or not any(
            all(low <= x <= high for x, (low, high) in zip(point, box, strict=True)) for point in outside
        )

    def shattered(self) -> Points:
        return tuple(axis_point(self.d, axis, side) for axis in range(self.d) for side in (-1, 1))

    def impossible(self) -> tuple[Points, Labels]:
        return (*self.shattered(), (0,) * self.d), (*[1] * 2 * self.d, -1)

    def wrong_dimensions(self) -> Mapping[str, int]:
        corners = {"corners_counted": 2**self.d} if self.d < 64 else {}
        return {"every_set": 2, "one_end_each": self.d, "separator_assumed": self.d + 1, "plane_assumed": 4} | corners


@dataclass(frozen=True)
class Squares(HypothesisClass):
    def __str__(self) -> str:
        return "axis-aligned squares in the plane"

    def vc(self) -> int:
        return 3

    def realizes(self, points: Points, labels: Labels) -> bool:
        inside, outside = _split(points, labels)
        if not inside or not Boxes(2).realizes(points, labels):
            return not inside
        # The smallest square spans the positives along their longer side, and can slide along the other.
        box = _extent(inside)
        fixed = max((0, 1), key=lambda axis: box[axis][1] - box[axis][0])
        (start, end), (low, high) = box[fixed], box[1 - fixed]
        in_the_way = [point[1 - fixed] for point in outside if start <= point[fixed] <= end]
        below, above = [x for x in in_the_way if x < low], [x for x in in_the_way if x > high]
        return not below or not above or bool(min(above) - max(below) > end - start)

    def shattered(self) -> Points:
        return _TRIANGLE

    def impossible(self) -> tuple[Points, Labels]:
        return Boxes(2).shattered(), (1, 1, -1, -1)

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"sides_free": Boxes(2)}

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 2}


@dataclass(frozen=True)
class Discs(HypothesisClass):
    def __str__(self) -> str:
        return "discs in the plane"

    def vc(self) -> int:
        return 3

    def growth(self, n: int) -> Quantity:
        return binomial_sum(3, n)

    def growth_latex(self) -> str:
        return r"\sum_{i=0}^{3}\binom{n}{i}"

    def realizes(self, points: Points, labels: Labels) -> bool:
        # A disc is linear in (x, y, 1, x² + y²). The extra vector makes the last weight negative: inside is positive.
        lifted = tuple((x, y, 1, x * x + y * y) for x, y in points)
        return separable((*lifted, (0, 0, 0, 1)), (*labels, -1))

    def shattered(self) -> Points:
        return _TRIANGLE

    def impossible(self) -> tuple[Points, Labels]:
        return Boxes(2).shattered(), (1, 1, -1, -1)

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"centre_fixed": CentredDiscs()}

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 2, "sign_flipped": 4}


@dataclass(frozen=True)
class CentredDiscs(HypothesisClass):
    def __str__(self) -> str:
        return "discs centred on the origin"

    def vc(self) -> int:
        return 1

    def growth(self, n: int) -> Quantity:
        return LineClass(1).growth(n)

    def growth_latex(self) -> str:
        return "n + 1"

    def realizes(self, points: Points, labels: Labels) -> bool:
        inside, outside = ([x * x + y * y for x, y in side] for side in _split(points, labels))
        return not inside or not outside or max(inside) < min(outside)

    def count(self, points: Points) -> int:
        return len({x * x + y * y for x, y in points}) + 1

    def shattered(self) -> Points:
        return ((1, 1),)

    def impossible(self) -> tuple[Points, Labels]:
        return ((1, 1), (-2, 1)), (-1, 1)

    def confusions(self) -> Mapping[str, HypothesisClass]:
        return {"centre_free": Discs()}

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"sign_flipped": 2}


def _ring(n: int) -> Points:
    """Return n points spread round the unit circle, with enough decimals to stay in convex position."""
    angles = [numbers.multiply(numbers.PI, Fraction(2 * i, n)) for i in range(n)]
    decimals = 2 * len(str(n))
    return tuple(
        tuple(numbers.exact(numbers.round_to(side(angle), decimals)) for side in (numbers.sin, numbers.cos))
        for angle in angles
    )


@dataclass(frozen=True)
class ConvexPolygons(HypothesisClass):
    k: int

    def __str__(self) -> str:
        return "triangles in the plane" if self.k == 3 else f"convex polygons with at most {self.k} sides"

    def vc(self) -> Quantity:
        return 2 * lift(self.k) + 1

    def vc_latex(self) -> str:
        return "2k + 1"

    def shattered(self) -> Points:
        return _ring(2 * self.k + 1)

    def impossible(self) -> tuple[Points, Labels]:
        return _ring(2 * self.k + 2), alternating(2 * self.k + 2)

    def wrong_dimensions(self) -> Mapping[str, int]:
        return {"every_set": 2, "parameters_counted": 2 * self.k, "corners_counted": self.k, "sides_added": 3 * self.k}


@solver()
def boxes(d: Dimension) -> Boxes:
    """Return the class of axis-aligned boxes in `d` dimensions, positive inside. In the plane they are rectangles."""
    return Boxes(d)


@solver()
def squares() -> Squares:
    """Return the class of axis-aligned squares in the plane, positive inside."""
    return Squares()


@solver()
def discs() -> Discs:
    """Return the class of discs in the plane with any centre and radius, positive inside."""
    return Discs()


@solver()
def centred_discs() -> CentredDiscs:
    """Return the class of discs in the plane that are centred on the origin, positive inside. The empty disc is one."""
    return CentredDiscs()


@solver()
def convex_polygons(k: Dimension) -> ConvexPolygons:
    """Return the class of convex polygons in the plane with at most `k` sides, positive inside."""
    if k < 3:
        raise MathError(f"convex_polygons: a polygon has at least 3 sides, not {k}")
    return ConvexPolygons(k)
