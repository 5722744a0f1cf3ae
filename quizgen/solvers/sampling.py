"""Tidy data from the built-in families. Only exact and decimal arithmetic is used, so every platform agrees."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import accumulate

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Quantity
from quizgen.expressions.functions import MAX_LIST, exp, ln, sqrt
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, as_number, force
from quizgen.solvers.arguments import is_number_list
from quizgen.solvers.families import CATEGORICAL, FAMILIES, check_parameter, family_named

MAX_POISSON_RATE = 200
MAX_DECIMALS = 6
_LEVELS = 1000
"""How many values a uniform draw can take. Few enough that their logarithms are cached, and that no value is wild."""

_Uniform = Callable[[], Fraction]


@cache
def _middle_of(level: int) -> Fraction:
    return Fraction(2 * level + 1, 2 * _LEVELS)


def _poisson(uniform: _Uniform, rate: Number = 3) -> int:
    if rate > MAX_POISSON_RATE:
        raise MathError(f"sample: a Poisson rate may be at most {MAX_POISSON_RATE}")
    # The waits between events are -ln u, so their sum passes the rate when the product of the u falls below e^-rate.
    least, events = numbers.exp(-rate), 0
    product: Number = uniform()
    while numbers.compare(product, least) >= 0:
        events, product = events + 1, numbers.multiply(product, uniform())
    return events


def _failures(uniform: _Uniform, p: Number = Fraction(3, 10)) -> Quantity:
    return 0 if p == 1 else numbers.floor(numbers.divide(numbers.ln(uniform()), numbers.ln(1 - p)))


def _gaussian(uniform: _Uniform, mean: Number = 0, variance: Number = 1) -> Quantity:
    # Marsaglia's polar method.
    while True:
        across, up = 2 * uniform() - 1, 2 * uniform() - 1
        if (radius := across**2 + up**2) < 1:
            return mean + across * sqrt(-2 * variance * ln(radius) / radius)


def _laplace(uniform: _Uniform, location: Number = 0, scale: Number = 1) -> Quantity:
    return location + scale * (ln(uniform()) - ln(uniform()))


def _categorical(uniform: _Uniform, weights: Value = (1, 1, 1)) -> int:
    if not is_number_list(weights) or min(weights) < 0 or not sum(weights):
        raise MathError("sample: categorical data need a list of weights, none negative and not all zero")
    mark = uniform() * sum(weights)
    return next(category for category, reached in enumerate(accumulate(weights)) if reached > mark)


_DRAWS: dict[str, Callable[..., Quantity]] = {
    "bernoulli": lambda uniform, p=Fraction(1, 2): int(numbers.compare(uniform(), p) < 0),
    "poisson": _poisson,
    "exponential": lambda uniform, rate=Fraction(1, 2): -ln(uniform()) / rate,
    "exponential_scale": lambda uniform, scale=2: -ln(uniform()) * scale,
    "geometric": lambda uniform, p=Fraction(3, 10): 1 + _failures(uniform, p),
    "geometric0": _failures,
    "gaussian": _gaussian,
    "uniform": lambda uniform, upper=10: uniform() * upper,
    "laplace": _laplace,
    "pareto": lambda uniform, shape=2: exp(-ln(uniform()) / shape),
    "rayleigh": lambda uniform, variance=4: sqrt(-2 * variance * ln(uniform())),
    CATEGORICAL: _categorical,
}
_SIGNATURES = {family: inspect.signature(draw) for family, draw in _DRAWS.items()}
_ABOVE_ZERO = {"exponential", "exponential_scale", "uniform", "rayleigh"}


def sample(below: Callable[[int], int], family: str, n: int, *parameters: Value, **named: Value) -> tuple[Number, ...]:
    """Draw `n` values from a family, rounded to `decimals` places (1 by default). The family's parameters follow, in
    order or by name, and have defaults: `sample("gaussian", 5, mean=10, variance=4, decimals=0)`. Categorical data
    take a list of weights, and are numbered from 0."""
    n, decimals = numbers.whole(force(n)), numbers.whole(force(named.pop("decimals", 1)))
    if not 1 <= n <= MAX_LIST or not 0 <= decimals <= MAX_DECIMALS:
        raise MathError(f"sample: draw from 1 to {MAX_LIST:,} values, with from 0 to {MAX_DECIMALS} decimals")
    given = _parameters(str(family), force(parameters), {name: force(value) for name, value in named.items()})

    def uniform() -> Fraction:
        return _middle_of(below(_LEVELS))

    drawn = [numbers.round_to(as_number(_DRAWS[family](uniform, **given)), decimals) for _ in range(n)]
    step = numbers.number(Fraction(1, 10**decimals))
    return tuple(max(value, step) if family in _ABOVE_ZERO else value for value in drawn)


def _parameters(family: str, ordered: tuple[Value, ...], named: dict[str, Value]) -> dict[str, Value]:
    names = ["weights"] if family == CATEGORICAL else list(family_named(family).parameters)
    try:
        _, *given = _SIGNATURES[family].bind(None, *ordered, **named).arguments.items()
    except TypeError:
        raise MathError(f"sample: after n, the {family} family takes {', '.join(names)} and decimals") from None
    if family in FAMILIES:
        for name, value in given:
            check_parameter(family, name, value)
    return dict(given)
