import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from quizgen.marking.public import mark_number


def test_every_labelled_number_gets_its_verdict(shared):
    rows = [json.loads(line) for line in (shared / "marking/numbers.jsonl").read_text().splitlines()]
    verdicts = [(row["typed"], mark_number(row["typed"], row["key"], **row["options"]).verdict) for row in rows]
    assert verdicts == [(row["typed"], row["verdict"]) for row in rows]


@pytest.mark.parametrize(
    ("typed", "key", "options"),
    [
        ("−3.2", "-3.2", {}),
        ("1 060", "1060", {}),
        ("≈ 1,060 samples", "1060", {}),
        ("0,5", "1/2", {}),
        ("1,059.66", "1059.66", {}),
        ("0.156 25", "5/32", {}),
        ("1{,}060\\text{ examples}", "1060", {}),
        ("10(10ln3+ln100)", "155.9129", {"decimals": 3}),
        ("⌈10(10 ln 3 + ln 100)⌉", "156", {}),
        ("\\lceil 155.2 \\rceil", "156", {}),
        ("log_2(8) + log₂8 + \\log_{2} 8 + log2 8", "12", {}),
        ("2·10⁻³", "0.002", {}),
        ("√16/2", "2", {}),
        ("|2-|-5||", "3", {}),
        ("\\frac12 + ¼", "0.75", {}),
        ("2e", "5.44", {"sigfigs": 3}),
        ("28 percent", "0.28", {}),
        ("P(X=1) = 0.3", "0.3", {}),
        ("n = 312/2 = 156", "156", {}),
        ("0.28571", "2/7", {"decimals": 2}),
        ("10.0", "9.996", {"sigfigs": 3}),
        ("1e-300", "1e-300", {}),
        ("3^20000", "3^20000", {}),
        ("ln(2^(2^20))", "726817", {"decimals": 0}),
        ("-\\frac{3}{8}", "-0.375", {"arithmetic": False}),
        ("0.3", 0.25, {"abs_tol": Fraction(1, 20)}),
    ],
)
def test_a_right_number_is_correct_however_it_is_written(typed, key, options):
    assert mark_number(typed, key, **options).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "key", "options"),
    [
        ("0", "0.00004", {"sigfigs": 3}),
        ("0.3333333333333333333333333333333333333333333333333333333333", "1/3", {}),
        ("1,234", "5", {}),
        ("1/2pi", "5", {}),
        ("2³", "23", {}),
        ("156+1e-80", "156", {}),
    ],
)
def test_a_wrong_number_is_incorrect(typed, key, options):
    assert mark_number(typed, key, **options).verdict == "incorrect"


@pytest.mark.parametrize(
    "typed",
    [
        *["1 1/2", "1½", "1\\frac{1}{2}", "1.5.6", "1,2,3", "3, 4", "1,500", "0.333...", "3/2(1)(2)(1/2)+1/2(0)"],
        *["not 1.5", "1.5 or more", "1.5 million", "1.5 squared", "x = 2 or x = 1.5", "2 = 1.5", "M != 1.5", "M ="],
        *[
            "round(1.5, 1)",
            "max(1.5,2)",
            "1.5!",
            "ln",
            "sqrt(-4)",
            "log3(9)",
            "\\sqrt[3]{8}",
            "1.5 x",
            "3/2%",
            "log(8,4)",
        ],
        *["2026-02-07", "3/2/2026", "2-Mar", "1.5万", "1,5 Mio", "1.5 grand", "1.5 doubled"],
    ],
)
def test_what_a_person_should_judge_is_unreadable_with_a_reason(typed):
    mark = mark_number(typed, "1.5")
    assert (mark.verdict, bool(mark.reason)) == ("unreadable", True)


@pytest.mark.parametrize(
    ("typed", "meant", "strictly"),
    [
        ("1.5 e-3", "0.0015", "1.5*e - 3"),
        ("1.5e - 3", "0.0015", "1.5*e - 3"),
        ("x = 1,5e 3", "1500", "4.5*e"),
        ("1.5e^-3", "0.0015", "1.5/e^3"),
        ("1.5e⁻³", "0.0015", "1.5/e^3"),
        ("1.5×10−3", "0.0015", "12"),
        ("156 (155.91)", "156", "24321.96"),
        ("155.91 (156)", "156", "24321.96"),
        ("0.28 (28%)", "0.28", "0.0784"),
        ("0.5 (1/2)", "0.5", "0.25"),
        ("1.060 samples", "1060", "1.06"),
        ("−2·5", "-2.5", "-10"),
    ],
)
def test_a_habit_of_writing_that_would_be_right_is_reviewed_and_never_a_zero(typed, meant, strictly):
    verdicts = [mark_number(typed, key).verdict for key in (meant, strictly, "77")]
    assert verdicts == ["unreadable", "correct", "incorrect"]


@pytest.mark.parametrize(
    "typed",
    [
        *["9^9^9", "9^9^9^9", "1e999999999", "1e-999999999", "0*9^9^9", "1/9^9^9", "-" * 500 + "1", "1+" * 1500 + "1"],
        *[
            "(" * 10_000 + "1" + ")" * 10_000,
            "(" * 200 + "1" + ")" * 200,
            "1" * 10**6,
            "2^" * 250 + "2",
            "1e" + "9" * 99,
        ],
    ],
    ids=lambda typed: typed[:12],
)
def test_runaway_input_is_unreadable(typed):
    assert mark_number(typed, "0").verdict == "unreadable"


def test_a_part_can_forbid_arithmetic():
    verdicts = [mark_number(typed, "8", arithmetic=False).verdict for typed in ("16/2", "2^3", "4/0.5", "2^2")]
    assert verdicts == ["correct", "unreadable", "unreadable", "unreadable"]


@pytest.mark.parametrize("options", [{"abs_tol": "1", "sigfigs": 2}, {"sigfigs": 0}, {"rel_tol": "-1"}])
def test_a_faulty_tolerance_is_the_callers_error(options):
    with pytest.raises(QuizgenError):
        mark_number("1", "1", **options)


STYLES = [
    lambda value: f"{value:f}",
    lambda value: f"{value:e}",
    lambda value: f"{value:,f}",
    lambda value: f"{value:,f}".replace(",", "\u202f"),
    lambda value: f"{value:.8f}".replace(".", ","),
    lambda value: f"{value * 100:f}%",
    lambda value: f"{value:f}".replace("-", "−"),
    lambda value: "".join(chr(ord(sign) + 0xFEE0) for sign in f"{value:f}"),
    lambda value: "{}/{}".format(*value.as_integer_ratio()),
    lambda value: "\\frac{{{}}}{{{}}}".format(*value.as_integer_ratio()),
    lambda value: "{} \\times 10^{{{}}}".format(*f"{value:e}".split("e")),
]
DECORATIONS = ["{}", " {} ", "${}$", "{}.", "≈ {}", "M = {}", "$M \\geq {}$", "{} training examples."]


@given(st.integers(-(10**12), 10**12), st.integers(0, 7), st.sampled_from(DECORATIONS))
@pytest.mark.slow
def test_any_value_in_any_style_reads_back_as_itself(digits, places, decoration):
    value, key = Decimal(digits).scaleb(-places), Fraction(digits, 10**places)
    for style in STYLES:
        typed = decoration.format(style(value))
        assert mark_number(typed, key).verdict == "correct", typed
        assert mark_number(typed, key + Fraction(1, 10**9)).verdict == "incorrect", typed


@given(st.lists(st.sampled_from([*"0123456789.,+-*/^()|{}%e =√²½_\\", "ln", "log", "\\frac", "ceil"]), max_size=12))
def test_no_text_makes_marking_raise(pieces):
    assert mark_number("".join(pieces), "7").verdict in ("correct", "incorrect", "unreadable", "blank")
