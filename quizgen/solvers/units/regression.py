"""Linear regression and its gradient. No intercept is added: give X a column of ones for one."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.linear import MAX_SIDE
from quizgen.expressions.matrix_values import eliminate
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.ties import Tie
from quizgen.solvers.calls import SolverMistake, mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    NotNegative,
    OpenVector,
    Vec,
    Vector,
    after,
    applied,
    dot,
    gram,
    instead,
    mean,
    minus,
    of,
    over,
    plus,
    same_length,
    scaled,
    times,
    transposed,
)
from quizgen.solvers.working import equals, factor, multiple, table, tex


def _normal_equations(X: Mat, y: Vec, lam: Number = 0) -> tuple[Mat, Vec]:
    same_length(X=X, y=y)
    if len(X[0]) > MAX_SIDE:
        raise MathError(f"a regression may have at most {MAX_SIDE} features")
    products = gram(transposed(X))
    penalized = tuple(tuple(entry + lam * (i == j) for j, entry in enumerate(row)) for i, row in enumerate(products))
    return penalized, applied(transposed(X), y)


def _solved(left: Mat, right: Vec) -> Vec:
    if not (solution := eliminate(left, transposed([right]))[1]):
        raise Tie("the columns of X are linearly dependent, so many weights tie for the best fit")
    return transposed(solution)[0]


def _fit_working(X: Mat, y: Vec, lam: Number = 0) -> str:
    left, right = _normal_equations(X, y, lam)
    matrix = r"(X^\top X + \lambda I)" if lam else r"X^\top X"
    return (
        rf"The gradient is zero where ${matrix}\, w = X^\top y$, which here is "
        rf"${tex(left if len(right) > 1 else left[0][0])}\, w = "
        rf"{tex(transposed([right]) if len(right) > 1 else right[0])}$."
    )


def _diagonal_only(X: Mat, y: Vec, lam: Number = 0) -> Vec:
    left, right = _normal_equations(X, y, lam)
    return tuple(over(entry, left[i][i]) for i, entry in enumerate(right))


def _determinant_dropped(X: Mat, y: Vec, lam: Number = 0) -> Vec | None:
    left, right = _normal_equations(X, y, lam)
    return scaled(eliminate(left, [()] * len(left))[0], _solved(left, right)) if len(left) == 2 else None


_FIT_MISTAKES: list[SolverMistake] = [
    mistake(
        "not_inverted",
        r"Multiply $X^\top y$ by the inverse of the matrix.",
        lambda *given: applied(*_normal_equations(*given)),
    ),
    mistake(
        "right_side_only",
        r"That is $X^\top y$. The equations are still to be solved.",
        lambda *given: _normal_equations(*given)[1],
    ),
    mistake("features_apart", "The weights are fitted together: the entries off the diagonal matter.", _diagonal_only),
    mistake("determinant_dropped", "The inverse of a 2×2 matrix divides by its determinant.", _determinant_dropped),
]


@solver(latex=r"(X^\top X)^{-1} X^\top y", mistakes=_FIT_MISTAKES, working=_fit_working)
def least_squares(X: Matrix, y: Vector) -> Vec:
    """Return the weights with the least sum of squared errors. Dependent columns are a tie."""
    return _solved(*_normal_equations(X, y))


@solver(
    latex=r"(X^\top X + \lambda I)^{-1} X^\top y",
    mistakes=[
        changed("penalty_ignored", "That is the least-squares fit, with no penalty.", lam=lambda _: 0),
        changed("penalty_subtracted", r"The penalty adds $\lambda I$, and does not subtract it.", lam=lambda lam: -lam),
        changed("penalty_doubled", "The 2 from the derivative is in both terms, and cancels.", lam=lambda lam: 2 * lam),
        changed(
            "penalty_halved",
            "The sum of squares and the penalty carry the same factor 2.",
            lam=lambda lam: over(lam, 2),
        ),
        changed(
            "penalty_squared",
            r"The weights are squared in the penalty, and $\lambda$ is not.",
            lam=lambda lam: lam * lam,
        ),
        instead(
            "mean_for_sum",
            "The penalty is added to the sum of squares, not to their mean.",
            lambda X, y, lam: (X, y, lam * len(X)),
        ),
        mistake(
            "penalty_on_right",
            r"The penalty changes $X^\top X$, not $X^\top y$.",
            lambda X, y, lam: _solved(gram(transposed(X)), plus(applied(transposed(X), y), [lam] * len(X[0]))),
        ),
        *_FIT_MISTAKES[1:],
    ],
    working=_fit_working,
)
def ridge(X: Matrix, y: Vector, lam: NotNegative) -> Vec:
    """Return the weights that minimize the sum of squared errors plus `lam` times the sum of squared weights."""
    return _solved(*_normal_equations(X, y, lam))


def _residuals(X: Mat, y: Vec, w: Vec) -> Vec:
    same_length(X=X, y=y)
    same_length(a_row_of_X=X[0], w=w)
    return minus(applied(X, w), y)


def _residual_table(X: Mat, y: Vec, w: Vec) -> str:
    rows = zip(X, applied(X, w), y, _residuals(X, y, w), strict=True)
    return table(("$x$", r"$w \cdot x$", "$y$", r"$w \cdot x - y$"), rows)


def _error_working(X: Mat, y: Vec, w: Vec) -> Iterator[str]:
    yield _residual_table(X, y, w)
    squares = " + ".join(f"{factor(one)}^2" for one in _residuals(X, y, w))
    yield rf"The mean of the squares is $\frac{{{squares}}}{{{len(X)}}} {equals(mse(X, y, w))}$."


def _gradient_working(X: Mat, y: Vec, w: Vec) -> Iterator[str]:
    yield _residual_table(X, y, w)
    terms = " + ".join(multiple(factor(one), x) for one, x in zip(_residuals(X, y, w), X, strict=True))
    yield (
        f"Each example's residual scales its features: ${terms} {equals(applied(transposed(X), _residuals(X, y, w)))}$."
    )


_SUM_FOR_MEAN = "The error is a mean, so divide by the number of examples."


@solver(
    latex=r"\frac{1}{n}\sum_i (w \cdot x_i - y_i)^2",
    mistakes=[
        after("sum_for_mean", _SUM_FOR_MEAN, lambda value, X, *_: value * len(X)),
        after("half_added", "This error has no factor of one half.", lambda value, *_: over(value, 2)),
        after("n_minus_1", "Divide by $n$, not by $n - 1$.", lambda value, X, *_: over(value * len(X), len(X) - 1)),
        after("root_taken", "That is the root of the mean squared error.", lambda value, *_: of("sqrt", value)),
        mistake(
            "not_squared",
            "Each residual is squared.",
            lambda *given: mean([numbers.absolute(one) for one in _residuals(*given)]),
        ),
        mistake(
            "mean_squared",
            "Square each residual, and then take the mean.",
            lambda *given: mean(_residuals(*given)) ** 2,
        ),
    ],
    working=_error_working,
    range=(0, INF),
)
def mse(X: Matrix, y: Vector, w: OpenVector) -> Number:
    """Return the mean squared error of the predictions `X @ w`."""
    return mean(times(residuals := _residuals(X, y, w), residuals))


@solver(
    latex=r"\frac{2}{n}\sum_i (w \cdot x_i - y_i)\, x_i",
    mistakes=[
        after("two_dropped", "The derivative of a square brings a factor 2.", lambda g, *_: scaled(over(1, 2), g)),
        after("sum_for_mean", _SUM_FOR_MEAN, lambda g, X, *_: scaled(len(X), g)),
        after(
            "sign_flipped",
            r"The residual in the gradient is $w \cdot x - y$, in that order.",
            lambda g, *_: scaled(-1, g),
        ),
        mistake(
            "features_dropped",
            "By the chain rule, each residual is multiplied by its example's features.",
            lambda X, y, w: [2 * mean(_residuals(X, y, w))] * len(w),
        ),
    ],
    working=_gradient_working,
)
def mse_gradient(X: Matrix, y: Vector, w: OpenVector) -> Vec:
    """Return the gradient of `mse` in w."""
    residuals = _residuals(X, y, w)
    return tuple(over(2 * dot(column, residuals), len(X)) for column in transposed(X))
