"""A right answer is never a final zero, however it is written, and an invented one earns nothing by itself."""

import math
import random

import pytest

from quizgen import mark_formula, mark_number
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.parts import mark_part
from tests.targets.built import table
from tests.writing import previews, write

SYMBOLS = dict.fromkeys(("n", "k", "x", "y", "sigma"), (1, 20)) | {"p": (0, 1)}


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (r"-\frac{n}{2}\log 2\pi\sigma^2", "-n/2*ln(2*pi*sigma^2)"),
        ("ln 2n", "ln(2*n)"),
        ("log xy", "ln(x*y)"),
        ("log2n", "ln(2*n)"),
        ("log 2 n", "log2(n)"),
        ("-p log p", "-p*log2(p)"),
        ("k ln p + n ln 1-p", "k*ln(p) + n*ln(1-p)"),
        ("ln x/y + √2n", "ln(x/y) + sqrt(2*n)"),
        ("ln(1-p)^n", "n*ln(1-p)"),
        ("e^-x/2", "exp(-x/2)"),
        ("x^1/2", "sqrt(x)"),
        ("n!/(k!(n-k)!)", "binomial(n, k)"),
        ("ln(n-k) - ln(x-k)", "ln((n-k)/(x-k))"),
    ],
)
def test_a_formula_that_is_right_in_some_reading_waits(typed, key):
    assert mark_formula(typed, key, symbols=SYMBOLS).verdict == "unreadable"


@pytest.mark.parametrize(("typed", "key"), [("ln 3n", "ln(2*n)"), ("x^2/2", "x"), ("ln x + y", "ln(x + y)")])
def test_a_formula_that_is_right_in_none_is_still_wrong(typed, key):
    assert mark_formula(typed, key, symbols=SYMBOLS).verdict == "incorrect"


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        *(("1/√2π", "1/sqrt(2*pi)"), ("2e+3", "2*e + 3"), ("2e-1", "2*e - 1"), ("(9)", "-9"), ("10-3", "0.001")),
        *(("20%", "20"), ("20 percent", "20")),
        *((date, "0.2") for date in ("01. Mai", "1/5/26", "1 mai", "5 ene", "1-5-26", "46143")),
        ("46143", "1.5"),
        ("01. Mai", "1"),
    ],
)
def test_a_number_that_is_right_in_some_reading_waits(typed, key):
    assert mark_number(typed, key, sigfigs=3).verdict == "unreadable"


def test_a_small_percentage_waits_only_where_the_question_asks_for_one(run, tmp_path):
    assert mark_part(NumberRule("0.5"), "0.5%").verdict == "incorrect"
    exam = write(tmp_path / "e.yaml", "title: T\nquestions: [q]")
    write(tmp_path / "q.yaml", "parts: {a: {kind: number, answer: 0.5, ask: What percentage is wrong?}}")
    run("build", exam, "--versions", 1, "--to", "html", "--out", tmp_path / "out")
    run("grade", tmp_path / "out", write(tmp_path / "a.csv", "student,q\nA,0.5%\n"))
    assert [row["verdict"] for row in table(tmp_path / "out/grades/marks.csv")] == ["unreadable"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((typed, 1 / (1 + math.e**3)) for typed in ("sigmoid(-3)", "σ(-3)", r"\sigma(-3)", "1 - sigma(3)")),
        (r"\tanh 0.5", math.tanh(0.5)),
        ("ReLU(-2) + relu(3)", 3),
    ],
)
def test_students_may_type_the_activation_functions(typed, value):
    assert mark_number(typed, f"{value:.12f}", sigfigs=9).verdict == "correct"


def test_a_declared_sigma_stays_a_symbol():
    assert mark_formula("σ(x + 1)", "sigma*x + sigma", symbols=SYMBOLS).verdict == "correct"


def product_in_styles(chance):
    """Return a product as a key writes it, and as a person might."""
    factors = [str(chance.randint(2, 9)), *chance.sample([("pi", "π", r"\pi "), ("n",), ("x",), ("sigma", "σ")], 2)]
    factors = [(one,) if isinstance(one, str) else one for one in factors[chance.randint(0, 1) :]]
    power = chance.choice([("", ""), ("^2", chance.choice(["^2", "²", "**2", "^{2}"]))])
    between = chance.choice([" ", " ", "*", "·", r" \cdot ", " × "])
    return "*".join(one[0] for one in factors) + power[0], between.join(map(chance.choice, factors)) + power[1]


def term_in_styles(chance):
    key, typed = product_in_styles(chance)
    name, spellings = chance.choice(
        [("ln", ["ln", "log", r"\ln", r"\log"]), ("sqrt", ["sqrt", "√", r"\sqrt"]), ("log2", ["log2", "log_2"])]
    )
    call = chance.choice(spellings) + chance.choice([" {}", "({})", r"\left({}\right)", "{{{}}}"]).format(typed)
    forms = [("{}", "{}"), ("y*{}", "y {}"), ("1/{}", "1/{}"), ("y/2*{}", r"\frac{{y}}{{2}}{}")]
    key_form, typed_form = chance.choice(forms)
    return key_form.format(f"{name}({key})"), typed_form.format(call)


@pytest.mark.slow
def test_no_right_formula_in_an_ordinary_notation_is_incorrect():
    chance, verdicts = random.Random(0), []
    for _ in range(120):
        (first, one), (second, other) = term_in_styles(chance), term_in_styles(chance)
        minus, frame = chance.choice(["-", "−", " – "]), chance.choice(["{}", "${}$", "f = {}", "{}."])
        key, typed = f"{first} - {second}", frame.format(f"{one} {minus} {other}")
        verdicts.append(mark_formula(typed, key, symbols=SYMBOLS).verdict)
        assert verdicts[-1] != "incorrect", (typed, key)
    assert verdicts.count("correct") > 30


@pytest.mark.slow
def test_no_right_number_in_an_ordinary_notation_is_incorrect():
    chance = random.Random(0)
    for _ in range(100):
        value = chance.choice([-1, 1]) * chance.randint(1000, 9999) * 10.0 ** chance.randint(-7, 1)
        plain, (mantissa, power) = f"{value:.7f}".rstrip("0").rstrip("."), f"{value:.3e}".split("e")
        styles = (
            *(plain, plain.replace(".", ","), f"{value:,.7f}", f"{value:,.7f}".translate({44: 46, 46: 44})),
            *(f"{mantissa}e{power}", f"{mantissa} E {power}", f"{mantissa}×10^{int(power)}", f"{100 * value:.5f} %"),
            *(rf"{mantissa} \cdot 10^{{{int(power)}}}", f"x ≈ {plain} bits", f"{plain}/1", plain.replace("-", "−")),
        )
        assert [one for one in styles if mark_number(one, plain, sigfigs=3).verdict == "incorrect"] == []


FOLLOW = """
title: Follow
questions:
  - {use: mle/bernoulli-derivation, id: b, with: {ones: 26, zeros: 17}}
  - {use: pac/true-error-bound, id: t, with: {size: 1000, n: 2500, wrong: 100, delta: 0.05}}
  - {use: pac/bad-hypothesis, id: h, with: {eps: 0.2, n: 20, k: 14}}
"""
ANSWERS = """\
student,paper,b:ll,b:score,b:estimator,b:estimate,t:gap,t:bound,h:one,h:union
invents,A,N1*(phi-3)^2,2*N1*(phi-3),3,3,500,500,2,28
sums,A,N1 + N0 + ln(phi),1/phi,,,0,0.04,1,14
slips,A,2*N1*ln(phi) + N0*ln(1-phi),2*N1/phi - N0/(1-phi),2*N1/(2*N1+N0),52/69,0.051,0.091,0.02,0.28
"""


def test_an_invented_answer_earns_no_follow_through_and_a_slip_does(run, tmp_path):
    run("build", write(tmp_path / "e.yaml", FOLLOW), "--versions", 1, "--to", "html", "--out", tmp_path / "out")
    run("grade", tmp_path / "out", write(tmp_path / "a.csv", ANSWERS))
    earned = {"invents": 0, "sums": 0, "slips": 0}
    for row in table(tmp_path / "out/grades/marks.csv"):
        earned[row["student"]] += row["verdict"] == "correct"
    assert earned == {"invents": 0, "sums": 0, "slips": 5}
    assert {row["status"] for row in table(tmp_path / "out/grades/scores.csv")} == {"review", "final"}


def test_the_default_precision_is_the_same_on_every_paper(run, tmp_path):
    text = """
        params: {k: 'integer(0, 3)'}
        prompt: << k >>
        parts: {a: {kind: number, answer: k / 3}, b: {kind: number, answer: k}}
    """
    variants = previews(run, write(tmp_path / "q.yaml", text), count=12)
    assert {one["parts"][0]["answer"] for one in variants} >= {"0", "1/3"}
    assert {tuple(part["instruction"] for part in one["parts"]) for one in variants} == {
        ("Give your answer to 3 significant figures.", "Give the exact value.")
    }
