"""Parts that take any example which meets a condition, and placing it on a figure."""

import pytest

from quizgen.banks import load_question
from quizgen.errors import QuizgenError
from quizgen.marking.kinds.matrix import MatrixRule
from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import Line
from quizgen.releases.storage import load_release
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator
from tests.writing import roster, write

SEPARATOR = """\
params: {top: choice(3)}
steps:
  X: '[[0, 0], [1, 0], [top, top]]'
  y: '[-1, -1, 1]'
  line: '[1, 1, -top]'
prompt: << plot_scatter(X, y, limits=[-1, 5]) >>
parts:
  line:
    kind: matrix
    answer: line
    accept: all(y * (X @ response[0:2] + response[2]) > 0)
    draw: line
mistakes:
  negated: {set: {line: '[-1, -1, top]'}, say: The sides are swapped.}
  doubled: {set: {line: '[2, 2, -2 * top]'}, say: This one separates them too.}
"""
BETWEEN = "params: {a: choice(4)}\nparts: {p: {kind: number, answer: a + 0.5, accept: a < response < a + 1}}\n"


def part_of(folder, text, **settings):
    question = load_question(str(write(folder / "q.yaml", text)), [])
    return VariantGenerator(question, "test", settings=Settings(**settings)).draw("A").parts[0]


@pytest.mark.parametrize(
    ("typed", "credit"),
    [("1, 1, -3", 1), ("(0, 1, -1/2)", 1), ("2 2 -6", 1), ("0, 1, 0", 0), ("1, 1, -7", 0), ("0, 0, 0", 0)],
)
def test_any_answer_that_meets_the_condition_is_right_and_no_other_earns_a_share(tmp_path, typed, credit):
    assert part_of(tmp_path, SEPARATOR).rule.judge(typed).credit == credit


def test_a_mistake_is_named_only_if_it_misses_the_condition(tmp_path):
    part = part_of(tmp_path, SEPARATOR)
    assert [wrong.mistakes for wrong in part.rule.wrong] == [("negated",)]
    assert "Many answers are right" in part.instruction and part.shown_answer.startswith("For example")


def test_a_number_is_judged_as_typed_with_no_tolerance_and_has_one_right_option_as_a_choice(tmp_path):
    part = part_of(tmp_path, BETWEEN)
    assert [part.rule.judge(typed).credit for typed in ("4", "4.0001", "sqrt(17)", "5")] == [0, 1, 1, 0]
    assert isinstance(part.widget, Line)
    assert all(option.correct is (4 < float(option.value) < 5) for option in part.as_choice.options)


def test_an_answer_on_which_the_condition_fails_waits_for_a_person(tmp_path):
    part = part_of(tmp_path, BETWEEN.replace("a < response < a + 1", "1 / response < 1 / a"))
    with pytest.raises(Unreadable, match="division by zero"):
        part.rule.judge("0")


def test_a_drawing_gives_the_coordinates_of_its_figures_edges(tmp_path):
    drawing = part_of(tmp_path, SEPARATOR).widget.drawing
    left, right, bottom, top = drawing.plane
    assert drawing.shape == "line" and left < -1 and bottom < -1 and right > 5 and top > 5


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("'[1, 1, -top]'", "'[1, 1, top]'", 'does not meet "accept"'),
        ("X @ response[0:2] + response[2]", "1", 'does not read "response"'),
        ("all(y * (X @ response[0:2] + response[2]) > 0)", "margin(X, y, response) > 0", "marking runs no solver"),
        ("draw: line", "draw: points", "a point, or a row for each point"),
        ("<< plot_scatter(X, y, limits=[-1, 5]) >>", "Separate them.", "needs a plot_scatter"),
        ("draw: line", "up_to: scale", '"accept" and "up_to"'),
    ],
)
def test_a_condition_or_a_drawing_that_cannot_work_is_refused(tmp_path, right, wrong, message):
    with pytest.raises(QuizgenError, match=message):
        part_of(tmp_path, SEPARATOR.replace(right, wrong))


@pytest.mark.slow
def test_a_release_keeps_the_condition_and_needs_no_question_file(run, tmp_path):
    question = write(tmp_path / "q.yaml", SEPARATOR)
    exam = write(tmp_path / "exam.yaml", "title: T\nquestions: [q]\n")
    run("build", exam, "--roster", roster(tmp_path / "r.csv", ["s1", "s2"]), "--out", tmp_path / "out")
    question.unlink()
    rule = next(iter(load_release(tmp_path / "out").variants.values())).parts[0].rule
    assert isinstance(rule, MatrixRule) and rule.drawing.shape == "line"
    assert [rule.judge(typed).credit for typed in ("0, 5, -1", "0, 5, 1")] == [1, 0]
