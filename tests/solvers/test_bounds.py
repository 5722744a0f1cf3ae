"""Each bound is checked against the inequality that it comes from, in mpmath's arithmetic."""

from itertools import combinations, product
from math import ceil, comb, e, exp, floor, log, log2, log10, sqrt

import pytest
from mpmath import MPContext

from quizgen import QuizgenError
from tests.solvers.asking import mistaken, solve

mp = MPContext()
mp.dps = 60
SIZES = {"1": mp.mpf(1), "7": mp.mpf(7), "3^10": mp.mpf(3) ** 10, "2^(2^30)": mp.mpf(2) ** 2**30}
SIZES["2 * 3^9999 + 1"] = 2 * mp.mpf(3) ** 9999 + 1
RISKS = list(product(("0.5", "0.1", "0.013"), ("0.9", "0.05", "1e-6")))


def realizable_risk(size, n, eps):
    return size * mp.exp(-n * mp.mpf(eps))


def agnostic_risk(size, n, eps):
    return 2 * size * mp.exp(-2 * n * mp.mpf(eps) ** 2)


def vc_risk(d, n, eps):
    return 4 * ((2 * n) ** d + 1) * mp.exp(-n * mp.mpf(eps) ** 2 / 8)


@pytest.mark.parametrize("size", SIZES)
def test_a_sample_size_meets_its_bound_and_one_example_fewer_does_not(size):
    for eps, delta in RISKS:
        n = solve(f"finite_realizable({size}, {eps}, {delta})")
        assert realizable_risk(SIZES[size], n, eps) <= mp.mpf(delta) < realizable_risk(SIZES[size], n - 1, eps)
        n = solve(f"finite_agnostic({size}, {eps}, {delta})")
        assert agnostic_risk(SIZES[size], n, eps) <= mp.mpf(delta) < agnostic_risk(SIZES[size], n - 1, eps)


@pytest.mark.parametrize("d", [1, 3, 50])
def test_a_vc_sample_size_meets_its_bound_and_one_example_fewer_does_not(d):
    for eps, delta in RISKS:
        n = solve(f"vc_agnostic({d}, {eps}, {delta})")
        assert vc_risk(d, n, eps) <= mp.mpf(delta) < vc_risk(d, n - 1, eps)
        first, second = 4 * mp.log(2 / mp.mpf(delta), 2), 8 * d * mp.log(13 / mp.mpf(eps), 2)
        for version, needed in (("blumer", max(first, second)), ("mitchell", first + second)):
            n = solve(f'vc_realizable({d}, {eps}, {delta}, "{version}")')
            assert (n - 1) * mp.mpf(eps) < needed <= n * mp.mpf(eps)


def test_a_bound_that_is_exactly_whole_is_not_rounded_past_itself():
    assert solve('vc_realizable(1, 13/16, 2^-12, "blumer")') == 64  # (4 · 16/13) · log₂ 2¹³
    assert solve("finite_realizable(1, 0.1, exp(-3))") == 30


@pytest.mark.parametrize("n", [40, 5000])
@pytest.mark.parametrize("delta", [0.3, 0.001])
def test_an_error_bound_put_back_in_its_inequality_gives_delta(n, delta):
    assert float(realizable_risk(729, n, solve(f"realizable_error(729, {n}, {delta})"))) == pytest.approx(delta)
    assert float(agnostic_risk(729, n, solve(f"agnostic_error(729, {n}, {delta})"))) == pytest.approx(delta)
    assert float(vc_risk(4, n, solve(f"vc_error(4, {n}, {delta})"))) == pytest.approx(delta)
    assert solve(f"realizable_failure(729, {n}, realizable_error(729, {n}, {delta}))") == pytest.approx(delta)
    assert solve(f"agnostic_failure(729, {n}, agnostic_error(729, {n}, {delta}))") == pytest.approx(delta)


@pytest.mark.parametrize(("n", "eps", "delta"), [(156, "0.1", "0.01"), (300, "0.2", "0.05"), (10, "0.1", "0.01")])
def test_the_largest_class_meets_the_bound_and_one_more_hypothesis_does_not(n, eps, delta):
    size = solve(f"realizable_size({n}, {eps}, {delta})")
    assert realizable_risk(size, n, eps) <= mp.mpf(delta) < realizable_risk(size + 1, n, eps)


@pytest.mark.parametrize("m", [1, 2, 3])
def test_class_sizes_are_the_numbers_of_different_truth_tables(m):
    inputs = list(product((0, 1), repeat=m))

    def tables(rules, label):
        return len({tuple(label(rule, x) for x in inputs) for rule in rules})

    def matches(rule, x):
        return all(wanted in (None, bit) for wanted, bit in zip(rule, x, strict=True))

    subsets = [subset for size in range(m + 1) for subset in combinations(range(m), size)]
    accepted = [subset for size in range(len(inputs) + 1) for subset in combinations(inputs, size)]
    assert solve(f"conjunctions({m})") == tables(product((0, 1, None), repeat=m), matches)
    assert solve(f"monotone_conjunctions({m})") == tables(product((1, None), repeat=m), matches)
    assert solve(f"parities({m})") == tables(subsets, lambda rule, x: sum(x[i] for i in rule) % 2)
    assert solve(f"boolean_functions({m})") == tables(accepted, lambda rule, x: x in rule)


def test_sauers_sum_counts_the_subsets_of_at_most_d_points():
    for d, n in product(range(12), range(11)):
        assert solve(f"sauer({d}, {n})") == sum(subset.bit_count() <= d for subset in range(2**n))


def wrong_sums(size, delta, sides):
    """The ways to get ln|H| + ln(sides/δ) wrong."""
    return {
        "log_base_2": log2(size * sides / delta),
        "log_base_10": log10(size * sides / delta),
        "confidence_for_delta": log(size * sides / (1 - delta)),
        "size_for_log_size": size + log(sides / delta),
        "delta_without_log": log(size) + sides / delta,
        "logs_multiplied": log(size) * log(sides / delta),
        "size_dropped": log(sides / delta),
        "delta_dropped": log(size),
        "delta_sign": log(size * delta),
        "two_over_delta" if sides == 1 else "one_over_delta": log(size * (3 - sides) / delta),
    }


ONE, TWO = log(729 / 0.03), log(2 * 729 / 0.03)


def mitchell(d=3, eps=0.07, delta=0.03, logarithm=log2, join=sum):
    return join([4 * logarithm(2 / delta), 8 * d * logarithm(13 / eps)]) / eps


def vc_gap(d=3, n=900, delta=0.03, logarithm=log, factor=8, copies=2):
    return sqrt(factor / n * logarithm(4 * ((copies * n) ** d + 1) / delta))


def least_n(eps=0.4, **changes):
    return next(n for n in range(1, 10**6) if vc_gap(n=n, **changes) <= eps)


TWO_CHOICES = {
    "three_to_the_m": 243,
    "four_to_the_m": 1024,
    "choices_added": 10,
    "negation_counted": 64,
    "m_squared": 25,
    "features_counted": 5,
} | {"all_functions": 2**32}
MISTAKES = {
    "finite_realizable(729, 0.07, 0.03)": lambda: (
        {name: ceil(total / 0.07) for name, total in wrong_sums(729, 0.03, 1).items()}
        | {"swapped_eps_delta": ceil(log(729 / 0.07) / 0.03), "accuracy_for_eps": ceil(ONE / 0.93)}
        | {"other_theorem": ceil(TWO / 0.0098), "eps_squared": ceil(ONE / 0.0049), "two_added": ceil(ONE / 0.14)}
        | {"rounded_down": floor(ONE / 0.07), "not_rounded": ONE / 0.07}
    ),
    "finite_agnostic(729, 0.07, 0.03)": lambda: (
        {name: ceil(total / 0.0098) for name, total in wrong_sums(729, 0.03, 2).items()}
        | {"swapped_eps_delta": ceil(log(2 * 729 / 0.07) / 0.0018), "other_theorem": ceil(ONE / 0.07)}
        | {"eps_not_squared": ceil(TWO / 0.14), "two_dropped": ceil(TWO / 0.0049), "two_squared": ceil(TWO / 0.0196)}
        | {"two_misplaced": ceil(2 * TWO / 0.0049), "rounded_down": floor(TWO / 0.0098), "not_rounded": TWO / 0.0098}
    ),
    "realizable_error(729, 900, 0.03)": lambda: (
        {name: total / 900 for name, total in wrong_sums(729, 0.03, 1).items()}
        | {"other_theorem": sqrt(TWO / 1800), "root_taken": sqrt(ONE / 900), "two_added": ONE / 1800}
    ),
    "agnostic_error(729, 900, 0.03)": lambda: (
        {name: sqrt(total / 1800) for name, total in wrong_sums(729, 0.03, 2).items()}
        | {"root_dropped": TWO / 1800, "other_theorem": ONE / 900}
        | {"two_dropped": sqrt(TWO / 900), "two_misplaced": sqrt(TWO / 450)}
    ),
    "realizable_failure(20, 80, 0.1)": lambda: (
        {
            "size_dropped": e**-8,
            "log_size_for_size": log(20) * e**-8,
            "eps_squared": 20 * e**-0.8,
            "two_added": 20 * e**-16,
        }
        | {"two_over_delta": 40 * e**-8, "other_theorem": 40 * e**-1.6, "base_2": 20 / 256, "base_10": 20e-8}
        | {"confidence_for_delta": 1 - 20 * e**-8}
    ),
    "agnostic_failure(20, 100, 0.2)": lambda: (
        {
            "size_dropped": 2 * e**-8,
            "log_size_for_size": 2 * log(20) * e**-8,
            "one_over_delta": 20 * e**-8,
            "base_2": 40 / 256,
        }
        | {"two_dropped": 40 * e**-4, "eps_not_squared": 40 * e**-40, "other_theorem": 20 * e**-20}
        | {"confidence_for_delta": 1 - 40 * e**-8}
    ),
    "realizable_size(100, 0.1, 0.04)": lambda: (
        {"swapped_eps_delta": floor(0.1 * exp(4)), "confidence_for_delta": floor(0.96 * exp(10)), "base_2": 40}
        | {"delta_sign": floor(25 * exp(10)), "two_over_delta": floor(0.02 * exp(10)), "delta_dropped": floor(exp(10))}
        | {"log_size_for_size": floor(10 - log(25)), "rounded_up": ceil(0.04 * exp(10))}
    ),
    'vc_realizable(3, 0.07, 0.03, "mitchell")': lambda: (
        {"swapped_eps_delta": ceil(mitchell(eps=0.03, delta=0.07)), "confidence_for_delta": ceil(mitchell(delta=0.97))}
        | {"accuracy_for_eps": ceil(mitchell(eps=0.93)), "break_point_for_d": ceil(mitchell(d=4))}
        | {"natural_log": ceil(mitchell(logarithm=log)), "log_base_10": ceil(mitchell(logarithm=log10))}
        | {
            "d_dropped": ceil(mitchell(d=1)),
            "eps_squared": ceil(mitchell(eps=0.0049)),
            "smaller_term": ceil(mitchell()),
        }
        | {"other_version": ceil(mitchell(join=max)), "rounded_down": floor(mitchell()), "not_rounded": mitchell()}
    ),
    "vc_error(3, 900, 0.03)": lambda: (
        {"log_base_2": vc_gap(logarithm=log2), "log_base_10": vc_gap(logarithm=log10), "root_dropped": vc_gap() ** 2}
        | {
            "confidence_for_delta": vc_gap(delta=0.97),
            "break_point_for_d": vc_gap(d=4),
            "n_not_doubled": vc_gap(copies=1),
        }
        | {"eight_dropped": vc_gap(factor=1), "d_for_size": sqrt(log(6 / 0.03) / 1800)}
    ),
    "vc_agnostic(3, 0.4, 0.2)": lambda: (
        {"swapped_eps_delta": least_n(0.2, delta=0.4), "confidence_for_delta": least_n(delta=0.8)}
        | {"break_point_for_d": least_n(d=4, delta=0.2), "eps_not_squared": least_n(sqrt(0.4), delta=0.2)}
        | {"eight_dropped": least_n(factor=1, delta=0.2), "n_not_doubled": least_n(copies=1, delta=0.2)}
        | {"log_base_2": least_n(logarithm=log2, delta=0.2), "log_base_10": least_n(logarithm=log10, delta=0.2)}
    ),
    "conjunctions(5)": lambda: {
        "m_squared": 25,
        "m_cubed": 125,
        "two_to_the_m": 32,
        "choices_added": 15,
        "four_to_the_m": 1024,
        "all_functions": 2**32,
    },
    "monotone_conjunctions(5)": lambda: TWO_CHOICES,
    "parities(5)": lambda: TWO_CHOICES,
    "boolean_functions(3)": lambda: (
        {"inputs_counted": 8, "tower_misread": 64, "conjunctions_counted": 27}
        | {"three_values": 2**27, "three_labels": 3**8, "label_as_feature": 2**16}
    ),
    "sauer(2, 7)": lambda: (
        {"all_labellings": 128, "last_term_only": 21, "last_term_dropped": 8, "break_point_for_d": 29 + comb(7, 3)}
        | {"polynomial_bound": 50, "two_to_the_d": 4, "doubled": 58, "powers_for_binomials": 1 + 7 + 49}
    ),
}


@pytest.mark.parametrize("call", MISTAKES)
def test_each_mistake_gives_the_value_that_its_name_says(call):
    assert mistaken(call) == pytest.approx(MISTAKES[call](), rel=1e-11, abs=0)


def test_the_smaller_term_is_a_mistake_of_the_form_that_takes_the_larger():
    assert mistaken('vc_realizable(3, 0.07, 0.03, "blumer")')["smaller_term"] == ceil(mitchell(join=min))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("finite_realizable(10, 1, 0.1)", "eps must be between 0 and 1, not 1"),
        ("finite_agnostic(10, 0.1, 0)", "delta must be between 0 and 1, not 0"),
        ("finite_agnostic(2.5, 0.1, 0.1)", "size must be a whole number from 1 up, not 2.5"),
        ("finite_agnostic(inf, 0.1, 0.1)", "size must be a whole number from 1 up, not inf"),
        ("conjunctions(true)", "m must be a whole number from 1 up, not true"),
        ("agnostic_error(10, 0, 0.1)", "n must be a whole number from 1 up"),
        ('vc_realizable(3, 0.1, 0.1, "vapnik")', '"blumer" or "mitchell"'),
        ("vc_realizable(3, 0.1, 0.1)", "version"),
        ("sauer(-1, 3)", "d must be a whole number from 0 up"),
    ],
)
def test_an_argument_outside_its_domain_is_named(call, message):
    with pytest.raises(QuizgenError, match=message):
        solve(call)
