"""Whole questions, each type of item, and what Canvas's report does to the answers on their way back."""

import csv
import io
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.kinds import KINDS
from tests.targets.built import csv_of, table, tried
from tests.targets.moodle_site import imported
from tests.targets.qti import BLANKS, MATCHING, ORDERING, student_analysis
from tests.targets.test_canvas import number, parts_of, quiz_of
from tests.writing import roster, write

SPLIT = Path(__file__).parents[1] / "stored/format-1/canvas-split"
WEIGHTS = """
    prompt: A model has the weights $w = (3, 0, -4)$.
    parts:
      a: {kind: number, ask: How many are not zero?, answer: 2}
      b: {kind: number, ask: Multiply the first by 2., answer: 6}
"""


def example(kind):
    return f"{kind}: {{kind: {kind}, {KINDS[kind].example}}}"


def question(*kinds):
    return f"prompt: Answer.\nparts: {{{', '.join(map(example, kinds))}}}"


def edited(report, cells):
    """Put, for each student in turn, these cells and points in the report's first columns of answers."""
    header, first, *_ = csv.reader(io.StringIO(report))
    rows = ([name, n, name, *first[3:6], *own, 0, 0, 0] for n, (name, own) in enumerate(cells.items(), 9001))
    return [header, *rows]


def test_a_derivation_with_an_early_slip_gets_the_score_that_paper_gives(small):
    built = small("--to=canvas", exam="title: MLE\nquestions: [{id: mle, use: mle/exponential, points: 4}]\n")
    [item] = quiz_of(built).items
    estimate = float(Fraction(parts_of(built, item)[3]["answer"]))
    # The factor n is lost from the log-likelihood, and each later step is right from there.
    count = built.release["variants"][item.ref]["params"]["data"].count(",") + 1
    typed = ["ln(lambda) - lambda*S", "1/lambda - S", "1/S", f"{estimate / count:.4f}"]
    names = ["ll", "score", "estimator", "estimate"]
    sheet = [["student", *(f"mle:{name}" for name in names)], ["x", *typed]]
    on_paper = built.graded(sheet, students={"x": "A"})
    on_canvas = built.graded(student_analysis({"x": {item: item.given(typed)}}), students={"x": "A"})
    assert item.type == BLANKS and item.score(item.given(typed)) == 0
    assert on_canvas == on_paper and [on_canvas["x", "mle", name]["score"] for name in names] == ["0", "1", "1", "1"]
    assert built.is_reported("Canvas", "provisional", "mle")


def test_no_part_is_left_out_for_a_number_that_equals_a_key(small):
    quiz = quiz_of(small("--to=canvas", weights=WEIGHTS))
    assert [item.positions for item in quiz.items] == [[0, 1]]
    assert quiz.settings["points_possible"] == "2.0"


def test_grades_are_hidden_where_canvas_would_give_another_mark(small):
    assert quiz_of(small("--to=canvas", weights=WEIGHTS)).posts_manually


def test_grades_are_shown_where_canvas_gives_the_final_mark(small):
    assert not quiz_of(small("--to=canvas", n=number(7))).posts_manually


def test_a_bonus_stays_out_of_the_maximum_and_still_earns_its_points(small):
    exam = "title: T\nquestions: [{use: a, points: 10}, {use: b, points: 2, bonus: true}]"
    built = small("--to=canvas,moodle", exam=exam, a=number(7), b=number(8))
    quiz = quiz_of(built)
    assert (float(quiz.settings["points_possible"]), [item.points for item in quiz.items]) == (10, [10, 0])
    assert quiz.posts_manually and "2 bonus points" in quiz.items[1].stem
    assert built.is_reported("Canvas", "bonus", "b") and built.is_reported("Moodle", "bonus", "b")
    assert [question.element.findtext("defaultgrade") for question in imported(built).values()] == ["10.0", "0"]
    attempt = {item: item.given([key]) for item, key in zip(quiz.items, "78", strict=True)}
    built.graded(student_analysis({"x": attempt}), students={"x": "A"})
    assert (built.scores["x"]["score"], built.scores["x"]["max_score"]) == ("12", "10")


def test_a_written_answer_that_the_report_may_have_cut_is_flagged(small):
    text = "parts: {n: {kind: number, answer: 2}, why: {kind: text}}"
    built = small("--to=canvas", why=text, sign="parts: {a: {kind: word, answer: p<alpha}}")
    why, sign = quiz_of(built).items
    attempt = {why: why.given(["2", "We reject as p<alpha, so"]), sign: sign.given(["p<a"])}
    marks = built.graded(student_analysis({"x": attempt}), students={"x": "A"})
    assert [mark["verdict"] for mark in marks.values()] == ["correct", "pending", "unreadable"]


def test_a_blank_takes_the_key_as_students_round_it_and_keeps_a_typed_comma(small):
    text = WEIGHTS.replace("answer: 2}", "answer: 2/7, decimals: 3}")
    built = small("--to=canvas", weights=text)
    [item] = quiz_of(built).items
    assert [item.score(item.given([typed, "6"])) for typed in ("0.286", "0.2857", "2/7", "0.29")] == [2, 2, 2, 1]
    attempts = {"comma": ["0,286", "6"], "gap": ["", "6"], "tag": ["x<y", "6"], "same": ["x<z", "5"]}
    report = student_analysis({name: {item: item.given(typed)} for name, typed in attempts.items()})
    marks = built.graded(report, students=dict.fromkeys(attempts, "A"))
    verdicts = [[marks[name, "weights", part]["verdict"] for part in "ab"] for name in attempts]
    assert verdicts == [["correct", "correct"], ["blank", "correct"], *[["unreadable"] * 2] * 2]
    # The last two cells are equal, and one decision must not settle both.
    assert marks["tag", "weights", "b"]["answer"] != marks["same", "weights", "b"]["answer"]


def test_an_exact_key_is_written_as_one_and_feedback_stays_html(small):
    [item] = quiz_of(small("--to=canvas", layer=number("6*7") + "solution: Since 6 < 7.\n")).items
    assert item.element.xpath(".//or/varequal/text() | .//or/and/*/text()") == ["42"] * 3
    assert item.feedback(item.given(["42"]))[0].startswith('<p class="feedback">Since 6 &lt; 7.</p>')


def test_each_kind_has_the_type_of_item_that_the_platform_offers(small):
    alone = {kind: question(kind) for kind in ("word", "matching", "ordering", "matrix")}
    together = {"picked": question("matching", "ordering"), "typed": question(*alone)}
    built = small("--to=canvas,canvas-new", **alone, **together)
    classic, new = quiz_of(built), quiz_of(built, "canvas-new")
    types = ["short_answer_question", MATCHING, MATCHING, BLANKS, "multiple_dropdowns_question", BLANKS]
    assert [item.type for item in classic.items] == types
    assert [item.type for item in new.items] == [*types[:2], ORDERING, *types[3:]]
    assert new.settings["result_view_restricted"] == "true" and new.settings["display_items"] == "false"
    for quiz in (classic, new):
        attempt = {item: item.given([tried(part)[0] for part in parts_of(built, item)]) for item in quiz.items}
        assert [item.score(given) for item, given in attempt.items()] == [item.points for item in quiz.items]
        marks = built.graded(student_analysis({"x": attempt}), students={"x": "A"})
        assert [mark["verdict"] for mark in marks.values()] == ["correct"] * 10


def test_a_less_than_sign_in_an_option_swallows_nothing(small):
    built = small("--to=canvas", terms=(SPLIT / "terms.yaml").read_text())
    [item] = quiz_of(built).items
    given = item.given([tried(part)[0] for part in parts_of(built, item)])
    marks = built.graded(student_analysis({"x": {item: given}}), students={"x": "A"})
    assert [mark["verdict"] for mark in marks.values()] == ["correct", "correct"]


@pytest.mark.parametrize(
    ("answer", "entries"),
    [
        ("2/7", ["0,286", "0.286", "0,2857"]),
        ("1234", ["1.234", "1,234", "1 234", "1\u202f234", "1’234", "1234"]),
        ("1.234", ["1,234", "1.234"]),
        ("-1234567.5", ["-1.234.567,5", "-1,234,567.5", "−1 234 567,5", "-12,34,567.5"]),
        ("0.0000315", ["0,0315", "0.0315"]),
    ],
)
def test_a_right_entry_is_right_in_every_locale(small, answer, entries):
    built = small("--to=canvas", n=number(answer, "sigfigs: 3" if answer[0] in "02" else ""))
    [item] = quiz_of(built).items
    cells = {f"s{at}": [entry, "1,0"] for at, entry in enumerate(entries)} | {"wrong": ["7,5", "0,0"]}
    report = edited(student_analysis({"x": {item: item.given(["1"])}}), cells)
    marks = built.graded(report, students=dict.fromkeys(cells, "A"))
    assert [marks[name, "n", "value"]["verdict"] for name in cells] == [*["correct"] * len(entries), "incorrect"]


def test_a_students_other_entries_show_their_decimal_mark(small):
    built = small("--to=canvas", n=number("1.234"), half=number("0.5"))
    report = student_analysis({"x": {item: item.given(["1"]) for item in quiz_of(built).items}})
    cells = {"german": ["1.234", 0, "0,5", 1], "english": ["1,234", 0, "0.5", 1]}
    marks = built.graded(edited(report, cells), students=dict.fromkeys(cells, "A"))
    assert (marks["german", "n", "value"]["answer"], marks["german", "n", "value"]["score"]) == ("1234", "0")
    assert marks["english", "n", "value"]["verdict"] != "correct"


def test_points_from_canvas_for_a_wrong_answer_go_to_a_person_until_a_rekey(small, run, tmp_path):
    built = small("--to=canvas", "--roster", roster(tmp_path / "r.csv", ["a", "b", "c"]), n=number(7))
    [item, *_] = quiz_of(built).items
    report = edited(student_analysis({"x": {item: item.given(["1"])}}), {"a": [9, 1], "b": [9, 0], "c": [7, 1]})
    run("grade", built.folder, write(tmp_path / "report.csv", csv_of(report)))
    scores = built.folder / "grades/scores.csv"
    assert [row["status"] for row in table(scores)] == ["review", "final", "final"]
    write(tmp_path / "n.yaml", number(8))
    run("rekey", built.folder, "--why", "The key was wrong.")
    run("grade", built.folder, tmp_path / "report.csv")
    assert [(row["status"], row["score"]) for row in table(scores)] == [("final", "0")] * 3


def test_a_release_issued_in_the_split_layout_extends_and_grades_as_it_did(run, tmp_path):
    kept = shutil.copytree(SPLIT, tmp_path / "kept")
    run("grade", kept / "release", kept / "report.csv")
    before, after = (
        {(row["student"], row["part"]): (row["verdict"], row["score"]) for row in table(path)}
        for path in (kept / "marks.csv", kept / "release/grades/marks.csv")
    )
    # The report lost this dropdown after "bias<variance", and it used to score 0 unseen.
    assert before.pop(("s2", "fit")) == ("blank", "0") and after.pop(("s2", "fit")) == ("unreadable", "")
    assert after == before and ("s1", "second") not in after
    late = roster(tmp_path / "r.csv", ["late"])
    assert "no longer writes" in run("build", kept / "exam.yaml", "--out", kept / "release", "--roster", late).output
    run("grade", kept / "release")
    again = table(kept / "release/grades/marks.csv")
    assert after.items() <= {(row["student"], row["part"]): (row["verdict"], row["score"]) for row in again}.items()
