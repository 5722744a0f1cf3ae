"""Arithmetic on vectors and matrices means what numpy's does, or is refused."""

import numpy as np
import pytest

import quizgen
from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.solvers.calculator import as_python
from tests.writing import write

VALUES = {"A": ((1, 2, 4), (3, 8, 5)), "S": ((1, 2), (3, 8)), "b": (10, 100), "y": (1, 0, 1), "guess": (1, 1, 1)}
REDUCING = ("sum", "prod", "mean", "median", "min", "max", "var", "std", "argmax", "argmin")
NUMPY = {name: getattr(np, name) for name in (*REDUCING, "any")}
NUMPY |= {"norm": np.linalg.norm, "transpose": np.transpose, "power": np.power, "true": True}


@pytest.mark.parametrize(
    "source",
    [
        *(f"{name}(A, axis={axis})" for name in (*REDUCING, "norm") for axis in (0, 1, -1)),
        *(
            "S + [b]",
            "S + transpose([b])",
            "[b] * transpose([y])",
            "A - [mean(A, axis=0)]",
            "A / sum(A, axis=1, keepdims=true)",
        ),
        *(
            "var(y)",
            "std(y, ddof=1)",
            "var(A, axis=0, ddof=1)",
            "power(S, 2)",
            "A ** 2",
            "A.T @ b",
            "any(A > 4, axis=0)",
        ),
        *(
            "A[1, 2]",
            "A[:, 1]",
            "A[0, :]",
            "A[:, 1:]",
            "A[-1, -1]",
            "A[:, [0, 2]]",
            "y[[2, 1]]",
            "A[:, y == 1]",
            "guess[y != guess]",
        ),
        *(
            "y * (guess == 1)",
            "y * (guess == y)",
            "sum(y == guess)",
            "mean(y != guess)",
            "y > 0",
            "y < guess",
            "1 - (A >= 3)",
        ),
    ],
)
def test_it_is_what_numpy_gives(source):
    expected = eval(source, NUMPY | {name: np.array(value) for name, value in VALUES.items()})
    found = np.array(as_python(parse(source).evaluate(VALUES)), dtype=float)
    assert found.shape == np.shape(expected) and found == pytest.approx(np.array(expected, dtype=float))


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("S @ S + b", r"\[b\] .* each row, or transpose\(\[b\]\) .* each column"),
        ("S - mean(S)", "each row"),
        ("max(S, b)", "each row"),
        ("S > b", "each row"),
        ("S^2", "A @ A"),
        ("S^-1", r"inverse\(A\)"),
        ("y @ transpose(y)", "outer"),
        ("y @ y.T", "outer"),
        ("[0] * 3", "does not repeat"),
        ("y in [0, 1]", "each entry"),
        ("1 if y == 1 else 0", r"any\(…\) or all"),
        ("A[[0, 1], [1, 2]]", "only one index"),
        ("A[y == 1]", "a mask of 3"),
        ("sum(y, axis=1)", "no axis 1"),
        ("A + S", "differ in length"),
    ],
)
def test_what_has_two_meanings_is_refused_with_both_spellings(source, advice):
    with pytest.raises(MathError, match=advice):
        parse(source).evaluate(VALUES)


def test_two_lists_are_equal_as_wholes_and_softmax_takes_an_axis():
    assert quizgen.solve("[[1, 2] == [1, 2], [1, 2] != [1, 3], 0 < [1, 5] < 3]") == [True, True, [True, False]]
    assert quizgen.solve("softmax([[0, 1], [0, 1]], axis=0)") == [[0.5, 0.5], [0.5, 0.5]]


def test_arithmetic_on_a_step_that_compares_whole_lists_is_refused(run, tmp_path):
    steps = "steps: {y: '[1, 0]', guess: '[1, 1]', hit: y == guess, masked: y * hit}\n"
    file = write(tmp_path / "q.yaml", steps + "parts: {m: {kind: matrix, answer: masked}}")
    assert "compares two whole lists" in run("preview", file, status=1).output
