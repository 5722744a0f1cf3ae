"""The public interface, which every later version must keep."""

import csv
import inspect
import json
import re
import time
from fractions import Fraction

import pytest

import quizgen
from quizgen.cli import main
from quizgen.service.accounts.users import find_owner
from tests.service.visiting import Site
from tests.writing import roster

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_package_exports_these_names_and_no_others():
    assert dir(quizgen) == [
        "QuizgenError",
        "Tie",
        "build",
        "figure",
        "grade",
        "mark_formula",
        "mark_number",
        "solve",
        "solver",
    ]
    assert all(callable(getattr(quizgen, name)) for name in dir(quizgen))


def test_solve_returns_plain_python_values():
    assert quizgen.solve("finite_realizable(3^10, 0.1, 0.01)") == 156
    assert quizgen.solve("0.1 + 0.2") == Fraction(3, 10)
    assert quizgen.solve("ln(2)") == pytest.approx(0.6931471805599453, rel=1e-15)
    with pytest.raises(quizgen.QuizgenError, match="zero"):
        quizgen.solve("1/0")


def test_the_marking_functions_give_verdicts():
    assert quizgen.mark_number("2/7", "0.2857", abs_tol="0.001").verdict == "correct"
    symbols = {"N0": (1, 50), "N1": (1, 50)}
    assert quizgen.mark_formula("N1/(N0+N1)", "1/(1+N0/N1)", symbols=symbols).verdict == "correct"
    assert quizgen.mark_formula("N1/(N0+N1)", "N1/N0", symbols=symbols).verdict == "incorrect"


@pytest.mark.parametrize("name", ["build", "grade"])
def test_a_function_takes_its_commands_options_by_keyword(name):
    options = {param.opts[0] for param in main.get_command(None, name).params if param.opts[0].startswith("--")}
    parameters = inspect.signature(getattr(quizgen, name)).parameters.values()
    assert {f"--{one.name.replace('_', '-')}" for one in parameters if one.kind is one.KEYWORD_ONLY} == options


def test_the_key_of_a_built_exam_scores_full_marks(run, tmp_path):
    students = roster(tmp_path / "roster.csv", ["001", "002", "003"])
    release = quizgen.build("exams/lecture16", roster=str(students), to=["canvas"], seed=1, out=tmp_path / "out")
    key = tmp_path / "key.csv"
    key.write_text(run("key", release).stdout, encoding="utf-8")
    assert list(rows(key)[0]) == ["student", "question", "part", "variant", "kind", "answer", "points"]
    grades = quizgen.grade(str(release), key)
    assert grades == tmp_path / "out" / "grades"
    found = [(row["student"], row["status"], row["score"] == row["max_score"]) for row in rows(grades / "scores.csv")]
    assert found == [(student, "final", True) for student in ("001", "002", "003")]
    assert {"student", "question", "part", "variant", "answer", "verdict", "score", "mistakes"} <= set(
        rows(grades / "marks.csv")[0]
    )


def test_list_and_preview_print_json(run):
    listed = json.loads(run("list", "--tag", "vc", "--json").stdout)
    assert "vc/rays" in {one["id"] for one in listed}
    assert all(one["title"] and "vc" in one["tags"] for one in listed)
    variant = json.loads(run("preview", "pac/conjunctions", "--set", "M=10", "--json").stdout)
    assert (variant["question"], variant["params"]["M"]) == ("pac/conjunctions", "10")
    assert variant["prompt"] and variant["solution"]
    assert {"id", "kind", "points", "answer"} <= set(variant["parts"][0])
    assert {"text", "value", "correct", "toxic", "mistakes"} <= set(variant["parts"][0]["options"][0])


def test_bad_input_exits_with_1_and_bad_usage_with_2(run):
    assert 'Did you mean "vc/rays"?' in run("preview", "vc/ray", status=1).stderr
    assert "No such option" in run("preview", "vc/rays", "--sed", "1", status=2).stderr


@pytest.mark.slow
def test_the_demo_runs_a_term_with_every_target_and_the_service_hosts_it(run, tmp_path, monkeypatch):
    printed = run("demo", "--out", tmp_path / "demo").stdout
    named = [line.split()[0] for line in printed.splitlines() if line.startswith("  ")]
    assert len(named) > 3
    assert [name for name in named if not (tmp_path / name).exists()] == []
    suffixes = {path.suffix for path in (tmp_path / "demo").rglob("*")}
    assert {".zip", ".pdf", ".tex", ".html", ".gs", ".xlsx"} <= suffixes
    gradebook = rows(tmp_path / "demo/output/gradebook/gradebook.csv")
    first, unsure, absent = gradebook[0], gradebook[1], gradebook[-1]
    assert all(first[name] for name in ("hw1", "hw2", "lecture16", "midterm", "project", "final"))
    assert (first["hw3"], unsure["midterm"], unsure["final"], absent["midterm"]) == ("", "", "", "0")
    assert any(row["late_days_used"] != "0" for row in gradebook)
    assert int(rows(tmp_path / "demo/output/gradebook/mistakes.csv")[0]["open"]) > 1

    def visit(service, _host, _port, announce):
        announce(f"http://localhost/signin/{find_owner(service.database).subject}")
        hosted.append(Site(service.settings.data, service.settings.course_folder, now=time.time()))
        service.database.engine.dispose()

    hosted = []
    monkeypatch.setattr("quizgen.service.server.serve", visit)
    monkeypatch.setattr("webbrowser.open", hosted.count)
    printed = run("demo", "--out", tmp_path / "demo", "--serve").stdout
    (site,), (_, student) = hosted, re.findall(r"/signin/\w+", printed)
    assert site.instructor.rows(f"{site.home}/gradebook/files/gradebook.csv") == gradebook
    assert "to work on" in site.signed_in(student).get(f"{site.home}/study").words
    site.database.engine.dispose()


def test_init_overwrites_nothing(run, tmp_path):
    (tmp_path / "roster.csv").write_text("mine")
    assert "roster.csv: this file is there already" in run("init", tmp_path, status=1).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("roster.csv", "mine")]
