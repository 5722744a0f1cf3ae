"""Writing a code question: its cases, `check` and `preview`."""

import json

import pytest

from quizgen.banks import load_question
from quizgen.marking.programs import CallResult, ProgramRun
from quizgen.variants.generator import VariantGenerator
from tests.code.homework import GRADIENT, NO_MEAN, RIGHT
from tests.writing import write


def generator(tmp_path, text):
    return VariantGenerator(load_question(str(write(tmp_path / "q.yaml", text)), []), "seed")


def returning(rule, function):
    return ProgramRun(tuple(CallResult(json.dumps(function(*json.loads(inputs)))) for inputs in rule.task.inputs))


def question(part, params="x: 'integers(3, 1, 50)'", more=""):
    return f"params: {{{params}}}\nparts:\n  a: {{kind: code, function: f, cases: 8, {part}}}\n{more}"


def test_papers_differ_in_their_hidden_cases_and_nobody_s_example_is_anybody_s_hidden_case(tmp_path):
    variants = list(map(generator(tmp_path, GRADIENT).draw, "ABCDEF"))
    tasks = [variant.parts[0].rule.task for variant in variants]
    assert len({frozenset(task.inputs[2:]) for task in tasks}) == len({variant.id for variant in variants}) == 6
    assert not {case for task in tasks for case in task.inputs[:2]} & {
        case for task in tasks for case in task.inputs[2:]
    }
    shown, inputs = variants[0].parts[0].ask, [json.loads(case) for case in tasks[0].inputs]
    assert [f"X = {X}" in shown for X, _, _ in inputs] == [True] * 2 + [False] * 10


def test_a_part_earns_the_share_of_hidden_cases_within_a_float_s_tolerance(tmp_path):
    rule = generator(tmp_path, question("inputs: [x], answer: sum(x) / 7")).draw("A").parts[0].rule
    evens = sum(json.loads(inputs)[0][0] % 2 == 0 for inputs in rule.task.inputs[2:])
    assert rule.judge_run(returning(rule, lambda x: sum(x) / 7 * (1 + 1e-7))).verdict == "correct"
    assert rule.judge_run(returning(rule, lambda x: sum(x) / 7 + x[0] % 2 / 100)).credit == evens / 8 != 0
    for output in (None, float("nan"), "1", [1], {"a": 1}, 10**400):
        assert rule.judge_run(returning(rule, lambda _, output=output: output)).credit == 0


def test_a_param_in_the_prompt_is_the_same_in_every_case(tmp_path):
    text = question(
        "inputs: [x], answer: k * x", "x: 'integers(3, 1, 50)', k: 'integer(2, 90)'", "prompt: Times << k >>."
    )
    for variant in map(generator(tmp_path, text).draw, "AB"):
        rule, k = variant.parts[0].rule, int(variant.params["k"])
        assert rule.judge_run(returning(rule, lambda x, k=k: [k * entry for entry in x])).verdict == "correct"


def test_accept_takes_any_result_that_meets_it(tmp_path):
    rule = (
        generator(tmp_path, question("inputs: [x], answer: max(x) + 1, accept: response > max(x)"))
        .draw("A")
        .parts[0]
        .rule
    )
    marks = [rule.judge_run(returning(rule, function)) for function in (lambda x: sum(x) + 0.5, max, sorted)]
    assert [mark.credit for mark in marks] == [1, 0, 0]


def test_a_table_comes_from_a_data_file_and_is_frozen_with_the_release(run, tmp_path):
    write(tmp_path / "data.csv", "size;kind\n" + "".join(f"{n},5;k{n}\n" for n in range(30)))
    params = "data: 'data_file(\"data.csv\")', rows: 'shuffled(data)[0:3]', x: 'rows[:, 0]'"
    variant = generator(tmp_path, question("inputs: [x], answer: sum(x)", params)).draw("A")
    assert {entry % 1 for inputs in variant.parts[0].rule.task.inputs for entry in json.loads(inputs)[0]} == {0.5}
    exam = write(tmp_path / "exam.yaml", "title: T\nquestions: [q]")
    run("build", exam, "--versions", 1, "--to", "html", "--out", tmp_path / "out")
    assert "data.csv" in (tmp_path / "out/release.json").read_text()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (question("inputs: [x], answer: len(x)"), "returns a constant passes 100%"),
        (question("inputs: [x], answer: abs(x)"), 'returns its input "x" passes 100%'),
        (question("inputs: [x], answer: sum(x), accept: response >= 0"), "returns a constant"),
        (question("inputs: [x], answer: sum(x), accept: response < 0"), 'does not meet "accept"'),
        (question("inputs: [x], answer: x + k", "x: 'integer(1, 99)', k: 'integer(1, 9)'"), 'depends on "k"'),
        (question("inputs: [x], answer: 2 * x", "x: 3"), "too few values"),
        (question("inputs: [z], answer: 2 * x"), '"z", which is not defined'),
        (question("inputs: [x], answer: sum(x), rubric: [{say: Tidy., points: 1}]"), "The cases earn the rest"),
        (question("inputs: [x], answer: x", "x: 'data_file(\"../a.csv\")'"), "is not in the question's folder"),
        (GRADIENT.replace("{g: 2 *", "{g: 2 / n *"), '"no_mean" never differs'),
    ],
    ids=range(10),
)
def test_check_finds_what_is_wrong_with_a_code_question(run, tmp_path, text, said):
    assert said in run("check", write(tmp_path / "q.yaml", text), "--draws", 4, status=1).output


def test_check_and_preview_try_an_author_s_solution(sandbox, run, tmp_path):
    path, right, wrong = (
        write(tmp_path / name, text) for name, text in (("q.yaml", GRADIENT), ("a.py", RIGHT), ("b.py", NO_MEAN))
    )
    assert "the solution passes code" in run("check", path, "--draws", 3, "--solution", right).output
    assert "the solution fails" in run("check", path, "--draws", 3, "--solution", wrong, status=1).output
    assert "Diagnosed as no_mean" in run("preview", path, "--solution", wrong).output
    assert (
        "defines no function" in run("check", path, "--draws", 3, "--solution", write(right, "x = 1"), status=1).output
    )
