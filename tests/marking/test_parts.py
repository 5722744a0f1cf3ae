import json
from dataclasses import replace

import pytest

from quizgen.marking.kinds.choice import ChoiceRule
from quizgen.marking.kinds.formula import FormulaRule
from quizgen.marking.kinds.labelling import LabellingRule
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.kinds.select import SelectRule
from quizgen.marking.kinds.text import TextRule
from quizgen.marking.kinds.true_false import TrueFalseRule
from quizgen.marking.marks import ReadAs, WrongAnswer
from quizgen.marking.parts import mark_part, mark_parts, read_as
from quizgen.marking.rules import FollowThrough
from quizgen.marking.stored_rules import Causes, causes_from_json, rule_from_json, rule_to_json
from quizgen.marking.tolerances import Tolerance

THREE = Tolerance("sigfigs", "3")
SAMPLES = NumberRule(
    "156",
    wrong=(
        WrongAnswer("155", ("rounded_down",), "Round up.", 0.5),
        WrongAnswer("155", ("off_by_one",), "Count again.", 0.25),
        WrongAnswer("155.912930727", ("not_rounded",), "Samples are whole."),
    ),
)
CHOICE = ChoiceRule("B", option_values=("4", "9", "16"), wrong=(WrongAnswer("A", ("two_ways",), "Three ways."),))
SELECT = SelectRule("A;C", option_values=("",) * 4, wrong=(WrongAnswer("B", ("every_set",), "One is enough."),))
SYMBOLS = {"theta": ("0", "inf"), "n": ("2", "50"), "S": ("1", "100")}
DERIVATION = {
    "ll": FormulaRule("n*ln(theta) - theta*S", symbols=SYMBOLS, up_to_constant_in="theta"),
    "score": FormulaRule("n/theta - S", symbols=SYMBOLS, follow=FollowThrough("diff(a, theta)", {"a": "ll"})),
    "estimator": FormulaRule("n/S", symbols=SYMBOLS, follow=FollowThrough("a", {"a": "score"}, "theta")),
    "estimate": NumberRule("5/7", THREE, follow=FollowThrough("at(a, n=5, S=7)", {"a": "estimator"})),
}


def test_every_mistake_that_explains_an_answer_is_named_and_the_best_credit_counts():
    mark = mark_part(SAMPLES, "155 examples")
    assert (mark.verdict, mark.credit, mark.mistakes) == ("incorrect", 0.5, ("rounded_down", "off_by_one"))
    assert mark.feedback == "Round up.\n\nCount again."


def test_an_unrounded_bound_is_diagnosed_from_a_few_of_its_digits():
    assert [mark_part(SAMPLES, typed).mistakes for typed in ("155.91", "155.6")] == [("not_rounded",), ()]


@pytest.mark.parametrize(
    ("rule", "typed", "verdict", "credit", "mistakes"),
    [
        (CHOICE, " (b) ", "correct", 1, ()),
        (CHOICE, "A", "incorrect", 0, ("two_ways",)),
        (CHOICE, "E", "unreadable", 0, ()),
        (CHOICE, "A, B", "unreadable", 0, ()),
        (replace(CHOICE, accepted=("C",)), "C", "correct", 1, ()),
        (replace(CHOICE, key=""), "A", "unreadable", 0, ()),
        (SELECT, "c, a", "correct", 1, ()),
        (SELECT, "AC", "correct", 1, ()),
        (SELECT, "A", "incorrect", 0.5, ()),
        (SELECT, "A;B and C", "incorrect", 0.5, ("every_set",)),
        (SELECT, "B;D", "incorrect", 0, ("every_set",)),
        (SELECT, "bad", "unreadable", 0, ()),
        (replace(SELECT, scoring="all_or_nothing"), "A", "incorrect", 0, ()),
        (TrueFalseRule("false"), "F", "correct", 1, ()),
        (TrueFalseRule("false"), "TRUE", "incorrect", 0, ()),
        (TrueFalseRule("false"), "maybe", "unreadable", 0, ()),
        (TrueFalseRule("true"), "A", "correct", 1, ()),
        (TrueFalseRule("true"), "Ⓐ True", "correct", 1, ()),
        (TrueFalseRule("true"), "(b)", "incorrect", 0, ()),
        (TrueFalseRule("false"), "B (false)", "correct", 1, ()),
        *[
            (TrueFalseRule("false"), unclear, "unreadable", 0, ())
            for unclear in ("A;B", "AB", "A false", "T/F", "N/A", "not true", "C", "()")
        ],
        (LabellingRule("+-+", accepted=("+-+", "-+-")), "(−, +, −)", "correct", 1, ()),
        (LabellingRule("+-+"), "+1 -1 +1", "correct", 1, ()),
        (LabellingRule("+-+"), "1,1,0", "incorrect", 0, ()),
        (LabellingRule("+-+"), "+-", "unreadable", 0, ()),
        (TextRule(), "It overfits.", "pending", 0, ()),
        (TextRule(), " ", "blank", 0, ()),
    ],
)
def test_each_kind_is_marked_by_its_rule(rule, typed, verdict, credit, mistakes):
    mark = mark_part(rule, typed)
    assert (mark.verdict, mark.credit, mark.mistakes) == (verdict, credit, mistakes)


def test_a_failure_of_marking_sends_that_answer_alone_to_review():
    marks = mark_parts({"a": NumberRule("1/"), "b": SAMPLES}, {"a": "1", "b": "156"})
    assert [mark.verdict for mark in marks.values()] == ["unreadable", "correct"]
    assert marks["a"].reason.startswith("Marking failed")


def credits(rules, *typed):
    return [mark.credit for mark in mark_parts(rules, dict(zip(rules, typed, strict=True))).values()]


def test_one_slip_in_a_derivation_costs_only_its_own_part():
    assert credits(DERIVATION, "2n ln(theta) - theta S", "2n/theta - S", "2n/S", "1.43") == [0, 1, 1, 1]
    assert credits(DERIVATION, "2n ln(theta) - theta S", "n/theta - S", "3n/S", "1.43") == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "typed",
    [("0", "0", "n", "5"), ("theta", "1", "1", "1"), ("n - n + theta", "theta/theta", "0", "0"), ("", "0", "", "0")],
)
def test_a_trivial_derivation_earns_no_follow_through(typed):
    assert credits(DERIVATION, *typed) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("estimator", "verdict"), [("n/(2S)", "correct"), ("n/2S", "unreadable"), ("n/3S", "incorrect")]
)
def test_an_answer_that_follows_in_one_of_its_readings_is_never_a_zero(estimator, verdict):
    typed = ("n ln(theta) - 2 theta S", "n/theta - 2S", estimator, "")
    assert list(mark_parts(DERIVATION, dict(zip(DERIVATION, typed, strict=True))).values())[2].verdict == verdict


def test_a_known_mistake_follows_through_even_to_a_lone_symbol():
    typed = "n ln(theta) - theta", "n/theta - 1", "n", "5"
    known = replace(DERIVATION["ll"], wrong=(WrongAnswer("n*ln(theta) - theta", ("sum_dropped",), ""),))
    assert credits(DERIVATION | {"ll": known}, *typed) == [0, 1, 1, 1]
    assert credits(DERIVATION, "", *typed[1:]) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("expression", "first", "second", "credit"),
    [
        ("10*a", "7", "70", 1),
        ("10*a", "7", "71", 0),
        ("10*a", "0", "0", 0),
        ("1 - a", "0", "1", 0),
        ("ln(a)", "-2", "3", 0),
        ("a/3", "7", "2.33", 1),
        ("10*a", "maybe 7", "70", 0),
    ],
)
def test_a_number_follows_from_an_earlier_one_unless_that_made_it_trivial(expression, first, second, credit):
    rules = {"a": NumberRule("9"), "b": NumberRule("90", follow=FollowThrough(expression, {"a": "a"}))}
    assert credits(rules, first, second) == [0, credit]


def test_choices_follow_and_are_followed_by_their_values():
    root = ChoiceRule("B", THREE, option_values=("2", "3", "4"), follow=FollowThrough("sqrt(a)", {"a": "size"}))
    assert credits({"size": CHOICE, "root": root}, "C", "C") == [0, 1]
    assert credits({"size": CHOICE, "root": root}, "C", "A") == [0, 0]


def test_a_number_can_be_the_root_of_an_earlier_formula():
    first = FormulaRule("3/t - 1", symbols={"t": ("0", "inf")})
    rules = {"score": first, "root": NumberRule("3", THREE, follow=FollowThrough("a", {"a": "score"}, "t"))}
    assert credits(rules, "2/t - 3", "0.667") == [0, 1]
    assert credits(rules, "1/(t - 2.0001)", "2") == [0, 0]


@pytest.mark.parametrize(
    ("rule", "typed", "shown"),
    [
        (SAMPLES, "0.123456789012", ReadAs("0.123456789012")),
        (SAMPLES, "1,234", ReadAs("1234")),
        (SAMPLES, "2(3", ReadAs(problem='The bracket "(" is never closed.')),
        (DERIVATION["score"], "n/θ - S", ReadAs(r"\frac{n}{\theta} - S")),
        (SELECT, "ca", ReadAs(problem="It is not among the letters A to D.")),
        (SAMPLES, "", ReadAs()),
    ],
)
def test_a_student_is_shown_the_reading_whatever_the_key(rule, typed, shown):
    assert read_as(rule, typed) == read_as(replace(rule, key="1.234", wrong=()), typed) == shown


def test_both_readings_of_a_doubtful_answer_are_shown():
    shown = read_as(DERIVATION["score"], "1/2n")
    assert (shown.latex, "Add brackets" in shown.problem) == (r"\frac{1}{2} n \quad\text{or}\quad \frac{1}{2 n}", True)


@pytest.mark.parametrize("rule", [SAMPLES, CHOICE, TextRule(), *DERIVATION.values()])
def test_a_stored_rule_reads_back_without_pydantic(rule):
    causes = Causes()
    stored, listed = json.loads(json.dumps([rule_to_json(rule, causes), causes.to_json()]))
    assert rule_from_json(stored, causes_from_json(listed)) == rule
