"""The values that an expression can have."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias, TypeGuard, overload

from quizgen.errors import MathError, suggestion
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, Quantity, evaluate
from quizgen.expressions.numbers import Number


class Structure:
    """The base of what a solver makes for other solvers to take, such as a hypothesis class or a network.

    The language only passes it along. It must be hashable, and `str` must tell it from any other.
    """

    __slots__ = ()


@dataclass(frozen=True)
class Row:
    """One row of a table of parameters. Its cells are read as `story.thing`."""

    number: int
    cells: tuple[tuple[str, Value], ...]

    def __getitem__(self, name: str) -> Value:
        cells = dict(self.cells)
        if name not in cells:
            raise MathError(f'the row has no "{name}".{suggestion(name, cells)}')
        return cells[name]


Value: TypeAlias = Number | bool | str | Formula | Row | Structure | tuple["Value", ...]
"""A list is a tuple. A vector is a list of numbers, and a matrix is a list of rows."""


def is_number(value: object) -> TypeGuard[Number]:
    """Say whether a value is a number, which may be infinite. True and false are not numbers."""
    return type(value) in numbers.NUMBER_TYPES


@overload
def force(value: Quantity) -> Quantity: ...
@overload
def force(value: tuple[Value, ...] | list[Value]) -> tuple[Value, ...]: ...
@overload
def force(value: Value) -> Value: ...
def force(value: Value | list[Value]) -> Value:
    """Return a value with every closed formula in it worked out."""
    if type(value) is Formula:
        return numbers.settle(evaluate(value)) if value.closed else value
    if isinstance(value, (tuple, list)):
        return tuple([entry if type(entry) is int else force(entry) for entry in value])
    return value


def truth(value: Value) -> bool:
    if not isinstance(value := force(value), bool):
        hint = ", not a list. Put any(…) or all(…) around it" if isinstance(value, tuple) else ""
        raise MathError(f"true or false is needed{hint}")
    return value


def as_number(value: Value) -> Number:
    """Return a value worked out, or say that it is not a number."""
    return numbers.number(force(value))


def as_whole(value: Value) -> int:
    return numbers.whole(force(value))
