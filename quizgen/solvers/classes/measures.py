"""What a question can ask of a hypothesis class: its VC dimension, its growth, and the labellings that it makes."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import binomial, power
from quizgen.expressions.numbers import is_finite
from quizgen.expressions.values import Value, as_number, as_whole, force
from quizgen.solvers.arguments import Entries, Natural, is_list
from quizgen.solvers.calls import Arguments, Domain, Function, SolverMistake, mistake
from quizgen.solvers.classes.listed import ListedClass
from quizgen.solvers.classes.model import HypothesisClass, Labels, Point, Points, all_of
from quizgen.solvers.counting import binomial_sum
from quizgen.solvers.registry import solver

MAX_WITNESS = 100
"""The largest VC dimension for which a shattered set is built."""

Class = Annotated[
    HypothesisClass, Domain("a hypothesis class, such as rays()", lambda value: isinstance(value, HypothesisClass))
]
_Labels = Annotated[Labels, Domain("a list of 1 and -1", lambda value: is_list(value) and set(value) <= {1, -1})]

_CONFUSIONS = {
    "sign_flipped": "In this class the positive side is fixed, so a hypothesis cannot flip its labels.",
    "sign_fixed": "In this class either side may be the positive one.",
    "bias_forgotten": "The bias, or constant term, is one more weight that the classifier can set.",
    "bias_added": "These separators pass through the origin, so they have no bias.",
    "one_end_each": "Each interval has two ends that move separately.",
    "degree_ignored": "That is the answer for linear separators; the higher powers are further features.",
    "separator_assumed": "That is the answer for linear separators, which are a different class.",
    "sides_free": "That is the answer for rectangles; a square's width and height are equal.",
    "centre_fixed": "The centre of the disc may move too.",
    "centre_free": "The centre is fixed, so only a point's distance from it matters.",
}
_WRONG_DIMENSIONS = {
    "every_set": "One shattered set is enough; it does not matter that other sets of that size fail.",
    "parameters_counted": "The VC dimension need not equal the number of real parameters.",
    "two_per_dimension": "Two points for each feature is the answer for boxes, which are a different class.",
    "plane_assumed": "That is the answer in the plane; it grows with the number of features.",
    "corners_counted": "The number of corners is not the number of points that can be shattered.",
    "sides_added": "The VC dimensions of the separate sides do not simply add up.",
    "cross_terms_forgotten": "Products of different variables are features too.",
    "top_degree_only": "The monomials of every lower degree count too.",
    "orders_counted": "$x_1 x_2$ and $x_2 x_1$ are the same monomial.",
    "degree_per_variable": "The limit is on a monomial's total degree, not on each variable's own.",
    "hypotheses_counted": "The VC dimension counts points, not hypotheses.",
    "log_size": r"$\log_2|H|$ is only an upper bound on the VC dimension.",
}


def _confused(name: str, shift: int | None = None) -> SolverMistake:
    """Return the mistake of answering for another class. With `shift`, a wrong VC dimension plus that serves too."""

    def run(right: Function, arguments: Arguments) -> object:
        H = arguments["H"]
        assert isinstance(H, HypothesisClass)
        if other := H.confusions().get(name):
            return right(**arguments | {"H": other})
        if shift is None or (wrong := H.wrong_dimensions().get(name)) is None:
            return None
        return wrong + shift

    return SolverMistake(name, (_CONFUSIONS | _WRONG_DIMENSIONS)[name], run)


def _from_dimension(name: str, say: str, wrong: Callable[..., Quantity | None]) -> SolverMistake:
    return mistake(name, say, lambda H: wrong(d) if is_finite(d := as_number(H.vc())) else None)


_OTHER_CLASSES = [_confused(name) for name in _CONFUSIONS]
_COUNTED_LABELLINGS = _from_dimension(
    "labellings_counted", "That counts labellings, not points.", lambda d: power(lift(2), d) if d <= 12 else None
)


@solver(
    latex=lambda H: H.vc_latex(),
    mistakes=[
        _from_dimension("break_point", "That is the first size at which no set is shattered.", lambda d: d + 1),
        *(_confused(name, 0) for name in _CONFUSIONS | _WRONG_DIMENSIONS),
        _COUNTED_LABELLINGS,
    ],
)
def vc(H: Class) -> Quantity:
    """Return the VC dimension of a class: the size of the largest set that it shatters, or `inf`."""
    return H.vc()


@solver(
    latex=r"\mathrm{VC}(H) + 1",
    mistakes=[
        _from_dimension("vc_dimension", "That is the last size at which some set is shattered.", lambda d: d),
        *(_confused(name, 1) for name in _CONFUSIONS | _WRONG_DIMENSIONS),
        _COUNTED_LABELLINGS,
    ],
)
def break_point(H: Class) -> Quantity:
    """Return the least number of points that the class cannot shatter however they lie, or `inf`."""
    return lift(as_number(H.vc())) + 1


_ALL = "Not every labelling can be made, so there are fewer than $2^n$."
_HALVED = "A labelling and its opposite are two different labellings."
_DOUBLED = "That counts each labelling twice."
_CONSTANT = "Labellings that give every point the same label count too."


@solver(
    latex=lambda H, n: "2^n" if n <= as_number(H.vc()) else H.growth_latex(),
    mistakes=[
        ("all_labellings", _ALL, lambda H, n: all_of(n)),
        *_OTHER_CLASSES,
        ("gap_missed", "A boundary may also lie beyond the outermost point.", lambda H, n: _by_gaps(H, n - 1)),
        ("gap_added", "There are $n + 1$ places for a boundary, and no more.", lambda H, n: _by_gaps(H, n + 1)),
        ("doubled", _DOUBLED, lambda H, n: 2 * lift(_growth(H, n))),
        ("constants_forgotten", _CONSTANT, lambda H, n: lift(_growth(H, n)) - 2 if n > 1 else None),
        ("sauer_bound", "Sauer's lemma gives only an upper bound.", lambda H, n: binomial_sum(as_whole(H.vc()), n)),
        ("polynomial_bound", "$n^d + 1$ is only an upper bound.", lambda H, n: power(lift(n), as_number(H.vc())) + 1),
        ("two_to_the_d", "The count keeps growing after the VC dimension.", lambda H, n: all_of(as_whole(H.vc()))),
        (
            "last_term_only",
            "Labellings that use fewer boundaries count too.",
            lambda H, n: binomial(lift(n), d) if (d := as_number(H.vc())) < n else None,
        ),
    ],
)
def growth(H: Class, n: Natural) -> Quantity:
    """Return the growth function: the most labellings that the class gives to any `n` points."""
    return _growth(H, n)


def _growth(H: HypothesisClass, n: int) -> Quantity:
    return all_of(n) if n <= as_number(H.vc()) else H.growth(n)


def _by_gaps(H: HypothesisClass, n: int) -> Quantity | None:
    return growth(H, n) if H.dimension == 1 and n > 0 and not isinstance(H, ListedClass) else None


@lru_cache(maxsize=1024)
def _read(H: HypothesisClass, points: tuple[Value, ...]) -> Points:
    read = tuple(map(H.point, points))
    if len(set(map(len, read))) > 1:
        raise MathError("the points differ in their number of coordinates")
    return read


def _distinct(H: HypothesisClass, points: tuple[Value, ...]) -> Points:
    return tuple(dict.fromkeys(_read(H, points)))


def _made(H: HypothesisClass, points: tuple[Value, ...]) -> int:
    return as_whole(_count(H, _distinct(H, points)))


def _constants(H: HypothesisClass, points: tuple[Value, ...]) -> int:
    return sum(realizes(H, points, (sign,) * len(points)) for sign in (1, -1))


@solver(
    mistakes=[
        ("all_labellings", _ALL, lambda H, points: all_of(len(points))),
        *_OTHER_CLASSES,
        (
            "hypotheses_counted",
            "Hypotheses that agree on every point give one labelling between them.",
            lambda H, points: len(H.rows) if isinstance(H, ListedClass) else None,
        ),
        (
            "best_case_assumed",
            "That is the most for any set of this size, and these points give fewer.",
            lambda H, points: growth(H, len(points)),
        ),
        ("constants_forgotten", _CONSTANT, lambda H, points: _made(H, points) - _constants(H, points)),
        (
            "impossible_counted",
            "That is how many labellings cannot be made.",
            lambda H, points: 2 ** len(points) - _made(H, points),
        ),
        ("halved", _HALVED, lambda H, points: None if (made := _made(H, points)) % 2 else made // 2),
        ("doubled", _DOUBLED, lambda H, points: 2 * _made(H, points)),
        ("points_counted", "That counts the points, not their labellings.", lambda H, points: len(points)),
    ]
)
def labellings(H: Class, points: Entries) -> Quantity:
    """Return how many different labellings the class gives to these points. A point is a number on the line, or a
    list of coordinates; repeated and collinear points are handled exactly."""
    return _count(H, _distinct(H, points))


@lru_cache(maxsize=4096)
def _count(H: HypothesisClass, points: Points) -> Quantity:
    return H.count(points)


@solver(
    mistakes=[
        (
            "every_set",
            "The VC dimension promises that some set of that size is shattered, not that every set is.",
            lambda H, points: len(points) <= as_number(H.vc()),
        ),
        *_OTHER_CLASSES,
    ]
)
def shatters(H: Class, points: Entries) -> bool:
    """Say whether the class gives these points every possible labelling. A repeated point is never shattered."""
    read = _distinct(H, points)
    return len(points) == len(read) <= as_number(H.vc()) and bool(force(_count(H, read)) == 2 ** len(read))


@solver(mistakes=_OTHER_CLASSES)
def realizes(H: Class, points: Entries, labels: _Labels) -> bool:
    """Say whether some hypothesis in the class gives the points these labels, each 1 or -1."""
    if len(points) != len(labels):
        raise MathError(f"realizes: there are {len(points)} points but {len(labels)} labels")
    wanted: dict[Point, int] = {}
    if any(wanted.setdefault(point, label) != label for point, label in zip(_read(H, points), labels, strict=True)):
        return False
    return H.realizes(tuple(wanted), tuple(wanted.values()))


def _written(points: Points) -> tuple[Value, ...]:
    return tuple(point[0] if len(point) == 1 else point for point in points)


def _small(H: HypothesisClass) -> HypothesisClass:
    if is_finite(d := as_number(H.vc())) and d > MAX_WITNESS:
        raise MathError(f"a witness is built only for a VC dimension of at most {MAX_WITNESS}")
    return H


@solver()
@lru_cache(maxsize=256)
def shattered_set(H: Class) -> tuple[Value, ...]:
    """Return `vc(H)` points that the class shatters."""
    return _written(_small(H).shattered())


@solver()
@lru_cache(maxsize=256)
def unshattered_set(H: Class) -> tuple[Value, ...]:
    """Return `vc(H) + 1` points, to which the class cannot give `impossible_labels(H)`."""
    return _written(_small(H).impossible()[0])


@solver()
@lru_cache(maxsize=256)
def impossible_labels(H: Class) -> Labels:
    """Return labels that no hypothesis in the class gives to `unshattered_set(H)`."""
    return _small(H).impossible()[1]
