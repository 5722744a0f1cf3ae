import io
from xml.etree.ElementTree import fromstring

import pypdfium2
import pytest

from quizgen.errors import QuizgenError
from quizgen.prose.authored import as_markdown, raw_latex
from quizgen.prose.latex import to_latex
from quizgen.prose.macros import expand, read_macros
from quizgen.prose.math import math_faults, mathml
from quizgen.prose.text import to_line, to_text
from quizgen.prose.tree import parse
from quizgen.prose.typst import to_typst
from quizgen.targets.canvas.markup import canvas_html
from quizgen.targets.gradescope.markup import to_gradescope
from quizgen.targets.typesetter import Typesetter

PREAMBLE = r"""
\usepackage{amsmath} % \newcommand{\gone}{x}
\newcommand{\w}{\mathbf{w}}
\newcommand*\pair[2]{(#1, #2)}
\newcommand{\E}[2][x]{\mathbb{E}_{#1}[#2]}
\def\half{1/2} \def\upto#1.{0..#1}
\let\oldvec\vec \renewcommand{\vec}[1]{\oldvec{\mathbf{#1}}}
\providecommand{\w}{ignored}
\DeclareMathOperator*{\best}{best} \DeclarePairedDelimiter\len{\lVert}{\rVert}
\newenvironment{col}{\begin{bmatrix}}{\end{bmatrix}}
"""


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\w + \wedge \gone", r"\mathbf{w} + \wedge \gone"),
        (r"\pair{\w}2", r"(\mathbf{w}, 2)"),
        (r"\E{y} \E[z]{y}", r"\mathbb{E}_{x}[y] \mathbb{E}_{z}[y]"),
        (r"\frac\half\w \hat\w", r"\frac{1/2}{\mathbf{w}} \hat{\mathbf{w}}"),
        (r"\upto n+1.", r"0.. n+1"),
        (r"\vec{x}", r"\vec{\mathbf{x}}"),
        (r"\best_h \len{x} \len*{y}", r"\operatorname*{best}_h \lVert x\rVert \left\lVert y\right\rVert"),
        (r"\begin{col}1\end{col}", r"\begin{bmatrix}1\end{bmatrix}"),
    ],
)
def test_macros_expand_as_in_tex(written, meant):
    assert expand(written, read_macros(PREAMBLE, "m.tex")) == meant


@pytest.mark.parametrize("preamble", [r"\def\a{\a}", r"\def\a{x\b}\def\b{\a\a}", r"\def\b#1{\b{#1#1}}\def\a{\b x}"])
def test_a_macro_that_never_ends_is_refused_with_its_line(preamble):
    with pytest.raises(QuizgenError, match=r"m\.tex:2\) never ends"):
        expand(r"\a", read_macros(f"\n{preamble}", "m.tex"))


@pytest.mark.parametrize(
    ("written", "formulas"),
    [
        (r"Let \(w = 2\) and $ b = 1 $.", ("w = 2", "b = 1")),
        (r"So \[ y = x \] and \(a\)2.", ("y = x", "a")),
        (r"\begin{pmatrix} 1 \end{pmatrix}", (r"\begin{pmatrix} 1 \end{pmatrix}",)),
        (r"$\text{if $x$}$", (r"\text{if \(x\)}",)),
        ("It costs $5 and $10, or $ 5 or $ 10, or 5$ and 10$.", ()),
        ("Pay $5, $x$ times, or $<< p >> for $y$.", ("x", "y")),
        (r"\[5 points\] in \[0, 1\] \(see the notes\) `\(x\)`", ()),
    ],
)
def test_latex_delimiters_are_math_but_prices_and_escapes_are_not(written, formulas):
    assert parse(as_markdown(written, {})).formulas == formulas


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<!-- The key is True. -->Is it? `<!-- kept -->`", "Is it? <!-- kept -->"),
        (r"\textbf{Not \emph{one}} \texttt{a\_b}\ldots", "Not one a_b…"),
        (r"\begin{tabular}{l|r}\hline $|H|$ & n \\ \hline a & 10 \\ \end{tabular}", "|H| │ n\na   │ 10"),
        (r"\begin{enumerate}\item one \item $2$ \end{enumerate}", "1. one\n2. 2"),
        (
            r"\begin{equation}a\end{equation} \begin{align}b\nonumber\\c\label{c}\end{align} By \eqref{c}.",
            "a [eq. 1]\nb; c [eq. 2]\nBy (2).",
        ),
    ],
)
def test_latex_text_is_typeset(written, text):
    markdown = as_markdown(written, {})
    assert to_text(markdown) == text and not list(raw_latex(markdown))


def test_latex_that_stays_raw_is_named():
    prose = r"Take \alpha, \cite{x} and $\eqref{lost}$, but not `\code`, $\beta$, C:\Users or \\shown."
    assert set(raw_latex(as_markdown(prose, {}))) == {r"\alpha", r"\cite{x}", r"\eqref{lost}"}


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\begin{pmatrix} 1 & -1 \\[2pt] 5 & -3 \\ \end{pmatrix}", "(1, −1; 5, −3)"),
        (r"\left[\begin{smallmatrix} 1 & \\ & a - b \end{smallmatrix}\right]", "[1, ␣; ␣, a − b]"),
        (r"\underbrace{a + b}_{1} = c", "⌞a + b⌟[label: 1] = c"),
        (r"\overline{xy} - \bar x", "bar(xy) − x̄"),
        (r"x \overset{iid}{\sim} p", "x ∼[iid] p"),
        (r"\sum_{\substack{i \\ j}} \mathds{1} \mbox{ if $x$}", "∑_(i; j) 𝟙 if x"),
        (r"\begin{split} a &= b \\ &= c \end{split} \tag{3}", "a = b = c [eq. 3]"),
        (r"\begin{align*} u &= 1 & v &= 2 \end{align*}", "u = 1, v = 2"),
        (r"\begin{eqnarray*} g & := & 2 \end{eqnarray*}", "g := 2"),
        (r"\phi(\varphi) \quad \epsilon*2", "ϕ(φ), ε∗2"),
        (r"\pdv[2]{f}{x} + \qty(a(b))", "∂²f/(∂x²) + (a(b))"),
    ],
)
def test_math_as_people_write_it_keeps_its_meaning_in_plain_text(tex, text):
    assert math_faults(f"$${tex}$$") == [] and to_text(f"$${tex}$$") == text


def test_a_closing_row_break_adds_no_row():
    assert len(fromstring(mathml(r"\begin{matrix} 1 \\ 2 \\ \end{matrix}")).findall(".//mtr")) == 2


def test_a_pdf_aligns_rows_and_parts_columns():
    math = r"$$\begin{align} abc &= 1 & v &= \exp(c) \\ &= 2 \end{align}$$"
    page = pypdfium2.PdfDocument(io.BytesIO(Typesetter().pdf(to_typst(math))))[0].get_textpage()
    signs = [(page.get_text_range(index, 1), page.get_charbox(index)) for index in range(page.count_chars())]
    equals = sorted(box[0] for sign, box in signs if sign == "=")
    one = min(box[2] for sign, box in signs if sign == "1")
    assert equals[1] - equals[0] < 0.1 and equals[2] - one > 25
    assert "exp" in page.get_text_range()


def test_mathjax_katex_and_xelatex_get_only_commands_that_they_know():
    prose = r"$\argmax_w \bm{x} \in \R^d, \bold{W}, \text{age < 30}, \texttt{max\_iter}, \infin$"
    plain = (
        r"\operatorname*{arg\,max}_w \boldsymbol{x} \in \mathbb{R}^d, \mathbf{W}, {\text{age }{<}\text{ 30}}, "
        r"{\texttt{max}{\_}\texttt{iter}}, ∞"
    )
    assert canvas_html(prose, inline=True) == "\\({}\\)".format(plain.replace("<", "\\lt "))
    assert to_gradescope(prose, {}) == f"$${plain}$$"
    assert to_latex(prose, {}, str, inline=True) == "\\({}\\)".format(plain.replace("mathbf", "symbfup"))


def test_a_table_keeps_its_rows_on_one_line_and_its_alignment_on_gradescope():
    table = "| $x$ | $y$ |\n|---|--:|\n| 1 | -2 |\n| 3 | 4 |"
    assert to_line(table) == "[x │ y] [1 │ -2] [3 │ 4]"
    assert to_gradescope(table, {}).split("\n")[1] == "| --- | ---: |"
