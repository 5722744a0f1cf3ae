"""Recommenders: similar users, matrix factorization, and the quality of a ranking."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from quizgen.expressions import numbers
from quizgen.expressions.numbers import Number
from quizgen.solvers.arguments import Finite
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    NotNegative,
    OpenVector,
    Vec,
    Vector,
    after,
    dot,
    mean,
    minus,
    of,
    over,
    plus,
    same_length,
    scaled,
    slip,
    total,
)
from quizgen.solvers.working import equals, tex


def _centred(ratings: Vec) -> Vec:
    return tuple(rating - mean(ratings) for rating in ratings)


def _cosine(u: Vec, v: Vec) -> Number:
    same_length(u=u, v=v)
    return over(dot(u, v), of("sqrt", dot(u, u) * dot(v, v)))


@solver(
    latex=r"\frac{u \cdot v}{\lVert u \rVert\, \lVert v \rVert}",
    mistakes=[
        mistake("not_normalized", "Divide the dot product by both lengths.", dot),
        mistake(
            "roots_dropped",
            "Divide by the lengths, not their squares.",
            lambda u, v: over(dot(u, v), dot(u, u) * dot(v, v)),
        ),
        mistake(
            "sums_for_lengths",
            "A length is the root of the sum of squares.",
            lambda u, v: over(dot(u, v), total(u) * total(v)),
        ),
        mistake(
            "centred",
            "That is the correlation, which subtracts each mean first.",
            lambda u, v: _cosine(_centred(u), _centred(v)),
        ),
        after("distance", "That is the cosine distance, 1 minus the similarity.", lambda value, *_: 1 - value),
    ],
    working=lambda u, v: (
        f"For ${tex(u)}$ and ${tex(v)}$, the dot product is ${tex(dot(u, v))}$ and the squared lengths are "
        f"${tex(dot(u, u))}$ and ${tex(dot(v, v))}$."
    ),
    range=(-1, 1),
)
def cosine_similarity(u: Vector, v: Vector) -> Number:
    """Return the cosine of the angle between two vectors."""
    return _cosine(u, v)


def _weighted(similarities: Vec, values: Vec) -> Number:
    return over(dot(similarities, values), total(of("abs", similarity) for similarity in similarities))


@solver(
    latex=r"\bar r + \frac{\sum_j s_j (r_j - \bar r_j)}{\sum_j \lvert s_j \rvert}",
    mistakes=[
        mistake(
            "means_ignored",
            "Each rating counts by how far it is from its user's mean.",
            lambda s, r, *_: _weighted(s, r),
        ),
        changed("own_mean_dropped", "Add the user's own mean back.", own_mean=lambda _: 0),
        changed(
            "unweighted", "Each neighbour counts by their similarity.", similarities=lambda given: (1,) * len(given)
        ),
        mistake(
            "not_normalized",
            "Divide by the sum of the similarities' sizes.",
            lambda s, r, means, own: own + dot(s, minus(r, means)),
        ),
        mistake(
            "signs_kept",
            "The denominator adds the absolute values of the similarities.",
            lambda s, r, means, own: own + over(dot(s, minus(r, means)), total(s)),
        ),
    ],
    working=lambda s, r, means, _: (
        f"The neighbours' deviations are ${tex(minus(r, means))}$, and their weighted mean is "
        f"${tex(_weighted(s, minus(r, means)))}$."
    ),
)
def neighbour_rating(similarities: OpenVector, ratings: Vector, means: Vector, own_mean: Finite) -> Number:
    """Return the user-based prediction of a rating, from the neighbours' ratings of the item and their means."""
    same_length(similarities=similarities, ratings=ratings, means=means)
    return own_mean + _weighted(similarities, minus(ratings, means))


def _step(u: Vec, v: Vec, rating: Number, eta: Number, lam: Number, *, in_turn: bool = False, own: bool = False) -> Mat:
    same_length(u=u, v=v)
    error = rating - dot(u, v)

    def moved(vector: Vec, other: Vec) -> Vec:
        return plus(vector, scaled(eta, minus(scaled(error, vector if own else other), scaled(lam, vector))))

    return moved(u, v), moved(v, moved(u, v) if in_turn else u)


@solver(
    mistakes=[
        changed("penalty_dropped", r"The penalty adds $\lambda$ times each vector to its gradient.", lam=lambda _: 0),
        changed("ascended", "Descent steps against the gradient.", eta=lambda eta: -eta),
        changed("two_kept", "The loss has a factor ½, which cancels the 2.", eta=lambda eta: 2 * eta),
        slip("in_turn", "Both gradients are taken before either vector moves.", _step, in_turn=True),
        slip("own_vector", "The gradient in one vector is the error times the other vector.", _step, own=True),
    ],
    working=lambda u, v, rating, *_: (
        rf"The error is $e = r - u \cdot v {equals(rating - dot(u, v))}$. "
        r"Then $u$ gains $\eta\,(e v - \lambda u)$, and $v$ gains $\eta\,(e u - \lambda v)$."
    ),
)
def factor_step(u: Vector, v: Vector, rating: Finite, eta: NotNegative, lam: NotNegative = 0) -> Mat:
    """Return the rows u and v after a gradient step on `((rating - dot(u, v))^2 + lam * (u @ u + v @ v)) / 2`."""
    return _step(u, v, rating, eta, lam)


def _log_discount(rank: int) -> Number:
    return numbers.log(rank + 1, 2)


def _dcg(relevances: Sequence[Number], discount: Callable[[int], Number] = _log_discount) -> Number:
    return total(over(relevance, discount(rank)) for rank, relevance in enumerate(relevances, 1))


def _ndcg(relevances: Vec, discount: Callable[[int], Number] = _log_discount) -> Number:
    return over(_dcg(relevances, discount), _dcg(sorted(relevances, reverse=True), discount))


@solver(
    latex=r"\frac{\mathrm{DCG}}{\mathrm{IDCG}}",
    mistakes=[
        mistake("not_normalized", "Divide by the DCG of the best order.", _dcg),
        mistake("over_total", "The best order is discounted too.", lambda given: over(_dcg(given), total(given))),
        slip("rank_discount", r"The discount is $\log_2(i + 1)$, not $i$.", _ndcg, discount=lambda rank: rank),
        changed(
            "exponential_gain",
            "Each item gains its relevance itself here.",
            relevances=lambda given: [2**r - 1 for r in given],
        ),
        changed("reversed", "The first item has rank 1.", relevances=lambda given: given[::-1]),
    ],
    working=lambda given: (
        f"The DCG is ${tex(_dcg(given))}$. In the best order it is ${tex(_dcg(sorted(given)[::-1]))}$."
    ),
    range=(0, 1),
)
def ndcg(relevances: Vector) -> Number:
    """Return the normalized discounted cumulative gain of a ranking. Rank i gains its relevance over log2(i + 1)."""
    return _ndcg(relevances)
