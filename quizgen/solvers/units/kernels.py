"""Kernels, and the learners that need only the matrix of their values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.linear import MAX_SIDE
from quizgen.expressions.matrix_values import eliminate
from quizgen.expressions.numbers import Number
from quizgen.solvers.arguments import Finite
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    NotNegative,
    Positive,
    Signs,
    Steps,
    Vec,
    Vector,
    applied,
    dot,
    manhattan_distance,
    of,
    over,
    same_length,
    slip,
    squared_distance,
    times,
    total,
    transposed,
    whole_from,
)
from quizgen.solvers.working import equals, sum_of_products, table, tex

Degree = Annotated[int, whole_from(1, 20)]


@solver(
    latex=r"(x \cdot z + c)^p",
    mistakes=[
        changed("constant_dropped", "The constant is added before the power is taken.", c=lambda _: 0),
        changed("power_dropped", "The sum is raised to the kernel's degree.", degree=lambda _: 1),
        mistake("constant_outside", "The constant is inside the power.", lambda x, z, p, c: dot(x, z) ** p + c),
        mistake(
            "terms_raised",
            "The whole sum is raised to the power, not each term.",
            lambda x, z, p, c: total(term**p for term in (*times(x, z), c)),
        ),
        mistake("multiplied", "The degree is a power, not a factor.", lambda x, z, p, c: p * (dot(x, z) + c)),
    ],
    working=lambda x, z, *_: f"The dot product is ${sum_of_products(x, z)} {equals(dot(x, z))}$.",
)
def polynomial_kernel(x: Vector, z: Vector, degree: Degree, c: Finite = 1) -> Number:
    """Return the polynomial kernel of two points."""
    same_length(x=x, z=z)
    return of("^", dot(x, z) + c, degree)


def _bell(squared: Number, spread: Number) -> Number:
    return of("exp", -over(squared, spread))


@solver(
    latex=r"\exp\left(-\frac{\lVert x - z \rVert^2}{2\sigma^2}\right)",
    mistakes=[
        mistake(
            "two_dropped", r"The exponent divides by $2\sigma^2$.", lambda x, z, s: _bell(squared_distance(x, z), s * s)
        ),
        mistake(
            "width_not_squared", r"The width $\sigma$ is squared.", lambda x, z, s: _bell(squared_distance(x, z), 2 * s)
        ),
        mistake(
            "distance_not_squared",
            "The exponent holds the squared distance.",
            lambda x, z, s: _bell(of("sqrt", squared_distance(x, z)), 2 * s * s),
        ),
        mistake(
            "manhattan",
            "Each difference is squared before they are added.",
            lambda x, z, s: _bell(manhattan_distance(x, z), 2 * s * s),
        ),
    ],
    working=lambda x, z, _: f"The squared distance from ${tex(x)}$ to ${tex(z)}$ is ${tex(squared_distance(x, z))}$.",
    range=(0, 1),
)
def rbf_kernel(x: Vector, z: Vector, sigma: Positive) -> Number:
    """Return the Gaussian (RBF) kernel of two points."""
    same_length(x=x, z=z)
    return _bell(squared_distance(x, z), 2 * sigma * sigma)


def _visits(
    K: Mat, y: Vec, epochs: int, *, zero_is_right: bool = False, is_signed: bool = True
) -> Iterator[tuple[int, Number, tuple[int, ...]]]:
    """Yield each visit's example, its score, and the counts after it."""
    same_length(K=K, its_rows=K[0], y=y)
    counts = [0] * len(y)
    for index in list(range(len(y))) * epochs:
        score = dot(times(counts, y) if is_signed else counts, K[index])
        counts[index] += y[index] * score < 0 or (score == 0 and not zero_is_right)
        yield index, score, tuple(counts)


def _counts(K: Mat, y: Vec, epochs: int, **habits: bool) -> tuple[int, ...]:
    return [(0,) * len(y), *(counts for *_, counts in _visits(K, y, epochs, **habits))][-1]


@solver(
    mistakes=[
        slip("labels_dropped", "Each term of the score has its example's label as a factor.", _counts, is_signed=False),
        slip("zero_is_right", "A score of 0 counts as a mistake.", _counts, zero_is_right=True),
        changed("extra_epoch", "That makes one pass too many.", epochs=lambda epochs: epochs + 1),
        mistake(
            "always_updates", "A count grows only when its example is misclassified.", lambda _, y, n: (n,) * len(y)
        ),
    ],
    working=lambda K, y, epochs: table(
        ("example", "label", "score", r"$\alpha$ afterwards"),
        [(index + 1, y[index], score, counts) for index, score, counts in _visits(K, y, epochs)],
    ),
)
def kernel_perceptron(K: Matrix, y: Signs, epochs: Steps) -> tuple[int, ...]:
    """Return how often each example is misclassified by a kernel perceptron with no bias, which visits them in order.
    `K` is their kernel matrix, and a score of 0 is a mistake."""
    return _counts(K, y, epochs)


def _regularized(K: Mat, lam: Number) -> Mat:
    return tuple(tuple(entry + lam * (i == j) for j, entry in enumerate(row)) for i, row in enumerate(K))


def _solved(A: Mat, y: Vec) -> Vec:
    same_length(K=A, its_rows=A[0], y=y)
    if len(A) > MAX_SIDE or not (solution := eliminate(A, [[target] for target in y])[1]):
        raise MathError(f"kernel_ridge needs K + λI to have an inverse, and at most {MAX_SIDE} rows")
    return transposed(solution)[0]


@solver(
    latex=r"(K + \lambda I)^{-1} y",
    mistakes=[
        changed("penalty_ignored", r"$\lambda$ is added to the diagonal of $K$.", lam=lambda _: 0),
        mistake("not_inverted", "Multiply by the inverse.", lambda K, y, lam: applied(_regularized(K, lam), y)),
        mistake(
            "added_everywhere",
            r"$\lambda$ is added to the diagonal only.",
            lambda K, y, lam: _solved(tuple(tuple(entry + lam for entry in row) for row in K), y),
        ),
    ],
    working=lambda K, y, lam: rf"Solve ${tex(_regularized(K, lam))}\, \alpha = {tex(transposed([y]))}$.",
)
def kernel_ridge(K: Matrix, y: Vector, lam: NotNegative) -> Vec:
    """Return the dual weights of kernel ridge regression, from the kernel matrix of the examples."""
    return _solved(_regularized(K, lam), y)
