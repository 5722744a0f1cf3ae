"""Covariance and principal components."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.linear import identity
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import Tie
from quizgen.solvers.calls import mistake
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    Vec,
    after,
    centroid,
    gram,
    minus,
    normalized,
    over,
    plus,
    scaled,
    total,
    transposed,
)
from quizgen.solvers.working import equals, factor, tex

MAX_FEATURES = 10
_NEGLIGIBLE, _NOISE = Fraction(1, 10**62), Fraction(1, 10**45)
_NOT_CENTRED = "Subtract the mean from each point first."


def _centred(X: Mat) -> Mat:
    if len(X[0]) > MAX_FEATURES:
        raise MathError(f"a covariance may have at most {MAX_FEATURES} features")
    middle = centroid(X)
    return tuple(minus(x, middle) for x in X)


def _moments(X: Mat) -> Mat:
    return tuple(scaled(over(1, len(X)), row) for row in gram(transposed(X)))


def _rescaled(matrix: Mat, by: Number) -> Mat:
    return tuple(scaled(by, row) for row in matrix)


def _cleaned(value: Number, size: Number) -> Number:
    return 0 if isinstance(value, numbers.Real) and abs(value) < size * _NOISE else numbers.settle(value)


@lru_cache(maxsize=64)
def _eigen(matrix: Mat) -> tuple[Vec, Mat]:
    """Return a covariance's eigenvalues, falling, and its unit eigenvectors, by Jacobi's rotations.

    One rotation finishes a 2×2 matrix, and what is rational in its result stays exact.
    """
    rows, vectors = [list(row) for row in matrix], list[Vec](identity(len(matrix)))
    size = total(row[i] for i, row in enumerate(rows))
    pairs = list(combinations(range(len(rows)), 2))
    while large := [(p, q) for p, q in pairs if numbers.absolute(rows[p][q]) > size * _NEGLIGIBLE]:
        p, q = max(large, key=lambda pair: numbers.absolute(rows[pair[0]][pair[1]]))
        cotangent = over(rows[q][q] - rows[p][p], 2 * rows[p][q])
        tangent = over(
            1 if cotangent >= 0 else -1, numbers.absolute(cotangent) + numbers.sqrt(cotangent * cotangent + 1)
        )
        cosine = over(1, numbers.sqrt(tangent * tangent + 1))
        sine, shift = tangent * cosine, tangent * rows[p][q]
        rows[p][p], rows[q][q], rows[p][q], rows[q][p] = rows[p][p] - shift, rows[q][q] + shift, 0, 0
        for r in set(range(len(rows))) - {p, q}:
            first, second = rows[r][p], rows[r][q]
            rows[r][p] = rows[p][r] = cosine * first - sine * second
            rows[r][q] = rows[q][r] = sine * first + cosine * second
        vectors[p], vectors[q] = (
            minus(scaled(cosine, vectors[p]), scaled(sine, vectors[q])),
            plus(scaled(sine, vectors[p]), scaled(cosine, vectors[q])),
        )
    values = [_cleaned(numbers.number(row[i]), size) for i, row in enumerate(rows)]
    order = sorted(range(len(rows)), key=lambda i: -values[i])
    units = [tuple(_cleaned(entry, 1) for entry in vectors[i]) for i in order]
    return tuple(values[i] for i in order), tuple(scaled(1 if next(filter(None, v)) > 0 else -1, v) for v in units)


def _covariance_working(X: Mat) -> str:
    centred = _centred(X)
    points = ", ".join(f"${tex(x)}$" for x in centred)
    return (
        f"The mean is ${tex(centroid(X))}$, so the centred points are {points}. The sums of their products are "
        f"${tex(gram(transposed(centred)))}$, to be divided by $n = {len(X)}$."
    )


def _eigen_working(X: Mat) -> Iterator[str]:
    matrix = covariance(X)
    values, vectors = _eigen(matrix)
    yield _covariance_working(X)
    if len(matrix) != 2:
        yield f"The covariance has the eigenvalues ${tex(values)}$."
        return
    (a, b), (_, d) = matrix
    yield (
        rf"The eigenvalues of the covariance solve $({tex(a)} - \lambda)({tex(d)} - \lambda) - {factor(b)}^2 = 0$, "
        rf"so $\lambda_1 {equals(values[0])}$ and $\lambda_2 {equals(values[1])}$."
    )
    if b:
        yield (
            rf"For $\lambda_1$, the first row of $(\Sigma - \lambda_1 I)\, v = 0$ reads ${tex(a - values[0])}\, v_1 + "
            rf"{factor(b)}\, v_2 = 0$. At unit length, $v {equals(vectors[0])}$."
        )


@solver(
    latex=r"\frac{1}{n}\sum_i (x_i - \bar{x})(x_i - \bar{x})^\top",
    mistakes=[
        after(
            "n_minus_1",
            "This covariance divides by $n$, not by $n - 1$.",
            lambda S, X: _rescaled(S, over(len(X), len(X) - 1)),
        ),
        after("not_divided", "Divide the sums of products by the number of points.", lambda S, X: _rescaled(S, len(X))),
        mistake("not_centred", _NOT_CENTRED, _moments),
        after(
            "variances_only",
            "The entries off the diagonal are the mean products of two centred features.",
            lambda S, _: [[entry * (i == j) for j, entry in enumerate(row)] for i, row in enumerate(S)],
        ),
    ],
    working=_covariance_working,
)
def covariance(X: Matrix) -> Mat:
    """Return the covariance matrix of the rows, dividing by n."""
    return _moments(_centred(X))


def _first(matrix: Mat) -> Vec:
    values, vectors = _eigen(matrix)
    if values.count(values[0]) > 1:
        raise Tie("two directions tie for the greatest variance")
    return vectors[0]


@solver(
    mistakes=[
        mistake(
            "least_variance",
            "The first component has the largest eigenvalue, not the smallest.",
            lambda X: _eigen(covariance(X))[1][-1],
        ),
        mistake("not_centred", _NOT_CENTRED, lambda X: _first(_moments(X))),
        after("entries_swapped", "The entries of the eigenvector have changed places.", lambda v, _: v[::-1]),
        after(
            "sign_of_covariance",
            "The sign of the covariance says whether the direction rises or falls.",
            lambda v, _: (v[0], *scaled(-1, v[1:])),
        ),
        mistake(
            "widest_axis",
            "The direction of greatest variance need not be an axis.",
            lambda X: _first(
                tuple(tuple(entry * (i == j) for j, entry in enumerate(row)) for i, row in enumerate(covariance(X)))
            ),
        ),
    ],
    working=_eigen_working,
)
def principal_component(X: Matrix) -> Vec:
    """Return the unit direction of greatest variance, with its first non-zero entry positive. Two equal largest
    eigenvalues are a tie."""
    return _first(covariance(X))


def _shares(values: Vec) -> Vec:
    if not any(values):
        raise MathError("all the points are the same, so there is no variance to share")
    return normalized(sorted(values, reverse=True))


@solver(
    latex=r"\lambda_k / \sum_j \lambda_j",
    mistakes=[
        mistake("not_shares", "Divide each eigenvalue by their sum.", lambda X: _eigen(covariance(X))[0]),
        mistake("not_centred", _NOT_CENTRED, lambda X: _shares(_eigen(_moments(X))[0])),
        mistake(
            "feature_variances",
            "Those are the features' shares. The components' variances are the eigenvalues.",
            lambda X: _shares(tuple(row[i] for i, row in enumerate(covariance(X)))),
        ),
        after(
            "deviations",
            "The eigenvalues are the variances, so no root is taken.",
            lambda shares, _: normalized([numbers.sqrt(one) for one in shares]),
        ),
        after(
            "squared",
            "The eigenvalues are already variances, so they are not squared.",
            lambda shares, _: normalized([one * one for one in shares]),
        ),
        after("rising", "The first component has the largest share.", lambda shares, _: shares[::-1]),
    ],
    working=_eigen_working,
)
def explained_variance(X: Matrix) -> Vec:
    """Return each principal component's share of the variance, from the largest down."""
    return _shares(_eigen(covariance(X))[0])
