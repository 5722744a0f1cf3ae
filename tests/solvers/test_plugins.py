import csv
import io
import json
import subprocess
import sys
from fractions import Fraction

import pytest

import quizgen
from quizgen.solvers import plugins
from quizgen.solvers.registry import FUNCTIONS, SHIPPED_ONLY, SOLVERS
from tests.writing import previews, roster, write

PLUGIN = """\
import quizgen

@quizgen.solver(latex="(R/g)^2", mistakes=[("not_squared", "Square it.", lambda radius, margin: radius / margin)])
def most_updates(radius, margin):
    return (radius / margin) ** 2
"""
QUESTION = """\
params:
  diameter: choice(6)
steps:
  R: diameter / 2
  bound: most_updates(R, 0.1)
prompt: The diameter is << diameter >>.
parts:
  radius: {kind: number, answer: R}
  updates: {kind: number, answer: bound}
mistakes:
  bound.not_squared: {credit: 0.5}
"""
# Right; the plug-in's mistake; a wrong radius followed through; wrong.
ANSWERS = "student,q:radius,q:updates\ns1,3,900\ns2,3,30\ns3,6,3600\ns4,3,7\n"


def unload():
    for name in [name for name, one in SOLVERS.items() if not one.is_shipped]:
        del SOLVERS[name], FUNCTIONS[name]
    SOLVERS.update(SHIPPED_ONLY.solvers)
    FUNCTIONS.update(SHIPPED_ONLY.functions)
    plugins._load_installed.cache_clear()
    sys.modules.pop("course_solvers", None)


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "mine.py", PLUGIN)
    write(tmp_path / "q.yaml", QUESTION)
    write(tmp_path / "exam.yaml", "title: T\nquestions: [q]\n")
    yield tmp_path
    unload()


def install(folder, monkeypatch, code):
    write(folder / "site/course_solvers.py", code)
    write(folder / "site/course-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: course\nVersion: 1\n")
    write(folder / "site/course-1.dist-info/entry_points.txt", "[quizgen.solvers]\nours = course_solvers\n")
    monkeypatch.syspath_prepend(folder / "site")
    unload()


def test_a_named_file_brings_its_solver_mistakes_and_formula(run):
    assert run("solve", "most_updates(3, 0.1)", "--plugin", "mine.py").stdout == "900\n"
    shown = json.dumps(previews(run, "q", "--plugin", "mine.py"))
    assert '"names": ["bound.not_squared"], "answer": "30", "feedback": "Square it."' in shown
    assert "(R/g)^2" in shown


def test_an_installed_plug_in_needs_no_option(run, course, monkeypatch):
    install(course, monkeypatch, PLUGIN)
    assert run("solve", "most_updates(3, 0.1)").stdout == "900\n"
    unload()
    assert quizgen.solve("most_updates(1, 3)") == Fraction(1, 9)


def test_a_broken_installed_plug_in_is_named(run, course, monkeypatch):
    install(course, monkeypatch, "import no_such_module\n")
    assert "plug-in \"ours\" failed to load: No module named 'no_such_module'" in run("solve", "1", status=1).stderr


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("margin):\n", "margin)\n", 4, "expected ':'"),
        ("import quizgen", "import quizgen, no_such_module", 1, "no_such_module"),
        ("import quizgen", "raise SystemExit(0)", 1, "it calls exit()"),
        ('"Square it.", ', "", 3, "(name, feedback, function)"),
        ("lambda radius, margin", "lambda radius", 3, '"not_squared" must take (radius, margin)'),
        ("updates(radius, margin)", "updates(radius, *margin)", 3, '"margin" must be an argument that can be named'),
        ("updates(radius,", "updates(radius: 'Length',", 3, "'Length' is not defined"),
        ("return (radius", "return (raduis", 5, "'raduis' is not defined"),
        (": radius / margin", ": raduis / margin", 3, "'raduis' is not defined"),
    ],
)
def test_a_broken_plug_in_stops_the_build_with_its_line(run, course, right, wrong, line, message):
    write(course / "mine.py", PLUGIN.replace(right, wrong))
    error = run("build", "exam.yaml", "--versions", 1, "--out", "out", "--plugin", "mine.py", status=1).stderr
    assert f"mine.py:{line}: " in error
    assert message in error
    assert not (course / "out/release.json").exists()


def test_a_missing_file_and_a_name_in_two_files_are_refused(run, course):
    assert "gone.py: there is no such plug-in file" in run("solve", "1", "--plugin", "gone.py", status=1).stderr
    write(course / "other.py", PLUGIN)
    error = run("solve", "1", "--plugin", "mine.py", "--plugin", "mine.py", "--plugin", "other.py", status=1).stderr
    assert error.startswith("other.py:3: ")


@pytest.mark.parametrize(
    ("definition", "call", "printed"),
    [
        ("f(n, p): return math.ceil(n / p)", "f(21, 0.7)", "30"),
        ("f(n: int): return sum(range(n))", "f(5)", "10"),
        ("f(x): return math.log(x)", "f(e^2)", "2"),
        ("f(xs): return numpy.cumsum([float(x) for x in xs])", "f([0.1, 0.2])[1] == 0.3", "true"),
        ("f(word): return word == 'yes'", "f('yes')", "true"),
    ],
)
def test_values_cross_into_python_and_back(run, course, definition, call, printed):
    write(course / "mine.py", f"import math, numpy, quizgen\n@quizgen.solver()\ndef {definition}\n")
    assert run("solve", call, "--plugin", "mine.py").stdout.strip().lower() == printed


def test_a_solver_that_refuses_its_values_is_heard_by_check(run, course):
    write(course / "mine.py", PLUGIN.replace("return (radius / margin) ** 2", "raise ValueError('too wide')"))
    output = run("check", "q", "--draws", 5, "--plugin", "mine.py", status=1).output
    assert "most_updates failed: too wide" in output
    assert "diameter=6" in output


@pytest.mark.parametrize(
    "question",
    [
        QUESTION,
        "plugin: mine.py\n" + QUESTION,
        "title: !!python/module:mine\n" + QUESTION,
        QUESTION.replace("most_updates(R, 0.1)", "mine.most_updates(R, 0.1)"),
        QUESTION.replace("most_updates(R, 0.1)", "__import__('mine')"),
        QUESTION.replace("most_updates(R, 0.1)", "exec('import mine')"),
    ],
    ids=["call", "field", "tag", "module", "import", "exec"],
)
def test_a_question_file_alone_never_runs_python(run, course, question):
    for name in ("mine.py", "q.py", "plugins.py", "solvers/most_updates.py"):
        write(course / name, "open('ran', 'w').close()\n" + PLUGIN)
    write(course / "q.yaml", question)
    for command in (["preview", "q"], ["check", "."], ["build", "exam.yaml", "--versions", 1]):
        assert "q.yaml:" in run(*command, status=1).stderr
    assert not (course / "ran").exists()
    run("solve", "1", "--plugin", "mine.py")
    assert (course / "ran").exists()


@pytest.mark.slow
def test_grading_without_the_plug_in_changes_no_mark(run, course):
    students = roster(course / "roster.csv", ["s1", "s2", "s3", "s4"])
    out = quizgen.build("exam.yaml", roster=students, to="html", out="out", plugin="mine.py")
    run("grade", out, write(course / "answers.csv", ANSWERS))
    with_it = (out / "grades/marks.csv").read_text()
    (course / "mine.py").unlink()
    (out / "grades/marks.csv").unlink()
    subprocess.run([sys.executable, "-m", "quizgen", "grade", out], check=True, capture_output=True)
    assert (out / "grades/marks.csv").read_text() == with_it
    marks = [row for row in csv.DictReader(io.StringIO(with_it)) if row["part"] == "updates"]
    assert [float(row["score"]) for row in marks] == [1, 0.5, 1, 0]
    assert marks[1]["mistakes"] == "bound.not_squared"


def test_rekey_takes_a_mended_plug_in(run, course):
    write(course / "mine.py", PLUGIN.replace("** 2", "** 3"))
    students = roster(course / "roster.csv", ["s1", "s2", "s3", "s4"])
    run("build", "exam.yaml", "--roster", students, "--to", "html", "--out", "out", "--plugin", "mine.py")
    run("grade", "out", write(course / "answers.csv", ANSWERS))
    unload()
    run("rekey", "out", "--why", "Squared, not cubed", "--plugin", write(course / "mended.py", PLUGIN))
    scores = csv.DictReader(io.StringIO((course / "out/grades/scores.csv").read_text()))
    assert [row["score"] for row in scores] == ["2", "1.5", "1", "1"]


COURSE_NAMES = """\
import math, quizgen

@quizgen.solver(working=lambda labels: ["First.", f"Then ${len(labels)}$."])
def entropy(labels):
    return 7

@quizgen.solver()
def norm(v):
    return v[0] * 2 + v[1]

@quizgen.solver()
def table(n):
    return quizgen.figure(f'<svg xmlns="http://www.w3.org/2000/svg"><text>{n}</text></svg>', "My own")
"""


def test_a_plug_in_may_take_a_name_of_the_course_and_show_working_and_figures(run, course):
    write(course / "mine.py", COURSE_NAMES)
    steps = "params: {v: '[3, 4]'}\nsteps: {h: entropy(v), s: norm(v)}\nprompt: << table(3) >>\n"
    write(course / "q.yaml", steps + "parts: {h: {kind: number, answer: h}, s: {kind: number, answer: s}}\n")
    (variant,) = previews(run, "q", "--plugin", "mine.py")
    assert [part["answer"] for part in variant["parts"]] == ["7", "10"]
    assert variant["prompt"].startswith("![My own](figure:")
    assert "First.\n\nThen $2$." in variant["solution"]
    assert r"3 \cdot 2 + 4" in variant["solution"]
    (shipped,) = previews(run, "trees/entropy", "--set", "counts=[6, 1, 1]", "--plugin", "mine.py")
    assert shipped["parts"][0]["answer"].startswith("1.06")


@pytest.mark.parametrize(("picture", "alt"), [("<p/>", "Words"), (b"GIF89a", "Words"), ("<svg/>", " ")])
def test_a_figure_needs_a_picture_and_alt_text(picture, alt):
    with pytest.raises(ValueError, match="a figure"):
        quizgen.figure(picture, alt)


@pytest.mark.slow
def test_a_plug_in_may_take_any_of_quizgens_names(tmp_path):
    plugin = write(tmp_path / "mine.py", "import quizgen\n@quizgen.solver()\ndef sauer(n):\n    return n + 1\n")
    command = [sys.executable, "-m", "quizgen", "solve", "sauer(4)", "--plugin", plugin]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "5\n"


def test_a_tie_that_a_plug_in_raises_is_drawn_again(run, course):
    tie = "    if a == b:\n        raise quizgen.Tie('the splits gain the same')\n"
    write(course / "mine.py", f"import quizgen\n@quizgen.solver()\ndef winner(a, b):\n{tie}    return max(a, b)\n")
    params = "params: {a: 'integer(1, 3)', b: 'integer(1, 3)'}\nprompt: << a >> or << b >>\n"
    write(course / "q.yaml", params + "parts: {w: {kind: number, answer: 'winner(a, b)'}}")
    drawn = [variant["params"] for variant in previews(run, "q", "--plugin", "mine.py", count=12)]
    assert all(params["a"] != params["b"] for params in drawn)
    assert "0 with faults" in run("check", "q", "--plugin", "mine.py").output
    assert "gain the same" in run("solve", "winner(1, 1)", "--plugin", "mine.py", status=1).stderr


def test_no_option_is_outside_a_solvers_range(run, course):
    mistakes = "[('doubled', 'No.', lambda k: 2 + k / 10)]"
    code = f"import quizgen\n@quizgen.solver(range=(0, 2), mistakes={mistakes})\ndef level(k):\n    return 1 + k / 10\n"
    write(course / "mine.py", code)
    question = "params: {k: 'integer(1, 9)'}\nprompt: << k >>\nsteps: {s: level(k)}\n"
    write(course / "q.yaml", question + "parts: {p: {kind: choice, answer: s}}")
    variants = previews(run, "q", "--plugin", "mine.py", count=8)
    assert all(0 <= Fraction(option["value"]) <= 2 for shown in variants for option in shown["parts"][0]["options"])
