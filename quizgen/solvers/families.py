"""The built-in families of distributions: where their data lie, and their densities."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from quizgen.errors import MathError, suggestion
from quizgen.expressions.display import text
from quizgen.expressions.formulas import CONSTANTS
from quizgen.expressions.functions import exp, factorial, sqrt
from quizgen.expressions.values import Value
from quizgen.solvers.arguments import is_finite_number
from quizgen.solvers.calls import Domain, Function

_ANY = Domain("a number", lambda value: True)
_POSITIVE = Domain("positive", lambda value: value > 0)
_NOT_NEGATIVE = Domain("0 or more", lambda value: value >= 0)
_SHARE = Domain("from 0 to 1", lambda value: 0 <= value <= 1)
_CHANCE = Domain("above 0 and at most 1", lambda value: 0 < value <= 1)


def _whole_from(least: int) -> Domain:
    return Domain(f"a whole number from {least} up", lambda value: isinstance(value, int) and value >= least)


@dataclass(frozen=True)
class Family:
    support: Domain
    parameters: dict[str, Domain]
    density: Function
    """From formulas for x and for each parameter in order, the density where it is not zero."""


FAMILIES = {
    "bernoulli": Family(
        Domain("0 or 1", lambda value: value in (0, 1)), {"p": _SHARE}, lambda x, p: p**x * (1 - p) ** (1 - x)
    ),
    "poisson": Family(_whole_from(0), {"rate": _NOT_NEGATIVE}, lambda x, rate: rate**x * exp(-rate) / factorial(x)),
    "exponential": Family(_NOT_NEGATIVE, {"rate": _POSITIVE}, lambda x, rate: rate * exp(-(rate * x))),
    "exponential_scale": Family(_NOT_NEGATIVE, {"scale": _POSITIVE}, lambda x, scale: 1 / scale * exp(-(x / scale))),
    "geometric": Family(_whole_from(1), {"p": _CHANCE}, lambda x, p: p * (1 - p) ** (x - 1)),
    "geometric0": Family(_whole_from(0), {"p": _CHANCE}, lambda x, p: p * (1 - p) ** x),
    "gaussian": Family(
        _ANY,
        {"mean": _ANY, "variance": _POSITIVE},
        lambda x, mean, variance: 1 / sqrt(2 * CONSTANTS["pi"] * variance) * exp(-((x - mean) ** 2 / (2 * variance))),
    ),
    "uniform": Family(_NOT_NEGATIVE, {"upper": _POSITIVE}, lambda x, upper: 1 / upper),
    "laplace": Family(
        _ANY,
        {"location": _ANY, "scale": _POSITIVE},
        lambda x, location, scale: 1 / (2 * scale) * exp(-(abs(x - location) / scale)),
    ),
    "pareto": Family(
        Domain("1 or more", lambda value: value >= 1), {"shape": _POSITIVE}, lambda x, shape: shape / x ** (shape + 1)
    ),
    "rayleigh": Family(
        _POSITIVE, {"variance": _POSITIVE}, lambda x, variance: x / variance * exp(-(x**2 / (2 * variance)))
    ),
}
CATEGORICAL = "categorical"
"""The one family with no formula for its density. Its data may be words."""

FamilyName = Annotated[str, Domain('a name in quotes, such as "bernoulli"', lambda value: isinstance(value, str))]


def family_named(name: str) -> Family:
    if name == CATEGORICAL:
        raise MathError("the categorical family has a probability for each category, and no formula for its density")
    if name not in FAMILIES:
        known = [*FAMILIES, CATEGORICAL]
        raise MathError(f'there is no family "{name[:80]}".{suggestion(name, known) or " Use " + ", ".join(known)}')
    return FAMILIES[name]


def check_data(name: str, data: tuple[Value, ...]) -> None:
    if name != CATEGORICAL:
        support = family_named(name).support
        for value in data:
            if not is_finite_number(value) or not support.holds(value):
                raise MathError(f"each value in {name} data must be {support.description}, not {text(value)[:80]}")


def check_parameter(name: str, parameter: str, value: Value) -> None:
    domain = family_named(name).parameters[parameter]
    if not is_finite_number(value) or not domain.holds(value):
        raise MathError(f"the {name} family's {parameter} must be {domain.description}, not {text(value)[:80]}")
