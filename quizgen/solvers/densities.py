"""Densities, built in or written by an instructor, and their logarithms as sums of terms."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import source
from quizgen.expressions.formulas import CONSTANTS, Formula, Quantity, lift, node
from quizgen.expressions.functions import variable_name
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.values import Structure, force
from quizgen.solvers.families import check_parameter, family_named
from quizgen.solvers.registry import solver
from quizgen.solvers.terms import Term, holds, term, terms

Range = tuple[Number, Number]


def probe(ends: Range | None, share: Fraction, reach: Number = 100) -> Number:
    """Return the value that is this share of the way along a range. An open end is taken to be `reach` away."""
    low, high = ends or (-INF, INF)
    if not numbers.is_finite(low):
        low = (high if numbers.is_finite(high) else numbers.divide(reach, 2)) - reach
    if not numbers.is_finite(high):
        high = low + reach
    return numbers.number(low + (high - low) * share)


@dataclass(frozen=True)
class Density(Structure):
    formula: Formula
    x: Formula
    theta: Formula
    family: str = ""
    parameter: str = ""
    """The built-in family's name for `theta`."""

    def __str__(self) -> str:
        return source(self.formula)


@solver()
def density(f: Formula | str, x: Formula, theta: Formula, **known: Quantity) -> Density:
    """Return the density, or probability, of one observation `x` under the parameter `theta`, both from `symbols`.
    `f` is a product of positive factors, such as `theta * x^(theta - 1)`, or the name of a built-in family. A family
    with two parameters needs the known one: `density("gaussian", x, mu, variance=4)`."""
    if variable_name(x) == variable_name(theta):
        raise MathError("density: the observation and the parameter must be different symbols")
    if isinstance(f, str):
        formula = _built_in(f, x, theta, known)
        return Density(formula, x, theta, f, next(name for name in family_named(f).parameters if name not in known))
    if known:
        raise MathError("density: only a built-in family takes known parameters by name")
    if not holds(lift(f), theta.name):
        raise MathError(f'density: the formula does not hold the parameter "{theta.name}"')
    return Density(f, x, theta)


def _built_in(name: str, x: Formula, theta: Formula, known: dict[str, Quantity]) -> Formula:
    family = family_named(name)
    if not known.keys() < family.parameters.keys() or len(known) != len(family.parameters) - 1:
        if len(family.parameters) == 1:
            raise MathError(f"the {name} family has one parameter, so none can be given as known")
        options = " or ".join(f"{one}=…" for one in family.parameters)
        raise MathError(f'the {name} family has two parameters. Give the known one: density("{name}", x, θ, {options})')
    for parameter, value in known.items():
        if lift(value).closed:
            check_parameter(name, parameter, force(value))
    formula: Formula = family.density(x, *(lift(known.get(one, theta)) for one in family.parameters))
    return formula


@lru_cache(maxsize=1024)
def log_terms(formula: Formula, x: str) -> tuple[Term, ...]:
    """Return the terms that sum to the logarithm of a product."""
    op, args = formula.op, formula.args
    if op in ("*", "/"):
        return (*log_terms(args[0], x), *(one if op == "*" else -one for one in log_terms(args[1], x)))
    if op == "exp" or (op == "^" and args[0] == CONSTANTS["e"]):
        return tuple(terms(args[-1]))
    if op == "^" and not _may_hide_a_sign(*args):
        return tuple(term(args[1]) * one for one in log_terms(args[0], x))
    if op == "sqrt":
        inner = log_terms(args[0], x) if holds(args[0], x) else (term(node("ln", args[0])),)
        return tuple(Term(Fraction(1, 2)) * one for one in inner)
    return () if formula == lift(1) else (term(node("ln", formula)),)


def _may_hide_a_sign(base: Formula, exponent: Formula) -> bool:
    """Say whether this is an even power of a difference, whose own logarithm need not exist."""
    even = exponent.op == "number" and isinstance(exponent.value, int) and exponent.value % 2 == 0
    return even and base.op in ("-", "neg")
