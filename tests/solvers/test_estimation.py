"""Estimates are found again by maximizing scipy's own densities numerically."""

import random
from math import inf, log, log2, log10, sqrt

import numpy as np
import pytest
from scipy import optimize, special, stats

from quizgen import QuizgenError
from quizgen.solvers.sampling import sample
from tests.solvers.asking import mistaken, solve

COUNTS, REALS, FLIPS = [3, 1, 7, 2, 2, 12, 4], [1.5, 2.25, 7.1, 1.2, 3.9], [1, 0, 0, 1, 0, 0, 0]
# Each one-parameter family with data, the log-density of data x at t, and the greatest t to search.
FAMILIES = {
    "bernoulli": (FLIPS, stats.bernoulli.logpmf, 1),
    "poisson": ([0, *COUNTS], stats.poisson.logpmf, 50),
    "exponential": (REALS, lambda x, t: stats.expon.logpdf(x, scale=1 / t), 50),
    "exponential_scale": (REALS, lambda x, t: stats.expon.logpdf(x, scale=t), 50),
    "geometric": (COUNTS, stats.geom.logpmf, 1),
    "geometric0": ([0, *COUNTS], lambda x, t: stats.geom.logpmf(x, t, loc=-1), 1),
    "pareto": (REALS, stats.pareto.logpdf, 50),
    "rayleigh": (REALS, lambda x, t: stats.rayleigh.logpdf(x, scale=sqrt(t)), 50),
}


def highest(function, high, low=1e-9):
    found = optimize.minimize_scalar(lambda t: -function(t), bounds=(low, high), options={"xatol": 1e-10})
    return pytest.approx(found.x, rel=1e-5, abs=1e-7)


def highest_of_several(function, start):
    options = {"xatol": 1e-8, "fatol": 1e-12}
    return optimize.minimize(lambda t: -function(t), start, method="Nelder-Mead", options=options).x


@pytest.mark.parametrize("family", FAMILIES)
def test_the_estimate_maximizes_the_likelihood(family):
    data, log_density, high = FAMILIES[family]
    for part in (data, data[:2], data[1:]):
        expected = highest(lambda t, part=part: log_density(part, t).sum(), high)
        assert float(solve(f'mle("{family}", {part})')) == expected


@pytest.mark.parametrize("family", FAMILIES)
def test_likelihoods_agree_with_scipy(family):
    data, log_density, _ = FAMILIES[family]
    expected = log_density(data, 0.35).sum()
    assert float(solve(f'log_likelihood("{family}", {data}, 0.35)')) == pytest.approx(expected, rel=1e-12)
    assert log(solve(f'likelihood("{family}", {data}, 0.35)')) == pytest.approx(expected, rel=1e-12)


def test_two_parameters_maximize_the_likelihood_together():
    mean, variance = highest_of_several(lambda t: stats.norm.logpdf(REALS, t[0], sqrt(abs(t[1]))).sum(), [1, 1])
    location, scale = highest_of_several(lambda t: stats.laplace.logpdf(REALS, t[0], abs(t[1])).sum(), [2, 1])
    assert float(solve(f'mle("gaussian", {REALS}, "mean")')) == pytest.approx(mean, rel=1e-5)
    assert float(solve(f'mle("gaussian", {REALS}, "variance")')) == pytest.approx(abs(variance), rel=1e-5)
    assert float(solve(f'mle("laplace", {REALS}, "location")')) == pytest.approx(location, rel=1e-5)
    assert float(solve(f'mle("laplace", {REALS}, "scale")')) == pytest.approx(abs(scale), rel=1e-5)


def test_the_uniform_estimate_is_the_best_of_a_grid_and_the_likelihood_is_zero_below_it():
    ends = np.arange(1, 2000) / 100
    best = ends[np.argmax([stats.uniform.logpdf(REALS, 0, ends[:, None]).sum(axis=1)])]
    assert float(solve(f'mle("uniform", {REALS})')) == pytest.approx(best)
    assert float(solve(f'likelihood("uniform", {REALS}, 8)')) == pytest.approx(stats.uniform.pdf(REALS, 0, 8).prod())
    assert solve(f'[likelihood("uniform", {REALS}, 7), log_likelihood("uniform", {REALS}, 7)]') == [0, -inf]


@pytest.mark.parametrize("weights", [None, [2, 1, 4.5]])
def test_categorical_estimates_maximize_over_the_simplex(weights):
    data = [0, 2, 2, 1, 2, 0, 2]

    def posterior(t):
        shares = special.softmax([0, *t])
        return np.log(shares[data]).sum() + (stats.dirichlet.logpdf(shares, weights) if weights else 0)

    call = (
        f'map_estimate("categorical", {data}, dirichlet_prior({weights})' if weights else f'mle("categorical", {data}'
    )
    found = [float(solve(f"{call}, {category})")) for category in range(3)]
    assert found == pytest.approx(special.softmax([0, *highest_of_several(posterior, [0, 0])]), rel=1e-5)


@pytest.mark.parametrize(
    ("family", "prior", "log_prior"),
    [
        *((one, "beta_prior(3, 5.5)", stats.beta(3, 5.5).logpdf) for one in ("bernoulli", "geometric", "geometric0")),
        ("bernoulli", "beta_prior(0.5, 0.5)", stats.beta(0.5, 0.5).logpdf),
        *((one, "gamma_prior(4, 2.5)", stats.gamma(4, scale=0.4).logpdf) for one in ("poisson", "exponential")),
    ],
)
def test_the_map_estimate_maximizes_the_posterior(family, prior, log_prior):
    data, log_density, high = FAMILIES[family]
    expected = highest(lambda t: log_density(data, t).sum() + log_prior(t), high)
    assert float(solve(f'map_estimate("{family}", {data}, {prior})')) == expected


def test_the_map_estimate_of_a_gaussian_mean_maximizes_the_posterior():
    expected = highest(lambda t: stats.norm.logpdf(REALS, t, 3).sum() + stats.norm.logpdf(t, -2, 0.5), 50, -50)
    assert float(solve(f'map_estimate("gaussian", {REALS}, gaussian_prior(-2, 0.25), variance=9)')) == expected


@pytest.mark.parametrize("family", FAMILIES)
def test_a_prior_on_a_grid_picks_the_value_with_the_highest_posterior(family):
    (data, log_density, _), values, weights = FAMILIES[family], [0.1, 0.25, 0.5, 0.9], [1, 2, 30, 3]
    best = np.argmax([log_density(data, t).sum() + log(weight) for t, weight in zip(values, weights, strict=True)])
    assert float(solve(f'map_estimate("{family}", {data}, grid_prior({values}, {weights}))')) == values[best]


@pytest.mark.parametrize(
    ("call", "value"),
    [
        ('mle("bernoulli", [1, 1])', 1),
        ('mle("poisson", [0, 0])', 0),
        ('mle("geometric", [1, 1])', 1),
        ('mle("laplace", [1, 2, 2, 9], "location")', 2),
        ('mle("categorical", ["a", "b", "a", "a"], "b")', 0.25),
        ('log_likelihood("bernoulli", [1, 1], 1)', 0),
        ('log_likelihood("bernoulli", [1, 0], 1)', -inf),
        ('likelihood("bernoulli", [1, 0], 0)', 0),
        ('likelihood("poisson", [0, 0], 0)', 1),
        ('log_likelihood("geometric", [1, 2], 1)', -inf),
        ('map_estimate("bernoulli", [0, 0], beta_prior(1, 3))', 0),
    ],
)
def test_the_ends_of_a_parameters_range_are_handled(call, value):
    assert solve(call) == value


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('mle("bernoulli", [0, 2])', "must be 0 or 1, not 2"),
        ('mle("geometric", [0, 2])', "from 1 up, not 0"),
        ('mle("pareto", [0.5])', "1 or more"),
        ('mle("poisson", [])', "not empty"),
        ('mle("poison", [1])', 'Did you mean "poisson"'),
        ('mle("gaussian", [1, 2])', '"mean" or "variance"'),
        ('mle("gaussian", [2, 2], "variance")', "no maximum"),
        ('mle("exponential", [0, 0])', "no maximum"),
        ('mle("laplace", [1, 2, 3, 4], "location")', "odd number"),
        ('log_likelihood("bernoulli", [1], 1.5)', "from 0 to 1"),
        ('map_estimate("bernoulli", [0, 0], beta_prior(0.5, 2))', "no single highest point"),
        ('map_estimate("poisson", [1], beta_prior(2, 2))', "not poisson data"),
        ('map_estimate("gaussian", [1], gaussian_prior(0, 1))', "known variance"),
        ('map_estimate("bernoulli", [1, 0], grid_prior([0.25, 0.75], [1, 1]))', "no single value"),
        ('map_estimate("bernoulli", [1, 0, 0], beta_prior(2, 2), category=0)', "only for categorical data"),
        ('map_estimate("poisson", [1], gamma_prior(2, 2), variance=3)', "only for gaussian data"),
    ],
)
def test_an_estimate_that_does_not_exist_is_refused_with_its_reason(call, message):
    with pytest.raises(QuizgenError, match=message):
        solve(call)


# Five values with sum 20, median 3, squares 130, and squared deviations 50.
DATA, LOGS = [1, 2, 3, 4, 10], log(240)
OF_A_MEAN = {"n_minus_1": 5, "n_plus_1": 20 / 6, "median_for_mean": 3, "n_dropped": 20}
EXTREMES = {"midrange": 5.5, "largest_value": 10, "smallest_value": 1}
OF_A_RATE = {
    "rate_for_scale": 4,
    "n_dropped": 1 / 20,
    "n_minus_1": 4 / 20,
    "n_plus_1": 6 / 20,
    "median_for_mean": 1 / 3,
}
OF_A_RATE |= {"largest_value": 1 / 10, "smallest_value": 1}
OF_A_SHARE = {
    "odds": 2 / 5,
    "inverse_odds": 5 / 2,
    "share_of_zeros": 5 / 7,
    "smoothed": 3 / 9,
    "n_minus_1": 2 / 6,
    "n_plus_1": 2 / 8,
}
MISTAKES = {
    f'mle("bernoulli", {FLIPS})': OF_A_SHARE | {"uniform_guess": 0.5},
    f'mle("categorical", {COUNTS}, 2)': OF_A_SHARE,
    'mle("poisson", [0, 2, 3, 5, 10])': OF_A_MEAN
    | {"midrange": 5, "largest_value": 10, "smallest_value": 0, "rate_for_scale": 1 / 4, "zeros_dropped": 5},
    f'mle("exponential_scale", {DATA})': OF_A_MEAN | EXTREMES | {"rate_for_scale": 1 / 4},
    f'mle("exponential", {DATA})': OF_A_RATE,
    f'mle("geometric", {DATA})': OF_A_RATE
    | {"odds": 5 / 15, "inverse_odds": 3, "share_of_zeros": 15 / 20, "smoothed": 6 / 22, "counted_from_zero": 5 / 25},
    f'mle("geometric0", {DATA})': {"counted_from_one": 1 / 4, "share_of_zeros": 20 / 25, "rate_for_scale": 4}
    | {"n_dropped": 1 / 21, "n_minus_1": 4 / 24, "smoothed": 6 / 27, "median_for_mean": 1 / 4},
    f'mle("gaussian", {DATA}, "mean")': OF_A_MEAN | EXTREMES,
    f'mle("gaussian", {DATA}, "variance")': {"n_minus_1": 50 / 4, "n_plus_1": 50 / 6, "sd_for_variance": sqrt(10)}
    | {"not_centred": 26, "n_dropped": 50, "not_squared": 12 / 5, "two_kept": 5},
    f'mle("uniform", {DATA})': {
        "mean_for_maximum": 4,
        "twice_the_mean": 8,
        "bias_corrected": 12,
        "range": 9,
        "smallest_value": 1,
    },
    f'mle("laplace", {DATA}, "location")': EXTREMES | {"mean_for_median": 4},
    f'mle("laplace", {DATA}, "scale")': {
        "mean_for_median": 12 / 5,
        "n_minus_1": 11 / 4,
        "n_dropped": 11,
        "not_centred": 4,
    }
    | {"two_kept": 11 / 10, "rate_for_scale": 5 / 11, "squared": sqrt(10)},
    f'mle("pareto", {DATA})': {"rate_for_scale": LOGS / 5, "log_dropped": 1 / 4, "log_of_sum": 5 / log(20)}
    | {
        "log_base_2": 5 / log2(240),
        "log_base_10": 5 / log10(240),
        "n_dropped": 1 / LOGS,
        "exponent_shifted": 5 / LOGS + 1,
    },
    f'mle("rayleigh", {DATA})': {"two_dropped": 26, "sd_for_variance": sqrt(13), "not_squared": 2, "n_dropped": 65}
    | {"n_minus_1": 130 / 8, "rate_for_scale": 1 / 13},
    f'map_estimate("bernoulli", {FLIPS}, beta_prior(4, 9))': {"prior_ignored": 2 / 7, "data_ignored": 3 / 11}
    | {"posterior_mean": stats.beta.mean(6, 14), "prior_swapped": 10 / 18, "other_outcome": 13 / 18}
    | {"numerator_unshifted": 6 / 18, "denominator_unshifted": 5 / 20}
    | {"denominator_without_prior": 5 / 7, "numerator_without_prior": 2 / 18},
    f'map_estimate("poisson", {DATA}, gamma_prior(7, 2))': {"prior_ignored": 4, "data_ignored": 3, "inverted": 7 / 26}
    | {"posterior_mean": stats.gamma.mean(27, scale=1 / 7), "prior_swapped": 21 / 12}
    | {"denominator_without_prior": 26 / 5, "numerator_without_prior": 20 / 7},
    f'map_estimate("gaussian", {DATA}, gaussian_prior(1, 4), variance=9)': {"prior_ignored": 4, "data_ignored": 1}
    | {"variances_swapped": np.average([4, 1], weights=[5 / 4, 1 / 9]), "averaged": 2.5}
    | {"sd_for_variance": np.average([4, 1], weights=[5 / 3, 1 / 2])}
    | {"n_dropped": np.average([4, 1], weights=[1 / 9, 1 / 4])}
    | {"numerator_without_prior": 80 / 29, "denominator_without_prior": 89 / 20},
    'map_estimate("bernoulli", [1], grid_prior([0.1, 0.5, 0.8], [6, 5, 1]))': {
        "prior_ignored": 0.8,
        "data_ignored": 0.1,
    }
    | {"posterior_mean": np.average([0.1, 0.5, 0.8], weights=[0.6, 2.5, 0.8])},
}


@pytest.mark.parametrize("call", MISTAKES)
def test_each_mistake_gives_the_value_that_its_name_says(call):
    assert {name: float(value) for name, value in mistaken(call).items()} == pytest.approx(MISTAKES[call], rel=1e-12)


@pytest.mark.parametrize(
    ("family", "parameters", "truth"),
    [
        ("bernoulli", "[0.2]", stats.bernoulli(0.2)),
        ("poisson", "[4]", stats.poisson(4)),
        ("exponential", "[4]", stats.expon(scale=1 / 4)),
        ("exponential_scale", "[4]", stats.expon(scale=4)),
        ("geometric", "[0.4]", stats.geom(0.4)),
        ("geometric0", "[0.4]", stats.geom(0.4, loc=-1)),
        ("gaussian", "[3, 16]", stats.norm(3, 4)),
        ("uniform", "[6]", stats.uniform(0, 6)),
        ("laplace", "[3, 2]", stats.laplace(3, 2)),
        ("pareto", "[3]", stats.pareto(3)),
        ("rayleigh", "[9]", stats.rayleigh(scale=3)),
        ("categorical", "[[1, 0, 3]]", stats.rv_discrete(values=([0, 2], [0.25, 0.75]))),
    ],
)
def test_drawn_data_follow_their_family(family, parameters, truth):
    data = np.array(sample(random.Random(1).randrange, family, 600, *solve(parameters), decimals=4), float)
    # By the Dvoretzky–Kiefer–Wolfowitz inequality, a fair sample strays this far less than once in 1,000.
    assert np.abs((data[:, None] <= data).mean(axis=0) - truth.cdf(data)).max() < 0.08
