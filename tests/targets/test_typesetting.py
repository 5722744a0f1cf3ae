"""How the printed style sets math and titles, measured on small pages."""

import re
import subprocess
import sys
from itertools import groupby

import numpy as np
import pypdfium2
import pytest

from quizgen.prose.typst import to_typst
from quizgen.targets.typesetter import Typesetter

TYPESETTER = Typesetter()
MATRIX = r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"


def pages(markup, width=300, height="auto"):
    setup = f"#set page(width: {width}pt, height: {height}, margin: 0pt)\n#show: prose-style.with(width: {width}pt)"
    return pypdfium2.PdfDocument(TYPESETTER.pdf(f'#import "/style.typ": *\n{setup}\n{markup}'))


def ink(markdown):
    """Return which pixels are dark, at four to a point."""
    page = pages(f"#pad(y: 20pt)[{to_typst(markdown)}]")[0]
    return page.render(scale=4, grayscale=True).to_numpy().squeeze() < 128


def ink_width(markdown):
    return np.ptp(np.flatnonzero(ink(markdown).any(axis=0))) / 4


@pytest.mark.parametrize("tex", [MATRIX, r"\left(\dfrac{1}{2}\right)", r"\left|\frac{\frac{1}{2}}{\frac{3}{4}}\right|"])
def test_lines_of_tall_math_stay_apart(tex):
    rows = [(dark, len(list(run))) for dark, run in groupby(ink(f"${tex}$\\\n${tex}$").any(axis=1))]
    assert [dark for dark, _ in rows] == [False, True, False, True, False] and rows[2][1] >= 4 * 3


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_measuring_many_pages_does_not_fill_the_typesetter_s_cache():
    script = """
from quizgen.targets.typesetter import Typesetter
typesetter, sizes = Typesetter(), []
for paper in range(60):
    typesetter.measured(f"#metadata(1) #for line in range(150) [Paper {paper}, line #line #parbreak()]")
    sizes.append(int(open("/proc/self/statm").read().split()[1]) * 4096)
print(sizes[-1] - sizes[10])
"""
    growth = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert int(growth) < 20_000_000


def test_ordinary_math_leaves_lines_evenly_spaced():
    plain, math = (pages(to_typst(f"a\\\nb {word}\\\nc"))[0].get_height() for word in ("x", "$f(x_i^2)$"))
    assert math == pytest.approx(plain, abs=0.1)


def test_a_matrix_in_a_line_has_full_size_entries_unless_it_is_too_wide():
    assert ink_width(r"$\begin{matrix} 12345 \end{matrix}$") == pytest.approx(ink_width("$12345$"), abs=0.5)
    assert ink_width(r"$\begin{bmatrix}" + "&".join(["0.123456"] * 10) + r"\end{bmatrix}$") < 295


@pytest.mark.parametrize("tex", [r"2 \lVert w \rVert x", r"2 \lVert w \rVert^2 x"])
def test_a_norm_has_no_spaces_inside_its_bars(tex):
    assert ink_width(f"${tex}$") == pytest.approx(ink_width("$" + re.sub(r"[lr]Vert", "|", tex) + "$"), abs=0.5)


@pytest.mark.parametrize(
    "tex",
    [
        " + ".join([r"0.5(4,\, 2)"] * 8),
        ", ".join([r"(4,\, 2)"] * 12),
        r"\{" + ", ".join(["[4, 2]"] * 12) + r"\}",
    ],
)
def test_a_line_breaks_between_short_tuples_and_never_inside_one(tex):
    for width in range(100, 150, 10):
        text = pages(to_typst(f"${tex}$"), width)[0].get_textpage()
        fours, twos = (
            [text.get_charbox(at)[1] for at in range(text.count_chars()) if text.get_text_range(at, 1) == digit]
            for digit in "42"
        )
        assert fours[0] > fours[-1] and fours == pytest.approx(twos, abs=1)


@pytest.mark.parametrize(("lines", "count"), [(3, 1), (14, 1), (20, 2)])
def test_the_first_solution_begins_under_the_title(lines, count):
    body = r"\ ".join(["line"] * lines)
    document = pages(f"#titled(heading[Title], 300pt, 200pt, [{body}])", height="200pt")
    assert len(document) == count and document[0].get_textpage().get_text_range().split()[:2] == ["Title", "line"]
