import re

import pytest
from lxml import html

from quizgen.marking.kinds.matching import MatchingRule
from quizgen.marking.kinds.ordering import OrderingRule
from quizgen.marking.kinds.word import WordRule
from tests.kinds.test_matrix import outcome
from tests.writing import previews, roster, write

MATCH, ORDER, WORD = MatchingRule("C;A;B", 4), OrderingRule("C;A;B", 3), WordRule("naïve Bayes", accepted=("-1",))


@pytest.mark.parametrize(
    ("rule", "typed", "expected"),
    [
        *((MATCH, typed, "correct") for typed in ("C;A;B", "c, a, b", "CAB", "2-A, 1-C, 3-B", "1C 2A 3B", "(C A B)")),
        *((ORDER, typed, "correct") for typed in ("C -> A -> B", "c < a < b", "1st C, 2nd A, 3rd B")),
        (MATCH, "C;;D", 1 / 3),
        (MATCH, "1-C, 3-B", 2 / 3),
        (MatchingRule("C;A;B", 4, "all_or_nothing"), "C;A;D", 0),
        *((MATCH, typed, "unreadable") for typed in ("C;A", "C;A;E", "C;A;B;D", "no idea")),
        (ORDER, "B > A > C", "unreadable"),
        *((WORD, typed, "correct") for typed in ("Naive  bayes.", "NAÏVE-BAYES", "naivebayes", "−1")),
        *((WORD, typed, "unreadable") for typed in ("niave bayes", "it is naive Bayes", "Bayes", "NB")),
        *((WORD, typed, 0) for typed in ("logistic regression", "1")),
    ],
)
def test_answers_are_read_as_people_write_them(rule, typed, expected):
    assert outcome(rule, typed) == expected


def right_texts(part):
    texts = {option["letter"]: option["text"] for option in part["options"]}
    return [texts[letter] for letter in part["response"].split(";")]


def test_drawn_pairs_keep_their_partners_and_may_share_one(run, tmp_path):
    pairs = {"k-means": "no labels", "PCA": "no labels", "ridge": "real labels", "SVM": "class labels"}
    listed = ", ".join(f"{{left: {left}, right: {right}}}" for left, right in pairs.items())
    question = write(
        tmp_path / "q.yaml", f"parts:\n  m: {{kind: matching, pick: 3, extra: rewards, pairs: [{listed}]}}"
    )
    parts = [variant["parts"][0] for variant in previews(run, question, count=20)]
    assert all(right_texts(part) == [pairs[row] for row in part["rows"]] for part in parts)
    assert len({tuple(part["rows"]) for part in parts}) == 4


def test_items_are_sorted_by_value_and_a_tie_is_drawn_again(run, tmp_path):
    items = "[{text: one, value: a}, {text: other, value: 2}, {text: last, value: 9}]"
    question = write(
        tmp_path / "q.yaml",
        f"params: {{a: 'integer(1, 3)'}}\nprompt: << a >>\nparts:\n  o: {{kind: ordering, items: {items}}}",
    )
    found = {(one["params"]["a"], *right_texts(one["parts"][0])) for one in previews(run, question, count=20)}
    assert found == {("1", "one", "other", "last"), ("3", "other", "one", "last")}
    run("check", question, "--draws", 30)


def test_items_keep_their_letters_only_where_that_does_not_give_the_order_away(run, tmp_path):
    part = "parts: {o: {kind: ordering, shuffle: false, items: [%s]}}"
    valued = write(tmp_path / "q.yaml", part % "{text: x, value: 3}, {text: y, value: 1}, {text: z, value: 2}")
    assert {one["parts"][0]["response"] for one in previews(run, valued, count=5)} == {"B;C;A"}
    assert "in the right order" in run("preview", write(tmp_path / "r.yaml", part % "x, y"), status=1).stderr


def test_a_word_may_come_from_the_draw(run, tmp_path):
    text = """
        params: {a: 'integer(1, 2)'}
        steps: {parity: '"odd" if a == 1 else "even"'}
        parts: {w: {kind: word, answer: parity}}
    """
    found = {
        (one["params"]["a"], one["parts"][0]["response"])
        for one in previews(run, write(tmp_path / "q.yaml", text), count=9)
    }
    assert found == {("1", "odd"), ("2", "even")}


def test_feedback_shows_one_accepted_text_and_writes_letters_as_their_key_is(run, tmp_path):
    text = """
        parts:
          w: {kind: word, answer: [validation, holdout]}
          m: {kind: matching, ask: Match each., pairs: [{left: a, right: x}, {left: b, right: y}]}
          o: {kind: ordering, shuffle: false, items: [{text: x, value: 2}, {text: y, value: 1}]}
    """
    assert "Key: validation or holdout" in run("preview", write(tmp_path / "q.yaml", text)).output
    exam, out = write(tmp_path / "exam.yaml", "title: Quiz\nquestions: [q]"), tmp_path / "out"
    run("build", exam, "--roster", roster(tmp_path / "roster.csv", ["s"]), "--to", "html", "--out", out)
    assert any("validation or holdout" in path.read_text() for path in (out / "instructor").rglob("*.html"))
    run("grade", out, write(tmp_path / "a.csv", "student,question,part,answer\ns,q,w,test\ns,q,m,;b\ns,q,o,A;B\n"))
    words = " ".join(html.parse(out / "grades/feedback/s.html").find("body").text_content().split())
    assert "Key: validation" in words and "holdout" not in words and words.count("Match each") == 1
    assert re.search("Your answer: 1–blank, 2–B Key: 1–[AB], 2–[AB]", words) and "Your answer: A, B Key: B, A" in words
