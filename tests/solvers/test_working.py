"""The sentences in which solvers explain a result."""

import pytest

from quizgen.banks import load_question
from quizgen.variants.generator import VariantGenerator
from tests.writing import write

GRAPH = '[["A", "C"], ["B", "C"], ["C", "D"]]'


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (f'd_separated({GRAPH}, "A", "B", "C")', "open: the arrows meet at C, which is given"),
        (f'd_separated({GRAPH}, "A", "B", "D")', "open: the arrows meet at C, whose descendant D is given"),
        (f'd_separated({GRAPH}, "A", "B")', "blocked: the arrows meet at C"),
        (f'd_separated({GRAPH}, "A", "D")', "open: C is not given, and the arrows do not meet there"),
        (f'd_separated({GRAPH}, "A", "C")', "open: an edge joins the two directly"),
        ("kmeans([[-3], [-1], [9]], [[0], [8]], 1)", r"$\frac{1}{2} \cdot (-4) = -2$"),
        ("kmeans([[-3], [-1], [9]], [[0], [8]], 1)", "squared distance to $8$"),
        ("kmeans([[1, 2], [3, 4]], [[0, 0]], 1)", r"$\frac{1}{2}(4,\, 6) = (2,\, 3)$"),
        ("2 * v", r"= 2 (-3)$ ${}= -6$"),
    ],
)
def test_the_working_gives_reasons_and_writes_a_lone_entry_as_a_number(tmp_path, step, said):
    text = f"params: {{v: '[-3]'}}\nsteps: {{s: '{step}'}}\nparts: {{p: {{kind: true_false, answer: s == s}}}}"
    write(tmp_path / "q.yaml", text)
    assert said in VariantGenerator(load_question("q", [tmp_path]), "seed").draw("A").solution
