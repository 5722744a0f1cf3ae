"""The vectors, matrices and labels that the units' solvers take, and arithmetic on them.

The arithmetic also takes formulas, which is how a student's earlier answer is carried through a solver.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Sized
from functools import partial
from typing import Annotated, cast

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula
from quizgen.expressions.functions import apply
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value
from quizgen.solvers.arguments import is_finite_number
from quizgen.solvers.calls import Domain, Function, SolverMistake, mistake

MAX_ROWS = 200
MAX_ENTRIES = 2000
MAX_STEPS = 100

Vec = tuple[Number, ...]
Mat = tuple[Vec, ...]


def _list_of(fits: Callable[[Value], bool]) -> Callable[[Value], bool]:
    return lambda value: isinstance(value, tuple) and 0 < len(value) <= MAX_ROWS and all(map(fits, value))


def _rows_of(fits: Callable[[Value], bool]) -> Callable[..., bool]:
    def holds(rows: tuple[tuple[Value, ...], ...]) -> bool:
        is_even = _list_of(_list_of(fits))(rows) and len({len(row) for row in rows}) == 1
        return is_even and len(rows) * len(rows[0]) <= MAX_ENTRIES

    return holds


def _is_quantity(value: Value) -> bool:
    return is_finite_number(value) or isinstance(value, Formula)


def _is_label(value: Value) -> bool:
    return isinstance(value, (str, bool)) or is_finite_number(value)


def whole_from(least: int, most: int) -> Domain:
    return Domain(
        f"a whole number from {least} to {most:,}", lambda value: type(value) is int and least <= value <= most
    )


def one_of(*words: str) -> Domain:
    return Domain(" or ".join(f'"{word}"' for word in words), lambda value: value in words)


is_vector, is_matrix = _list_of(is_finite_number), _rows_of(is_finite_number)
_NUMBERS = f"a list of 1 to {MAX_ROWS} numbers"
_ROWS = f"a list of 1 to {MAX_ROWS} rows of one length, with at most {MAX_ENTRIES:,} entries"
Vector = Annotated[Vec, Domain(_NUMBERS, is_vector)]
Matrix = Annotated[Mat, Domain(_ROWS, is_matrix)]
OpenVector = Annotated[Vec, Domain(_NUMBERS, _list_of(_is_quantity))]
OpenMatrix = Annotated[Mat, Domain(_ROWS, _rows_of(_is_quantity))]
"""An open argument may hold formulas, since the solver only does arithmetic on it."""
Labels = Annotated[tuple[Value, ...], Domain(f"a list of 1 to {MAX_ROWS} numbers or words", _list_of(_is_label))]
Records = Annotated[tuple[tuple[Value, ...], ...], Domain(f"{_ROWS}, of numbers or words", _rows_of(_is_label))]
Signs = Annotated[Vec, Domain("a list of labels, each 1 or -1", _list_of(lambda value: value in (1, -1)))]
Bits = Annotated[Vec, Domain("a list of labels, each 0 or 1", _list_of(lambda value: value in (0, 1)))]
Steps = Annotated[int, whole_from(0, MAX_STEPS)]
Size = Annotated[int, whole_from(1, 10**6)]
Flag = Annotated[bool, Domain("true or false", lambda value: isinstance(value, bool))]
Share = Annotated[Number, Domain("from 0 to 1", lambda value: is_finite_number(value) and 0 <= value <= 1)]
NotNegative = Annotated[Number, Domain("0 or more", lambda value: is_finite_number(value) and value >= 0)]
Positive = Annotated[Number, Domain("above 0", lambda value: is_finite_number(value) and value > 0)]
OpenNumber = Annotated[Number, Domain("a finite number", is_finite_number, symbolic=True)]


def slip(name: str, say: str, function: Function, *, rare: bool = False, **changes: object) -> SolverMistake:
    """Return the mistake of running `function` on the solver's arguments with some of its keywords changed."""
    return mistake(name, say, partial(function, **changes), rare=rare)


def after(name: str, say: str, change: Function, *, rare: bool = False) -> SolverMistake:
    """Return the mistake of changing the right answer. `change` takes it, then the solver's arguments."""
    return SolverMistake(name, say, lambda right, given: change(right(**given), *given.values()), rare=rare)


def instead(name: str, say: str, arguments: Function) -> SolverMistake:
    """Return the mistake of running the solver on other arguments, which `arguments` makes from the right ones."""
    return SolverMistake(name, say, lambda right, given: right(*arguments(*given.values())))


def same_length(**lists: Sized) -> None:
    if len({len(one) for one in lists.values()}) > 1:
        sizes = " and ".join(f"{name.replace('_', ' ')} has {len(one)}" for name, one in lists.items())
        raise MathError(f"the lengths must agree, but {sizes}")


def is_distribution(row: Vec) -> bool:
    return min(row) >= 0 and total(row) == 1


def _kept(value: Number) -> Number:
    """Keep a fraction from growing without bound, and make a whole one an int."""
    return value if type(value) in (int, Formula) else numbers.number(value)


def total(terms: Iterable[Number]) -> Number:
    rest = iter(terms)
    return _kept(sum(rest, next(rest, 0)))


def over(top: Number, bottom: Number) -> Number:
    """Divide exactly. Python's own `/` makes a float of two ints."""
    return of("/", top, bottom) if Formula in map(type, (top, bottom)) else numbers.divide(top, bottom)


def of(function: str, *operands: Number) -> Number:
    """Apply one of the language's operations, such as "ln"."""
    return cast(Number, apply(function, *operands))


def mean(terms: Sequence[Number]) -> Number:
    return over(total(terms), len(terms))


def dot(u: Sequence[Number], v: Sequence[Number]) -> Number:
    return total(one * other for one, other in zip(u, v, strict=True))


def plus(u: Sequence[Number], v: Sequence[Number]) -> Vec:
    return tuple(_kept(one + other) for one, other in zip(u, v, strict=True))


def minus(u: Sequence[Number], v: Sequence[Number]) -> Vec:
    return tuple(_kept(one - other) for one, other in zip(u, v, strict=True))


def times(u: Sequence[Number], v: Sequence[Number]) -> Vec:
    return tuple(_kept(one * other) for one, other in zip(u, v, strict=True))


def scaled(factor: Number, v: Sequence[Number]) -> Vec:
    return tuple(_kept(factor * entry) for entry in v)


def normalized(v: Sequence[Number]) -> Vec:
    whole = total(v)
    return tuple(over(entry, whole) for entry in v)


def transposed(rows: Sequence[Sequence[Number]]) -> Mat:
    return tuple(zip(*rows, strict=True))


def applied(rows: Sequence[Sequence[Number]], v: Sequence[Number]) -> Vec:
    return tuple(dot(row, v) for row in rows)


def gram(rows: Sequence[Sequence[Number]]) -> Mat:
    """Return the dot product of each row with each."""
    return tuple(applied(rows, row) for row in rows)


def centroid(points: Sequence[Vec]) -> Vec:
    return tuple(map(mean, transposed(points)))


def squared_distance(u: Vec, v: Vec) -> Number:
    return total(gap**2 for gap in minus(u, v))


def manhattan_distance(u: Vec, v: Vec) -> Number:
    return total(map(numbers.absolute, minus(u, v)))


def logistic(z: Number) -> Number:
    return over(1, 1 + of("exp", -z))


def softmax(scores: Sequence[Number]) -> Vec:
    return normalized([of("exp", score) for score in scores])
