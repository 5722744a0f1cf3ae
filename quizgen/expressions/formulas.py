"""Formulas: arithmetic kept as a tree, to be shown unsimplified, compared, or evaluated later.

Python's operators build the tree, so a function written for numbers also gives its own formula.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from operator import is_
from typing import Final, final

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.expressions.shapes import Shape, result_shape

MAX_NODES = 5000
MAX_DEPTH = 150


def _operator(op: str, reflected: bool = False) -> Callable[[object, object], Formula]:
    def method(self: object, other: object) -> Formula:
        return node(op, other, self) if reflected else node(op, self, other)

    return method


# Like `Real`, it is quicker to make unfrozen, and the type checker forbids a change.
@final
@dataclass(unsafe_hash=True, slots=True)
class Formula:
    """An operation on `args`, or a leaf.

    A leaf's `op` is "number" (with `value`), "constant" (pi or e), "drawn" (a parameter, with `name` and `value`),
    "symbol" (with `name`, and perhaps a `domain`), "answer" (what a student gave for an earlier part) or, for
    display only, "latex" (an author's label) or "array" (the LaTeX of a list).
    """

    op: Final[str]
    args: Final[tuple[Formula, ...]] = ()
    name: Final[str] = ""
    value: Final[Number] = 0
    domain: Final[tuple[Number, Number] | None] = field(default=None, compare=False)
    closed: Final[bool] = field(default=True, compare=False)
    """True when no symbol is left, so that the formula has a value."""
    size: Final[int] = field(default=1, compare=False)
    depth: Final[int] = field(default=1, compare=False)
    shape: Final[Shape | None] = None
    """None unless a vector or matrix symbol stands somewhere in it."""

    __add__, __radd__ = _operator("+"), _operator("+", True)
    __sub__, __rsub__ = _operator("-"), _operator("-", True)
    __mul__, __rmul__ = _operator("*"), _operator("*", True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", True)
    __pow__, __rpow__ = _operator("^"), _operator("^", True)

    def __neg__(self) -> Formula:
        return node("neg", self)

    def __abs__(self) -> Formula:
        return node("abs", self)

    def __bool__(self) -> bool:
        raise TypeError("a formula is neither true nor false")


def _as_zero_or_one(op: str) -> Callable[[Number, Number], Number]:
    return lambda left, right: int(numbers.OPERATORS[op](left, right))


Quantity = Number | Formula
CONSTANTS = {
    "pi": Formula("constant", name="pi", value=numbers.PI),
    "e": Formula("constant", name="e", value=numbers.E),
}

OPERATIONS: dict[str, Callable[..., Number]] = {
    **{op: numbers.OPERATORS[op] for op in "+-*/^"},
    "neg": lambda value: -value,
    "abs": abs,
    "ln": numbers.ln,
    "log2": lambda value: numbers.log(value, 2),
    "log10": lambda value: numbers.log(value, 10),
    "exp": numbers.exp,
    "sqrt": numbers.sqrt,
    "sin": numbers.sin,
    "cos": numbers.cos,
    "ceil": numbers.ceil,
    "floor": numbers.floor,
    "round": lambda value, decimals=0: numbers.round_to(value, numbers.whole(decimals)),
    "factorial": numbers.factorial,
    "binomial": numbers.binomial,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sign": lambda value: numbers.compare(value, 0),
    **{op: _as_zero_or_one(op) for op in ("<", "<=", ">", ">=")},
    "==": lambda left, right: int(numbers.compare(left, right) == 0),
    "!=": lambda left, right: int(numbers.compare(left, right) != 0),
}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
"""In a formula, each is 1 where it holds and 0 where it does not."""


def lift(value: object) -> Formula:
    """Return a number as a formula, so that arithmetic on it is recorded and not carried out."""
    if type(value) is Formula:
        return value
    return _whole_leaf(value) if type(value) is int else Formula("number", value=numbers.number(value))


@lru_cache(maxsize=2048)
def _whole_leaf(value: int) -> Formula:
    return Formula("number", value=value)


def symbol(name: str, domain: tuple[Number, Number] | None = None, shape: Shape | None = None) -> Formula:
    return Formula("symbol", name=name, domain=domain, closed=False, shape=shape)


def primed(leaf: Formula) -> Formula:
    """Return a second symbol that takes the values of this one, independently of it."""
    return symbol(f"{leaf.name}'", leaf.domain, leaf.shape)


def node(op: str, *operands: object, name: str = "") -> Formula:
    args = tuple(map(lift, operands))
    size, depth, closed, has_shape = 1, 0, True, op in ("identity", "ones")
    for arg in args:
        has_shape = has_shape or arg.shape is not None
        size += arg.size
        depth, closed = depth if depth > arg.depth else arg.depth, closed and arg.closed
    if size > MAX_NODES or depth >= MAX_DEPTH:
        raise MathError(f"a formula may have at most {MAX_NODES:,} terms, nested at most {MAX_DEPTH} deep")
    return Formula(op, args, name, 0, None, closed, size, depth + 1, result_shape(op, args) if has_shape else None)


def evaluate(formula: Formula, values: Mapping[str, Number] | None = None) -> Number:
    """Return a formula's value, with `values` for its symbols."""
    if (args := formula.args) and (operation := OPERATIONS.get(formula.op)):
        if len(args) == 2:
            return operation(evaluate(args[0], values), evaluate(args[1], values))
        return operation(*map(evaluate, args, repeat(values)))
    if formula.op == "cases":
        return evaluate(chosen_case(formula, bool(evaluate(args[0], values))), values)
    if formula.closed:
        return formula.value
    if values is None or formula.name not in values:
        raise MathError(f'a number is needed, but "{formula.name}" is a symbol')
    return values[formula.name]


def chosen_case(cases: Formula, holds: bool) -> Formula:
    """The arguments of "cases" are a condition, its value, and perhaps a value for otherwise."""
    if not holds and len(cases.args) < 3:
        raise MathError("none of its cases holds")
    return cases.args[1 if holds else 2]


def walk(formula: Formula) -> Iterator[Formula]:
    yield formula
    for arg in formula.args:
        yield from walk(arg)


def symbols_in(formula: Formula) -> dict[str, Formula]:
    return {leaf.name: leaf for leaf in walk(formula) if leaf.op == "symbol"}


def rewrite(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Apply `change` to every node, from the leaves up."""
    if formula.args:
        args = [rewrite(arg, change) for arg in formula.args]
        if not all(map(is_, args, formula.args)):
            formula = node(formula.op, *args, name=formula.name)
    return change(formula)


def substitute(formula: Formula, values: Mapping[str, Quantity]) -> Formula:
    return rewrite(formula, lambda at: lift(values[at.name]) if at.op == "symbol" and at.name in values else at)


def awaits_answer(formula: Formula) -> bool:
    """Say whether a formula holds a student's answer, which is not known until marking."""
    return not formula.closed and any(leaf.op == "answer" for leaf in walk(formula))
