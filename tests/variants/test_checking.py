import re
import shlex

import pytest

from quizgen.variants import time_limits
from tests.writing import CONJUNCTIONS, previews, write

HEAD = "params:\n  k: integer(1, 40)\nprompt: k is << k >>\n"
FAULTS = {
    "division by zero. Seen with --set k=7": "steps: {s: 1/(k - 7)}\nparts: {p: {kind: number, answer: s}}",
    "not finite": "steps:\n  s: inf if k == 3 else k\nparts: {p: {kind: number, answer: s}}",
    'the example fails: "p" is 4, not 5': (
        "parts: {p: {kind: number, answer: 2*k}}\nexamples: [{with: {k: 2}, expect: {p: 5}}]"
    ),
    "two options clash": "parts: {p: {kind: choice, answer: k, options: [k, k + 50, 55, -k]}}",
    'both are "0.5"': "parts: {p: {kind: choice, answer: k, options: [k, 1/2, 0.5]}}",
    "needs exactly one right option": "parts: {p: {kind: choice, answer: k, options: [1, 2]}}",
    "never differs from the key": (
        "steps: {s: 2*k}\nparts: {p: {kind: number, answer: s}}\nmistakes: {m: {set: {s: k + k}, say: No.}}"
    ),
    "zero is inside the tolerance": "parts: {p: {kind: number, answer: 0.00004*k, decimals: 4}}",
    "guessable by letter": (
        "parts: {p: {kind: choice, shuffle: false, options: [{text: a << k >>, correct: true}, b, c]}}"
    ),
    "guessable by rank": "parts: {p: {kind: choice, answer: k, options: [k - 9, k - 8, k, k + 100]}}",
    "guessable by length": (
        "parts: {p: {kind: choice, options: [{text: the only carefully worded one, correct: true}, no, never]}}"
    ),
    "guessable by a close neighbour": (
        "parts: {p: {kind: choice, answer: k, options: [k, k - 1, k + 30*(-1)^k, k + 70*(-1)^k]}}"
    ),
    "the math does not parse": "parts: {p: {kind: number, answer: k, ask: '$\\frac{<< k >>$'}}",
    "too few distinct variants": "where: k == 4\nparts: {p: {kind: number, answer: k}}",
    "no draw meets": "where: k > 40\nparts: {p: {kind: number, answer: k}}",
    "read the same but have different keys": "  \nparts: {p: {kind: number, answer: k + j}}",
}


@pytest.mark.parametrize("words", FAULTS)
def test_check_finds_each_kind_of_fault(run, tmp_path, words):
    head = HEAD.replace("params:\n", "params:\n  j: integer(1, 2)\n") if "+ j" in FAULTS[words] else HEAD
    path = write(tmp_path / "q.yaml", head + FAULTS[words])
    output = run("check", path, status=1).output
    assert words in output
    assert re.search(rf"{re.escape(str(path))}:\d+: ", output)


@pytest.mark.parametrize("words", ["division by zero. Seen with --set k=7", "not finite", "two options clash"])
def test_the_printed_params_reproduce_the_fault(run, tmp_path, words):
    path = write(tmp_path / "q.yaml", HEAD + FAULTS[words])
    fault = next(line for line in run("check", path, status=1).output.splitlines() if words in line).strip()
    assert run("preview", path, *shlex.split(fault.partition("Seen with")[2]), status=1).stderr.strip() == fault


@pytest.mark.parametrize("command", ["preview", "check"])
def test_slow_draws_that_meet_no_condition_are_given_up(run, tmp_path, monkeypatch, command):
    monkeypatch.setattr(time_limits, "DRAW_SECONDS", -1)
    path = write(tmp_path / "q.yaml", HEAD + FAULTS["no draw meets"])
    output = run(command, path, status=1).output
    assert f"{path}:4: no draw meets" in output and "too slow" in output


def test_a_sound_question_passes_with_both_figures(run, tmp_path):
    output = run("check", write(tmp_path / "q.yaml", CONJUNCTIONS), "--draws", 100).output
    assert "from named mistakes: 100.0%" in output
    assert "points above chance" in output


def test_an_example_may_name_any_right_labelling_when_parts_are_checked_as_choices(run, tmp_path):
    text = """
        parts: {p: {kind: labelling, length: 3, accept: sum(response) == 1}}
        examples: [{expect: {p: ++-}}, {expect: {p: +-+}}, {expect: {p: -++}}]
    """
    run("check", write(tmp_path / "q.yaml", text), "--as", "choice", "--draws", 3)


def test_few_draws_are_all_tried(run, tmp_path):
    path = write(tmp_path / "q.yaml", HEAD + "parts: {p: {kind: number, answer: k}}")
    assert "40 distinct variants in all its draws" in run("check", path).output


def test_a_faulty_draw_is_never_issued(run, tmp_path):
    path = write(tmp_path / "q.yaml", HEAD.replace("40", "3") + "parts: {p: {kind: number, answer: 1/(k - 2)}}")
    assert {variant["params"]["k"] for variant in previews(run, path, count=50)} == {"1", "3"}
    exam = write(tmp_path / "exam.yaml", "title: Exam\nquestions: [q]\n")
    run("build", exam, "--versions", 30, "--seed", "s", "--to", "gradescope", "--out", tmp_path / "out")
    assert {row.split(",")[5].lstrip("'") for row in run("key", tmp_path / "out").stdout.splitlines()[1:]} == {
        "-1",
        "1",
    }


def test_one_unreadable_file_does_not_hide_the_others(run, tmp_path):
    write(tmp_path / "bad.yaml", "promt: x\n")
    write(tmp_path / "good.yaml", HEAD + "parts: {p: {kind: number, answer: k}}")
    assert "2 checked, 1 with faults" in run("check", tmp_path, status=1).output


def test_check_says_where_there_is_no_follow_through(run, tmp_path):
    text = HEAD + (
        "steps:\n  d: k + 1\n  n: vc_agnostic(d, 0.1, 0.1)\n"
        "parts: {a: {kind: number, answer: d}, b: {kind: number, answer: n}}"
    )
    assert 'part "b" has no follow-through' in run("check", write(tmp_path / "q.yaml", text), "--draws", 3).output
