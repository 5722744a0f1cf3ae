import math
import re
import shlex

import pytest

from quizgen.banks import load_question
from quizgen.checking import guessing
from quizgen.variants import time_limits
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator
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
    "guessable by wording: avoid": (
        "parts: {p: {kind: choice, options: [{text: it may be so, correct: true}, it must be so, it only is]}}"
    ),
    "guessable by habit: always answer false": "parts: {p: {kind: true_false, answer: k > 36}}",
    "guessable by wording: match": (
        "parts: {p: {kind: matching, pairs: [{left: Ridge, right: Ridge penalty}, {left: Lasso, right: Lasso penalty},"
        " {left: Dropout, right: Dropout masks}]}}"
    ),
    "guessable by length: from the shortest": "parts: {p: {kind: ordering, items: [Go, Then on, And at last stop]}}",
    'the mistake "capped" gives the key in': (
        "steps: {s: k}\nparts: {p: {kind: number, answer: s}}\nmistakes: {capped: {set: {s: 'min(k, 36)'}, say: No.}}"
    ),
    'the mistake "skipped" gives the key in': (
        "steps: {s: k}\nparts: {p: {kind: number, answer: s}}\n"
        "mistakes: {skipped: {set: {s: 'min(k, 16)'}, say: No., shortcut: true}}"
    ),
    '1000 in every place meets "accept"': "parts: {p: {kind: number, answer: k + 1, accept: response > k}}",
    'at random meets "accept"': "parts: {p: {kind: number, answer: 2 * k + 1, accept: 1 < abs(response) < 2 * k + 2}}",
    "the math does not parse": "parts: {p: {kind: number, answer: k, ask: '$\\frac{<< k >>$'}}",
    "too few distinct variants": "where: k == 4\nparts: {p: {kind: number, answer: k}}",
    "no draw meets": "where: k > 40\nparts: {p: {kind: number, answer: k}}",
    "read the same but have different keys": "  \nparts: {p: {kind: number, answer: k + j}}",
}


@pytest.mark.parametrize("words", FAULTS)
@pytest.mark.slow
def test_check_finds_each_kind_of_fault(run, tmp_path, words):
    head = HEAD.replace("params:\n", "params:\n  j: integer(1, 2)\n") if "+ j" in FAULTS[words] else HEAD
    path = write(tmp_path / "q.yaml", head + FAULTS[words])
    output = run("check", path, status=1).output
    assert words in output
    assert re.search(rf"{re.escape(str(path))}:\d+: ", output)


@pytest.mark.parametrize("words", ["division by zero. Seen with --set k=7", "not finite", "two options clash"])
@pytest.mark.slow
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


@pytest.mark.slow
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


ONLY_SUM = """parts: {p: {kind: choice, options: [
  {text: "$<< k >> + 1$", correct: true}, {text: "$2^{<< k >> + 1}$"},
  {text: "$(<< k >> - 1)^2$"}, {text: "$-<< k >>$"}]}}"""
MOSTLY_RIGHT = """parts: {p: {kind: select, PICK options: [{text: a, correct: true}, {text: b, correct: true},
  {text: c, correct: true}, {text: d, correct: true}, e, f, g]}}"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ONLY_SUM, "guessable by form: pick the only sum, or the only formula that is not one scores 100%"),
        (MOSTLY_RIGHT.replace("PICK", "").replace(", f, g", ""), "guessable by ticking every box scores 75%"),
    ],
)
@pytest.mark.slow
def test_the_form_of_options_and_ticking_every_box_are_scored(run, tmp_path, text, words):
    assert words in run("check", write(tmp_path / "q.yaml", HEAD + text), "--draws", 40, status=1).output


def test_drawn_selections_give_a_third_at_most_for_ticking_every_box(tmp_path):
    generator = VariantGenerator(
        load_question(write(tmp_path / "q.yaml", HEAD + MOSTLY_RIGHT.replace("PICK", "pick: 5,")).name, [tmp_path]), "s"
    )
    shares = {generator.draw(str(n)).parts[0].rule.judge("A;B;C;D;E").credit for n in range(60)}
    assert shares == {0, 1 / 3}


@pytest.mark.slow
def test_a_key_shown_as_a_formula_is_not_the_only_sum():
    settings = Settings(as_kind="choice", show="formula")
    generator = VariantGenerator(load_question("vc/realizable-samples", []), "s", settings=settings)
    for paper in range(30):
        options = generator.draw(str(paper)).parts[0].options
        assert any(re.search(r"\d [-+] \d+\$$", one.text) for one in options if not one.correct)


def test_an_exam_is_checked_as_it_asks_its_questions(run, tmp_path):
    write(tmp_path / "q.yaml", HEAD + FAULTS["division by zero. Seen with --set k=7"])
    for k, status in ((7, 1), (8, 0)):
        exam = write(tmp_path / "exam.yaml", f"title: T\nquestions: [{{use: q.yaml, with: {{k: {k}}}}}]")
        assert ("division by zero" in run("check", exam, status=status).output) == bool(status)
    exam = write(tmp_path / "exam.yaml", "title: T\nquestions: [{use: q.yaml, with: {k: 8}, as: choice}]")
    assert "of distractors from mistakes" in run("check", exam, "--draws", 20).output


@pytest.mark.slow
def test_a_strategy_that_was_only_lucky_is_no_fault(run, tmp_path, monkeypatch):
    monkeypatch.setattr(guessing.Guess, "works", property(lambda guess: guess.gain > guessing.MARGIN))
    path = write(tmp_path / "q.yaml", HEAD + "parts: {p: {kind: choice, answer: k + 10}}")
    gain = re.search(r"guess: (\S+) points", run("check", path, "--draws", 20).output)[1]
    assert float(gain) < 10


def test_check_tries_every_selection_of_a_matching_part(run, tmp_path):
    pairs = ", ".join(f"{{left: l{n}, right: r{n}}}" for n in range(4))
    path = write(tmp_path / "q.yaml", f"parts: {{p: {{kind: matching, pick: 2, pairs: [{pairs}]}}}}")
    assert f"{math.comb(4, 2)} distinct variants" in run("check", path, "--draws", 60).output


def test_absolute_words_that_mark_the_false_statements_of_a_bank_are_reported():
    statements = [(f"It {word} converges.", False) for word in ("always", "must", "only", "just", "cannot", "Always")]
    assert "6 of the 6 options" in guessing.wording_bias([*statements, ("It may converge.", True)])
    assert not guessing.wording_bias([*statements, ("It always stops.", True), ("It must stop.", True)])


def test_rounded_working_reads_the_params_that_were_drawn(run, tmp_path):
    parts = "parts: {p: {kind: number, answer: s, decimals: 2}, q: {kind: number, answer: t, decimals: 1}}"
    path = write(tmp_path / "q.yaml", HEAD + "steps: {s: k / 7, t: s + k}\n" + parts)
    assert "0 with faults" in run("check", path, "--draws", 40).output
