"""Symbolic gradients against finite differences of the same expression, worked on lists of numbers."""

import numpy as np
import pytest

from quizgen.expressions import numbers
from quizgen.expressions.codec import freeze, thaw_formula
from quizgen.expressions.formulas import symbol
from quizgen.expressions.functions import at
from quizgen.expressions.language import parse
from quizgen.expressions.shapes import Shape, misfit
from quizgen.solvers.calculator import as_python
from quizgen.solvers.matrix_calculus import matrix_gradient

SHAPES = {"X": Shape("n", "d"), "A": Shape("d", "d"), "y": Shape("n"), "w": Shape("d"), "x": Shape("d"), "c": None}
SYMBOLS = {name: symbol(name, shape=shape) for name, shape in SHAPES.items()}
CHANCE = np.random.default_rng(0)
POINT = {"X": CHANCE.normal(size=(4, 3)), "A": CHANCE.normal(size=(3, 3)) + 3 * np.eye(3), "y": CHANCE.normal(size=4)}
POINT |= {"w": CHANCE.normal(size=3), "x": CHANCE.normal(size=3), "c": np.array(0.7)}


def exact(value):
    return tuple(map(exact, value)) if np.ndim(value) else numbers.number(float(value))


def value(source, point):
    return np.array(as_python(parse(source).evaluate({name: exact(entry) for name, entry in point.items()})), float)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("norm(X @ w - y)^2 / len(y) + c * norm(w, 1)", "w"),
        ("w @ A @ w + norm(w) * dot(x, w)", "w"),
        ("-dot(y, ln(sigmoid(X @ w))) - dot(1 - y, ln(1 - sigmoid(X @ w)))", "w"),
        ("mean(tanh(X @ w + c)^3 / (2 + exp(y)))", "c"),
        ("ln(sum(exp(X @ w))) - dot(y, softmax(X @ w))", "w"),
        ("dot(x, relu(A @ relu(A @ w)))", "A"),
        ("ln(det(A)) + x @ inverse(A) @ w + det(A) * trace(A @ outer(x, w))", "A"),
        ("norm(X @ A - outer(y, x))^2 + trace(X.T @ diag(y * y) @ X)", "X"),
        ("w @ diag(w) @ x / dot(w, w)", "w"),
        ("max(0, 1 - c * dot(w, x)) + sum(max(X @ w, y))", "w"),
        ("dot(w, x)^2 if dot(w, w) > 0.1 else 0", "w"),
        ("X.T @ (sigmoid(X @ w) - y) + c * w", "w"),
        ("softmax(A @ w) * dot(x, w) + x * dot(w, w)", "w"),
    ],
)
def test_a_gradient_agrees_with_finite_differences(source, name):
    formula = matrix_gradient(parse(source).evaluate(SYMBOLS, trace=True), SYMBOLS[name])
    arrays = tuple((key, shape) for key, shape in SHAPES.items() if shape)
    stored = thaw_formula(freeze(formula), ("c", "n", "d"), arrays)
    found = np.array(as_python(at(stored, **{key: exact(entry) for key, entry in POINT.items()})), float)
    slopes = []
    for index in np.ndindex(POINT[name].shape):
        nudge = np.zeros(POINT[name].shape)
        nudge[index] = 1e-5
        above, below = (value(source, POINT | {name: POINT[name] + side}) for side in (nudge, -nudge))
        slopes.append((above - below) / 2e-5)
    assert not misfit(formula) and found == pytest.approx(np.array(slopes).T.reshape(found.shape), abs=1e-6)
