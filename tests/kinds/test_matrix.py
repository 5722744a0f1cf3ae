import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.banks import load_question
from quizgen.marking.kinds.matrix import MatrixRule
from quizgen.marking.parts import mark_part, read_as
from quizgen.marking.tolerances import Tolerance
from quizgen.variants.generator import VariantGenerator
from tests.targets.built import table
from tests.writing import previews, roster, write

THREE = Tolerance("sigfigs", "3")
VECTOR, SQUARE = MatrixRule("[1, -2]"), MatrixRule("[[1, 2], [3, 4]]")
GRADIENT = """
params: {w: '[1, 2]'}
steps:
  g: 2 * w - [1, 2]
  stepped: w - g / 2
mistakes:
  no_factor: {set: {g: 'w - [1, 2]'}, say: The square gives a factor of 2., credit: 0.25}
  sign: {set: {g: '[1, 2] - 2 * w'}, say: That is the descent direction.}
prompt: Let $f(w) = w_1^2 + w_2^2 - w_1 - 2 w_2$ and $w = (<< w >>)$.
parts:
  gradient: {kind: matrix, answer: g, ask: Give the gradient.}
  step: {kind: matrix, answer: stepped, ask: Take a step at the rate 0.5.}
"""


def outcome(rule, typed):
    mark = mark_part(rule, typed)
    return mark.verdict if mark.verdict != "incorrect" else mark.credit


@pytest.mark.parametrize(
    "typed",
    [
        *("[1, -2]", "(1, -2)", "1, -2", "1 -2", "[1 -2]", "[1; -2]", "(1, −2)^T", "[1,-2]ᵀ", "[[1], [-2]]", "<1, -2>"),
        *("[ 1. -2.]", "array([ 1., -2.])", "np.array([1, -2], dtype=int)", "tensor([ 1., -2.])", "c(1, -2)"),
        *(r"\begin{bmatrix} 1 \\ -2 \end{bmatrix}", r"$\nabla f = \left(1, -2\right)^\top$", "w = [2/2, 1 - 3]."),
        *("[1,0; -2,0]", "[1,0 & -2,0]", "1/2 [2, -4]", "[3, -6]/3", "-(-1, 2)", "[ 1.e+00 -2.e+00]", "1\n-2"),
    ],
)
def test_a_vector_is_read_in_every_usual_notation(typed):
    assert outcome(VECTOR, typed) == "correct"


@pytest.mark.parametrize(
    "typed",
    [
        *("[1, 2; 3, 4]", "[[1,2],[3,4]]", "[1 2; 3 4]", "[[1 2]\n [3 4]]", "1 2\n3 4", "((1, 2), (3, 4))"),
        *("array([[1., 2.],\n       [3., 4.]])", "[1 3; 2 4]^T", "[1 3; 2 4]'", "[1, 2], [3, 4]"),
        *(
            r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ \end{pmatrix}",
            r"\left[\begin{array}{cc}1&2\\3&\frac{8}{2}\end{array}\right]",
        ),
    ],
)
def test_a_matrix_is_read_in_every_usual_notation(typed):
    assert outcome(SQUARE, typed) == "correct"


@settings(max_examples=25)
@given(st.integers(1, 4), st.integers(1, 4), st.data())
@pytest.mark.slow
def test_whatever_numpy_prints_reads_back(rows, columns, data):
    entries = data.draw(st.lists(st.integers(-9999, 9999), min_size=rows * columns, max_size=rows * columns))
    array = np.array(entries).reshape(rows, columns) / 8
    rule = MatrixRule(str(array.tolist()), THREE)
    assert {outcome(rule, typed) for typed in (str(array), repr(array), str(array.tolist()))} == {"correct"}


@pytest.mark.parametrize(
    ("rule", "typed", "expected"),
    [
        (SQUARE, "[1, 2; 3, 5]", 0.75),
        (SQUARE, "[1, ; 3, 4]", 0.75),
        (SQUARE, "[1 3; 2 4]", 0.5),
        (MatrixRule(SQUARE.key, scoring="all_or_nothing"), "[1, 2; 3, 5]", 0),
        (SQUARE, "[1, 2, 3, 4]", "unreadable"),
        (SQUARE, "[1, 2; 3]", "unreadable"),
        (VECTOR, "[1, -2, 0]", "unreadable"),
        (VECTOR, "[1, two]", "unreadable"),
        (MatrixRule("[1060, 2]"), "[1.060; 2]", "unreadable"),
        (MatrixRule("[1/3, 0]", THREE), "[0.333, 0]", "correct"),
        (MatrixRule("[1/3, 0]", THREE), "[0.33, 0]", 0.5),
        (MatrixRule("[1, -2]", up_to="sign"), "[-1, 2]", "correct"),
        (MatrixRule("[1, -2]", up_to="sign"), "[1, 2]", 0.5),
        (MatrixRule("[1, 3]", up_to="scale"), "[-0.316, -0.949]", "correct"),
        (MatrixRule("[1, 3]", up_to="scale"), "[1, 3]/sqrt(10)", "correct"),
        (MatrixRule("[1, 3]", up_to="scale"), "[1, 4]", 0),
        (MatrixRule("[1, 3]", up_to="scale"), "[0, 0]", 0),
        (MatrixRule("[1, 3]", Tolerance("decimals", "2"), up_to="scale"), "[0.001, 0.001]", 0),
        (MatrixRule(SQUARE.key, up_to="row_order"), "[3 4; 1 2]", "correct"),
        (MatrixRule(SQUARE.key, up_to="row_order"), "[3 4; 3 4]", 0.5),
    ],
)
def test_each_entry_earns_its_share_and_a_wrong_shape_waits(rule, typed, expected):
    assert outcome(rule, typed) == expected


@pytest.mark.parametrize("rule", [VECTOR, MatrixRule("[[1], [-2]]")])
@pytest.mark.parametrize(
    ("boxes", "expected"),
    [(["1", "-2"], "correct"), (["1,0", "1 - 3"], "correct"), (["", "-2"], 0.5), (["1;", "-2"], "unreadable")],
)
def test_the_boxes_of_a_grid_come_back_as_typed(rule, boxes, expected):
    response = rule.widget.response(boxes)
    assert (rule.widget.entries(response), outcome(rule, response)) == (boxes, expected)


def test_a_student_sees_the_reading_or_the_shape_that_is_wanted():
    assert read_as(SQUARE, "1 2; 3 4").latex == r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"
    assert read_as(SQUARE, "1 2").problem == "It should have 2 rows of 2 entries."


def test_a_gradient_is_graded_with_diagnosis_and_follow_through(run, tmp_path):
    write(tmp_path / "g.yaml", GRADIENT)
    exam, people = write(tmp_path / "exam.yaml", "title: T\nquestions: [g]"), roster(tmp_path / "r.csv", "abcd")
    run("build", exam, "--roster", people, "--to", "html", "--out", tmp_path / "out")
    rows = 'a,[1 2],"(0.5, 1)^T"\nb,"(-1, -2)^T",[1.5 3. ]\nc,[0. 0.],[9 9]\nd,"array([1., 3.])",[0.5 0.5]\n'
    run("grade", tmp_path / "out", write(tmp_path / "a.csv", "student,g:gradient,g:step\n" + rows))
    marks = [(row["score"], row["mistakes"]) for row in table(tmp_path / "out/grades/marks.csv")]
    assert marks[::2] == [("1", ""), ("0", "sign"), ("0.25", "no_factor"), ("0.5", "")]
    assert [score for score, _ in marks[1::2]] == ["1", "1", "0", "1"]


def test_as_a_choice_its_mistakes_are_the_first_distractors(run, tmp_path):
    (variant,) = previews(run, write(tmp_path / "g.yaml", GRADIENT), "--as", "choice")
    options = {one["value"]: one["correct"] or one["mistakes"] for one in variant["parts"][0]["options"]}
    assert len(options) == 5
    assert options.items() >= {"[1, 2]": True}.items() and options["[-1, -2]"] == ["sign"]


@pytest.mark.parametrize("key", ["3", "[[1, 2], [3]]", "[1, [2]]", "[]", "range(11)", "[1, inf]"])
def test_a_key_that_is_no_grid_of_numbers_is_refused(run, tmp_path, key):
    question = write(tmp_path / "q.yaml", f"parts:\n  m:\n    kind: matrix\n    answer: '{key}'\n")
    assert 'q.yaml:4: part "m": the key' in run("preview", question, status=1).stderr


@pytest.mark.parametrize(
    ("key", "rows"),
    [
        ("[207/59, 13.2]", [r"\frac{207}{59} & 13.2", "3.50847 & 13.2"]),
        ("[1/4, 2]", ["0.25 & 2"]),
        ("[100000/3, 2]", [r"\frac{100000}{3} & 2", "33333.33 & 2"]),
        ("[sqrt(2), 1/3]", ["1.41421 & 0.333333"]),
    ],
)
def test_a_key_shows_the_decimals_of_its_fractions(tmp_path, key, rows):
    write(tmp_path / "q.yaml", f"parts:\n  m: {{kind: matrix, answer: '{key}', decimals: 2}}\n")
    (part,) = VariantGenerator(load_question("q", [tmp_path]), "seed").draw("A").parts
    assert re.findall(r"begin\{bmatrix\} (.*?) \\end", part.shown_answer) == rows


def test_whole_entries_come_with_no_word_on_precision(tmp_path):
    write(tmp_path / "q.yaml", "parts: {m: {kind: matrix, answer: '[1, 2]'}, n: {kind: matrix, answer: '[1/3, 2]'}}")
    parts = VariantGenerator(load_question("q", [tmp_path]), "seed").draw("A").parts
    assert [part.instruction for part in parts] == ["", "Give each entry to 3 significant figures."]
