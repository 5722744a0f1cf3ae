"""Gradients in vector and matrix symbols, by the chain rule from the outside in. A gradient has its symbol's shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import add

from quizgen.errors import MathError
from quizgen.expressions.algebra import ONE, ZERO, as_cases, derivative, tidy
from quizgen.expressions.formulas import Formula, lift, node, substitute, symbol, symbols_in
from quizgen.expressions.matrix_symbols import inner, times, transposed
from quizgen.expressions.shapes import shape_of


def gradient(formula: Formula, variable: Formula) -> Formula:
    """Return the gradient of a scalar, or the Jacobian of a vector, which has a row for each of its entries."""
    shape, name = shape_of(formula), variable.name
    if shape.is_scalar:
        return _total(_pull_back(formula, ONE, name))
    if shape.columns != "1" or shape_of(variable).columns != "1" or shape_of(variable).is_scalar:
        raise MathError(f"diff takes a scalar, or a vector in a vector, not {shape} in {shape_of(variable)}")
    return _jacobian(formula, variable)


def _total(terms: Iterable[Formula]) -> Formula:
    return reduce(add, terms, ZERO)


def _identity(formula: Formula) -> Formula:
    return node("identity", symbol(shape_of(formula).rows))


def _slope(formula: Formula, position: int) -> Formula:
    """Return the derivative of an operation that works entry by entry, in one of its operands."""
    if formula.op in ("max", "min") and len(formula.args) == 2:
        return node(">" if formula.op == "max" else "<", formula.args[position], formula.args[1 - position])
    names = [f"operand {index}" for index in range(len(formula.args))]
    operands = [arg if arg.closed else symbol(name) for name, arg in zip(names, formula.args, strict=True)]
    slope = tidy(derivative(node(formula.op, *operands), names[position]))
    return substitute(slope, dict(zip(names, formula.args, strict=True)))


def _pull_back(formula: Formula, outer: Formula, name: str) -> Iterator[Formula]:
    """Yield the terms of the gradient that come through `formula`. `outer` is the gradient in `formula` itself."""
    if name not in symbols_in(formula):
        return
    if formula.op == "symbol":
        yield outer
        return
    if formula.op == "cases" or (formula.op in ("max", "min") and shape_of(formula).is_scalar):
        condition, *values = as_cases(formula).args
        yield node("cases", condition, *[_total(_pull_back(value, outer, name)) for value in values])
        return
    for operand, inner_gradient in _operand_gradients(formula, outer, name):
        yield from _pull_back(operand, inner_gradient, name)


def _operand_gradients(formula: Formula, outer: Formula, name: str) -> Iterator[tuple[Formula, Formula]]:
    op, first, last = formula.op, formula.args[0], formula.args[-1]
    if op == "^" and first.op == "norm" and last == lift(2):
        yield first.args[0], 2 * outer * first.args[0]
    elif op == "ln" and first.op == "det":
        yield first.args[0], outer * transposed(node("inverse", first.args[0]))
    elif op == "ln" and first.op == "sigmoid":
        yield first.args[0], outer * (1 - first)
    elif op == "@":
        yield first, times(outer, transposed(last))
        yield last, times(transposed(first), outer)
    elif (own := _matrix_rule(formula, outer)) is not None:
        yield first, own
    else:
        for position, operand in enumerate(formula.args):
            if name in symbols_in(operand):
                yield operand, _entrywise_rule(formula, position, outer)


def _matrix_rule(formula: Formula, outer: Formula) -> Formula | None:
    operand = formula.args[0]
    match formula.op:
        case "transpose":
            return transposed(outer)
        case "inverse":
            return -times(times(transposed(formula), outer), transposed(formula))
        case "det":
            return outer * formula * transposed(node("inverse", operand))
        case "trace":
            return outer * _identity(operand)
        case "norm":
            return outer * operand / formula
        case "norm1":
            return outer * node("sign", operand)
        case "sum":
            is_row = shape_of(operand).rows == "1"
            ones = node("ones", symbol(shape_of(operand).columns if is_row else shape_of(operand).rows))
            return outer * (transposed(ones) if is_row else ones)
        case "diag":
            return times(outer * _identity(formula), node("ones", symbol(shape_of(formula).rows)))
        case "softmax":
            if not shape_of(formula).is_vector:
                raise MathError("diff takes the softmax of a vector, not of a matrix")
            return formula * outer - inner(formula, outer) * formula
    return None


def _entrywise_rule(formula: Formula, position: int, outer: Formula) -> Formula:
    """A scalar that meets every entry of a vector collects from them all."""
    slope = _slope(formula, position)
    if shape_of(formula).is_scalar or not shape_of(formula.args[position]).is_scalar:
        return outer * slope
    return slope * node("sum", outer) if shape_of(slope).is_scalar else inner(slope, outer)


def _jacobian(formula: Formula, variable: Formula) -> Formula:
    op, args = formula.op, formula.args
    if variable.name not in symbols_in(formula):
        return ZERO
    if op == "symbol":
        return _identity(formula)
    if op == "@" and args[0].op in ("@", "*") and variable.name in symbols_in(args[0]):
        left, right = args[0].args
        if args[0].op == "@" or shape_of(left).is_scalar:
            return _jacobian(times(left, times(right, args[1])), variable)
    if op == "@" and variable.name not in symbols_in(args[0]):
        return times(args[0], _jacobian(args[1], variable))
    if op == "softmax":
        return times(node("diag", formula) - times(formula, transposed(formula)), _jacobian(args[0], variable))
    if op == "cases":
        return node(op, args[0], *[_jacobian(value, variable) for value in args[1:]])
    if op in ("@", "transpose"):
        raise MathError("diff cannot take this Jacobian. Write the vector as sums of matrices times vectors")
    changing = (position for position, arg in enumerate(args) if variable.name in symbols_in(arg))
    return _total(_jacobian_through(formula, position, variable) for position in changing)


def _jacobian_through(formula: Formula, position: int, variable: Formula) -> Formula:
    operand, slope = formula.args[position], _slope(formula, position)
    is_uniform = shape_of(slope).is_scalar
    if not shape_of(operand).is_scalar:
        return times(slope if is_uniform else node("diag", slope), _jacobian(operand, variable))
    column = slope * node("ones", symbol(shape_of(formula).rows)) if is_uniform else slope
    return times(column, transposed(gradient(operand, variable)))
