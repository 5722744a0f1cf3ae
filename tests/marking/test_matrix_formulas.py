"""Typed formulas in vectors and matrices, and formulas with cases."""

import json
import random

import pytest

import quizgen
from quizgen.banks import load_question
from quizgen.marking.parts import mark_parts, read_as
from quizgen.marking.stored_rules import Causes, causes_from_json, rule_from_json, rule_to_json
from quizgen.variants.generator import VariantGenerator
from tests.writing import write

RIGHT, WRONG, WAITS = "correct", "incorrect", "unreadable"
SYMBOLS = {"X": "matrix(n, d)", "A": "matrix(d, d)", "B": "matrix(d, d)", "y": "vector(n)", "lambda": (0.1, 5)}
SYMBOLS |= {"w": "vector(d)", "x": "vector(d)", "Sigma": 'matrix(d, d, "positive_definite")', "s": 'scalar("signs")'}


def drawn(tmp_path, text):
    write(tmp_path / "q.yaml", text)
    return VariantGenerator(load_question("q", [tmp_path]), "test").draw("A")


def verdicts(key, typed, symbols=SYMBOLS):
    return {answer: quizgen.mark_formula(answer, key, symbols=symbols).verdict for answer in typed}


def test_every_labelled_formula_gets_its_verdict(shared, tmp_path):
    for line in (shared / "matrix_formulas.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        question = {"symbols": case["symbols"], "parts": {"a": {"kind": "formula", "answer": case["key"]}}}
        (part,) = drawn(tmp_path, json.dumps(question)).parts
        assert mark_parts({"a": part.rule}, {"a": case["typed"]})["a"].verdict == (RIGHT if case["right"] else WRONG), (
            case
        )


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        (
            "2X^T(Xw-y) + 2 lambda w",
            {"2*X.T @ (X @ w - y) + 2*λ*w": RIGHT, "2Xᵀ(Xw−y)+2λw": RIGHT, "2X^T(Xw-y)+2λ": WRONG},
        ),
        (
            "2X^T(Xw-y)",
            {"2(Xw-y)^T X": RIGHT, "∇J = 2*X'*(X*w-y)": RIGHT, "2(Xw-y)X^T": WRONG, "2X^T(Xw-y) = 0": WAITS},
        ),
        (
            "X^T(Xw-y)/n",
            {r"\frac{1}{n}\mathbf{X}^\top(\mathbf{X}\mathbf{w}-\mathbf{y})": RIGHT, "1/n X^T(Xw-y)": RIGHT},
        ),
        ("X^T(Xw-y)/n", {"X^T(Xw-y)/d": WRONG, "1/2n X^T(Xw-y)": WRONG, "sum_i x_i(w x_i - y_i)/n": WAITS}),
        ("(X^TX + lambda I)^-1 X^T y", {r"(X^TX + \lambda I_d)^{-1}X^\top y": RIGHT, "(X^TX + λ)^-1 X^T y": WRONG}),
        ("(X^TX + lambda I)^-1 X^T y", {"np.linalg.inv(X.T @ X + lambda*eye(d)) @ X.T @ y": RIGHT}),
        ("(X^TX)^-1 X^T y", {"X^T y / (X^T X)": WAITS, "X^T (X X^T)^-1 y": WRONG, "X^-1 y": WRONG}),
        ("w^T x", {"w·x": RIGHT, r"w \cdot x": RIGHT, "⟨w, x⟩": RIGHT, "tr(x w^T)": RIGHT, "wx": WAITS, "w⊙x": WRONG}),
        (
            "w^T w",
            {"||w||^2": RIGHT, r"\|w\|_2^2": RIGHT, "‖w‖₂²": RIGHT, "|w|^2": RIGHT, "w^2": WAITS, "||w||_1^2": WRONG},
        ),
        ("x w^T x", {"(w·x) x": RIGHT, "x x^T w": RIGHT, "w x^T x": WRONG}),
        ("(w^T x) A", {"A w^T x": RIGHT, "A^T w^T x": WAITS}),
        ("A B", {"A@B": RIGHT, "(B^T A^T)^T": RIGHT, "BA": WRONG, "A⊙B": WRONG, "A*B": WAITS}),
        ("A^-1 x", {"A^{-1}x": RIGHT, "A^{-T}x": WRONG, "(x^T A^{-T})^T": RIGHT, "A A^-2 x": RIGHT}),
        ("ln(det(Sigma))", {"ln|Σ|": RIGHT, r"-\log\det(\Sigma^{-1})": RIGHT, "ln tr(Σ)": WRONG}),
        ("Sigma^-1 x", {"(Σ^T)^-1 x": RIGHT, "x^T Σ^-1": RIGHT}),
        (
            "sigmoid(Xw) ⊙ (1 - sigmoid(Xw))",
            {"σ(Xw).*σ(-Xw)": RIGHT, "σ(Xw)(1-σ(Xw))": RIGHT, "diag(σ(Xw))σ(-Xw)": RIGHT},
        ),
        ("x ⊙ (1 - w ⊙ w)", {"x.*(1 - w.^2)": RIGHT, "x - w.*w./(1./x)": RIGHT}),
        ("A A", {"A^2": RIGHT, "A.^2": WRONG}),
        ("sum(y)/n", {"1^T y/n": RIGHT, "mean(y)": RIGHT, r"y^T\mathbf{1}/n": RIGHT}),
        ("w ⊙ (x > 0)", {"w ⊙ 1[x>0]": RIGHT, r"w \odot \mathbb{1}(x \geq 0)": RIGHT, "w ⊙ (x < 0)": WRONG}),
        (
            "-s x if s w^T x < 1 else 0",
            {"-sx if s w·x < 1, 0 otherwise": RIGHT, "-(x/s) 1[1 - s w^T x > 0]": RIGHT, "-s x": WRONG},
        ),
    ],
)
def test_verdicts(key, expected):
    assert verdicts(key, expected) == expected


def test_a_formula_with_cases_is_read_in_each_usual_notation():
    expected = {
        "1 - z if z < 1 else 0": RIGHT,
        "0 if z >= 1, 1-z otherwise": RIGHT,
        "L = 1-z for z <= 1; 0 for z > 1": RIGHT,
        "{1-z, if z<1; 0, otherwise}": RIGHT,
        r"\begin{cases} 1-z & z \le 1 \\ 0 & \text{otherwise} \end{cases}": RIGHT,
        "(1-z) I(z<1)": RIGHT,
        "(1 - z + |1 - z|)/2": RIGHT,
        "0 if z > 1 else 1 - z if -9 < z <= 1 or z < 0 else 7": RIGHT,
        "1 - z if z < 0 else 0": WRONG,
        "1 - z if z < 1": WRONG,
        "1 - z if positive": WAITS,
    }
    assert verdicts("max(0, 1 - z)", expected, {"z": (-3, 3)}) == expected


def rewritten(term, chance, is_valid):
    """Return the text of a square matrix with one identity applied to it, or one that only looks like an identity."""
    valid = (
        "(({})^T)^T",
        "inv(inv({}))",
        "(B^-1 B ({}))",
        "(A^-T A^T ({}) I)",
        "(({}) + BA - (A^T B^T)^T)",
        "(2({}) - ({}))",
    )
    invalid = ("(B ({}) B^-1)", "(A^-1 A^T ({}))", "(({}) + BA - (B^T A^T)^T)", "(({}) ⊙ I)", "(({}) + λI - λ)")
    return chance.choice(valid if is_valid else invalid).replace("{}", term)


@pytest.mark.parametrize(
    ("frame", "matrix"),
    [
        ("inv(M) X^T y", "X^T X + λI"),
        ("M x", "A + A^T"),
        ("x^T M w", "A"),
        ("2 M w - 2X^T y", "X^T X + I"),
        ("M", "Σ^-1 A"),
    ],
)
def test_seeded_rewritings_get_the_right_verdicts(frame, matrix):
    chance = random.Random(frame)
    for is_valid in (True, False) * 3:
        changed = rewritten(rewritten(matrix, chance, True), chance, is_valid)
        typed, key = frame.replace("M", f"({changed})"), frame.replace("M", f"({matrix})")
        assert verdicts(key, [typed]) == {typed: RIGHT if is_valid else WRONG}


RIDGE = """
    symbols: {X: "matrix(n, d)", y: vector(n), w: vector(d), lambda: [0.1, 5]}
    steps:
      loss: norm(X @ w - y)^2 + lambda * norm(w)^2
      slope: diff(loss, w)
      ridge: root(slope, w)
      here: at(slope, X=[[1, 2], [3, 4], [0, 1]], y=[1, 2, 3], w=[1, -1], lambda=2)
    parts:
      slope: {kind: formula, answer: slope}
      ridge: {kind: formula, answer: ridge}
      here: {kind: matrix, answer: here}
"""


def test_a_derivation_has_textbook_keys_named_mistakes_and_follow_through_once_stored(tmp_path):
    variant, causes = drawn(tmp_path, RIDGE), Causes()
    shown = [r"$2 X^\top (X w - y) + 2 \lambda w$", r"$(X^\top X + \lambda I)^{-1} X^\top y$"]
    assert [part.shown_answer for part in variant.parts[:2]] == shown and variant.parts[2].answer == "[-18, -44]"
    stored = json.loads(json.dumps({part.id: rule_to_json(part.rule, causes) for part in variant.parts}))
    rules = {name: rule_from_json(rule, causes_from_json(causes.to_json())) for name, rule in stored.items()}
    assert rules == {part.id: part.rule for part in variant.parts}
    slips = {"X^T(Xw-y) + λw": "factor_2_lost", "2X(Xw-y) + 2λw": "transpose_lost", "2(Xw-y)X^T + 2λw": "order_swapped"}
    for typed, name in slips.items():
        assert mark_parts(rules, {"slope": typed})["slope"].mistakes == (f"slope.{name}",)
    marks = mark_parts(rules, {"slope": "2X^T(Xw-y) + λw", "ridge": "(2X^TX + λI)^-1 2X^Ty", "here": "-20, -42"})
    assert [(mark.credit, mark.followed) for mark in marks.values()] == [(0, False), (1, True), (1, True)]
    assert "n×d cannot be multiplied by n×1" in read_as(rules["slope"], "X(Xw-y)").problem
    assert "n×d cannot be multiplied by n×1" in mark_parts(rules, {"slope": "X(Xw-y)"})["slope"].feedback


def test_the_transpose_of_a_gradient_in_a_matrix_is_right(tmp_path):
    text = """
        symbols: {W: "matrix(m, d)", x: vector(d), y: vector(m)}
        parts: {g: {kind: formula, answer: "diff(norm(W @ x - y)^2 / 2, W)"}}
    """
    (part,) = drawn(tmp_path, text).parts
    assert [mark_parts({"g": part.rule}, {"g": typed})["g"].credit for typed in ("(Wx-y)x^T", "x(Wx-y)^T")] == [1, 1]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("X @ w - y", "X @ y - y", "n×d cannot be multiplied by n×1"),
        ("X @ w - y", "X @ w - [1, 2]", "meets a list of numbers"),
        ("vector(n)", "vector(3)", "each size must be a name"),
        ('"matrix(n, d)"', "'matrix(n, d, \"symmetric\")'", "one name for both"),
        ("root(slope, w)", "root(slope, w, transpose(X) @ y)", "is not zero"),
        ("w=[1, -1]", "w=[1, -1, 0]", "is not d×1"),
    ],
)
def test_a_fault_in_the_file_is_named(run, tmp_path, right, wrong, message):
    assert message in run("preview", write(tmp_path / "q.yaml", RIDGE.replace(right, wrong)), status=1).output
