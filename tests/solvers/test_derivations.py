"""Derivations are checked on data: against scipy's densities, difference quotients and a numeric optimiser."""

from math import exp, log, log2, log10, sqrt

import numpy as np
import pytest
import sympy
from scipy import optimize, stats

from quizgen import QuizgenError
from quizgen.expressions.numbers import INF
from tests.solvers.asking import at, derive, mistaken

REALS, SHARES, COUNTS = np.array([2.5, 3.25, 7.1, 2.2, 3.9]), np.array([0.2, 0.75, 0.6, 0.9]), np.array([3, 1, 7, 2])
STATISTICS = {
    "x": lambda x: x,
    "x^2": np.square,
    "x^3": lambda x: x**3,
    "ln(x)": np.log,
    "ln(1 - x)": lambda x: np.log(1 - x),
    "1/x": lambda x: 1 / x,
    "abs(x - 3)": lambda x: abs(x - 3),
    "(x - 3)^2": lambda x: (x - 3) ** 2,
}
# A density in x and t, its statistic, the range of t, data, and scipy's log-density.
MODELS = [
    ('"bernoulli", x, t', "x", (0, 1), np.array([1, 0, 0, 1, 0]), stats.bernoulli.logpmf),
    ('"poisson", x, t', "x", (0, 50), COUNTS, stats.poisson.logpmf),
    ('"exponential", x, t', "x", (0, 50), REALS, lambda x, t: stats.expon.logpdf(x, scale=1 / t)),
    ('"exponential_scale", x, t', "x", (0, 50), REALS, lambda x, t: stats.expon.logpdf(x, scale=t)),
    ('"geometric", x, t', "x", (0, 1), COUNTS, stats.geom.logpmf),
    ('"geometric0", x, t', "x", (0, 1), COUNTS, lambda x, t: stats.geom.logpmf(x + 1, t)),
    ('"gaussian", x, t, variance=4', "x", (-50, 50), REALS, lambda x, t: stats.norm.logpdf(x, t, 2)),
    ('"gaussian", x, t, mean=3', "(x - 3)^2", (0, 50), REALS, lambda x, t: stats.norm.logpdf(x, 3, sqrt(t))),
    ('"laplace", x, t, location=3', "abs(x - 3)", (0, 50), REALS, lambda x, t: stats.laplace.logpdf(x, 3, t)),
    ('"pareto", x, t', "ln(x)", (0, 50), REALS, stats.pareto.logpdf),
    ('"rayleigh", x, t', "x^2", (0, 50), REALS, lambda x, t: stats.rayleigh.logpdf(x, scale=sqrt(t))),
    ("t * x^(t - 1), x, t", "ln(x)", (0, 50), SHARES, lambda x, t: stats.beta.logpdf(x, t, 1)),
    ("t * (1 - x)^(t - 1), x, t", "ln(1 - x)", (0, 50), SHARES, lambda x, t: stats.beta.logpdf(x, 1, t)),
    ("t * 2^t / x^(t + 1), x, t", "ln(x)", (0, 50), REALS, lambda x, t: stats.pareto.logpdf(x, t, scale=2)),
    ("t^3 * x^2 * e^(-t*x) / 2, x, t", "x", (0, 50), REALS, lambda x, t: stats.gamma.logpdf(x, 3, scale=1 / t)),
    ("t / x^2 * exp(-t/x), x, t", "1/x", (0, 50), REALS, lambda x, t: stats.invgamma.logpdf(x, 1, scale=t)),
    ("3*x^2/t^3 * exp(-(x/t)^3), x, t", "x^3", (0, 50), REALS, lambda x, t: stats.weibull_min.logpdf(x, 3, scale=t)),
    ("exp(-x^2/(2*t^2)) / (t*sqrt(2*pi)), x, t", "x^2", (0, 50), REALS, lambda x, t: stats.norm.logpdf(x, 0, t)),
    ("binomial(8, x) * t^x * (1 - t)^(8 - x), x, t", "x", (0, 1), COUNTS, lambda x, t: stats.binom.logpmf(x, 8, t)),
]


@pytest.mark.parametrize(("model", "statistic", "within", "data", "log_density"), MODELS, ids=[m[0] for m in MODELS])
def test_every_stage_of_a_derivation_agrees_with_the_data(model, statistic, within, data, log_density):
    def truth(t):
        return log_density(data, t).sum()

    sums = {"n": len(data), "S": float(STATISTICS[statistic](data).sum())}
    ranges = {"t": within, "n": (len(data), len(data) + 1), "S": (round(sums["S"]) - 1, round(sums["S"]) + 1)}
    ranges["x"] = (0, 1) if data is SHARES else (0, INF)
    source = f"log_likelihood(density({model}), n=n, S={statistic})"
    ll, score = derive(source, **ranges), derive(f"diff({source}, t)", **ranges)
    assert at(ll, t=0.7, **sums) - at(ll, t=0.2, **sums) == pytest.approx(truth(0.7) - truth(0.2))
    assert at(score, t=0.7, **sums) == pytest.approx((truth(0.700001) - truth(0.699999)) / 0.000002, rel=1e-6)

    best = optimize.minimize_scalar(lambda t: -truth(t), bounds=within, options={"xatol": 1e-10}).x
    assert at(derive(f"root(diff({source}, t), t)", **ranges), **sums) == pytest.approx(best, rel=1e-5)

    on_data = f"density({model}), {data.tolist()}"
    assert at(derive(f"log_likelihood({on_data}, 0.7)", **ranges)) == pytest.approx(truth(0.7))
    assert at(derive(f"likelihood({on_data})", **ranges), t=0.7) == pytest.approx(exp(truth(0.7)), abs=0, rel=1e-9)
    assert at(derive(f"root(diff(log_likelihood({on_data}), t), t)", **ranges)) == pytest.approx(best, rel=1e-5)


@pytest.mark.parametrize(
    "source",
    [
        "n*ln(theta) - theta*S",
        "S*ln(theta) + (n - S)*ln(3 - 2*theta)",
        "-n/2*ln(2*pi*theta^2) - S/(2*theta^2)",
        "theta^n * (2 - theta)^S",
        "(theta + 1)*(n - theta)^3 / (theta^2 + S)",
        "exp(-S*theta) * sqrt(theta) + 2^theta + theta^theta",
        "sin(theta^2) * cos(n*theta) + log2(theta) - log10(S*theta)",
    ],
)
def test_derivatives_agree_with_sympy(source):
    names = {name: sympy.Symbol(name) for name in ("theta", "n", "S")}
    logs = {"log2": lambda u: sympy.log(u, 2), "log10": lambda u: sympy.log(u, 10)}
    slope = sympy.sympify(source, names | logs).diff(names["theta"])
    for values in ({"theta": 0.3, "n": 7, "S": 4}, {"theta": 1.25, "n": 2, "S": 9.5}):
        expected = float(slope.subs({names[name]: value for name, value in values.items()}))
        assert at(derive(f"diff({source}, theta)"), **values) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("root(theta - S, theta)", "not a maximum"),
        ("root(-n/theta, theta)", "never zero"),
        ("root((theta - 1) * (theta - 2) * (3 - theta), theta)", "more than one value"),
        ("root(exp(-theta) - theta, theta)", "no formula can be found"),
        ("root(exp(theta^2) + theta - n, theta)", "no formula can be found"),
        ("root(2^n, theta)", "never zero"),
        ("log_likelihood(density(theta * exp(-theta*x), x, theta))", "give the sample size"),
        ("density(x^2, x, theta)", "does not hold the parameter"),
        ('density("gaussian", x, mu)', "two parameters"),
        ("log_likelihood(density(theta * x^(theta - 1), x, theta), n=n, S=x)", r"the sum of ln\(x\)"),
        ("log_likelihood(density(theta * exp(-theta*x), x, theta), [1, -1], 2)", 'within the range of "x"'),
        ("likelihood(density(theta * exp(-theta*x), x, theta), [1, 2], -2)", 'within the range of "theta"'),
        ('likelihood(density("laplace", x, theta, location=0), [1, 2], -2)', "scale must be positive"),
    ],
)
def test_a_derivation_that_does_not_hold_is_refused_with_its_reason(source, message):
    with pytest.raises(QuizgenError, match=message):
        derive(source)


# The exponential family with n = 5 and S = 12 at θ = 3, where the log-likelihood is 5 ln 3 − 36.
WRONG_LOGS = {"n_dropped": log(3) - 36, "normalizer_dropped": -36, "data_sign_lost": 5 * log(3) + 36}
WRONG_LOGS |= {"normalizer_sign": -5 * log(3) - 36, "sum_times_n": 5 * log(3) - 180}
WRONG_LOGS |= {"counts_swapped": 12 * log(3) - 15, "one_observation": log(3) - 3}
EXPONENTIAL = 'density("exponential", x, theta), n=n, S=x'


def test_each_mistake_in_a_likelihood_gives_the_value_that_its_name_says():
    found = mistaken(f"likelihood({EXPONENTIAL})", n=5, S=12, theta=3)
    assert {name: log(value) for name, value in found.items()} == pytest.approx(WRONG_LOGS)
    found = mistaken(f"log_likelihood({EXPONENTIAL})", n=5, S=12, theta=3)
    assert found == pytest.approx(WRONG_LOGS | {"log_not_taken": 15 - 36, "negated": 36 - 5 * log(3)})


def test_the_wrong_base_changes_each_logarithm_of_the_derived_formula():
    found = mistaken('log_likelihood("exponential", [1, 2], 3)')
    assert [found["log_base_2"], found["log_base_10"]] == pytest.approx([2 * log2(3) - 9, 2 * log10(3) - 9])


@pytest.mark.parametrize("sizes", [(2, 3), (5000, 6000)])
def test_an_estimator_is_found_whatever_the_sample_sizes(sizes):
    shape = "root(diff(log_likelihood(density(theta * 3^theta / x^(theta + 1), x, theta), n=n, S=ln(x)), theta), theta)"
    share = 'root(diff(log_likelihood(density("bernoulli", x, p), n=n, S=x), p), p)'
    assert at(derive(shape, n=sizes, x=(3, INF)), n=2, S=5) == pytest.approx(2 / (5 - 2 * log(3)))
    assert at(derive(share, n=sizes), n=4, S=1) == 0.25


def test_each_mistake_in_a_derivative_gives_the_value_that_its_name_says():
    # At p = 1/4, n = 7 and S = 3, the terms' derivatives are 12, −28/3, −32, 5 and 0.
    right = 12 - 28 / 3 - 32 + 5
    assert mistaken("diff(S*ln(p) + n*ln(1 - p) + 2/p + 5*p + S, p)", p=0.25, n=7, S=3) == pytest.approx(
        {
            "chain_sign_lost": right + 56 / 3,
            "reciprocal_forgotten": 3 - 7 - 27,
            "multiplied_for_divided": 0.75 - 5.25 - 27,
        }
        | {"factor_dropped": 4 - 4 / 3 - 27, "power_sign_lost": right + 64, "power_not_lowered": 12 - 28 / 3 - 8 + 1.25}
        | {"linear_term_dropped": right - 5, "constant_kept": right + 3}
    )


def test_each_mistake_in_an_estimator_gives_the_value_that_its_name_says():
    found = mistaken("root(S/p - (n - S)/(1 - p), p)", n=25, S=4)
    assert found == pytest.approx({"inverted": 25 / 4, "sign_lost": -4 / 25, "odds": 4 / 21, "complement": 21 / 25})
    found = mistaken("root(S/theta^3 - n/theta, theta)", n=25, S=4)
    assert found == pytest.approx({"inverted": 2.5, "sign_lost": -0.4, "root_dropped": 0.16})
