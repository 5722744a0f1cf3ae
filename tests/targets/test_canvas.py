import html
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
from tests.targets.built import one_at_a_time, tried
from tests.targets.qti import BLANKS, Quiz, student_analysis
from tests.writing import roster


def quiz_of(built, target="canvas"):
    [path] = (built.instructor / target).glob("*.zip")
    return Quiz(path.read_bytes())


def parts_of(built, item):
    """A formula or a labelling becomes a choice only in an item of its own."""
    parts = [built.release["variants"][item.ref]["parts"][position] for position in item.positions]
    is_choice = item.type == "multiple_choice_question"
    return [part.get("as_choice", part) if is_choice else part for part in parts]


def number(answer, precision=""):
    return f"prompt: Enter it.\nparts:\n  value:\n    kind: number\n    answer: {answer}\n    {precision}\n"


def test_keys_and_distractors_get_the_scores_that_a_typed_sheet_gives(each):
    quiz, attempts, sheet = quiz_of(each), {}, [["student", "question", "part", "answer", "variant"]]
    responses = {
        item: list(one_at_a_time([tried(part) or ["Words."] for part in parts_of(each, item)])) for item in quiz.items
    }
    # Each turn is a student with a page of feedback, so the items with the most distractors meet a sample of them.
    responses = {item: every[:: -(-len(every) // 6)] for item, every in responses.items()}
    for draw in range(max(map(len, quiz.groups))):
        items = [group[draw % len(group)] for group in quiz.groups]
        for turn in range(max(len(responses[item]) for item in items)):
            student = f"student-{draw}-{turn}"
            answered = {item: responses[item][turn] for item in items if turn < len(responses[item])}
            attempts[student] = {item: item.given(one) for item, one in answered.items()}
            for item, texts in answered.items():
                variant = each.release["variants"][item.ref]
                if item.type not in ("multiple_choice_question", "numerical_question"):
                    pairs = zip(variant["parts"], texts, strict=True)
                    sheet += [[student, variant["slot"], part["id"], text, item.ref] for part, text in pairs]
    students = dict.fromkeys(attempts, next(iter(each.takers.values())))
    typed, marks = each.graded(sheet, students=students), each.graded(student_analysis(attempts), students=students)
    for student, slot, part, _, _ in sheet[1:]:
        ours, theirs = marks[student, slot, part], typed[student, slot, part]
        assert (ours["verdict"], ours["score"]) == (theirs["verdict"], theirs["score"]), (ours, theirs)
    for student, attempt in attempts.items():
        for item, sent in attempt.items():
            slot, parts = each.release["variants"][item.ref]["slot"], parts_of(each, item)
            mine = [marks[student, slot, part["id"]] for part in parts]
            assert {mark["variant"] for mark in mine} == {item.ref}
            if student.endswith("-0"):
                assert [mark["verdict"] for mark in mine] == [
                    "pending" if part["kind"] == "text" else "correct" for part in parts
                ], item.stem
            if item.type in ("multiple_choice_question", "numerical_question", "true_false_question"):
                assert item.score(sent) == pytest.approx(item.points * (mine[0]["verdict"] == "correct")), (slot, sent)
            elif student.endswith("-0") and not each.is_reported("Canvas", "provisional", slot):
                assert item.score(sent) == pytest.approx(item.points * (item.type != "essay_question")), item.stem
    assert {float(row["max_score"]) for row in each.scores.values()} == {float(quiz.settings["points_possible"])}


@pytest.mark.parametrize("target", ["canvas", "canvas-new"])
def test_the_quiz_passes_the_ims_schema(each, shared, target):
    schema = etree.XMLSchema(etree.parse(shared / "samples/canvas/schema/ims_qtiasiv1p2p1.xsd"))
    quiz = quiz_of(each, target)
    schema.assertValid(etree.fromstring(quiz.zip.read(quiz.path)))


@pytest.mark.parametrize("target", ["canvas", "canvas-new"])
def test_qti2latex_finds_every_question_whole_with_its_keys(each, target):
    quiz = quiz_of(each, target)
    root = qti2latex.ET.fromstring(quiz.zip.read(quiz.path))
    # It takes any condition for a key, even in Canvas's own exports, so those that only show feedback are removed.
    for processing in qti2latex.findall_anyns(root, "resprocessing"):
        for condition in qti2latex.findall_anyns(processing, "respcondition"):
            if not qti2latex.findall_anyns(condition, "setvar"):
                processing.remove(condition)
    found = list(qti2latex.findall_anyns(root, "item"))
    assert {item.ref for item in quiz.items} == set(each.release["variants"]) and len(found) == len(quiz.items)
    for element, item in zip(found, quiz.items, strict=True):
        assert f"(ref {item.ref})" in qti2latex.get_item_stem(element)
        parts, right = parts_of(each, item), qti2latex.get_correct_idents(element)
        assert len(parts) == len(each.release["variants"][item.ref]["parts"])
        texts = [text for ident, text in qti2latex.get_choices(element) if ident in right]
        keys = [key for part in parts for key in part["rule"].get("key", "").title().split(";")]
        if item.type == BLANKS:
            assert len(texts) == len(item.choices)
        elif item.type == "short_answer_question":
            assert parts[0]["rule"]["key"] in right
        elif item.type == "matching_question":
            assert {text[0] for text in texts} == set(keys)
        elif texts:
            assert sorted(re.sub(r"^\(\w+\) ", "", text).split(".")[0] for text in texts) == sorted(keys)
        else:
            assert item.type in ("numerical_question", "essay_question", "ordering_question")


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
    assert '<p class="feedback">FEEDBACKMARK Look again.</p>' in item.feedback(item.given([letter]))
    item = quiz_of(course).items[0]
    assert "SOLUTIONMARK" in item.feedback(item.given(["A"]))[0]


def test_prices_stay_prices_and_math_with_signs_stays_math(course):
    stem = next(item.stem for item in quiz_of(course).items if "Tea costs" in item.stem)
    assert "Tea costs $5 and cake $10." in stem and r"\(a \lt  b\) and \(b \gt  c\)" in stem and "1 &amp; 2" in stem


def test_short_choices_share_one_dropdown_item(course):
    items = [item for item in quiz_of(course).items if "half-spaces" in item.stem]
    assert {(item.type, len(item.choices), item.points) for item in items} == {("multiple_dropdowns_question", 3, 3)}
    assert any(text.endswith(". stays ＜ 1") for text in items[0].choices["response_answer_c"].values())


def test_an_unanswered_dropdown_does_not_shift_the_others(course):
    item = next(item for item in quiz_of(course).items if "half-spaces" in item.stem)
    keys = [tried(part)[0] for part in parts_of(course, item)]
    marks = course.graded(student_analysis({"s1": {item: item.given(["", *keys[1:]])}}))
    verdicts = [marks["s1", "dropdowns", part]["verdict"] for part in ("dimension", "even", "trend")]
    assert verdicts == ["blank", "correct", "correct"]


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
