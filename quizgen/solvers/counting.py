"""The sizes of finite classes, and Sauer's bound on labellings."""

from __future__ import annotations

from quizgen.errors import MathError
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import binomial, power, total
from quizgen.solvers.arguments import Count, Natural
from quizgen.solvers.calls import Function, SolverMistake, mistake
from quizgen.solvers.registry import solver

MAX_SAUER_TERMS = 1000

_MULTIPLY = "Independent choices multiply, so the number of features is the exponent"
_SQUARED = ("m_squared", f"{_MULTIPLY}, not the base.", lambda m: power(m, 2))
_FEATURES = ("features_counted", "That counts the features, not the hypotheses built from them.", lambda m: m)
_ALL_FUNCTIONS = mistake(
    "all_functions",
    "That counts every Boolean function, and most of them are not in this class.",
    lambda m: power(2, power(2, m)),
    rare=True,
)
_TWO_CHOICES: list[SolverMistake | tuple[str, str, Function]] = [
    ("three_to_the_m", "No feature is negated here, so each has two choices: in or out.", lambda m: power(3, m)),
    ("four_to_the_m", "There is one choice for each feature, not one for each literal.", lambda m: power(4, m)),
    ("choices_added", f"{_MULTIPLY}, not a factor.", lambda m: 2 * m),
    ("negation_counted", "The class does not hold the negations of its hypotheses.", lambda m: 2 * power(2, m)),
    _SQUARED,
    _FEATURES,
    _ALL_FUNCTIONS,
]


@solver(
    latex="3^M",
    mistakes=[
        _SQUARED,
        ("m_cubed", f"{_MULTIPLY}, not the base.", lambda m: power(m, 3)),
        ("two_to_the_m", "Each feature has three choices: plain, negated or left out.", lambda m: power(2, m)),
        mistake("choices_added", f"{_MULTIPLY}, not a factor.", lambda m: 3 * m, rare=True),
        mistake(
            "four_to_the_m",
            "A feature never appears both plain and negated, so it has three choices, not four.",
            lambda m: power(4, m),
            rare=True,
        ),
        _ALL_FUNCTIONS,
    ],
)
def conjunctions(m: Count) -> Quantity:
    """Return the number of conjunctions over `m` Boolean features, each plain, negated or left out."""
    return power(3, m)


@solver(latex="2^M", mistakes=_TWO_CHOICES)
def monotone_conjunctions(m: Count) -> Quantity:
    """Return the number of conjunctions over `m` Boolean features when none may be negated."""
    return power(2, m)


@solver(latex="2^M", mistakes=_TWO_CHOICES)
def parities(m: Count) -> Quantity:
    """Return the number of parity functions over `m` Boolean features: one exclusive-or for each subset."""
    return power(2, m)


@solver(
    latex="2^{2^M}",
    mistakes=[
        ("inputs_counted", "That counts the inputs; a function chooses a label for each one.", lambda m: power(2, m)),
        ("tower_misread", "The inputs number $2^M$, and that is the exponent.", lambda m: power(2, 2 * m)),
        ("conjunctions_counted", "That counts only the conjunctions.", conjunctions),
        ("three_values", "A Boolean feature takes two values, not three.", lambda m: power(2, power(3, m))),
        ("three_labels", "Each input gets one of two labels, not three.", lambda m: power(3, power(2, m))),
        ("label_as_feature", "The label is not one of the inputs.", lambda m: power(2, power(2, m + 1))),
    ],
)
def boolean_functions(m: Count) -> Quantity:
    """Return the number of all functions from `m` Boolean features to a Boolean label."""
    return power(2, power(2, m))


def binomial_sum(d: int, n: int) -> Quantity:
    """Return C(n, 0) + … + C(n, d), written out when it is short."""
    if d >= n:
        return power(lift(2), n)
    if d > MAX_SAUER_TERMS:
        raise MathError(f"Sauer's sum may have at most {MAX_SAUER_TERMS:,} terms")
    return total([binomial(lift(n), i) for i in range(d + 1)])


@solver(
    latex=r"\sum_{i=0}^{d}\binom{n}{i}",
    mistakes=[
        ("all_labellings", "More than $d$ points cannot be given all $2^n$ labellings.", lambda d, n: power(2, n)),
        ("last_term_only", "The bound sums every term from $i = 0$ to $d$.", lambda d, n: binomial(lift(n), d)),
        ("last_term_dropped", "The sum includes the term $i = d$.", lambda d, n: binomial_sum(d - 1, n)),
        ("break_point_for_d", "The sum stops at the VC dimension, not one later.", lambda d, n: binomial_sum(d + 1, n)),
        ("polynomial_bound", "That is the looser bound $n^d + 1$.", lambda d, n: power(lift(n), d) + 1),
        ("two_to_the_d", "That counts the labellings of $d$ points, not of $n$.", lambda d, n: power(lift(2), d)),
        ("doubled", "The sum already counts both signs.", lambda d, n: 2 * binomial_sum(d, n)),
        (
            "powers_for_binomials",
            r"The terms are $\binom{n}{i}$, not $n^i$.",
            lambda d, n: total([power(lift(n), i) for i in range(d + 1)]) if d < min(n, MAX_SAUER_TERMS) else None,
        ),
    ],
)
def sauer(d: Natural, n: Natural) -> Quantity:
    """Return the most labellings that a class of VC dimension `d` can give to `n` points, by Sauer's lemma."""
    return binomial_sum(d, n)
