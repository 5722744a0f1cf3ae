"""Where each slip in a gradient, and in solving for its zero, leads on ridge regression."""

import pytest

from quizgen.expressions.formulas import symbol
from quizgen.expressions.language import parse
from quizgen.expressions.shapes import Shape
from quizgen.solvers.matrix_calculus import GRADIENT_SLIPS, ROOT_SLIPS, gathered

SHAPES = {"X": Shape("n", "d"), "y": Shape("n"), "w": Shape("d"), "c": None}
SYMBOLS = {name: symbol(name, shape=shape) for name, shape in SHAPES.items()}
GRADIENT, ROOT = "2 * X.T @ (X @ w - y) + 2 * c * w", "inverse(X.T @ X) @ (X.T @ y)"


def formula(source):
    return gathered(parse(source).evaluate(SYMBOLS, trace=True))


@pytest.mark.parametrize(
    ("right", "name", "wrong"),
    [
        (GRADIENT, "factor_2_lost", "X.T @ (X @ w - y) + c * w"),
        (GRADIENT, "factor_2_added", "4 * X.T @ (X @ w - y) + 4 * c * w"),
        (GRADIENT, "transpose_lost", "2 * X @ (X @ w - y) + 2 * c * w"),
        (GRADIENT, "term_dropped", "2 * X.T @ (X @ w - y)"),
        (ROOT, "inverse_lost", "X.T @ X @ X.T @ y"),
        ("inverse(X.T @ X) @ X.T", "order_swapped", "X.T @ inverse(X.T @ X)"),
    ],
)
def test_a_slip_changes_one_thing(right, name, wrong):
    _, slip = (GRADIENT_SLIPS if right == GRADIENT else ROOT_SLIPS)[name]
    assert gathered(slip(formula(right))) == formula(wrong)
