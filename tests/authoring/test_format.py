"""Every YAML example in the outside description of the format, given only what it leaves to the author."""

import math
import re
import textwrap

import pytest

from quizgen.expressions.language import parse
from quizgen.releases.storage import load_release
from tests.writing import LECTURE, previews, write

SIGNS = {
    "question": "prompt: |",
    "extras": "counted_features",
    "rows": "story:",
    "choice": "shuffle: false",
    "select": "kind: select",
    "derivation": "symbols:",
    "exam": "minutes:",
    "poll": "poll:",
}


@pytest.fixture(scope="module")
def examples(shared):
    blocks = re.findall(r"(?ms)^```yaml\n(.*?)^```", (shared / "FORMAT.md").read_text("utf-8"))
    found = {name: block for name, sign in SIGNS.items() for block in blocks if sign in block}
    assert sorted(found.values()) == sorted(blocks), "an example has no test"
    return found


def as_part(fields):
    return "parts:\n  p:\n" + textwrap.indent(fields, "    ")


def test_the_whole_question_and_its_optional_fields(run, tmp_path, examples):
    [variant] = previews(run, write(tmp_path / "q.yaml", examples["question"]), *LECTURE)
    assert variant["parts"][0]["answer"] == "156" and "$0.99$" in variant["prompt"]

    path = write(tmp_path / "q.yaml", examples["question"] + examples["extras"])
    run("check", path, "--draws", 10)
    [part] = previews(run, path, *LECTURE, "--as", "number")[0]["parts"]
    found = {one["names"][0]: (one["answer"], one["credit"]) for one in part["mistakes"]}
    assert found["counted_features"] == (str(math.ceil(10 * math.log(10 / 0.01))), 0.25)
    assert found["n.rounded_down"] == ("155", 0.5)
    assert "n.log_base_2" not in found


def test_a_row_keeps_a_story_with_its_numbers(run, tmp_path, examples):
    text = examples["rows"] + "prompt: << story.thing >>\nparts: {p: {kind: number, answer: M}}\n"
    variants = previews(run, write(tmp_path / "q.yaml", text), count=20)
    assert len({one["prompt"] for one in variants}) == 2
    for one in variants:
        assert int(one["parts"][0]["answer"]) in (range(20, 41) if "spam" in one["prompt"] else range(5, 13))


def test_listed_values_keep_their_order(run, tmp_path, examples):
    [variant] = previews(run, write(tmp_path / "q.yaml", "steps: {d: vc(intervals())}\n" + as_part(examples["choice"])))
    [part] = variant["parts"]
    assert [one["value"] for one in part["options"]] == ["0", "1", "1.5", "2", "3"]
    assert part["response"] == "D" and part["options"][2]["toxic"]


def test_a_selection_shows_one_of_a_group_and_ends_with_none(run, tmp_path, examples):
    variants = previews(run, write(tmp_path / "q.yaml", as_part(examples["select"])), count=20)
    seen = {tuple((one["text"].split()[0], one["correct"]) for one in v["parts"][0]["options"]) for v in variants}
    assert seen == {(("One", True), ("None", False)), (("Every", False), ("None", True))}


@pytest.mark.slow
def test_the_derivation_gives_the_pareto_estimator(run, tmp_path, examples):
    path = write(tmp_path / "q.yaml", examples["derivation"] + "prompt: << c >>, << data >>\n")
    [variant] = previews(run, path, "--set", "c=2", "--set", "data=[3, 4, 5, 6, 8]")
    _, score, estimator, estimate = (
        float(parse(part["answer"]).evaluate({"theta": 3, "n": 10, "S": 150})) for part in variant["parts"]
    )
    assert score == pytest.approx(10 / 3 + 10 * math.log(2) - 150)
    assert estimator == pytest.approx(10 / (150 - 10 * math.log(2)))
    assert estimate == pytest.approx(5 / sum(math.log(x / 2) for x in (3, 4, 5, 6, 8)))


def built(run, folder, text):
    run("build", write(folder / "exam.yaml", text), "--versions", 2, "--to", "gradescope", "--out", folder / "out")
    return load_release(folder / "out")


def test_the_exam(run, tmp_path, examples):
    release = built(run, tmp_path, examples["exam"])
    assert (release.minutes, release.opens.isoformat()) == (80, "2026-11-10T18:30:00-05:00")
    choice, scaled, typed, picked = release.variants_on("A")
    assert (choice.parts[0].kind, typed.parts[0].kind, typed.params["eps"]) == ("choice", "number", "0.1")
    assert sum(part.points for part in scaled.parts) == 6
    assert picked.question in ("vc/rays", "vc/intervals")


def test_the_poll_gives_everyone_one_variant(run, tmp_path, examples):
    release = built(run, tmp_path, examples["exam"] + examples["poll"])
    poll = release.poll
    assert (poll.credit, poll.toxic, poll.free) == ("participation", -1, 8)
    assert [(late.hours, late.credit) for late in poll.late] == [(24, 0.5)]
    assert len(release.papers) == 1
