"""Gradients and their zeros in vector and matrix symbols, written as a textbook writes them, and the usual slips."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions.algebra import ZERO, tidy
from quizgen.expressions.formulas import Formula, node, rewrite, substitute, symbols_in
from quizgen.expressions.gradients import gradient
from quizgen.expressions.matrix_symbols import times
from quizgen.expressions.shapes import shape_of
from quizgen.marking.equivalence import has_value, same_formula
from quizgen.solvers.terms import Term, terms, written

Slip = Callable[[Formula], Formula | None]


def gathered(formula: Formula) -> Formula:
    """Return a formula with like terms gathered, and each term's scalars in front."""
    if formula.op == "cases":
        return node("cases", formula.args[0], *map(gathered, formula.args[1:]))
    return written(terms(tidy(formula)))


@lru_cache(maxsize=1024)
def matrix_gradient(formula: Formula, variable: Formula) -> Formula:
    return gathered(gradient(tidy(formula), variable))


@lru_cache(maxsize=1024)
def verified_root(formula: Formula, variable: Formula, solution: Formula) -> Formula:
    """Return the author's solution, if it makes the formula zero."""
    if variable.name in symbols_in(solution) or not same_formula(
        substitute(formula, {variable.name: solution}), ZERO, {}
    ):
        raise MathError(f"the derivative is not zero where {variable.name} is the solution that was given")
    return solution


@lru_cache(maxsize=1024)
def linear_root(formula: Formula, variable: Formula) -> Formula:
    """Solve A w + b = 0 for the vector w."""
    if shape_of(variable).is_vector and shape_of(formula).size == shape_of(variable).size:
        slope = matrix_gradient(formula, variable)
        offset = gathered(-tidy(substitute(formula, {variable.name: ZERO})))
        if variable.name not in symbols_in(slope) and slope != ZERO:
            solution = _solved(terms(slope), terms(offset))
            if has_value(solution, {}):
                return solution
    raise MathError(
        "root solves only equations that are linear in a vector, and have one solution. Give the solution as its third "
        "argument, and it is verified"
    )


def _solved(slope: list[Term], offset: list[Term]) -> Formula:
    """Cancel the scalar that the first term has, so that the 2 of a squared error is gone."""
    first = slope[0]
    common = Term(first.coefficient, tuple(pair for pair in first.factors if shape_of(pair[0]).is_scalar)) ** -1
    matrix, vector = (written(term * common for term in side) for side in (slope, offset))
    return vector if matrix.op == "identity" else tidy(times(node("inverse", matrix), vector))


def _first(op: str, change: Callable[[Formula], Formula]) -> Slip:
    """Return the slip that changes the first use of an operation in a formula."""

    def slip(formula: Formula) -> Formula | None:
        changed: list[Formula] = []

        def once(inner: Formula) -> Formula:
            if inner.op != op or changed:
                return inner
            changed.append(inner)
            return change(inner)

        result = rewrite(formula, once)
        return result if changed else None

    return slip


def _halve_even_terms(formula: Formula) -> Formula | None:
    half = Term(Fraction(1, 2))
    return written(term * half if term.coefficient.numerator % 2 == 0 else term for term in terms(formula))


def _double_terms(formula: Formula) -> Formula:
    return written(term * Term(Fraction(2)) for term in terms(formula))


def _drop_last_term(formula: Formula) -> Formula | None:
    return written(kept) if (kept := terms(formula)[:-1]) else None


def _swap_outermost_product(formula: Formula) -> Formula | None:
    if formula.op == "@":
        return node("@", *formula.args[::-1])
    for position, arg in enumerate(formula.args):
        if (swapped := _swap_outermost_product(arg)) is not None:
            return node(formula.op, *formula.args[:position], swapped, *formula.args[position + 1 :])
    return None


lose_transpose = _first("transpose", lambda inner: inner.args[0])
lose_inverse = _first("inverse", lambda inner: inner.args[0])
GRADIENT_SLIPS: dict[str, tuple[str, Slip]] = {
    "factor_2_lost": ("Differentiating a square brings down a factor 2.", _halve_even_terms),
    "factor_2_added": ("That is twice the gradient. Check which factors of 2 cancel.", _double_terms),
    "transpose_lost": (
        "The chain rule multiplies by the transpose of the inner matrix. Check the shapes.",
        lose_transpose,
    ),
    "order_swapped": (
        "Matrices do not commute. Check the order of the product by its shapes.",
        _swap_outermost_product,
    ),
    "term_dropped": ("Every term that holds the variable adds to the gradient.", _drop_last_term),
    "negated": ("That is the negative of the gradient.", lambda formula: gathered(-formula)),
}
ROOT_SLIPS: dict[str, tuple[str, Slip]] = {
    "inverse_lost": ("To solve for the vector, multiply by the inverse of the matrix.", lose_inverse),
    "transpose_lost": ("A transpose is missing. Check the shapes.", lose_transpose),
    "order_swapped": ("Multiply both sides by the inverse from the left.", _swap_outermost_product),
}
