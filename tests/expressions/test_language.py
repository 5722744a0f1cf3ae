import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import quizgen
from quizgen.errors import MathError
from quizgen.expressions import display
from quizgen.expressions.algebra import derivative, tidy
from quizgen.expressions.formulas import evaluate, lift, node, symbol
from quizgen.expressions.language import parse
from quizgen.expressions.latex import latex
from quizgen.prose.math import math_faults

X = symbol("x")


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("ceil(21/0.7)", 30),
        ("round(2.675, 2)", Fraction("2.68")),
        ("round(-2.5)", -3),
        ("ceil(sqrt(3)^2)", 3),
        ("ceil(ln(10^6)/ln(10))", 6),
        ("floor(log2(8))", 3),
        ("ln(8) - 3*ln(2)", 0),
        ("0.1 + 0.2 == 0.3", True),
        ("010 + 1e-3", Fraction("10.001")),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-2", Fraction(1, 4)),
        ("7 // 2 + 7 % 2", 4),
        ("[1, 2, 3][-1] + len([4, 5][:1])", 4),
        ("mean(([1, 2, 6] - 3)^2)", Fraction(14, 3)),
        ('"a^b" if 1 < 2 <= 2 and not false else "no"', "a^b"),
        ("2^(2^30) > 3^(2^29)", True),
        ("log2(2^(2^30))", 2**30),
        ("sin(pi/6)", Fraction(1, 2)),
        ("max(3, inf)", math.inf),
    ],
)
def test_arithmetic_is_exact(source, value):
    assert quizgen.solve(source) == value


def test_sines_agree_with_the_math_module_however_small():
    for angle in ("1e-80", "-1e-30", "0.5", "-3", "6.25", "1e9"):
        for name in ("sin", "cos"):
            assert math.isclose(quizgen.solve(f"{name}({angle})"), getattr(math, name)(float(angle)), rel_tol=1e-14)
    assert quizgen.solve("[sin(0), sin(pi), sin(-1000*pi), cos(pi/2), cos(7*pi/2), sin(pi/6)*2 == 1]") == [0] * 5 + [1]


def test_inexact_values_are_right_to_fifty_digits():
    value = parse("exp(1.5) * ln(7) / sqrt(pi)").evaluate({})
    expected = (sympy.exp(sympy.Rational(3, 2)) * sympy.log(7) / sympy.sqrt(sympy.pi)).evalf(60)
    assert abs(sympy.Float(display.source(value), 60) - expected) < sympy.Float("1e-48")


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os')",
        "(1).__class__",
        "'a'.upper()",
        "{x for x in [1]}",
        "lambda: 1",
        "{1: 2}",
        "f'{1}'",
        "'a' * 9",
        "1/0",
        "ln(0)",
        "sqrt(-4)",
        "inf - inf",
        "0^-1",
        "1e999999999",
        "9^9^9^9 + 1",
        "exp(exp(exp(100)))",
        "round(1, 10^9)",
        "factorial(10^9)",
        "binomial(10^30, 10^15)",
        "range(10^18)",
        "[1, 2][2]",
        "[1, 2] + [1, 2, 3]",
        "1 if 2 else 3",
        "0,5",
        "(" * 300 + "1" + ")" * 300,
        "-" * 9000 + "1",
        "1+" * 6000 + "1",
    ],
    ids=lambda source: source[:25],
)
def test_code_and_runaway_values_are_refused(source):
    with pytest.raises(MathError):
        quizgen.solve(source)


def test_python_keywords_can_be_names():
    assert parse("2*lambda + class").evaluate({"lambda": 3, "class": 1}) == 7


@pytest.mark.parametrize(
    ("source", "shown"),
    [("1*x^2 + -3*x", "x^{2} - 3 x"), ("x - -3", "x + 3"), ("0*x + x^1/1", "x"), ("(x + 4) + 1", "x + 5")],
)
def test_formulas_are_tidied(source, shown):
    assert latex(tidy(parse(source).evaluate({"x": X}))) == shown


def test_a_name_that_is_a_word_is_multiplied_with_a_dot():
    formula = parse("2 * total * x").evaluate({"x": X, "total": symbol("total", (0, 1))})
    assert latex(formula) == r"2 \cdot \mathrm{total} \cdot x"


formulas = st.recursive(
    st.one_of(st.just(X), st.fractions(-5, 5, max_denominator=6).map(lift)),
    lambda inner: st.one_of(
        st.builds(node, st.sampled_from("+-*/"), inner, inner),
        st.builds(node, st.just("^"), inner, st.integers(-2, 3)),
        st.builds(node, st.sampled_from(["neg", "ln", "sqrt", "abs"]), inner),
    ),
    max_leaves=8,
)


def _at(formula, x):
    try:
        return float(evaluate(lift(formula), {"x": x}))
    except MathError:
        return None


@given(formulas)
@pytest.mark.slow
def test_tidying_and_writing_a_formula_keep_its_value(formula):
    if (value := _at(formula, Fraction(7, 3))) is not None:
        assert _at(tidy(formula), Fraction(7, 3)) == pytest.approx(value)
        assert _at(parse(display.source(formula)).evaluate({"x": X}), Fraction(7, 3)) == pytest.approx(value)
    assert not math_faults(f"${latex(formula)}$")


@given(formulas)
def test_derivatives_agree_with_a_difference_quotient(formula):
    x, step = Fraction(71, 31), Fraction(1, 10**15)
    try:
        slope = (evaluate(formula, {"x": x + step}) - evaluate(formula, {"x": x - step})) * (1 / (2 * step))
        derived = evaluate(derivative(formula, "x"), {"x": x})
    except MathError:
        return
    assert float(derived) == pytest.approx(float(slope), abs=1e-9)


@given(st.lists(st.sampled_from([*"()[],+-*/^%<.'", "1", "0", "2.5", "ln", "sum", "vc", "inf", "if", "else", " "])))
def test_any_run_of_tokens_gives_a_value_or_a_clear_error(tokens):
    try:
        assert quizgen.solve("".join(tokens)) is not None
    except MathError as error:
        assert error.message
