import html
import itertools
import re
from decimal import Decimal
from fractions import Fraction

import pytest
import qti2latex
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import quizgen
from quizgen.marking.tolerances import Tolerance
from quizgen.marking.widgets import Numeric
from quizgen.targets.canvas.numeric import entry_for
from tests.targets.built import tried
from tests.targets.qti import Quiz, student_analysis
from tests.writing import roster


def quiz_of(built):
    [path] = (built.instructor / "canvas").glob("*.zip")
    return Quiz(path.read_bytes())


def parts_of(built, item):
    parts = built.release["variants"][item.ref]["parts"]
    return [parts[position].get("as_choice", parts[position]) for position in item.positions]


def number(answer, precision=""):
    return f"prompt: Enter it.\nparts:\n  value:\n    kind: number\n    answer: {answer}\n    {precision}\n"


def test_canvas_and_quizgen_score_every_key_and_distractor_alike(each):
    quiz, attempts, answered = quiz_of(each), {}, {}
    responses = {
        item: list(itertools.product(*(tried(part) or ["Words."] for part in parts_of(each, item))))
        for item in quiz.items
    }
    # Parts that follow from one another meet a wrong answer one at a time, so that no follow-through applies.
    by_slot = itertools.groupby(quiz.groups, lambda group: each.release["variants"][group[0].ref]["slot"])
    slots = [list(groups) for _, groups in by_slot]
    for draw in range(max(map(len, quiz.groups))):
        plans = []
        for groups in slots:
            items = [group[draw % len(group)] for group in groups]
            keys = {item: responses[item][0] for item in items}
            plans.append([keys, *(keys | {item: other} for item in items for other in _varied(responses[item]))])
        for turn in range(max(map(len, plans))):
            student = f"student-{draw}-{turn}"
            answered[student] = {item: one for plan in plans for item, one in plan[turn % len(plan)].items()}
            attempts[student] = {item: item.given(one) for item, one in answered[student].items()}
    marks = each.graded(student_analysis(attempts), students=dict.fromkeys(attempts, next(iter(each.takers.values()))))
    assert {item for attempt in attempts.values() for item in attempt} == set(quiz.items)
    for student, attempt in attempts.items():
        for item, sent in attempt.items():
            slot, parts = each.release["variants"][item.ref]["slot"], parts_of(each, item)
            mine = [marks[student, slot, part["id"]] for part in parts]
            assert {mark["variant"] for mark in mine} == {item.ref}
            if item.type == "essay_question":
                assert (mine[0]["verdict"] == "pending") == (parts[0]["kind"] == "text")
                continue
            if answered[student][item] == responses[item][0]:
                assert item.score(sent) == pytest.approx(item.points), item.stem
            score = sum(
                float(mark["score"]) for mark in mine if mark["verdict"] == "correct" or parts[0]["kind"] == "select"
            )
            assert item.score(sent) == pytest.approx(score, abs=1e-5), (slot, sent)
            for mark, part in zip(mine, parts, strict=True):
                if mark["verdict"] == "incorrect" and float(mark["score"]) and part["kind"] != "select":
                    assert each.is_reported("Canvas", "credit for a known mistake", f"{slot}:{part['id']}")
    assert {float(row["max_score"]) for row in each.scores.values()} == {float(quiz.settings["points_possible"])}


def _varied(responses):
    """Keep the combinations in which one dropdown is not at its key."""
    return [one for one in responses if sum(a != b for a, b in zip(one, responses[0], strict=True)) == 1]


def test_the_quiz_passes_the_ims_schema(each, shared):
    schema = etree.XMLSchema(etree.parse(shared / "samples/canvas/schema/ims_qtiasiv1p2p1.xsd"))
    quiz = quiz_of(each)
    schema.assertValid(etree.fromstring(quiz.zip.read(quiz.path)))


def test_qti2latex_finds_every_item_and_the_key_of_every_choice(each):
    quiz = quiz_of(each)
    root = qti2latex.ET.fromstring(quiz.zip.read(quiz.path))
    # It takes any condition for a key, even in Canvas's own exports, so those that only show feedback are removed.
    for processing in qti2latex.findall_anyns(root, "resprocessing"):
        for condition in qti2latex.findall_anyns(processing, "respcondition"):
            if not qti2latex.findall_anyns(condition, "setvar"):
                processing.remove(condition)
    found = set()
    for item in qti2latex.findall_anyns(root, "item"):
        ref, letter = re.search(r"\(ref (\w+)\)(?: \(part (\w)\))?", qti2latex.get_item_stem(item)).groups()
        parts = each.release["variants"][ref]["parts"]
        parts = [part.get("as_choice", part) for part in ([parts[ord(letter) - 97]] if letter else parts)]
        found |= {(ref, part["id"]) for part in parts}
        right = qti2latex.get_correct_idents(item)
        keys = [
            re.sub(r"^\(\w\) ", "", text).split(".")[0] for ident, text in qti2latex.get_choices(item) if ident in right
        ]
        chosen = [part for part in parts if part["kind"] in ("choice", "select", "true_false")]
        assert keys == [key for part in chosen for key in part["rule"]["key"].title().split(";")]
    for variant in each.release["variants"].values():
        for part in variant["parts"]:
            name = f"{variant['slot']}:{part['id']}"
            assert (variant["id"], part["id"]) in found or each.is_reported("Canvas", "left out", name)


def test_the_zip_is_whole_and_its_text_survives_an_import(each):
    quiz = quiz_of(each)
    listed = set(quiz.manifest.xpath("//file/@href"))
    assert listed == set(quiz.zip.namelist()) - {"imsmanifest.xml"} and quiz.path == f"{quiz.ident}/{quiz.ident}.xml"
    text = "".join(quiz.root.xpath("//mattext/text()"))
    assert set(re.findall(r'src="\$IMS-CC-FILEBASE\$/([^"]+)" alt="[^"]', text)) == {
        n for n in listed if "images/" in n
    }
    assert "<svg" not in text and "data:" not in text and "<script" not in text
    assert not [math for math in re.findall(r"\\\((.*?)\\\)", text) if re.search("[<>]", html.unescape(math))]
    idents = quiz.root.xpath("//item/@ident | //section/@ident")
    assert len(set(idents)) == len(idents)


def test_the_settings_keep_the_quiz_and_its_solutions_hidden(course):
    assert quiz_of(course).settings.items() >= {
        ("title", 'Exam <2> & "more"'),
        ("time_limit", "80"),
        ("unlock_at", "2026-11-10T23:30:00Z"),
        ("lock_at", "2026-11-11T01:00:00Z"),
        ("available", "false"),
        ("hide_results", "always"),
        ("shuffle_answers", "false"),
    }


def test_a_choice_shows_its_feedback_and_the_worked_solution(course):
    item = next(item for item in quiz_of(course).items if "Tea costs" in item.stem)
    [letter] = [text[0] for text in item.choices["response1"].values() if "is not the key" in text]
    assert "<p>FEEDBACKMARK Look again.</p>" in item.feedback(item.given([letter]))
    item = quiz_of(course).items[0]
    assert "SOLUTIONMARK" in item.feedback(item.given(["A"]))[0]


def test_prices_stay_prices_and_math_with_signs_stays_math(course):
    stem = next(item.stem for item in quiz_of(course).items if "Tea costs" in item.stem)
    assert "Tea costs $5 and cake $10." in stem and r"\(a \lt  b\) and \(b \gt  c\)" in stem and "1 &amp; 2" in stem


def test_short_choices_share_one_dropdown_item(course):
    items = [item for item in quiz_of(course).items if "half-spaces" in item.stem]
    assert {(item.type, len(item.choices), item.points) for item in items} == {("multiple_dropdowns_question", 3, 3)}
    assert any(text.endswith(". stays < 1") for text in items[0].choices["response_answer_c"].values())


def test_an_unanswered_dropdown_does_not_shift_the_others(course):
    item = next(item for item in quiz_of(course).items if "half-spaces" in item.stem)
    keys = [tried(part)[0] for part in parts_of(course, item)]
    marks = course.graded(student_analysis({"s1": {item: item.given(["", *keys[1:]])}}))
    verdicts = [marks["s1", "dropdowns", part]["verdict"] for part in ("dimension", "even", "trend")]
    assert verdicts == ["blank", "correct", "correct"]


def test_a_part_that_states_anothers_key_is_left_out_with_its_points(small):
    built = small(
        "--to=canvas",
        twice="""
        params: {a: "integer(21, 90)"}
        steps: {double: 2 * a, more: double + 5}
        prompt: Start from << a >>.
        parts:
          first: {kind: number, answer: double, ask: Double it.}
          second: {kind: number, answer: more, ask: Add 5 to << double >>., points: 2}
        """,
    )
    [item] = quiz_of(built).items
    assert "Double it" in item.stem and quiz_of(built).settings["points_possible"] == "1.0"
    assert "the quiz has 1 points, not 3 (twice:second)" in built.output
    built.graded(student_analysis({"x": {item: item.given(tried(parts_of(built, item)[0])[:1])}}), students={"x": "A"})
    assert (built.scores["x"]["score"], built.scores["x"]["max_score"]) == ("1", "1")


def test_twin_questions_have_their_own_identifiers(small):
    quiz = quiz_of(small("--to=canvas", one=number(7), two=number(7)))
    assert len({item.ident for item in quiz.items}) == len({item.ref for item in quiz.items}) == 2


@pytest.mark.parametrize(
    ("answer", "precision", "right", "wrong"),
    [
        ("0.00003", "", "0.00003", "0"),
        ("3^40", "sigfigs: 3", "1.22e19", "1.23e19"),
        ("1/7", "decimals: 6", "0.142857", "0.1429"),
    ],
)
def test_a_key_beyond_canvas_limits_is_rescaled(small, answer, precision, right, wrong):
    built = small("--to=canvas", big=number(answer, precision))
    [item] = quiz_of(built).items
    assert item.power and built.is_reported("Canvas", "rescaled", "big:value")
    attempts = {name: {item: item.given([typed])} for name, typed in (("right", right), ("wrong", wrong))}
    assert [item.score(attempt[item]) for attempt in attempts.values()] == [1, 0]
    marks = built.graded(student_analysis(attempts), students=dict.fromkeys(attempts, "A"))
    assert [marks[name, "big", "value"]["verdict"] for name in attempts] == ["correct", "incorrect"]


def test_an_exact_key_above_two_to_the_53_is_refused(small, tmp_path):
    error = small("--to=canvas", big=number("2^53 + 1"), status=1)
    assert "big:value" in error and "2^53" in error and not (tmp_path / "out").exists()


def test_a_stem_that_canvas_would_cut_is_refused(small):
    assert "16,384" in small("--to=canvas", long=number(7).replace("Enter it.", "word " * 3400), status=1)


@given(st.integers(-9999, 9999).filter(bool), st.integers(1, 999), st.integers(-12, 18), st.integers(2, 6))
def test_rounding_in_the_browser_never_costs_a_right_answer(top, bottom, power, figures):
    key = Fraction(top, bottom) * Fraction(10) ** power
    entry = entry_for(Numeric(str(key), Tolerance("sigfigs", str(figures))))
    for digits in (figures, figures + 1, 15):
        typed = f"{Decimal(key.numerator) / key.denominator:.{digits - 1}e}"
        assert quizgen.mark_number(typed, str(key), sigfigs=figures).verdict == "correct"
        assert float(entry.low) <= round(float(Decimal(typed).scaleb(entry.power)), 4) <= float(entry.high)


def test_no_student_can_draw_one_question_of_a_pick_twice(small):
    exam = "title: Exam\nquestions: [{id: pool, pick: 2, from: [a, b, c, d]}]\n"
    built = small("--to=canvas", "--versions", 12, exam=exam, **{name: number(n) for n, name in enumerate("abcd", 1)})
    first, second = (
        {built.release["variants"][item.ref]["question"] for item in group} for group in quiz_of(built).groups
    )
    assert first.isdisjoint(second) and first | second == set("abcd")


def test_a_late_student_keeps_the_identifiers_by_which_canvas_overwrites(small, tmp_path):
    question = 'params: {a: "integer(1, 900)"}\nprompt: Copy << a >>.\nparts:\n  value: {kind: number, answer: a}\n'
    before = quiz_of(small("--to=canvas", "--roster", roster(tmp_path / "r.csv", ["a", "b"]), copy=question))
    after = quiz_of(small("--roster", roster(tmp_path / "r.csv", ["late"]), copy=question))
    assert before.ident == after.ident and {item.ident for item in before.items} < {item.ident for item in after.items}
