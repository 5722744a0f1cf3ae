"""The two jobs that need sympy. Trees are converted node by node, so no text ever reaches its parser."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import CONSTANTS, Formula, evaluate, lift, node, symbol, walk
from quizgen.solvers.terms import term, written

MAX_SIZE = 200
MAX_DEGREE = 24
MAX_EXPONENT = 100

_FUNCTIONS = {"ln": sympy.log, "exp": sympy.exp, "abs": sympy.Abs, "sin": sympy.sin, "cos": sympy.cos}
_TO_SYMPY: dict[str, Callable[..., sympy.Expr]] = _FUNCTIONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "sqrt": sympy.sqrt,
    "log2": lambda value: sympy.log(value, 2),
    "log10": lambda value: sympy.log(value, 10),
}


def _degree(formula: Formula) -> float:
    """Return a bound on the degree of a formula when it is multiplied out."""
    inner = [_degree(arg) for arg in formula.args]
    if formula.op == "^" and formula.args[1].closed:
        return inner[0] * max(1, numbers.absolute(evaluate(formula.args[1])))
    return sum(inner) if formula.op in ("*", "/") else max(inner, default=1)


def _height(formula: Formula) -> float:
    """Return a bound on the whole numbers that an exponent holds when it is multiplied out."""
    if formula.op in ("number", "drawn"):
        return max(map(abs, numbers.exact(formula.value).as_integer_ratio()))
    inner = [min(_height(arg), MAX_EXPONENT + 1) for arg in formula.args]
    if formula.op == "^":
        return float(min(inner[0] ** inner[1], MAX_EXPONENT + 1))
    return math.prod(inner) if formula.op in ("*", "/") else sum(inner) or 1


def _to_sympy(formula: Formula) -> sympy.Expr:
    # sympy takes exp(1000 t) for a polynomial of degree 1000 in exp(t), and writes out every coefficient.
    if any(_height(at.args[-1]) > MAX_EXPONENT for at in walk(formula) if at.op in ("exp", "^")):
        raise MathError(f"in a derivation, the numbers in an exponent may come to at most {MAX_EXPONENT}")
    if formula.size > MAX_SIZE or _degree(formula) > MAX_DEGREE:
        raise MathError(f"a derivation takes formulas of at most {MAX_SIZE} terms and of degree at most {MAX_DEGREE}")
    return _converted(formula)


def _converted(formula: Formula) -> sympy.Expr:
    if formula.op == "symbol":
        return sympy.Symbol(formula.name, real=True)
    if formula.op == "constant":
        return sympy.pi if formula.name == "pi" else sympy.E
    if not formula.args:
        return sympy.Rational(*numbers.exact(formula.value).as_integer_ratio())
    # sympy treats any other operation as an unknown function.
    return (_TO_SYMPY.get(formula.op) or sympy.Function(formula.op))(*map(_converted, formula.args))


def _from_sympy(value: sympy.Expr) -> Formula:
    if value.is_Rational:
        return lift(Fraction(int(value.p), int(value.q)))
    if value.is_Symbol:
        return symbol(value.name)
    if value in (sympy.pi, sympy.E):
        return CONSTANTS["pi" if value == sympy.pi else "e"]
    if value.is_Add:
        parts = [term(_from_sympy(part)) for part in value.as_ordered_terms()]
        return written(sorted(parts, key=lambda part: (part.coefficient < 0, not part.factors)))
    if value.is_Mul:
        return term(reduce(operator.mul, map(_from_sympy, value.as_ordered_factors()))).formula()
    args = [_from_sympy(arg) for arg in value.args]
    if value.is_Pow:
        return node("sqrt", args[0]) if value.exp == sympy.S.Half else args[0] ** args[1]
    if isinstance(value, sympy.core.function.AppliedUndef):
        return node(value.func.__name__, *args)
    for op, function in _FUNCTIONS.items():
        if value.func == function:
            return node(op, *args)
    raise MathError("the result cannot be written with real numbers and the usual functions")


def _by_function_of(x: sympy.Expr, value: sympy.Expr) -> dict[sympy.Expr, sympy.Expr]:
    """Return the coefficient of each function of x in an expression that is multiplied out."""
    found: dict[sympy.Expr, sympy.Expr] = {}
    for part in sympy.Add.make_args(sympy.expand(sympy.expand_log(value, force=True))):
        coefficient, function = part.as_independent(x, as_Add=False)
        found[function] = found.get(function, 0) + coefficient
    return found


@lru_cache(maxsize=1024)
def combination(target: Formula, basis: tuple[Formula, ...], name: str) -> tuple[Formula, ...] | None:
    """Return weights, free of the named symbol, with which the basis sums to the target, if there are any."""
    weights = [sympy.Dummy() for _ in basis]
    gap = _to_sympy(target) - sum(weight * _to_sympy(one) for weight, one in zip(weights, basis, strict=True))
    equations = list(_by_function_of(_converted(symbol(name)), gap).values())
    for solution in sympy.linsolve(equations, weights):
        return tuple(_from_sympy(weight.subs(dict.fromkeys(weights, 0))) for weight in solution)
    return None


def varying_part(formula: Formula, name: str) -> Formula:
    """Return a formula multiplied out, without the terms that are free of the named symbol."""
    return _from_sympy(sympy.expand(_to_sympy(formula)).as_independent(_converted(symbol(name)), as_Add=True)[1])


def _quotient(value: sympy.Expr) -> Formula:
    """Return an expression as one fraction, with as few minus signs as it can have."""
    top, bottom = sympy.fraction(sympy.cancel(value))
    negative = [all(part.could_extract_minus_sign() for part in sympy.Add.make_args(side)) for side in (top, bottom)]
    mixed = any(part.could_extract_minus_sign() for part in sympy.Add.make_args(bottom))
    if negative[1] or (negative[0] and mixed):
        top, bottom = -top, -bottom
    elif negative[0]:
        return -_quotient(-value)
    return _from_sympy(top) if bottom == 1 else _from_sympy(top) / _from_sympy(bottom)


@lru_cache(maxsize=1024)
def zeros(formula: Formula, name: str) -> tuple[Formula, ...]:
    """Return the values of a symbol that may make a formula zero. Some may not be real."""
    unknown = _converted(symbol(name))
    if not (whole := _to_sympy(formula)).has(unknown):
        return ()
    try:
        top, _ = sympy.fraction(sympy.cancel(sympy.together(whole)))
        factors = sympy.factor_list(top)[1] if top.is_polynomial(unknown) else [(top, 1)]
        return tuple(zero for factor, _ in factors if factor.has(unknown) for zero in _zeros_of_factor(factor, unknown))
    except BasePolynomialError:
        raise _unsolved(unknown) from None


def _unsolved(unknown: sympy.Expr) -> MathError:
    return MathError(f"no formula can be found for the value of {unknown} at which the derivative is zero")


def _zeros_of_factor(factor: sympy.Expr, unknown: sympy.Expr) -> list[Formula]:
    whole = sympy.Poly(factor)
    inner = [one for one in whole.gens if one.has(unknown)]
    if len(inner) != 1:
        raise _unsolved(unknown)
    coefficients = sympy.Poly(factor, inner[0]).all_coeffs()
    degree = len(coefficients) - 1
    if not any(coefficients[1:-1]):
        # a·u^k + b, where u is the unknown, its logarithm or its exponential.
        solved = _quotient(-coefficients[-1] / coefficients[0])
        if degree > 1:
            solved = node("sqrt", solved) if degree == 2 else solved ** (lift(1) / degree)
        undo = {unknown: solved, sympy.log(unknown): node("exp", solved), sympy.exp(unknown): node("ln", solved)}
        undo[sympy.sqrt(unknown)] = solved**2
        if inner[0] in undo:
            return [undo[inner[0]], *([-solved] if degree % 2 == 0 and inner[0] == unknown else [])]
    if inner == [unknown] and degree == 2:
        a, b, c = coefficients
        radical = node("sqrt", _from_sympy(sympy.expand(b * b - 4 * a * c)))
        return [(_from_sympy(-b) + sign) / _from_sympy(2 * a) for sign in (radical, -radical)]
    raise _unsolved(unknown)
