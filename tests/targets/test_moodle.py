import pytest

from quizgen import QuizgenError
from tests.targets.built import SEVEN, as_on_a_platform, decimal, one_at_a_time, tried
from tests.targets.moodle_site import entries, imported, report

NOON = "5 March 2026 12:00 PM"
SLIP = r"""
steps: {n: 156, half: n / 2}
mistakes:
  floor: {set: {n: 155}, say: 'Round up: $\{n\} \#~1$ & <b>.', credit: 0.5}
prompt: '{1:NUMERICAL:=7} is only text.'
parts:
  n: {kind: number, answer: n, points: 1.5}
  half: {kind: number, answer: half, decimals: 1}
"""


def in_fields(part, response):
    found = entries(part, response)
    return list(map(decimal, found)) if part["kind"] == "matrix" else found


@pytest.mark.slow
def test_moodle_and_quizgen_score_every_key_and_distractor_alike(each):
    questions, attempts, expected = imported(each), [], {}
    for variant in each.variants_on(next(iter(each.papers))):
        parts = [as_on_a_platform(part, marks_grids=True) for part in variant["parts"]]
        marked = [
            part["kind"] not in ("text", "formula", "labelling") and not part["rule"].get("up_to") for part in parts
        ]
        choices = [tried(part) if is_marked else [""] for part, is_marked in zip(parts, marked, strict=True)]
        for responses in one_at_a_time(choices):
            filled = [
                one for pair in zip(parts, responses, strict=True) for one in (in_fields(*pair) if pair[1] else [""])
            ]
            share, _, cell = questions[variant["id"]].attempt(filled)
            attempts.append((student := f"m{len(attempts)}", NOON, [(questions[variant["id"]], cell)]))
            expected[student] = variant, share
    marks = each.graded(report(attempts), students=dict.fromkeys(expected, next(iter(each.papers))))
    for student, (variant, share) in expected.items():
        own = [marks[student, variant["slot"], part["id"]] for part in variant["parts"]]
        assert {row["verdict"] for row in own} <= {"correct", "incorrect", "blank"}, own
        score, points = (sum(float(row[column]) for row in own) for column in ("score", "points"))
        differs = any(each.is_reported("Moodle", "quizgen grade", f"{row['question']}:{row['part']}") for row in own)
        assert (differs and share < 1) or score == pytest.approx(share * points, abs=0.01), own


def test_a_question_is_one_cloze_on_one_draw_with_credit_and_feedback_for_mistakes(small):
    built = small("--to=moodle", exam="title: A/B\nquestions: [slip]", slip=SLIP)
    (question,) = imported(built).values()
    assert (question.type, question.category) == ("cloze", "$course$/top/A//B/Question 1 (2.5 points)")
    share, feedback, cell = question.attempt(["155", "77.5"])
    assert share == pytest.approx((1.5 * 0.5 + 0.5) / 2.5)
    assert r"\(\{n\} \#~1\) &amp; &lt;b&gt;." in feedback
    built.graded(report([("A", NOON, [(question, cell)])]))
    assert built.scores["A"]["score"] == "1.75"


def test_attempts_are_ordered_by_their_start_and_unfinished_ones_are_left_out(small):
    built = small("--to=moodle", seven=SEVEN)
    (question,) = imported(built).values()
    tries = ("10 March 2026 9:00 AM", "7"), ("9 March 2026 11:00 PM", "1"), ("11 March 2026 9:00 AM", "-")
    rows = report([("A", started, [(question, cell)]) for started, cell in tries])
    rows[3][4] = "In progress"
    assert [row["answer"] for row in built.graded(rows).values()] == ["7"]


def test_an_answer_that_looks_like_the_reports_own_labels_goes_to_review(small):
    built = small("--to=moodle", slip=SLIP)
    (question,) = imported(built).values()
    marks = built.graded(report([("A", NOON, [(question, "Teil 1: 156; Teil 2: 1; Teil 2: 78")])]))
    assert {row["verdict"] for row in marks.values()} == {"unreadable"}
    marks = built.graded(report([("A", NOON, [(question, "Teil 1: 156; Teil 2: 78,0")])]))
    assert {row["verdict"] for row in marks.values()} == {"correct"}


def test_a_report_without_the_question_text_says_how_to_get_it(small):
    with pytest.raises(QuizgenError, match='with "question text" ticked'):
        small("--to=moodle", seven=SEVEN).graded([["Email address", "Response 1"], ["a@example.edu", "7"]])


def test_no_two_categories_of_a_pick_hold_the_same_question(small):
    exam = "title: T\nquestions: [{id: p, pick: 2, from: [a, b, c]}]"
    built = small("--to=moodle", "--versions", 8, exam=exam, a=SEVEN, b=SEVEN, c=SEVEN)
    placed = {(built.release["variants"][name]["question"], one.category) for name, one in imported(built).items()}
    assert sorted(question for question, _ in placed) == ["a", "b", "c"]


def test_a_report_with_semicolons_and_decimal_commas_is_read(small):
    built = small("--to=moodle", seven=SEVEN)
    (question,) = imported(built).values()
    text = "\n".join(";".join(row) for row in report([("A", NOON, [(question, "7")])])).replace(";0.00", ";0,00")
    assert [row["verdict"] for row in built.graded(text).values()] == ["correct"]


def test_text_that_the_report_may_have_cut_at_a_less_than_sign_waits_with_that_reason(small):
    options = "[{text: x<y, correct: yes}, {text: b, correct: yes}, {text: c}]"
    ticks = f"parts: {{a: {{kind: select, shuffle: no, options: {options}}}}}"
    built = small(
        "--to=moodle", why="parts: {a: {kind: text}}", sign="parts: {a: {kind: word, answer: p<1}}", ticks=ticks
    )
    why, sign, ticks = imported(built).values()
    whole = ticks.attempt(["A;B"])[2]
    assert "<" not in whole
    cut = [(why, "We reject as p"), (sign, "p"), (ticks, "A. x")]
    rows = report([("cut", NOON, cut), ("gone", NOON, [(why, ""), (sign, "-"), (ticks, whole)])])
    marks = built.graded(rows, students={"cut": "A", "gone": "A"})
    assert [mark["verdict"] for mark in marks.values()] == [
        "pending",
        "unreadable",
        "unreadable",
        "pending",
        "blank",
        "correct",
    ]


@pytest.mark.slow
def test_moodle_takes_right_working_from_a_rounded_earlier_answer(small):
    text = "steps: {p: (5/6)^6, voters: 300 * p}\nparts:\n  p: {kind: number, answer: p, decimals: 3}\n"
    built = small("--to=moodle", bag=text + "  voters: {kind: number, answer: voters, decimals: 2}")
    (question,) = imported(built).values()
    shares = [question.attempt(["0.335", typed])[0] for typed in ("100.47", "100.50", "100.52", "100.45")]
    assert shares == [1, 1, 0.5, 0.5]
