"""Priors, and the estimates that maximize a posterior."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, cast

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import entries_of, sqrt
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Structure, Value, as_number
from quizgen.solvers.arguments import Entries, Finite, Numbers, Plain, is_finite_number, is_number_list
from quizgen.solvers.calls import Domain, SolverMistake, keeping_last, mistake
from quizgen.solvers.families import CATEGORICAL, FamilyName, check_data
from quizgen.solvers.likelihoods import likelihood
from quizgen.solvers.registry import solver

_Positive = Annotated[Number, Domain("positive", lambda value: is_finite_number(value) and value > 0)]
_Weights = Annotated[
    tuple[Number, ...], Domain("a list of positive numbers", lambda value: is_number_list(value) and min(value) > 0)
]
_Data = tuple[Number, ...]
_Estimates = dict[str, Callable[[], Quantity | None]]
"""The right estimate under the name "right", and each wrong one under its mistake's name."""


@dataclass(frozen=True)
class Prior(Structure):
    kind: str
    parameters: tuple[Value, ...]

    def __str__(self) -> str:
        return f"{self.kind}({', '.join(map(text, self.parameters))})"


@solver()
def beta_prior(a: _Positive, b: _Positive) -> Prior:
    """Return the prior with density proportional to p^(a−1) (1−p)^(b−1), for Bernoulli and geometric data."""
    return Prior("Beta", (a, b))


@solver()
def gamma_prior(shape: _Positive, rate: _Positive) -> Prior:
    """Return the prior with density proportional to λ^(shape−1) e^(−rate·λ), for a Poisson or exponential rate."""
    return Prior("Gamma", (shape, rate))


@solver()
def gaussian_prior(mean: Finite, variance: _Positive) -> Prior:
    """Return a Gaussian prior for the mean of Gaussian data. `map_estimate` then needs the data's known `variance`."""
    return Prior("Gaussian", (mean, variance))


@solver()
def dirichlet_prior(weights: _Weights) -> Prior:
    """Return the Dirichlet prior for categorical data whose categories are numbered from 0, one weight for each."""
    return Prior("Dirichlet", weights)


@solver()
def grid_prior(values: Numbers, weights: _Weights) -> Prior:
    """Return the prior that allows only the listed values, with probabilities in proportion to the weights. It serves
    any family with one parameter."""
    if not len(set(values)) == len(values) == len(weights):
        raise MathError("grid_prior: give different values, and one weight for each")
    return Prior("Grid", (values, weights))


def _share(hits: Quantity, trials: Quantity, own: Number, weights: Number, outcomes: int) -> _Estimates:
    """Return the estimates of one outcome's probability, when its weight is `own` out of `weights` in all."""
    hits, trials = lift(hits), lift(trials)
    return {
        "right": lambda: (hits + own - 1) / (trials + weights - outcomes),
        "prior_ignored": lambda: hits / trials,
        "data_ignored": lambda: (lift(own) - 1) / (lift(weights) - outcomes),
        "posterior_mean": lambda: (hits + own) / (trials + weights),
        "prior_swapped": lambda: (hits + (weights - own) - 1) / (trials + weights - 2) if outcomes == 2 else None,
        "other_outcome": lambda: 1 - (hits + own - 1) / (trials + weights - outcomes),
        "numerator_unshifted": lambda: (hits + own) / (trials + weights - outcomes),
        "denominator_unshifted": lambda: (hits + own - 1) / (trials + weights),
        "denominator_without_prior": lambda: (hits + own - 1) / trials,
        "numerator_without_prior": lambda: hits / (trials + weights - outcomes),
    }


def _require_mode(counts: list[Number]) -> None:
    if min(counts) < 1 or max(counts) == 1:
        raise MathError("the posterior has no single highest point. Use prior weights of 1 or more")


def _beta(family: str, data: _Data, a: Number, b: Number) -> _Estimates:
    n, total = len(data), sum(data)
    hits, trials = {"bernoulli": (total, n), "geometric": (n, total), "geometric0": (n, n + total)}[family]
    _require_mode([hits + a, trials - hits + b])
    return _share(hits, trials, a, a + b, 2)


def _dirichlet(data: _Data, weights: _Data, category: Value | None) -> _Estimates:
    categories = range(len(weights))
    if not isinstance(category, int) or category not in categories or any(value not in categories for value in data):
        raise MathError(f"with this prior, the data and the `category` must be numbers from 0 to {len(weights) - 1}")
    _require_mode([data.count(one) + weights[one] for one in categories])
    return _share(data.count(category), len(data), weights[category], sum(weights), len(weights))


def _gamma(family: str, data: _Data, shape: Number, rate: Number) -> _Estimates:
    n, total = lift(len(data)), lift(sum(data))
    events, exposure = (total, n) if family == "poisson" else (n, total)
    if as_number(events) + shape < 1:
        raise MathError("the posterior has no highest point. Use a prior shape of 1 or more")
    return {
        "right": lambda: (events + shape - 1) / (exposure + rate),
        "prior_ignored": lambda: events / exposure,
        "data_ignored": lambda: (lift(shape) - 1) / rate,
        "posterior_mean": lambda: (events + shape) / (exposure + rate),
        "prior_swapped": lambda: (events + rate - 1) / (exposure + shape),
        "inverted": lambda: (exposure + rate) / (events + shape - 1),
        "denominator_without_prior": lambda: (events + shape - 1) / exposure,
        "numerator_without_prior": lambda: events / (exposure + rate),
    }


def _gaussian(data: _Data, centre: Number, spread: Number, noise: Value | None) -> _Estimates:
    if not is_finite_number(noise) or noise <= 0:
        raise MathError("give the known variance of the data, a positive number, as in variance=4")
    n, total = lift(len(data)), lift(sum(data))

    def weighted(prior_variance: Quantity, data_variance: Quantity) -> Quantity:
        return (prior_variance * total + lift(data_variance) * centre) / (n * prior_variance + data_variance)

    return {
        "right": lambda: weighted(spread, noise),
        "prior_ignored": lambda: total / n,
        "data_ignored": lambda: centre,
        "variances_swapped": lambda: weighted(noise, spread),
        "sd_for_variance": lambda: weighted(sqrt(spread), sqrt(noise)),
        "n_dropped": lambda: weighted(spread, n * noise),
        "averaged": lambda: (total / n + centre) / 2,
        "numerator_without_prior": lambda: spread * total / (n * spread + noise),
        "denominator_without_prior": lambda: (spread * total + lift(noise) * centre) / (n * spread),
    }


def _grid(family: str, data: _Data, values: _Data, weights: _Data) -> _Estimates:
    fits = [as_number(likelihood(family, data, value)) for value in values]
    posterior = [fit * weight for fit, weight in zip(fits, weights, strict=True)]

    def best(scores: Sequence[Number]) -> Number:
        if scores.count(max(scores)) > 1 or not max(scores):
            raise MathError("no single value on the grid has the highest posterior")
        return values[scores.index(max(scores))]

    return {
        "right": lambda: best(posterior),
        "prior_ignored": lambda: best(fits),
        "data_ignored": lambda: best(weights),
        "posterior_mean": lambda: lift(sum(p * v for p, v in zip(posterior, values, strict=True))) / sum(posterior),
    }


_SUITED = {
    "Beta": ("bernoulli", "geometric", "geometric0"),
    "Gamma": ("poisson", "exponential"),
    "Gaussian": ("gaussian",),
    "Dirichlet": (CATEGORICAL,),
}
_LATEX = {
    "bernoulli": r"\frac{N_1 + a - 1}{N + a + b - 2}",
    "geometric": r"\frac{n + a - 1}{\sum_i x_i + a + b - 2}",
    "geometric0": r"\frac{n + a - 1}{n + \sum_i x_i + a + b - 2}",
    "poisson": r"\frac{\sum_i x_i + \alpha - 1}{n + \beta}",
    "exponential": r"\frac{n + \alpha - 1}{\sum_i x_i + \beta}",
    "gaussian": r"\frac{\tau^2\sum_i x_i + \sigma^2\mu_0}{n\tau^2 + \sigma^2}",
    CATEGORICAL: r"\frac{N_k + \alpha_k - 1}{N + \sum_j \alpha_j - K}",
}
_FEEDBACK = {
    "prior_ignored": "That is the maximum-likelihood estimate, which ignores the prior.",
    "data_ignored": "That is where the prior is highest, before any data are seen.",
    "posterior_mean": "That is the posterior's mean, and the MAP estimate is its mode.",
    "prior_swapped": "The prior's two parameters have changed places.",
    "other_outcome": "That is the probability of the other outcomes.",
    "numerator_unshifted": "The prior's exponent is its parameter minus 1, in the numerator too.",
    "denominator_unshifted": "Each of the prior's exponents is a parameter minus 1, in the denominator too.",
    "denominator_without_prior": "The prior adds to the denominator as well as to the numerator.",
    "numerator_without_prior": "The prior adds to the numerator as well as to the denominator.",
    "inverted": "That is the reciprocal of the rate.",
    "variances_swapped": "The prior's variance and the data's variance have changed places.",
    "sd_for_variance": "The weights come from variances, not from standard deviations.",
    "n_dropped": "The sample mean carries the weight of $n$ observations, not of one.",
    "averaged": "The prior mean and the sample mean are weighted by their precisions, not equally.",
}


@keeping_last
def _estimates(
    family: str, given_data: tuple[Value, ...], prior: Prior, category: Value | None, variance: Value | None
) -> _Estimates:
    check_data(family, given_data)
    data = cast(_Data, given_data)
    for name, given, owner in (("category", category, CATEGORICAL), ("variance", variance, "gaussian")):
        if given is not None and family != owner:
            raise MathError(f"map_estimate: `{name}` is only for {owner} data")
    if prior.kind == "Grid":
        return _grid(family, data, *(tuple(map(as_number, entries_of(one))) for one in prior.parameters))
    if family not in _SUITED[prior.kind]:
        raise MathError(f"a {prior.kind} prior suits {' or '.join(_SUITED[prior.kind])} data, not {family} data")
    if prior.kind == "Dirichlet":
        return _dirichlet(data, tuple(map(as_number, prior.parameters)), category)
    first, second = map(as_number, prior.parameters)
    if prior.kind == "Gaussian":
        return _gaussian(data, first, second, variance)
    return (_beta if prior.kind == "Beta" else _gamma)(family, data, first, second)


def _mistake(name: str) -> SolverMistake:
    return mistake(name, _FEEDBACK[name], lambda *given: _estimates(*given).get(name, lambda: None)())


@solver(
    latex=lambda family, data, prior, *_: (
        r"\arg\max_\theta\, p(\theta)\, L(\theta)" if prior.kind == "Grid" else _LATEX[family]
    ),
    mistakes=map(_mistake, _FEEDBACK),
)
def map_estimate(
    family: FamilyName,
    data: Entries,
    prior: Annotated[Prior, Domain("a prior, such as beta_prior(2, 2)", lambda value: isinstance(value, Prior))],
    category: Plain = None,
    variance: Plain = None,
) -> Quantity | None:
    """Return the parameter with the highest posterior density. Categorical data need the `category` to estimate, and
    Gaussian data their known `variance`."""
    return _estimates(family, data, prior, category, variance)["right"]()
