"""Tidying and differentiating formulas. Follow-through marking needs both, so they do without sympy."""

from __future__ import annotations

from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import (
    COMPARISONS,
    OPERATIONS,
    Formula,
    chosen_case,
    evaluate,
    lift,
    node,
    rewrite,
    symbols_in,
)
from quizgen.expressions.shapes import misfit, shape_of

ZERO, ONE = lift(0), lift(1)
_FOLDED = {"+", "-", "*", "/", "^", "neg", "abs", "ceil", "floor", "min", "max", "factorial", "binomial"}


def tidy(formula: Formula) -> Formula:
    """Return a formula as a person would write it: no 1x, x + 0, x^1 or x + -3, and plain arithmetic done."""
    return rewrite(formula, _tidy_node)


def _negated(formula: Formula) -> Formula | None:
    """Return -formula if the formula would be written with a leading minus sign."""
    if formula.op == "neg":
        return formula.args[0]
    return lift(-formula.value) if formula.op == "number" and formula.value < 0 else None


def _build(op: str, *args: Formula) -> Formula:
    return _tidy_node(node(op, *args))


def _tidy_node(formula: Formula) -> Formula:
    op, args = formula.op, formula.args
    if op == "drawn":
        return lift(formula.value)
    if op in _FOLDED and all(arg.op == "number" for arg in args):
        value = OPERATIONS[op](*[arg.value for arg in args])
        if op != "^" or (isinstance(value, (int, Fraction)) and -(10**6) <= value <= 10**6):
            return lift(value)
    if op == "cases":
        return _tidy_cases(formula)
    if formula.shape is not None and args and (tidied := _tidy_matrices(formula)) is not None:
        return tidied
    if op == "neg":
        inner = _negated(args[0])
        return formula if inner is None else inner
    if op == "ln" and args[0] == ONE:
        return ZERO
    if op == "^" and args[1] in (ZERO, ONE):
        return ONE if args[1] == ZERO else args[0]
    if op in ("+", "-"):
        return _tidy_sum(formula)
    return _tidy_product(formula) if op in ("*", "/") else formula


def _tidy_cases(formula: Formula) -> Formula:
    condition, *values = formula.args
    if condition.closed:
        return chosen_case(formula, bool(evaluate(condition)))
    return values[0] if len(values) == 2 and values[0] == values[1] else formula


def _without_scalar(formula: Formula) -> tuple[Formula, Formula] | None:
    """Return s and A if a vector or matrix is written s A, -A or A / s."""
    if shape_of(formula).is_scalar:
        return None
    if formula.op == "neg":
        return lift(-1), formula.args[0]
    if formula.op == "*" and shape_of(formula.args[0]).is_scalar:
        return formula.args[0], formula.args[1]
    if formula.op == "/" and shape_of(formula.args[1]).is_scalar:
        return _build("/", ONE, formula.args[1]), formula.args[0]
    return None


def _tidy_matrices(formula: Formula) -> Formula | None:
    """Move scalars to the front, transposes onto single symbols, and drop identities. None leaves it to the rest."""
    op, first, last = formula.op, formula.args[0], formula.args[-1]
    is_entrywise = op == "*" and not shape_of(first).is_scalar and not shape_of(last).is_scalar
    if op == "@" and (shape_of(first).is_scalar or shape_of(last).is_scalar):
        return _build("*", first, last)
    if op == "*" and shape_of(last).is_scalar and not shape_of(first).is_scalar:
        return _build("*", last, first)
    if op == "*" and shape_of(first).is_scalar and last.op == "*" and (scaled := _without_scalar(last)):
        return _build("*", _build("*", first, scaled[0]), scaled[1])
    if op == "@" or is_entrywise:
        if scaled := _without_scalar(first):
            return _build("*", scaled[0], _build(op, scaled[1], last))
        if scaled := _without_scalar(last):
            return _build("*", scaled[0], _build(op, first, scaled[1]))
        neutral = "ones" if is_entrywise else "identity"
        if neutral in (first.op, last.op) and not misfit(formula):
            return last if first.op == neutral else first
    if op == "@" and last.op == "@":
        return _build("@", _build("@", first, last.args[0]), last.args[1])
    if op == "*" and not shape_of(last).is_scalar:
        # The rules for numbers would put a vector above a fraction's bar.
        is_plain = first in (ZERO, ONE) or _negated(first) is not None or last.op == "neg"
        return None if is_plain else formula
    return _tidy_transpose(first) if op == "transpose" else None


def _is_symmetric(formula: Formula) -> bool:
    if formula.op == "inverse":
        return _is_symmetric(formula.args[0])
    is_declared = shape_of(formula).restriction in ("symmetric", "positive_definite")
    return is_declared or formula.op in ("identity", "diag") or shape_of(formula).is_scalar


def _tidy_transpose(operand: Formula) -> Formula | None:
    if _is_symmetric(operand):
        return operand
    if operand.op == "transpose":
        return operand.args[0]
    if operand.op == "@":
        return _build("@", *[_build("transpose", factor) for factor in reversed(operand.args)])
    scaled = _without_scalar(operand)
    return _build("*", scaled[0], _build("transpose", scaled[1])) if scaled else None


def _tidy_sum(formula: Formula) -> Formula:
    op, (left, right) = formula.op, formula.args
    if right == ZERO:
        return left
    if left == ZERO:
        return right if op == "+" else _build("neg", right)
    if (positive := _negated(right)) is not None:
        return _build("-" if op == "+" else "+", left, positive)
    if right.op == "number" and left.op in ("+", "-") and left.args[1].op == "number":
        inner = left.args[1].value if left.op == "+" else -left.args[1].value
        return _build("+", left.args[0], lift(numbers.OPERATORS[op](inner, right.value)))
    return formula


def _tidy_product(formula: Formula) -> Formula:
    op, (left, right) = formula.op, formula.args
    if left == ZERO or right == ONE:
        return left
    if (positive := _negated(left)) is not None:
        return _build("neg", _build(op, positive, right))
    if (positive := _negated(right)) is not None:
        return _build("neg", _build(op, left, positive))
    if op == "/":
        return formula
    if left == ONE or right == ZERO:
        return right
    if right.op == "number":
        return _build("*", right, left)
    if right.op == "*" and right.args[0].op == "number":
        return _build("*", _build("*", right.args[0], left), right.args[1])
    if left.op == "number" and right.op == "*":
        return node("*", _build("*", left, right.args[0]), right.args[1])
    if right.op == "/" and right.args[0] == ONE:
        return node("/", left, right.args[1])
    return formula


def as_cases(formula: Formula) -> Formula:
    """Return a maximum or a minimum as the cases that it stands for."""
    if formula.op == "cases":
        return formula
    *others, last = formula.args
    rest = node(formula.op, *others) if len(others) > 1 else (others or [last])[0]
    return node("cases", node(">" if formula.op == "max" else "<", last, rest), last, rest)


def derivative(formula: Formula, name: str) -> Formula:
    """Return the derivative in the named symbol, untidied."""
    if name not in symbols_in(formula):
        return ZERO
    if formula.op == "symbol":
        return ONE
    op, first = formula.op, formula.args[0]
    if op in COMPARISONS or op == "sign":
        return ZERO
    if op in ("cases", "max", "min"):
        condition, *values = as_cases(formula).args
        return node("cases", condition, *[derivative(value, name) for value in values])
    inner = derivative(first, name)
    if op in ("+", "-", "*", "/", "^"):
        return _binary_derivative(formula, inner, derivative(formula.args[1], name))
    if op in ("log2", "log10"):
        return inner / (first * node("ln", int(op[3:])))
    chain_rule = {
        "neg": lambda: -inner,
        "ln": lambda: inner / first,
        "exp": lambda: inner * formula,
        "sqrt": lambda: inner / (2 * formula),
        "abs": lambda: inner * first / formula,
        "sigmoid": lambda: inner * formula * (1 - formula),
        "tanh": lambda: inner * (1 - formula**2),
        "relu": lambda: inner * node(">", first, 0),
        "sin": lambda: inner * node("cos", first),
        "cos": lambda: -(inner * node("sin", first)),
    }
    if op not in chain_rule:
        raise MathError(f"{op} has no derivative")
    return chain_rule[op]()


def _binary_derivative(formula: Formula, d_left: Formula, d_right: Formula) -> Formula:
    op, (left, right) = formula.op, formula.args
    if op in ("+", "-"):
        return node(op, d_left, d_right)
    if op == "*":
        return d_left * right + left * d_right
    if op == "/":
        return d_left / right if d_right == ZERO else d_left / right - left * d_right / right**2
    if d_right == ZERO:
        return right * left ** (right - 1) * d_left
    return formula * (d_right * node("ln", left) + right * d_left / left)
