"""Decision trees: impurity, and the worth of a split."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.expressions.values import Value
from quizgen.solvers.calls import SolverMistake, mistake
from quizgen.solvers.mistakes import shortcut
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Labels,
    Records,
    Vec,
    after,
    dot,
    mean,
    normalized,
    over,
    same_length,
    slip,
    total,
)
from quizgen.solvers.working import equals, said, sum_of_products, table, tex

_Measure = Callable[[Sequence[Value]], Number]


def _counts(labels: Sequence[Value]) -> tuple[int, ...]:
    return tuple(Counter(labels).values())


def _shares(labels: Sequence[Value]) -> Vec:
    return normalized(_counts(labels))


@lru_cache(maxsize=4096)
def _terms(counts: tuple[int, ...], base: Number) -> Vec:
    return tuple(-share * numbers.log(share, base) for share in normalized(counts))


def _entropy(labels: Sequence[Value], base: Number = 2) -> Number:
    return numbers.settle(total(_terms(_counts(labels), base)))


def _gini(labels: Sequence[Value]) -> Number:
    return 1 - dot(_shares(labels), _shares(labels))


def _error(labels: Sequence[Value]) -> Number:
    return 1 - max(_shares(labels))


def _branches(labels: Sequence[Value], feature: Sequence[Value]) -> dict[Value, list[Value]]:
    same_length(labels=labels, feature=feature)
    branches: dict[Value, list[Value]] = {value: [] for value in sorted(feature, key=str)}
    for label, value in zip(labels, feature, strict=True):
        branches[value].append(label)
    return branches


def _children(
    labels: Sequence[Value],
    feature: Sequence[Value],
    measure: _Measure = _entropy,
    combine: Callable[[Vec, Vec], Number] = dot,
) -> Number:
    """Measure each branch, and combine the results with the branches' shares of the examples."""
    branches = _branches(labels, feature).values()
    return combine(normalized([len(branch) for branch in branches]), tuple(map(measure, branches)))


def _gain(
    labels: Sequence[Value],
    feature: Sequence[Value],
    measure: _Measure = _entropy,
    combine: Callable[[Vec, Vec], Number] = dot,
) -> Number:
    return measure(labels) - _children(labels, feature, measure, combine)


_GINI_FOR_ENTROPY = "That uses Gini impurity, and the question asks for entropy."
_MEASURES: list[tuple[str, str, _Measure]] = [
    ("natural_log", "Entropy in bits takes logarithms to base 2, not natural ones.", partial(_entropy, base=numbers.E)),
    ("log_base_10", "Entropy in bits takes logarithms to base 2, not to base 10.", partial(_entropy, base=10)),
    ("gini_for_entropy", _GINI_FOR_ENTROPY, _gini),
]
_WEIGHTINGS: list[tuple[str, str, Callable[[Vec, Vec], Number]]] = [
    ("unweighted", "Each branch counts in proportion to its examples, not equally.", lambda _, values: mean(values)),
    ("branches_added", "The branches are averaged by their sizes, not added.", lambda _, values: total(values)),
    (
        "weights_swapped",
        "Each branch is weighted by its own share of the examples, not by the other's.",
        lambda shares, values: dot(shares[::-1], values),
    ),
    ("one_branch", "Every branch counts, not only the first.", lambda shares, values: shares[0] * values[0]),
]


def _weighting_mistakes(function: Callable[..., Number], measure: _Measure = _entropy) -> list[SolverMistake]:
    return [slip(name, say, function, measure=measure, combine=combine) for name, say, combine in _WEIGHTINGS]


def _fractions(labels: Sequence[Value]) -> list[str]:
    return [rf"\frac{{{count}}}{{{len(labels)}}}" for count in _counts(labels)]


def _entropy_sum(labels: Sequence[Value]) -> str:
    return " ".join(rf"- {share} \log_2 {share}" for share in _fractions(labels))


def _gini_sum(labels: Sequence[Value]) -> str:
    return "1 " + " ".join(rf"- \left({share}\right)^2" for share in _fractions(labels))


def _node_working(name: str, written: Callable[[Sequence[Value]], str], measure: _Measure, labels: Labels) -> str:
    counts = ", ".join(f"class {said(label)} has {count}" for label, count in Counter(labels).items())
    return f"Of the {len(labels)} examples, {counts}. The {name} is ${written(labels)} {equals(measure(labels))}$."


def _split_working(name: str, measure: _Measure, labels: Labels, feature: Labels) -> Iterator[str]:
    branches, classes = _branches(labels, feature), sorted(set(labels), key=str)
    rows = [(value, *map(branch.count, classes), measure(branch)) for value, branch in branches.items()]
    yield table(("branch", *(f"class {said(one)}" for one in classes), name), rows)
    shares = [over(len(branch), len(labels)) for branch in branches.values()]
    terms = sum_of_products(shares, [row[-1] for row in rows])
    yield f"Weighted by the branches' sizes, the {name} is ${terms} {equals(_children(labels, feature, measure))}$."


@solver(
    latex=r"-\sum_k p_k \log_2 p_k",
    mistakes=[
        *(mistake(*entry) for entry in _MEASURES),
        mistake(
            "uniform_assumed",
            "That is the entropy of equally likely classes, and these are not.",
            lambda labels: numbers.log(len(set(labels)), 2),
        ),
        mistake(
            "logs_unweighted",
            r"Each $-\log_2 p_k$ is multiplied by $p_k$ before the terms are added.",
            lambda labels: -total(numbers.log(share, 2) for share in _shares(labels)),
        ),
        mistake(
            "logs_averaged",
            r"Each $-\log_2 p_k$ is weighted by $p_k$, not equally.",
            lambda labels: -mean([numbers.log(share, 2) for share in _shares(labels)]),
        ),
        mistake(
            "examples_for_classes",
            "The sum runs over the classes, not over the single examples.",
            lambda labels: numbers.log(len(labels), 2),
        ),
        mistake(
            "one_class_only",
            "The sum has a term for every class.",
            lambda labels: _terms(tuple(sorted(_counts(labels))), 2)[-1],
        ),
        after("sign_dropped", "The sum has a minus sign, so entropy is never negative.", lambda h, _: -h, rare=True),
    ],
    working=partial(_node_working, "entropy", _entropy_sum, _entropy),
    range=lambda labels: (0, numbers.log(len(set(labels)), 2)),
)
def entropy(labels: Labels) -> Number:
    """Return the entropy of the labels, in bits."""
    return _entropy(labels)


_ENTROPY_FOR_GINI = "That uses entropy, and the question asks for Gini impurity."


@solver(
    latex=r"1 - \sum_k p_k^2",
    mistakes=[
        after("purity", "That is the sum of squares. The impurity is 1 minus that.", lambda value, _: 1 - value),
        after(
            "halved", "With two classes the impurity is $2p(1 - p)$, not $p(1 - p)$.", lambda value, _: over(value, 2)
        ),
        mistake("entropy_for_gini", _ENTROPY_FOR_GINI, _entropy),
        mistake("error_for_gini", "That is the error rate of a majority vote.", _error),
        mistake("one_class_only", "The sum has a term for every class.", lambda y: 1 - max(_shares(y)) ** 2),
    ],
    working=partial(_node_working, "Gini impurity", _gini_sum, _gini),
    range=lambda labels: (0, 1 - over(1, len(set(labels)))),
)
def gini(labels: Labels) -> Number:
    """Return the Gini impurity of the labels."""
    return _gini(labels)


@solver(
    latex=r"\sum_v P(v)\, H(Y \mid v)",
    mistakes=[
        *(slip(name, say, _children, measure=measure) for name, say, measure in _MEASURES),
        *_weighting_mistakes(_children),
        mistake("roles_swapped", "That is the entropy of the feature given the label.", lambda y, x: _children(x, y)),
        mistake("gain_for_entropy", "That is the information gain, not the entropy that remains.", _gain),
    ],
    working=partial(_split_working, "entropy", _entropy),
    range=lambda labels, _: (0, numbers.log(len(set(labels)), 2)),
)
def conditional_entropy(labels: Labels, feature: Labels) -> Number:
    """Return the entropy in bits that the labels keep once the feature is known. Each value is one branch."""
    return _children(labels, feature)


@solver(
    latex=r"H(Y) - H(Y \mid X)",
    mistakes=[
        *(slip(name, say, _gain, measure=measure) for name, say, measure in _MEASURES),
        *_weighting_mistakes(_gain),
        mistake("entropy_for_gain", "That is the entropy that remains. Subtract it from the parent's.", _children),
        mistake(
            "parent_as_one", "The parent's entropy is 1 only for two equal classes.", lambda *data: 1 - _children(*data)
        ),
    ],
    working=lambda labels, feature: [
        _node_working("entropy", _entropy_sum, _entropy, labels),
        *_split_working("entropy", _entropy, labels, feature),
    ],
    range=lambda labels, _: (0, numbers.log(len(set(labels)), 2)),
)
def information_gain(labels: Labels, feature: Labels) -> Number:
    """Return the fall in entropy, in bits, from splitting on the feature."""
    return _gain(labels, feature)


@solver(
    latex=r"\sum_v P(v)\, G(Y \mid v)",
    mistakes=[
        *_weighting_mistakes(_children, _gini),
        slip("entropy_for_gini", _ENTROPY_FOR_GINI, _children),
        slip("fall_for_impurity", "That is the fall in impurity, not what remains.", _gain, measure=_gini),
        after(
            "purity", "That averages the sums of squares. Each impurity is 1 minus one.", lambda value, *_: 1 - value
        ),
    ],
    working=partial(_split_working, "Gini impurity", _gini),
    range=(0, 1),
)
def split_gini(labels: Labels, feature: Labels) -> Number:
    """Return the Gini impurity of the branches, weighted by their sizes."""
    return _children(labels, feature, _gini)


@solver(
    mistakes=[
        *_weighting_mistakes(_children, _error)[:2],
        after("accuracy_for_error", "That is the share labelled correctly.", lambda value, *_: 1 - value),
        after(
            "count_for_rate", "Divide the number of errors by the number of examples.", lambda rate, y, _: rate * len(y)
        ),
        mistake("split_ignored", "Each branch takes its own majority vote.", lambda labels, _: _error(labels)),
    ],
    working=partial(_split_working, "error rate", _error),
    range=(0, 1),
)
def split_error(labels: Labels, feature: Labels) -> Number:
    """Return the training error rate when each branch predicts its majority. A tied vote does not change it."""
    return _children(labels, feature, _error)


def _gains(X: Records, y: Labels, measure: _Measure = _entropy, combine: Callable[[Vec, Vec], Number] = dot) -> Vec:
    same_length(X=X, y=y)
    return tuple(_gain(y, feature, measure, combine) for feature in zip(*X, strict=True))


def _choice_working(X: Records, y: Labels) -> Iterator[str]:
    yield f"Before any split the entropy, in bits, is ${tex(_entropy(y))}$."
    rows = [(j, _entropy(y) - gain, gain) for j, gain in enumerate(_gains(X, y), 1)]
    yield table(("feature, counted from 1", "entropy after the split", "information gain"), rows)


@solver(
    mistakes=[
        mistake(
            "least_gain",
            "The best split leaves the least entropy, so it has the greatest gain.",
            lambda X, y: best_of(_gains(X, y), "splits", least=True),
        ),
        mistake(
            "unweighted", _WEIGHTINGS[0][1], lambda X, y: best_of(_gains(X, y, combine=_WEIGHTINGS[0][2]), "splits")
        ),
        shortcut(
            mistake(
                "error_for_entropy",
                "That split has the least training error, which is another criterion.",
                lambda X, y: best_of(_gains(X, y, _error), "splits"),
            )
        ),
    ],
    working=_choice_working,
)
def best_split(X: Records, y: Labels) -> int:
    """Return the column of X, from 0, with the greatest information gain. Two best columns are a tie."""
    return best_of(_gains(X, y), "best splits")
