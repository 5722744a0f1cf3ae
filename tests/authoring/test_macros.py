import shutil

import pytest

from quizgen.releases.storage import load_release
from tests.writing import previews, write

PART = "parts: {a: {kind: number, answer: 1}}\n"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


def test_a_question_outranks_its_exam_which_outranks_the_course(run, course):
    write(course / "macros.tex", r"\def\a{1} \def\b{1} \def\c{1}")
    write(course / "exam.tex", r"\def\b{2} \def\c{2}")
    write(course / "unit/own.tex", r"\def\c{3}")
    write(course / "unit/q.yaml", "macros: own.tex\nprompt: Take $\\a \\b \\c$.\n" + PART)
    write(course / "exam.yaml", "title: T\nmacros: exam.tex\ninstructions: Use \\(\\b + x\\).\nquestions: [unit/q]\n")
    assert previews(run, "unit/q")[0]["prompt"] == "Take $1 1 3$."
    run("build", "exam.yaml", "--versions", 1, "--to", "latex", "--out", "out")
    paper = "".join(path.read_text() for path in (course / "out").rglob("*.tex"))
    assert r"\(1 2 3\)" in paper and r"\(2 + x\)" in paper


def test_a_release_keeps_its_macros_and_notices_a_change(run, course):
    write(course / "macros.tex", r"\def\w{\mathbf{w}}")
    write(course / "q.yaml", "prompt: Take $\\w$.\n" + PART)
    write(course / "exam.yaml", "title: T\nquestions: [q]\n")
    build = ("build", "exam.yaml", "--to", "html", "--out", "out")
    run(*build, "--versions", 1)
    write(course / "macros.tex", r"\def\w{\theta}")
    assert "q.yaml" in run(*build, status=1).output
    run(*build, "--amend")
    assert load_release(course / "out").variants_on("A")[0].prompt == r"Take $\theta$."


def test_values_labels_and_cells_work_with_macros(run, course):
    write(course / "macros.tex", r"\newcommand{\sq}[1]{#1^2} \def\loss{\ell} \def\less{<<}")
    write(
        course / "q.yaml",
        r"""
        params: {a: -3, row: [{name: \loss}]}
        steps: {s: a^2}
        labels: {s: \loss}
        prompt: Find \(\sq{<< a >>}\), or $<< row.name >> \less 1$.
        parts: {a: {kind: number, answer: s}}
        """,
    )
    [variant] = previews(run, "q")
    assert "(-3" in variant["prompt"] and r"$\ell <{}< 1$" in variant["prompt"] and r"\ell" in variant["solution"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("macros: none.tex", 'q.yaml:1: there is no macro file "none.tex"'),
        ("macros: ../outside.tex", "leads out of the course's folder"),
        ("macros: q.yaml", "must name one .tex"),
        ("macros: open.tex", "open.tex:2: this \\def is not finished"),
        ("macros: loop.tex\nprompt: $\\a$", "q.yaml:2: the macro \\a (loop.tex:1) never ends"),
        ("prompt: |\n  Fine.\n\n  See \\cite{book}.", "q.yaml:4: students would see \\cite{book}"),
    ],
)
def test_a_fault_is_named_with_its_line(run, course, fields, said):
    write(course.parent / "outside.tex", "")
    write(course / "open.tex", "%\n\\def\\a{x")
    write(course / "loop.tex", r"\def\a{\a}")
    write(course / "q.yaml", f"{fields}\n{PART}")
    assert said in run("check", "q.yaml", "--draws", 2, status=1).output


def test_latex_pasted_into_a_prompt_is_typeset_and_its_comment_is_gone(run, course, shared):
    shutil.copy(shared / "failing/raw-latex-passes-check.yaml", "q.yaml")
    prompt = previews(run, "q")[0]["prompt"]
    assert "key is" not in prompt and "$w_1 = 2$ and $b = 1$" in prompt and prompt.count("$$") == 4


def test_a_build_reports_latex_that_students_would_see_raw(run, course):
    write(course / "q.yaml", "prompt: See \\cite{book}.\n" + PART)
    write(course / "exam.yaml", "title: T\nquestions: [q]\n")
    run("build", "exam.yaml", "--versions", 1, "--to", "html", "--out", "out")
    assert "students see \\cite{book} as it is typed (q)" in (course / "out/instructor/loss-report.txt").read_text()
