"""Maximum-likelihood estimates for the built-in families."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Formula, Quantity, lift
from quizgen.expressions.functions import ln, log2, log10, maximum, median, sqrt
from quizgen.expressions.numbers import Number
from quizgen.expressions.values import Value, as_number, force
from quizgen.solvers.arguments import Entries, Plain
from quizgen.solvers.calls import SolverMistake, mistake
from quizgen.solvers.families import CATEGORICAL, FamilyName, check_data, family_named
from quizgen.solvers.registry import solver


@dataclass(frozen=True)
class _Sample:
    """Statistics of the data, as formulas so that an estimate shows how it was made."""

    data: tuple[Number, ...]

    def total_of(self, each: Callable[..., Quantity]) -> Formula:
        return lift(sum(map(each, self.data)))

    @cached_property
    def n(self) -> Formula:
        return lift(len(self.data))

    @cached_property
    def total(self) -> Formula:
        return lift(sum(self.data))

    @cached_property
    def mean(self) -> Formula:
        return self.total / self.n

    @cached_property
    def median(self) -> Formula:
        return lift(median(self.data))

    @cached_property
    def squares(self) -> Formula:
        return self.total_of(lambda x: x * x)

    @cached_property
    def scatter(self) -> Formula:
        return lift(force(self.squares - self.total * self.mean))

    def distance(self, centre: Formula) -> Formula:
        middle = force(centre)
        return self.total_of(lambda x: abs(x - middle))


_Estimate = Callable[[_Sample], Value]


@dataclass(frozen=True)
class _Estimator:
    latex: str
    right: _Estimate
    wrong: dict[str, _Estimate]
    exists: Callable[[_Sample], bool] = lambda _: True
    otherwise: str = ""


_FEEDBACK = {
    "odds": "That is the odds, successes to failures; the estimate divides by all the trials.",
    "inverse_odds": "That is the ratio of failures to successes; the estimate is the share of successes.",
    "share_of_zeros": "That is the share of the other outcomes.",
    "smoothed": "Adding imagined observations uses a prior; maximum likelihood uses the counts as they are.",
    "uniform_guess": "The estimate comes from the data, and does not assume that all outcomes are equally likely.",
    "n_minus_1": "Maximum likelihood uses $n$, not $n - 1$.",
    "n_plus_1": "Count the observations again: the estimate uses $n$, not $n + 1$.",
    "rate_for_scale": "A rate and a mean are reciprocals, and this is the other one.",
    "n_dropped": "Each observation contributes to the likelihood, so the sample size $n$ enters the estimate.",
    "median_for_mean": "The likelihood of this family depends on the data through their mean, not their median.",
    "mean_for_median": "A sum of absolute deviations is least at the median, not at the mean.",
    "midrange": "The estimate is not the midpoint of the two extreme values.",
    "largest_value": "The estimate is not set by the largest value alone.",
    "smallest_value": "The estimate is not set by the smallest value.",
    "zeros_dropped": "An observation of zero is data too, and counts towards $n$.",
    "counted_from_zero": "Here each value includes the final success, so the values start from 1.",
    "counted_from_one": "Here each value counts only the failures, so the trials number $n$ more than the total.",
    "sd_for_variance": r"That estimates $\sigma$, and the parameter is $\sigma^2$.",
    "not_centred": "Deviations are measured from the estimated centre, not from zero.",
    "not_squared": "The likelihood of this family depends on squares.",
    "squared": "The Laplace likelihood has absolute deviations, not squared ones.",
    "two_dropped": "The 2 in the density's exponent carries through to the estimate.",
    "two_kept": "The 2 in the density cancels when the derivative is set to zero.",
    "mean_for_maximum": "A value above the upper end would have density zero, so the end is at least the maximum.",
    "twice_the_mean": "Twice the mean is the method-of-moments estimate, not the maximum of the likelihood.",
    "bias_corrected": "That removes the estimate's bias, but the likelihood is highest at the maximum itself.",
    "range": "The lower end is fixed at 0, so the smallest value plays no part.",
    "log_dropped": r"The log-likelihood has $\sum \ln x_i$, not $\sum x_i$.",
    "log_of_sum": "A sum of logarithms is not the logarithm of the sum.",
    "log_base_2": "The derivation gives natural logarithms, not logarithms to base 2.",
    "log_base_10": "The derivation gives natural logarithms, not logarithms to base 10.",
    "exponent_shifted": "The exponent in the density is the shape plus 1, and that is not the shape itself.",
}
_SIZES: dict[str, _Estimate] = {"n_minus_1": lambda s: s.total / (s.n - 1), "n_plus_1": lambda s: s.total / (s.n + 1)}
_EXTREMES: dict[str, _Estimate] = {
    "midrange": lambda s: (lift(min(s.data)) + max(s.data)) / 2,
    "largest_value": lambda s: max(s.data),
    "smallest_value": lambda s: min(s.data),
}
_OF_A_MEAN = _SIZES | _EXTREMES | {"median_for_mean": lambda s: s.median, "n_dropped": lambda s: s.total}
_OF_A_SCALE = _OF_A_MEAN | {"rate_for_scale": lambda s: s.n / s.total}
_OF_A_RATE: dict[str, _Estimate] = {
    "rate_for_scale": lambda s: s.mean,
    "n_dropped": lambda s: 1 / s.total,
    "n_minus_1": lambda s: (s.n - 1) / s.total,
    "n_plus_1": lambda s: (s.n + 1) / s.total,
    "median_for_mean": lambda s: 1 / s.median,
    "largest_value": lambda s: 1 / lift(max(s.data)),
    "smallest_value": lambda s: 1 / lift(min(s.data)),
}


def _of_a_share(successes: Callable[[_Sample], Formula], trials: Callable[[_Sample], Formula]) -> dict[str, _Estimate]:
    return {
        "odds": lambda s: successes(s) / (trials(s) - successes(s)),
        "inverse_odds": lambda s: (trials(s) - successes(s)) / successes(s),
        "share_of_zeros": lambda s: (trials(s) - successes(s)) / trials(s),
        "smoothed": lambda s: (successes(s) + 1) / (trials(s) + 2),
    }


def _not_all(value: int) -> tuple[Callable[[_Sample], bool], str]:
    return lambda s: any(x != value for x in s.data), f"every value is {value}, so the likelihood has no maximum"


_VARIED = (lambda s: len(set(s.data)) > 1, "all the values are equal, so the likelihood has no maximum")
_MEAN = r"\frac{1}{n}\sum_i x_i"
_SHARE = _of_a_share(lambda s: s.total, lambda s: s.n) | _SIZES

_ESTIMATORS = {
    ("bernoulli", "p"): _Estimator(
        r"\frac{N_1}{N_0 + N_1}", lambda s: s.mean, _SHARE | {"uniform_guess": lambda s: lift(1) / 2}
    ),
    (CATEGORICAL, ""): _Estimator(r"\frac{N_k}{N}", lambda s: s.mean, _SHARE),
    ("poisson", "rate"): _Estimator(
        _MEAN, lambda s: s.mean, _OF_A_SCALE | {"zeros_dropped": lambda s: s.total / (s.n - s.data.count(0))}
    ),
    ("exponential_scale", "scale"): _Estimator(_MEAN, lambda s: s.mean, _OF_A_SCALE, *_not_all(0)),
    ("exponential", "rate"): _Estimator(r"\frac{n}{\sum_i x_i}", lambda s: s.n / s.total, _OF_A_RATE, *_not_all(0)),
    ("geometric", "p"): _Estimator(
        r"\frac{n}{\sum_i x_i}",
        lambda s: s.n / s.total,
        _OF_A_RATE
        | _of_a_share(lambda s: s.n, lambda s: s.total)
        | {"counted_from_zero": lambda s: s.n / (s.n + s.total)},
    ),
    ("geometric0", "p"): _Estimator(
        r"\frac{n}{n + \sum_i x_i}",
        lambda s: s.n / (s.n + s.total),
        {
            "counted_from_one": lambda s: s.n / s.total,
            "share_of_zeros": lambda s: s.total / (s.n + s.total),
            "rate_for_scale": lambda s: s.mean,
            "n_dropped": lambda s: 1 / (1 + s.total),
            "n_minus_1": lambda s: (s.n - 1) / (s.n - 1 + s.total),
            "smoothed": lambda s: (s.n + 1) / (s.n + s.total + 2),
            "median_for_mean": lambda s: 1 / (1 + s.median),
        },
    ),
    ("gaussian", "mean"): _Estimator(_MEAN, lambda s: s.mean, _OF_A_MEAN),
    ("gaussian", "variance"): _Estimator(
        r"\frac{1}{n}\sum_i (x_i - \bar{x})^2",
        lambda s: s.scatter / s.n,
        {
            "n_minus_1": lambda s: s.scatter / (s.n - 1),
            "n_plus_1": lambda s: s.scatter / (s.n + 1),
            "sd_for_variance": lambda s: sqrt(s.scatter / s.n),
            "not_centred": lambda s: s.squares / s.n,
            "n_dropped": lambda s: s.scatter,
            "not_squared": lambda s: s.distance(s.mean) / s.n,
            "two_kept": lambda s: s.scatter / (2 * s.n),
        },
        *_VARIED,
    ),
    ("uniform", "upper"): _Estimator(
        r"\max_i x_i",
        lambda s: maximum(tuple(map(lift, s.data))) if len(s.data) <= 8 else max(s.data),
        {
            "mean_for_maximum": lambda s: s.mean,
            "twice_the_mean": lambda s: 2 * s.mean,
            "bias_corrected": lambda s: (s.n + 1) / s.n * max(s.data),
            "range": lambda s: lift(max(s.data)) - min(s.data),
            "smallest_value": lambda s: min(s.data),
        },
        *_not_all(0),
    ),
    ("laplace", "location"): _Estimator(
        r"\operatorname{median}(x_1, \dots, x_n)",
        lambda s: s.median,
        _EXTREMES | {"mean_for_median": lambda s: s.mean},
        lambda s: force(s.median) in s.data,
        "every point between the two middle values maximizes the likelihood. Use an odd number of values",
    ),
    ("laplace", "scale"): _Estimator(
        r"\frac{1}{n}\sum_i |x_i - \operatorname{median}(x)|",
        lambda s: s.distance(s.median) / s.n,
        {
            "mean_for_median": lambda s: s.distance(s.mean) / s.n,
            "n_minus_1": lambda s: s.distance(s.median) / (s.n - 1),
            "n_dropped": lambda s: s.distance(s.median),
            "not_centred": lambda s: s.distance(lift(0)) / s.n,
            "two_kept": lambda s: s.distance(s.median) / (2 * s.n),
            "rate_for_scale": lambda s: s.n / s.distance(s.median),
            "squared": lambda s: sqrt(s.scatter / s.n),
        },
        *_VARIED,
    ),
    ("pareto", "shape"): _Estimator(
        r"\frac{n}{\sum_i \ln x_i}",
        lambda s: s.n / s.total_of(ln),
        {
            "rate_for_scale": lambda s: s.total_of(ln) / s.n,
            "log_dropped": lambda s: s.n / s.total,
            "log_of_sum": lambda s: s.n / ln(s.total),
            "log_base_2": lambda s: s.n / s.total_of(log2),
            "log_base_10": lambda s: s.n / s.total_of(log10),
            "n_dropped": lambda s: 1 / s.total_of(ln),
            "exponent_shifted": lambda s: s.n / s.total_of(ln) + 1,
        },
        *_not_all(1),
    ),
    ("rayleigh", "variance"): _Estimator(
        r"\frac{1}{2n}\sum_i x_i^2",
        lambda s: s.squares / (2 * s.n),
        {
            "two_dropped": lambda s: s.squares / s.n,
            "sd_for_variance": lambda s: sqrt(s.squares / (2 * s.n)),
            "not_squared": lambda s: s.total / (2 * s.n),
            "n_dropped": lambda s: s.squares / 2,
            "n_minus_1": lambda s: s.squares / (2 * (s.n - 1)),
            "rate_for_scale": lambda s: 2 * s.n / s.squares,
        },
    ),
}


@lru_cache(maxsize=1024)
def _problem(family: str, data: tuple[Value, ...], parameter: Value | None) -> tuple[_Estimator, _Sample]:
    check_data(family, data)
    if family == CATEGORICAL:
        if parameter is None:
            raise MathError('name the category to estimate, as in mle("categorical", data, 2)')
        return _ESTIMATORS[family, ""], _Sample(tuple(int(value == parameter) for value in data))
    names = list(family_named(family).parameters)
    if parameter not in names and (parameter is not None or len(names) > 1):
        given = "" if parameter is None else f", not {text(parameter)[:80]}"
        raise MathError(f"""the {family} parameter to estimate must be "{'" or "'.join(names)}"{given}""")
    estimator, sample = _ESTIMATORS[family, str(parameter or names[0])], _Sample(tuple(map(as_number, data)))
    if not estimator.exists(sample):
        raise MathError(f"these {family} data have no single estimate: {estimator.otherwise}")
    return estimator, sample


def _mistake(name: str) -> SolverMistake:
    families = {family for (family, _), estimator in _ESTIMATORS.items() if name in estimator.wrong}

    def wrong(family: str, data: tuple[Value, ...], parameter: Value | None) -> Value | None:
        if family not in families:
            return None
        estimator, sample = _problem(family, data, parameter)
        return estimator.wrong[name](sample) if name in estimator.wrong else None

    return mistake(name, _FEEDBACK[name], wrong)


@solver(latex=lambda *given: _problem(*given)[0].latex, mistakes=map(_mistake, _FEEDBACK))
def mle(family: FamilyName, data: Entries, parameter: Plain = None) -> Value:
    """Return the maximum-likelihood estimate. The families are "bernoulli", "poisson", "exponential" (its rate),
    "exponential_scale", "geometric" (from 1), "geometric0" (from 0), "uniform" (on [0, θ]), "pareto" (its shape, with
    x ≥ 1), "rayleigh" (σ²), "gaussian" with `parameter` "mean" or "variance", "laplace" with "location" or "scale",
    and "categorical" with the category."""
    estimator, sample = _problem(family, data, parameter)
    return estimator.right(sample)
