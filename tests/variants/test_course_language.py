"""Vectors, comprehensions, ties, tables and figures, as a question file meets them."""

import json
import subprocess
import sys
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest

import quizgen
from quizgen.errors import MathError, QuizgenError
from quizgen.expressions import language
from quizgen.expressions.language import parse
from quizgen.figures import FIGURES
from quizgen.solvers.registry import FUNCTIONS
from tests.writing import previews, write

NUMBER = "parts: {a: {kind: number, answer: 1}}\n"


@pytest.fixture
def preview(run, tmp_path):
    return lambda text, *options, count=1: previews(run, write(tmp_path / "q.yaml", text), *options, count=count)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("[a * b for a, b in zip([1, 2], [3, 4]) if a > 0]", [3, 8]),
        ("[[x for x in range(x)] for x in [1, 2]]", [[0], [0, 1]]),
        ("[10 * i + j for i in [1, 2] for j in range(i)]", [10, 20, 21]),
        ("sum(e for e in [1, 2]) + floor(e)", 5),
        ("concat([1], 2, [[3]])", [1, 2, [3]]),
        ("subsets([1, 2])", [[], [1], [2], [1, 2]]),
        ("[any([]), all([]), any([false, true]), all([false, true])]", [False, True, True, False]),
        ("[[1, 2], [3, 4]] * [[10], [100]]", [[10, 20], [300, 400]]),
        ("inverse([[3]])", [[Fraction(1, 3)]]),
        ("[sigmoid(0), norm([3, 4]), tanh(0)]", [Fraction(1, 2), 5, 0]),
    ],
)
def test_lists_have_exact_values(source, value):
    assert repr(quizgen.solve(source)) == repr(value)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("[[1, 2, 3], [4, 5, 6]] @ [1, 2]", "a 2×3 matrix by a vector of 2"),
        ("2 @ [1]", r"Scale with \*"),
        ("transpose([[1, 2], [3]])", "rows differ in length: 2, 1"),
        ("det([[1, 2]])", "not a 1×2 matrix"),
        ("dot([1], [1, 2])", "a vector of 1 by a vector of 2"),
        ("column([[1]], 1)", "no column 1"),
        ("zip([1], [1, 2])", "of 1 and 2"),
        ("[a for a, b in [1]]", "a list of 2"),
        ("[1 for 2 in [1]]", "needs a name"),
        ("[x for x in [1]] + x", '"x" is not defined'),
        ("[1 for i in range(200) for j in range(200)]", "at most 10,000"),
        ("identity(50) @ identity(50)", "at most 100,000"),
        ("argmax([1, 1])", "two greatest entries tie"),
    ],
)
def test_wrong_shapes_and_sizes_are_named(source, message):
    with pytest.raises(MathError, match=message):
        quizgen.solve(source)


def test_a_comprehension_that_runs_out_of_time_stops_the_command_and_is_not_drawn_again(run, tmp_path, monkeypatch):
    monkeypatch.setattr(language, "MAX_SECONDS", -1)
    path = write(tmp_path / "q.yaml", "steps:\n  s: sum([i for i in range(9)])\n" + NUMBER)
    error = run("preview", path, status=1).stderr
    assert 'q.yaml:2: step "s" fails: the comprehensions' in error


TIED = """\
params: {a: "integer(1, 2)", b: "integer(1, 2)"}
steps: {best: "argmax([a, b])"}
prompt: << a >> and << b >>
parts: {best: {kind: number, answer: best}}
"""


def test_a_tied_draw_is_never_issued_and_is_no_fault(run, tmp_path, preview):
    assert {variant["prompt"] for variant in preview(TIED, count=30)} == {"1 and 2", "2 and 1"}
    assert "2 distinct variants" in run("check", tmp_path / "q.yaml").output


@pytest.mark.parametrize("command", ["preview", "check"])
def test_a_question_that_always_ties_says_so(run, tmp_path, command):
    path = write(tmp_path / "q.yaml", TIED.replace("[a, b]", "[a, a]"))
    assert 'q.yaml:2: step "best" fails: two greatest entries tie' in run(command, path, status=1).output


def test_new_draws_keep_their_promises(preview):
    text = """\
params:
  A: integer_matrix(2, 3, -1, 1)
  p: distribution(3, 0.2)
  edges: acyclic_graph([1, 2, 3, 4], 4)
"""
    drawn = [
        {name: json.loads(value) for name, value in one["params"].items()} for one in preview(text + NUMBER, count=60)
    ]
    assert {entry for one in drawn for row in one["A"] for entry in row} == {-1, 0, 1}
    assert all(list(map(len, one["A"])) == [3, 3] for one in drawn)
    assert {tuple(sorted(one["p"])) for one in drawn} == {(0.2, 0.2, 0.6), (0.2, 0.4, 0.4)}
    for edges in (one["edges"] for one in drawn):
        assert len(set(map(tuple, edges))) == 4 and all(start < end for start, end in edges)
        assert {node for edge in edges for node in edge} == {1, 2, 3, 4}


OWN_NAMES = """\
params:
  margin: integer(2, 9)
  norm: integer(10, 99)
  for: 3
  table:
    - {rule: sign(x), entropy: 1}
    - {rule: norm(w), entropy: 2}
steps:
  precision: (norm / margin)^2 + table.entropy * for
prompt: With << table.rule >>, << margin >> and << norm >>; <% set dot = norm + 1 %><< dot >>.
parts: {bound: {kind: choice, answer: precision, options: 3}}
"""


def test_a_file_of_the_first_release_keeps_its_own_names(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "q.yaml", OWN_NAMES)
    variant = json.loads(run("preview", "q", "--seed", "s", "--json").stdout)
    # As the first release printed them.
    assert (variant["prompt"], [option["value"] for option in variant["parts"][0]["options"]]) == (
        "With norm(w), 6 and 63; 64.",
        ["116.25", "182.5", "106.75"],
    )


@pytest.mark.parametrize(
    ("prose", "filled"),
    [
        ("$<< matrix([[1, -n], [1/3, 4]]) >>$", r"$\begin{bmatrix} 1 & -2 \\ \frac{1}{3} & 4 \end{bmatrix}$"),
        ("<< vector([1, n], 1) >>", r"$\begin{bmatrix} 1.0 \\ 2.0 \end{bmatrix}$"),
        (
            'A << table([[-n, "a|b $|x|$"]], ["x", "y"],\n  ["r"]) >> B',
            "A \n\n|  | x | y |\n|:-:|:-:|:-:|\n| r | −2 | a\\|b $|x|$ |\n\n B",
        ),
        ("```\ncout << n << endl; cin >> m;\nx = (1 << 3) >> 1\n```", None),
        ("~~~c\nint k = a <<\n  b >> c;\n~~~", None),
        ("`1 << 3` and `8 >> 1`", None),
        ("```\nk = << n + 1 >> << 1\n```\n<< n >>", "```\nk = 3 << 1\n```\n2"),
        ("```\n<% for i in [7] %>a[<< i >>]<% endfor %> << '<<' >>\n```", "```\na[7] <<\n```"),
    ],
    ids=range(8),
)
def test_prose_shows_matrices_and_tables_and_leaves_code_alone(preview, prose, filled):
    assert preview(f"params: {{n: 2}}\nprompt: {json.dumps(prose)}\n{NUMBER}")[0]["prompt"] == (filled or prose)


def test_a_solution_shows_steps_on_lists_and_each_solvers_working_once(preview):
    text = """\
params: {A: "[[1, 2], [3, 4]]", x: "[1, -1]"}
steps:
  z: A @ x + 1
  g: 2 * x * x
  s: dot(x, g)
  d: distances(A, x, "manhattan")
  again: distances(A, x, "manhattan")
  hidden: mse(A, x, x)
labels: {hidden: off}
parts: {a: {kind: number, answer: "z[0] + s + d[0] + again[0] + hidden"}}
"""
    solution = preview(text)[0]["solution"]
    assert r"$z = A\, x + 1$ ${}= \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}\, \begin{bmatrix} 1 \\ -1" in solution
    assert r"$s = x \cdot g$ ${}= 1 \cdot 2 + (-1 \cdot 2)$ ${}= 0$" in solution
    assert r"\odot x$" in solution
    assert solution.count(r"\lvert 2 \rvert + \lvert 5 \rvert = 7") == 1
    assert "squares" not in solution


def figure(source):
    return parse(source).evaluate({}, {**FUNCTIONS, **FIGURES})


@pytest.mark.parametrize(
    ("call", "alt"),
    [
        (
            "plot_scatter([[0, 0], [2, 2]], [1, -1], [1, 1, -2], true, [[1, 0]], [0, 1], [1, 2])",
            "x2 at (2, 2), labelled -1. A line is drawn where x + y - 2 = 0, and dashed",
        ),
        ('plot_scatter([[0, 0]], ["<b>"], named=false)', "(0, 0), labelled <b>."),
        ('plot_function("ln(x)", -1, 1, marks=[1])', "-1.61 at 0.2; -0.916 at 0.4"),
        ('plot_curves([1, 2], [[3, 4], [5, 6]], ["b", "a"])', "a: 5 at 1; 6 at 2. b: 3 at 1; 4 at 2."),
        ("plot_roc([1, 0, 1, 0], [3, 2, 2, 1])", "(0, 0), (0, 1/2), (1/2, 1), (1, 1)."),
        (
            'plot_tree(["a < 1", ["yes", 0], ["no", ["b", ["x", 1]]]])',
            "(if yes, predict 0; if no, test b (if x, predict 1))",
        ),
        (
            'plot_network(network([[[1, -2]]], [[3]], ["relu"]))',
            "y (ReLU) has weights 1 from x1, -2 from x2, and bias 3.",
        ),
        ("plot_network([3, 8, 1])", "layers of 3, 8, 1 units"),
        ('plot_graph([["A", "B"], ["B", "C"], ["A", "C"]], ["C"])', "A to B; A to C; B to C. Shaded: C."),
        ('plot_graph([[0, 0, 0.5], [0, 1, "a"], [1, 0]])', "0 to 0 (0.5); 0 to 1 (a); 1 to 0."),
        (
            'plot_grid([["#", "up"], [".", -1]])',
            "column 1: a wall; row 1, column 2: up; row 2, column 2: an exit worth -1.",
        ),
    ],
    ids=lambda text: text[:14],
)
def test_a_figure_is_grey_svg_whose_alt_text_gives_its_content(call, alt):
    drawn = figure(call)
    assert alt in drawn.alt
    inks = {part.get(name) for part in fromstring(drawn.data).iter() for name in ("fill", "stroke")} - {None, "none"}
    assert inks <= {"#000", "#fff", "#ccc", "#ddd"}


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("plot_scatter([[0, 0], [8, 8]])", "0 1 2 3 4 5 6 7 8"),
        ("plot_scatter([[-7, 0], [3, 1]])", "−8 −6 −4 −2 0 2 4"),
        ("plot_points([-112, -100])", "−112 −110 −108 −106 −104 −102 −100"),
        ("plot_curves([1, 2, 10, 50, 100], [1, 2, 3, 4, 5])", "1 10 50 100"),
    ],
)
def test_an_axis_has_only_the_numbers_that_fit(call, expected):
    texts = [one for one in fromstring(figure(call).data).iterfind("{*}text") if one.text]
    level = max(float(one.get("y")) for one in texts)
    assert [one.text for one in texts if float(one.get("y")) == level] == expected.split()


def test_the_names_of_points_at_the_edge_keep_clear_of_the_frame():
    drawn = figure("plot_scatter([[0, 0], [0, 8], [8, 0], [8, 8], [8, 8], [7, 7], [1, 1], [7, 1]], query=[1, 7])")
    names = [one for one in fromstring(drawn.data).iterfind("{*}text") if len(one)]
    # The frame runs from 40 to 260 across and from 8 to 228 down. A name is about 14 wide and 16 high.
    assert len(names) == 8 and all(50 < float(one.get("x")) < 250 and 22 < float(one.get("y")) < 221 for one in names)


@pytest.mark.parametrize(
    "call",
    [
        "plot_scatter([])", "plot_scatter([[0, 0]], [1, 1])", "plot_scatter([[0, 0]], boundary=[1, 0, 99])",
        "plot_scatter([[0, 0]], direction=[0, 0])", 'plot_function("x * y", 0, 1)', "plot_curves([2, 1], [1, 1])",
        "plot_roc([1], [1])", 'plot_tree(["a", "b"])', "plot_network([9, 1])", "plot_graph([[1]])", "plot_grid([1])",
    ],
)  # fmt: skip
def test_a_figure_refuses_what_it_cannot_draw(call):
    with pytest.raises(QuizgenError):
        figure(call)


def test_a_label_joined_in_prose_holds_the_number(preview):
    prose = '<< 5 >> << plot_tree(["a < " ~ n, ["yes", 1]]) >>'
    assert "test a < 2.5 (if" in preview(f"params: {{n: 2.5}}\nprompt: '{prose}'\n{NUMBER}")[0]["prompt"]


@pytest.mark.slow
def test_a_question_loads_only_the_unit_that_it_calls():
    code = (
        "import sys, quizgen.cli as c; c.main(['preview', 'trees/entropy'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.rpartition(".")[2] for name in loaded if ".solvers.units." in name} == {"arrays", "trees"}
    assert "quizgen.figures.svg" not in loaded
