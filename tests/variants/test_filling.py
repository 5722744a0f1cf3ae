import pytest

from quizgen.variants import time_limits
from tests.writing import previews, write

QUESTION = """\
params:
  a: -3
  p: 0.05
  data: [1, 0, 2]
  story:
    - {thing: spam filter, lo: 20}
symbols:
  w: [0, 1]
steps:
  f: 1*w^2 + a*w
parts: {p: {kind: text}}
prompt: |
  PROSE
"""


@pytest.mark.parametrize(
    ("prose", "filled"),
    [
        ("$x - << a >>$", "$x - (-3)$"),
        ("$<< a >>^2$", "$(-3)^2$"),
        ("$x = << a >>$", "$x = -3$"),
        ("$2^<< story.lo >>$", "$2^{20}$"),
        ("<< f >> and $g = << f >>$", "$w^{2} - 3 w$ and $g = w^{2} - 3 w$"),
        ("<< a^2 >>, << 1 - p >>, << 2/7 >>", r"9, 0.95, $\frac{2}{7}$"),
        ("<< percent(1 - p) >> << fixed(p, 3) >> << sigfigs(ln(2), 2) >>", "95% 0.050 0.69"),
        (r"$\frac{<< story.lo >>}{2}$ for a << story.thing >>", r"$\frac{20}{2}$ for a spam filter"),
        ("It costs $5 and << a >> times $10", "It costs $5 and −3 times $10"),
        (
            "<% for x in data %>$x_<< loop.index >> = << x + 0.1 >>$ <% endfor %>",
            "$x_{1} = 1.1$ $x_{2} = 0.1$ $x_{3} = 2.1$",
        ),
        ("<% if p == 0.05 %>exact<% endif %><# hidden #>", "exact"),
        ('<< data | join(" + ") >>, << data | length >>', "1 + 0 + 2, 3"),
    ],
)
@pytest.mark.parametrize("statement", ["", "<% set unused = 1 %>"], ids=["as it is", "beside a statement"])
def test_values_print_tidily(run, tmp_path, prose, filled, statement):
    path = write(tmp_path / "q.yaml", QUESTION.replace("PROSE", prose + statement))
    assert previews(run, path)[0]["prompt"] == filled


@pytest.mark.parametrize(
    "prose",
    [
        "<< ''.__class__.__mro__ >>",
        "<< f.args >>",
        "<< ln.__globals__ >>",
        "<% include 'page.css' %>",
        "<% for i in range(9000) %><% for j in range(9000) %><% endfor %><% endfor %>",
        "<% for i in range(9000) %>" + "x" * 100 + "<% endfor %>",
        "<% macro m() %><< m() >><% endmacro %><< m() >>",
        "<< 'x' * 10**10 >>",
        "<< 'x' | center(10000000000) >>",
        "<< 'x'.ljust(10000000000) >>",
        "<% set s = 'xxxxxxxxxx' %>" + "<% set s = s ~ s %>" * 40,
        "<% set s = [1, 1] %>" + "<% set s = [s, s] %>" * 40 + "<< s >>",
        "<% set n = 9**(9**(9**9)) + 1 %>",
    ],
    ids=lambda prose: prose[:30],
)
def test_prose_cannot_reach_python_or_run_away(run, tmp_path, prose):
    path = write(tmp_path / "q.yaml", QUESTION.replace("PROSE", prose))
    assert run("preview", path, status=1).stderr.startswith(f"{path}:13: ")


def test_a_loop_that_runs_out_of_time_is_an_error_and_not_a_new_draw(run, tmp_path, monkeypatch):
    monkeypatch.setattr(time_limits, "LOOP_SECONDS", -1)
    text = "params: {k: 'integer(1, 2)'}\nparts: {p: {kind: text}}\nprompt: <% for i in range(k - 1) %>x<% endfor %>"
    path = write(tmp_path / "q.yaml", text)
    message = run("preview", path, "--seed", "s", "--count", 20, status=1).stderr
    assert message.startswith(f"{path}:3: loops in one piece of prose may run for at most")


def test_an_image_beside_the_question_travels_with_the_variant(run, tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write(tmp_path / "dot.svg", svg)
    [variant] = previews(run, write(tmp_path / "q.yaml", QUESTION.replace("PROSE", "![A dot](dot.svg)")))
    [(name, figure)] = variant["figures"].items()
    assert variant["prompt"] == f"![A dot](figure:{name})"
    assert figure == {"alt": "A dot", "format": "svg", "data": svg}


def test_the_solution_shows_each_step_with_the_variants_numbers(run):
    [variant] = previews(run, "pac/conjunctions", "--set", "M=10", "--set", "eps=0.1", "--set", "delta=0.01")
    for piece in ("3^{10}", "= 59049", r"\frac{1}{0.1}", r"\ln \frac{1}{0.01}", "= 156"):
        assert piece in variant["solution"]
