import base64
import io

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from quizgen.errors import QuizgenError
from quizgen.prose.figures import Figure
from quizgen.prose.html import to_html
from quizgen.prose.latex import to_latex
from quizgen.prose.math import math_faults
from quizgen.prose.text import to_line, to_text
from quizgen.prose.tree import literally, parse
from quizgen.prose.typst import to_typst
from quizgen.targets.typesetter import Typesetter

SQUARE = Figure(
    "A square", "svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'
)
DOT = Figure(
    "A dot", "png", "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def typeset(markdown, figures=None):
    source = f"#set page(width: auto)\n#set text(ligatures: false)\n{to_typst(markdown, figures or {})}"
    return pypdfium2.PdfDocument(io.BytesIO(Typesetter().pdf(source)))[0]


@pytest.mark.parametrize(
    ("markdown", "formulas"),
    [
        ("It costs $5 and $10.", ()),
        ("From $5-$10 a day.", ()),
        (r"\$x\$ and `$y$`", ()),
        ("$a_1 * b_1 * c$ costs $5.", ("a_1 * b_1 * c",)),
        ("Let $$x = 1$$ and $y$.", ("x = 1", "y")),
        ("| a | b |\n|---|---|\n| $|H|$ | $2$ |", ("|H|", "2")),
    ],
)
def test_dollars_are_math_only_where_they_hug_it(markdown, formulas):
    assert parse(markdown).formulas == formulas


@given(
    st.lists(
        st.sampled_from(
            ["1", "23", "0", ". ", ") ", "\n", "\n\n", " ", "- ", "> ", "*", "_", "a", "`", "#", "\\", "&#6", ";"]
        ),
        max_size=14,
    )
)
def test_sharing_a_parse_between_variants_changes_no_number_and_no_list(pieces):
    markdown = "".join(pieces)
    ours, theirs = (
        html.fromstring(f"<div>{text}</div>") for text in (to_html(markdown), MarkdownIt().render(markdown))
    )
    assert ours.text_content().split() == theirs.text_content().split()
    assert [node.tag for node in ours.iter()] == [node.tag for node in theirs.iter()]


@given(st.text("ab1 \\`*_[]()<>#$&!|~^{}\"'-+=.:/@%", min_size=1, max_size=20).filter(str.strip))
@pytest.mark.slow
def test_literal_text_stays_as_typed_in_every_format(text):
    typed, markdown = " ".join(text.split()), literally(text)
    assert to_line(markdown) == html.fromstring(to_html(markdown)).text_content() == typed
    assert typeset(markdown).get_textpage().get_text_range().strip().replace(" ", "") == typed.replace(" ", "")


def test_html_runs_no_script_and_fetches_nothing():
    page = html.fromstring(
        to_html("<img src=x onerror=a()> [a](javascript:a()) ![cat](https://example.com/cat.png) $\\text{<b>}$")
    )
    assert not page.xpath("//img | //a | //b") and "cat" in page.text_content()


def test_html_uses_the_accents_that_chromium_draws_over_their_letters():
    bar, arrow = html.fromstring(to_html(r"$\bar x \vec w$")).xpath("//mover/mo")
    assert (bar.text, arrow.get("stretchy")) == ("\N{MODIFIER LETTER MACRON}", "true")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{1}{\epsilon}\left(\ln|H| + \ln\frac{1}{\delta}\right)", "(1/ε)(ln |H| + ln(1/δ))"),
        (r"\frac{a + b}{2c}", "(a + b)/(2c)"),
        (r"x_1^2 \le 3^{10}", "x₁² ≤ 3¹⁰"),
        (r"\sqrt{n + 1}", "√(n + 1)"),
        (r"e^{-\lambda x}", "e^(−λx)"),
        (r"\binom{n}{2}", "C(n, 2)"),
        (r"-3 - x", "−3 − x"),
    ],
)
def test_math_as_plain_text_keeps_its_meaning(tex, text):
    assert to_text(f"${tex}$") == text


@pytest.mark.parametrize(
    ("tex", "said"),
    [
        (r"\frac{1", "cannot be read"),
        (r"\input{secret}", "cannot be read"),
        ("5% x", "bare %"),
        ("{" * 41 + "x" + "}" * 41, "limit of 40"),
        ("x" * 20_001, "20,000"),
    ],
    ids=["open", "input", "percent", "deep", "long"],
)
def test_bad_math_is_named_and_reaches_no_typesetter(tex, said):
    [fault] = math_faults(f"Take ${tex}$.")
    assert said in fault
    for write in (to_typst, lambda markdown: to_latex(markdown, {}, str)):
        with pytest.raises(QuizgenError, match=said):
            write(f"Take ${tex}$.")


@pytest.mark.parametrize(
    ("tex", "signs"),
    [
        (r"\hat\theta = \operatorname*{arg\,max}_\theta \prod_{i=1}^n p(x_i \mid \theta)", "=∏|∣"),
        (r"\begin{cases} 1 & x > 0 \\ 0 & \text{else; #1} \end{cases}".replace("#", r"\#"), "#"),
        (r"\left\lceil \frac{\sqrt[3]{x}}{2} \right\rceil, \binom{n}{k}", ",√"),
        (r"\begin{aligned} a &= b \\ &\le c' \end{aligned}", "≤"),
        (r"\underbrace{a + b}_{n} \in \mathbb{R}^d \setminus \{0\}", "ℝ"),
    ],
)
def test_typst_sets_the_usual_mathematics(tex, signs):
    text = typeset(f"$${tex}$$").get_textpage().get_text_range()
    assert set(signs) & set(text) and "\\" not in text


def test_a_figure_is_a_picture_where_it_can_be_and_words_elsewhere():
    markdown, figures = "![A *dot*](figure:dot) ![A square](figure:square)", {"dot": DOT, "square": SQUARE}
    images = html.fromstring(to_html(markdown, figures)).xpath("//img")
    assert [image.get("alt") for image in images] == ["A dot", "A square"]
    assert base64.b64decode(images[1].get("src").partition(",")[2]).decode() == SQUARE.data
    assert {shape.type for shape in typeset(markdown, figures).get_objects()} >= {
        pypdfium2.raw.FPDF_PAGEOBJ_IMAGE,
        pypdfium2.raw.FPDF_PAGEOBJ_PATH,
    }
    assert to_text(markdown) == "[A dot] [A square]"


def test_lists_and_tables_keep_their_shape_in_plain_text():
    assert to_text("3. a\n4. b\n\n| x | yy |\n|-|-|\n| 100 | 2 |") == "3. a\n4. b\n\nx   │ yy\n100 │ 2"


def test_no_space_begins_the_line_after_displayed_math_in_typst():
    assert '#"where"' in to_typst("Let $$x$$ where")
