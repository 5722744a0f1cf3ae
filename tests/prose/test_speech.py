import pytest

from quizgen.prose.speech import spoken


@pytest.mark.parametrize(
    ("prose", "words"),
    [
        (r"Is $\frac{13}{0.1} \le 3^{10}$ **true**?", "Is 13 over 0.1 is at most 3 to the power 10 true?"),
        (r"$\frac{a+b}{c}$", "the fraction a plus b over c, end fraction"),
        (r"$e^{-x} + 1$", "e to the power minus x, end power, plus 1"),
        (r"$\hat\theta \ne \bar x_i^2$", "theta hat is not equal to x bar sub i squared"),
        (r"$\sum_{i=1}^n \sqrt{\epsilon}$", "sum from i equals 1 to n of square root of epsilon"),
        (r"$\lceil 1{,}329 \rceil$", "ceiling of 1,329 end ceiling"),
        (r"$A \to B \leftarrow C$", "A right arrow B left arrow C"),
        (r"${+}\,{-}$", "plus minus"),
        (r"$\begin{matrix}1&2\\3&4\end{matrix}$", "row 1: 1, 2; row 2: 3, 4"),
    ],
)
def test_math_is_put_into_words(prose, words):
    assert spoken(prose) == words
