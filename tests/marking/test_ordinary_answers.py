"""Answers that a person would mark at a glance, and the marks that stored releases keep."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from quizgen.marking.kinds.choice import ChoiceRule
from quizgen.marking.kinds.formula import FormulaRule
from quizgen.marking.kinds.matrix import MatrixRule
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.kinds.ordering import OrderingRule
from quizgen.marking.kinds.select import SelectRule
from quizgen.marking.kinds.word import WordRule
from quizgen.marking.option_texts import text_digest
from quizgen.marking.parts import mark_part
from quizgen.marking.tolerances import USUAL_PRECISION, Tolerance
from quizgen.marking.work import TOO_MUCH_WORK
from quizgen.releases.storage import load_release
from tests.writing import roster, write

RIGHT, WRONG, WAITS = "correct", "incorrect", "unreadable"
DIGESTS = tuple(map(text_digest, ["Ridge", "Lasso, tuned", "Dropout"]))
LISTED = ChoiceRule("B", None, ("", "", ""), option_digests=DIGESTS)
COMPUTED = ChoiceRule("A", USUAL_PRECISION, ("2/7", "1", "156"))
TICKS = SelectRule("A;B", ("", "", ""), option_digests=DIGESTS)
HALVES = MatrixRule("[[0.5, 0], [-3, 1/3]]", USUAL_PRECISION)


@pytest.mark.parametrize(
    ("rule", "verdicts"),
    [
        (WordRule("1.5"), {"3/2": RIGHT, "1,5": RIGHT, "1.50": RIGHT, "15": WRONG, "1+.5": WAITS, "a half": WAITS}),
        (WordRule("-1"), {"-1.0": RIGHT, "−1": RIGHT, "1": WRONG}),
        (WordRule("010"), {"010": RIGHT, "10": WAITS}),
        (WordRule("12 3"), {"12  3": RIGHT, "123": WAITS, "1 23": WAITS}),
        (WordRule("n-1"), {"N − 1": RIGHT, "n1": WAITS, "n 1": WAITS, "-1+n": WAITS}),
        (WordRule("n(n-1)"), {"n^2 - n": WAITS}),
        (WordRule("n²"), {"n^2": RIGHT, "n2": WAITS}),
        (WordRule("ŷ"), {"ŷ": RIGHT, "y": WAITS}),
        (WordRule("1-NN"), {"1nn": RIGHT, "1 NN": RIGHT}),
        (WordRule("k-means"), {"K Means": RIGHT, "kmeans": RIGHT}),
        (NumberRule("133"), {"about 133": RIGHT, "The answer is 133.": RIGHT, "n = approx. 133": RIGHT}),
        (NumberRule("133"), {"about 134": WRONG, "at least 133": WAITS, "132.99999999999997": RIGHT}),
        (NumberRule("0"), {"1e-17": RIGHT, "1e-6": WRONG}),
        (HALVES, {"[0.5 1e-17; -3 0.333]": RIGHT, "[0.5 0.01; -3 0.333]": WRONG}),
        (MatrixRule("[4, 15]"), {"μ1 = 4, μ2 = 15": RIGHT, "mu_2=15; mu_1=4": RIGHT, "μ2 = 4, μ1 = 15": WRONG}),
        (MatrixRule("[0, 5, 1]"), {"w = (0, 5), b = 1": RIGHT, "b = 1, w = (0, 5)": WAITS, "w = (7, 5), b = 1": WRONG}),
        (MatrixRule("[12.95, 13.05]", Tolerance("decimals", "2")), {"12.95 and 13.05": RIGHT, "12.95 or 13.05": WAITS}),
        (MatrixRule("[0, 1, 1]"), {"0 -> 1 -> 1": RIGHT, "0→1→1": RIGHT, "0, 1, and 1": RIGHT, "1 -> 1 -> 0": WRONG}),
        (LISTED, {"lasso, tuned.": RIGHT, "B) Lasso, tuned": RIGHT, "Ridge": WRONG, "A. Lasso, tuned": WAITS}),
        (COMPUTED, {"0.286": RIGHT, "2/7": RIGHT, "156": WRONG, "155": WAITS, "1": WAITS}),
        (TICKS, {"Ridge; Lasso, tuned": RIGHT, "Ridge and dropout": WRONG, "Ridge; bagging": WAITS}),
    ],
)
def test_verdicts(rule, verdicts):
    assert {typed: mark_part(rule, typed).verdict for typed in verdicts} == verdicts


def test_an_order_loses_credit_for_each_item_that_must_move():
    credits = {"ABCD": 1, "BCDA": 0.5, "ACBD": 0.5, "BADC": 0, "DCBA": 0, "AAAA": 0}
    assert {typed: mark_part(OrderingRule("A;B;C;D", 4), typed).credit for typed in credits} == credits


@pytest.mark.parametrize(
    ("rule", "typed", "credit"),
    [
        (WordRule("n-1"), "n1", 1),
        (WordRule("1.5"), "3/2", 0),
        (OrderingRule("A;B;C;D", 4), "AAAA", 0.25),
        (HALVES, "[0.5 1e-17; -3 0.333]", 0.75),
        (NumberRule("133"), "about 133", 0),
        (COMPUTED, "0.286", 0),
    ],
)
def test_a_rule_of_an_earlier_format_gives_the_mark_that_it_gave(rule, typed, credit):
    assert mark_part(replace(rule, format=2), typed).credit == credit != mark_part(rule, typed).credit


def test_a_stored_release_marks_a_late_student_by_its_own_format(run, tmp_path):
    kept = shutil.copytree(Path(__file__).parents[1] / "stored/format-2", tmp_path / "kept")
    run("build", kept / "exam.yaml", "--roster", roster(tmp_path / "r.csv", ["late"]), "--out", kept / "release")
    release = load_release(kept / "release")
    assert "late" in release.papers
    assert {part.rule.format for variant in release.variants.values() for part in variant.parts} == {2}


@pytest.mark.slow
def test_an_answer_that_would_take_long_goes_to_a_person():
    typed = "+".join(f"({base}^999+1)^(1/999)" for base in range(2, 42))
    rule = FormulaRule("sqrt(x)", symbols={"x": ("0", "1")})
    assert mark_part(rule, f"sqrt(x) + 0*({typed})".replace("999", "99")).reason == TOO_MUCH_WORK


def test_a_matrix_from_boxes_is_shown_without_the_signs_that_join_them():
    response = HALVES.widget.response(["3,5", "−2.75", "", "1"])
    assert HALVES.as_written(response) == "[3,5  −2.75; ␣  1]"


BAGGING = """
    steps: {p: (5/6)^6, voters: 300 * p, both: '[voters, 1]'}
    parts:
      p: {kind: number, answer: p, decimals: 3}
      voters: {kind: number, answer: voters, decimals: 2}
      both: {kind: matrix, answer: both, decimals: 2}
"""


def test_working_from_a_rounded_answer_is_in_the_printed_key_and_found_by_check(run, tmp_path):
    file = write(tmp_path / "q.yaml", BAGGING)
    assert "(or 100.5, from rounded earlier answers)" in run("preview", file).output
    assert 'note: part "voters": right working from rounded earlier answers' in run("check", file).output
    write(file, BAGGING.replace("300 * p", "300 * p - 100.4"))
    assert "Ask for more digits" in run("check", file, status=1).output


def test_working_from_a_rounded_answer_is_right_even_if_that_answer_was_left_out(run, tmp_path):
    write(tmp_path / "q.yaml", BAGGING)
    exam = write(tmp_path / "exam.yaml", "title: T\nquestions: [q]")
    run("build", exam, "--versions=1", "--to", "html", "--out", tmp_path / "out")
    [variant] = load_release(tmp_path / "out").variants.values()
    _, voters, both = (part.rule for part in variant.parts)
    assert [mark_part(voters, typed).verdict for typed in ("100.47", "100.5", "100.52")] == [RIGHT, RIGHT, WRONG]
    assert [mark_part(both, typed).credit for typed in ("100.5, 1", "100.52, 1")] == [1, 0.5]


def test_build_refuses_a_key_that_contradicts_an_example(run, tmp_path):
    write(tmp_path / "q.yaml", "steps: {n: 2 + 2}\nparts: {a: {kind: number, answer: n}}\nexamples: [{expect: {a: 5}}]")
    exam = write(tmp_path / "exam.yaml", "title: T\nquestions: [q]")
    output = run("build", exam, "--versions=1", "--out", tmp_path / "out", status=1).output
    assert 'q.yaml:3: the example fails: "a" is 4, not 5.' in output and not (tmp_path / "out").exists()


def test_a_brace_inside_a_flow_mapping_is_named_as_the_cause(run, tmp_path):
    file = write(tmp_path / "q.yaml", "parts:\n  p: {kind: number, ask: Give $P(\\text{spam})$., answer: 0.5}")
    output = run("check", file, status=1).output
    assert "q.yaml:2" in output and "at the brace" in output and "comma" not in output
