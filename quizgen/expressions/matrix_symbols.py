"""Linear algebra on vector and matrix symbols. Each function builds a formula, and numbers keep their own functions."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.errors import MathError
from quizgen.expressions.formulas import Formula, lift, node, symbol
from quizgen.expressions.shapes import shape_of
from quizgen.expressions.values import Value, force

SYMBOL_BESIDE_LIST = "a vector or matrix symbol meets a list of numbers. Put the numbers in with at(formula, X=…)"
MATRIX_OPERATIONS = frozenset(
    {"transpose", "inverse", "det", "trace", "norm", "norm1", "sum", "diag", "identity", "ones"}
    | {"softmax", "sigmoid", "tanh", "relu"}
)
"""Those that a formula may hold beyond `@` and the operations on numbers."""


def has_shape(value: object) -> bool:
    return type(value) is Formula and value.shape is not None


def transposed(formula: Formula) -> Formula:
    if formula.op == "transpose":
        return formula.args[0]
    return formula if shape_of(formula).is_scalar else node("transpose", formula)


def times(left: Formula, right: Formula) -> Formula:
    """Return the product as a textbook means it: a matrix product, unless one side is a scalar."""
    return left * right if shape_of(left).is_scalar or shape_of(right).is_scalar else node("@", left, right)


def inner(left: Formula, right: Formula) -> Formula:
    """Return the sum of the products of the entries."""
    if shape_of(left).is_vector and shape_of(right).is_vector:
        return times(transposed(_column(left)), _column(right))
    product = times(transposed(left), right)
    return product if shape_of(product).is_scalar else node("trace", product)


def matrix_power(base: Formula, exponent: int) -> Formula:
    if not 0 < abs(exponent) <= 9:
        raise MathError("a matrix symbol can be raised to a whole power from -9 to 9, other than 0")
    result = factor = base if exponent > 0 else node("inverse", base)
    for _ in range(abs(exponent) - 1):
        result = node("@", result, factor)
    return result


def _column(vector: Formula) -> Formula:
    return transposed(vector) if shape_of(vector).rows == "1" else vector


def _product(left: Formula, right: Formula) -> Formula:
    """As with numbers, a vector on the left of `@` is a row, and its product with a matrix is a vector again."""
    if not shape_of(left).is_vector or shape_of(left).rows == "1" or shape_of(right).rows == "1":
        return times(left, right)
    return inner(left, right) if shape_of(right).is_vector else times(transposed(right), left)


def _norm(value: Formula, p: Value = 2) -> Formula:
    if (order := force(p)) not in (1, 2):
        raise MathError("the norm of a symbol takes p = 1 or p = 2")
    return node("norm" if order == 2 else "norm1", value)


def _length(vector: Formula) -> Formula:
    return symbol(shape_of(_column(vector) if shape_of(vector).is_vector else vector).rows)


def _sum(vector: Formula) -> Formula:
    if not shape_of(vector).is_vector:
        raise MathError("only a vector symbol can be summed. For a matrix, multiply by ones(n), or take a trace")
    return node("sum", vector)


def _of_size(op: str) -> Callable[[Formula], Formula]:
    def make(size: Formula) -> Formula:
        if size.op != "symbol" or size.shape is not None:
            raise MathError(f"{op} needs a number, or the name of a size")
        return node(op, size)

    return make


def _applying(op: str) -> Callable[[Formula], Formula]:
    return lambda value: node(op, value)


ON_SYMBOLS: dict[str, Callable[..., Formula]] = {
    **{op: _applying(op) for op in ("det", "trace", "diag", "softmax", "sigmoid", "tanh", "relu")},
    "@": _product,
    "transpose": transposed,
    "inverse": lambda value: 1 / value if shape_of(value).is_scalar else node("inverse", value),
    "dot": inner,
    "outer": lambda u, v: times(_column(u), transposed(_column(v))),
    "norm": _norm,
    "sum": _sum,
    "mean": lambda vector: _sum(vector) / _length(vector),
    "len": _length,
    "identity": _of_size("identity"),
    "ones": _of_size("ones"),
}


def also_on_symbols(name: str, on_numbers: Callable[..., Value]) -> Callable[..., Value]:
    """Return a function of the language that takes vector and matrix symbols as well as lists."""
    takes_size = name in ("identity", "ones")

    def call(*given: Value, **named: Value) -> Value:
        for value in given:
            if type(value) is Formula and (value.shape is not None or (takes_size and not value.closed)):
                return ON_SYMBOLS[name](*map(as_symbolic, given), **named)
        return on_numbers(*given, **named)

    return call


def as_symbolic(value: Value) -> Formula:
    if isinstance(value, tuple):
        raise MathError(SYMBOL_BESIDE_LIST)
    return lift(value)
