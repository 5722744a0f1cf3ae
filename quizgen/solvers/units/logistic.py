"""Logistic regression, with labels 0 and 1. No intercept is added: give X a column of ones for one."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.expressions import numbers
from quizgen.expressions.numbers import INF, Number
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Bits,
    Mat,
    Matrix,
    OpenVector,
    Vec,
    after,
    applied,
    logistic,
    mean,
    minus,
    of,
    over,
    same_length,
    scaled,
    times,
    transposed,
)
from quizgen.solvers.working import equals, factor, multiple, table

_SUM_FOR_MEAN = "The loss is a mean, so divide by the number of examples."
_SIGN_IN_SIGMOID = changed(
    "sigmoid_sign", r"The sigmoid is $1/(1 + e^{-z})$, with a minus sign in the exponent.", w=lambda w: scaled(-1, w)
)


def _probabilities(X: Mat, y: Vec, w: Vec) -> Vec:
    same_length(X=X, y=y)
    same_length(a_row_of_X=X[0], w=w)
    return tuple(map(logistic, applied(X, w)))


def _losses(X: Mat, y: Vec, w: Vec) -> Vec:
    same_length(X=X, y=y)
    same_length(a_row_of_X=X[0], w=w)
    # This form keeps its digits where the probability of the label is nearly 0.
    return tuple(of("ln", 1 + of("exp", -z if label else z)) for z, label in zip(applied(X, w), y, strict=True))


def _weighted_mean(X: Mat, errors: Vec) -> Vec:
    return scaled(over(1, len(X)), applied(transposed(X), errors))


def _loss_working(X: Mat, y: Vec, w: Vec) -> str:
    chances = _probabilities(X, y, w)
    of_label = [p if label else 1 - p for p, label in zip(chances, y, strict=True)]
    rows = zip(X, y, applied(X, w), chances, of_label, _losses(X, y, w), strict=True)
    return table(("$x$", "$y$", r"$z = w \cdot x$", r"$\sigma(z)$", "$P(y)$", r"$-\ln P(y)$"), rows)


def _gradient_working(X: Mat, y: Vec, w: Vec) -> Iterator[str]:
    chances = _probabilities(X, y, w)
    errors = minus(chances, y)
    rows = zip(X, y, applied(X, w), chances, errors, strict=True)
    yield table(("$x$", "$y$", r"$z = w \cdot x$", r"$\sigma(z)$", r"$\sigma(z) - y$"), rows)
    terms = " + ".join(multiple(factor(error), x) for error, x in zip(errors, X, strict=True))
    yield f"Each example's error scales its features: ${terms} {equals(applied(transposed(X), errors))}$."


@solver(
    latex=r"-\frac{1}{n}\sum_i \ln P(y_i \mid x_i)",
    mistakes=[
        after("sum_for_mean", _SUM_FOR_MEAN, lambda loss, X, *_: loss * len(X)),
        after("log_base_2", "The loss takes natural logarithms.", lambda loss, *_: over(loss, numbers.ln(2))),
        after(
            "log_base_10",
            "The loss takes natural logarithms, not base 10.",
            lambda loss, *_: over(loss, numbers.ln(10)),
        ),
        after("sign_dropped", "The loss is the negative of the mean log-likelihood.", lambda loss, *_: -loss),
        _SIGN_IN_SIGMOID,
        changed("labels_ignored", r"An example with $y = 0$ costs $-\ln(1 - \sigma(z))$.", y=lambda y: (1,) * len(y)),
        mistake(
            "zeros_dropped",
            "The examples with $y = 0$ add to the loss too.",
            lambda X, y, w: mean(times(_losses(X, y, w), y)),
        ),
        mistake(
            "squared_error",
            "That is the mean squared error, not the logistic loss.",
            lambda X, y, w: mean([error**2 for error in minus(_probabilities(X, y, w), y)]),
        ),
    ],
    working=_loss_working,
    range=(0, INF),
)
def logistic_loss(X: Matrix, y: Bits, w: OpenVector) -> Number:
    """Return the mean cross-entropy of the probabilities `sigmoid(X @ w)`, in natural logarithms."""
    return mean(_losses(X, y, w))


def _with_slope(X: Mat, y: Vec, w: Vec) -> Vec:
    chances = _probabilities(X, y, w)
    return _weighted_mean(X, times(minus(chances, y), [p * (1 - p) for p in chances]))


@solver(
    latex=r"\frac{1}{n}\sum_i \left(\sigma(w \cdot x_i) - y_i\right) x_i",
    mistakes=[
        after("sum_for_mean", _SUM_FOR_MEAN, lambda g, X, *_: scaled(len(X), g)),
        after(
            "sign_flipped",
            "That is the gradient of the log-likelihood; the loss is its negative.",
            lambda g, *_: scaled(-1, g),
        ),
        _SIGN_IN_SIGMOID,
        mistake(
            "sigmoid_dropped",
            r"The error is $\sigma(z) - y$, not $z - y$.",
            lambda X, y, w: _weighted_mean(X, minus(applied(X, w), y)),
        ),
        mistake(
            "slope_kept",
            r"The factor $\sigma(1 - \sigma)$ cancels against the derivative of the logarithm.",
            _with_slope,
        ),
        mistake(
            "features_dropped",
            "By the chain rule, each error is multiplied by its example's features.",
            lambda X, y, w: [mean(minus(_probabilities(X, y, w), y))] * len(w),
        ),
    ],
    working=_gradient_working,
)
def logistic_gradient(X: Matrix, y: Bits, w: OpenVector) -> Vec:
    """Return the gradient of `logistic_loss` in w."""
    return _weighted_mean(X, minus(_probabilities(X, y, w), y))
