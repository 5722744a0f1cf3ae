import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from quizgen.expressions.display import source
from quizgen.expressions.formulas import lift, node, symbol
from quizgen.expressions.latex import latex
from quizgen.expressions.numbers import INF, ln
from quizgen.marking.equivalence import same_formula
from quizgen.marking.public import mark_formula

SYMBOLS = {"x": (-5, 5), "y": (0, "inf"), "N": (1, 50), "p": (0, 1), "phi": (0, 1), "N1": (1, 50), "E": (1, 2)}


@pytest.mark.slow
def test_every_labelled_formula_gets_its_verdict(shared):
    rows = [json.loads(line) for line in (shared / "marking/formulas.jsonl").read_text().splitlines()]
    marks = [mark_formula(row["typed"], row["key"], symbols=row["symbols"], **row["options"]) for row in rows]
    assert [(row["typed"], mark.verdict) for row, mark in zip(rows, marks, strict=True)] == [
        (row["typed"], row["verdict"]) for row in rows
    ]


@pytest.mark.parametrize(
    ("typed", "key", "verdict"),
    [
        ("Np + Nφ + φN₁", "N*p + N*phi + phi*N1", "correct"),
        ("\\hat{\\phi} = N_1/N", "N1/N", "correct"),
        ("x^-2*y", "y/x^2", "correct"),
        ("2E-3", "2*E - 3", "correct"),
        ("sqrt(y^2)", "y", "correct"),
        ("(x^2-1)/(x-1)", "x + 1", "correct"),
        ("1 - 1/(1+e^y)", "1/(1+exp(-y))", "correct"),
        ("1 - 1/(1+e^(-y))", "1/(1+exp(y))", "correct"),
        ("ln(x^2)/2", "ln(x)", "correct"),
        ("-floor(-x)", "ceil(x)", "correct"),
        ("ceil(y ln(8)/ln(2) - 3y)", "0", "correct"),
        ("N!/(N-1)!", "binomial(N, 1)", "correct"),
        ("(x+y+|x-y|)/2", "max(x, y)", "correct"),
        ("1 - 2sin(x)^2 + sin(pi)", "cos(2*x)", "correct"),
        ("N ln 3", f"N*{source(ln(3))}", "correct"),
        ("(1e100 + x) - 1e100", "x", "correct"),
        ("2ln(x)", "ln(x^2)", "incorrect"),
        ("(x^2)^0.5", "x", "incorrect"),
        ("|x + 4.99|", "x + 4.99", "incorrect"),
        ("|5000 - y|", "5000 - y", "incorrect"),
        ("floor(x) + 1", "ceil(x)", "incorrect"),
        ("ceil(ln(N)/p)", "ln(N)/p", "incorrect"),
        ("ln(y) + 1e-100", "ln(y)", "incorrect"),
        ("ln(y(1 + 1e-300))", "ln(y)", "incorrect"),
        ("ln(y) + e^(-200)", "ln(y)", "incorrect"),
        ("1e-200 y", "0", "incorrect"),
        ("1/2x", "x", "incorrect"),
        ("1/2x", "x/2", "unreadable"),
        ("φe^-φy", "phi*exp(-phi*y)", "unreadable"),
        ("2^2N + 1", "4^N + 1", "unreadable"),
        ("2^2N + 1", "4*N + 1", "correct"),
        ("φe^-φy", "exp(-phi*y)", "incorrect"),
        ("1/2x", "1/(2*x)", "unreadable"),
        ("ln y^2", "2*ln(y)", "unreadable"),
        ("N/p - y = 0", "N/p - y", "unreadable"),
        ("ln(y) + 1e-2000", "ln(y)", "unreadable"),
        ("n", "N", "unreadable"),
        ("N2", "2*N", "unreadable"),
        ("ln(-y)", "y", "unreadable"),
        ("N/(x-x)", "y", "unreadable"),
        ("sin(x)", "x", "unreadable"),
        ("x + C", "x", "unreadable"),
        ("diff(N*ln(p), p)", "N/p", "unreadable"),
        ("the derivative of N ln p", "N/p", "unreadable"),
        ("d/dp (N ln p)", "N/p", "unreadable"),
    ],
)
def test_a_formula_is_correct_only_where_it_equals_the_key(typed, key, verdict):
    assert mark_formula(typed, key, symbols=SYMBOLS).verdict == verdict


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("N ln p + C", "correct"),
        ("N ln p + const.", "correct"),
        ("N ln(yp) - x^2", "correct"),
        ("2N ln p", "incorrect"),
        ("N ln p + 1e-80 p", "incorrect"),
        ("7", "incorrect"),
    ],
)
def test_only_an_added_constant_is_forgiven(typed, verdict):
    assert mark_formula(typed, "N*ln(p)", symbols=SYMBOLS, up_to_constant_in="p").verdict == verdict


@pytest.mark.parametrize(("key", "symbols"), [("z", {"x": (0, 1)}), ("x", {"x": (1, 0)}), ("ln(x)", {"x": (-2, -1)})])
def test_a_faulty_key_is_the_callers_error(key, symbols):
    with pytest.raises(QuizgenError):
        mark_formula("x", key, symbols=symbols)


def test_formulas_are_the_same_where_both_are_defined():
    x, line = symbol("x"), {"x": (-INF, INF)}
    assert same_formula(2 * node("ln", x), node("ln", x**2), line)
    assert not same_formula(node("ln", x), node("ln", -x), line)
    assert not same_formula(abs(x), x, line)


FORMULAS = st.recursive(
    st.sampled_from([symbol("N1"), symbol("phi"), symbol("p"), lift(2), lift(13)]),
    lambda inner: (
        st.builds(node, st.sampled_from("+*/"), inner, inner)
        | st.builds(node, st.sampled_from(["sqrt", "abs"]), inner)
        | st.builds(lambda base: node("ln", base + 2) ** 2, inner)
    ),
    max_leaves=5,
)


@given(FORMULAS)
@pytest.mark.slow
def test_any_formula_reads_back_from_plain_text_and_from_latex(formula):
    key = source(formula)
    for typed in (key, latex(formula), key.replace("phi", "φ").replace("N1", "N₁").replace("*", "·")):
        assert mark_formula(typed, key, symbols=SYMBOLS).verdict == "correct", typed
    assert mark_formula(f"{key} + 1e-30", key, symbols=SYMBOLS).verdict == "incorrect"
