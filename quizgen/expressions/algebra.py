"""Tidying and differentiating formulas. Follow-through marking needs both, so they do without sympy."""

from __future__ import annotations

from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import OPERATIONS, Formula, lift, node, rewrite, symbols_in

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


def derivative(formula: Formula, name: str) -> Formula:
    """Return the derivative in the named symbol, untidied."""
    if name not in symbols_in(formula):
        return ZERO
    if formula.op == "symbol":
        return ONE
    op, first = formula.op, formula.args[0]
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
