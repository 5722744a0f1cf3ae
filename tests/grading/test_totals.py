"""Scores in bulk, bonus questions, adjustments and curves."""

from dataclasses import replace

import pytest

from quizgen import QuizgenError
from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.grading.feedback import feedback_page
from quizgen.workflows.correct import Ruling, correct_grades
from quizgen.workflows.grade import grade_sheets, graded, grader_for
from tests.grading.classes import HEADER, exam, grades_of, records_of, rows, table, totals
from tests.grading.test_mending import Course
from tests.writing import write

SCORES = "student,question,part,score,comment\n"
# Of 6 points: 6, 3 and 0.
ANSWERS = HEADER + rows("001", 9, 90, "B") + rows("002", 27, 1, "C") + rows("003", 1, 2, "A")
ESSAYS = "".join(f"00{n},why,words,Essay {n}\n" for n in (1, 2, 3))


def book_of(*files, essay=False):
    release = exam(essay=essay)
    return graded(grader_for(release), records_of(release, *files))


def after(book, action, text="", keep_higher=False, **given):
    make = offered_corrections()[action].create
    ruling = Ruling("T", "Because", 0, keep_higher)
    return correct_grades(book, lambda corrector: [make(corrector, CorrectionInput(text, **given))], ruling).after


@pytest.mark.parametrize(
    "scores",
    [
        SCORES + "001,why,words,2.5,Say <why>\n002,why,,4,\n002,bound,n,1,\n003,why,words,,\n",
        "Marks\n\nEmail;Question;Part;Score;Comments\nADA@example.edu;Why;;2,5;Say <why>\n\n"
        "bo@example.edu;why;words;4;\nbo@example.edu;why;;4;\nbo@example.edu;bound;N;1;\n",
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_file_of_scores_marks_parts_and_keeps_their_answers(scores, order):
    book = book_of(*[ANSWERS + ESSAYS, scores][::order], essay=True)
    assert totals(book.grades) == {"001": 8.5, "002": 8, "003": "review"}
    page = feedback_page(book.release, book.result_of("001"))
    assert "Essay 1" in page and "Say &lt;why&gt;" in page
    assert "Say <why>" in table(grade_sheets(book)["marks.csv"])[3]["note"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("002,vc,d,2.5,", "2.5 is not between 0 and 2"),
        ("002,vc,d,-1,", "not between"),
        ("002,vc,d,two,", "not a number"),
        ("002,vc,d,,Good", "no score"),
        ("002,bound,,1,", "Name one"),
        ("001,vc,,2,", "differently"),
    ],
)
def test_a_bad_score_is_refused_with_its_line(row, problem):
    with pytest.raises(QuizgenError, match=rf"1\.csv:3: .*{problem}"):
        records_of(exam(), f"{SCORES}001,vc,d,1,\n{row}\n")


def test_a_score_alone_gives_no_zeros_and_an_unknown_student_waits():
    grades = grades_of(exam(), records_of(exam(), SCORES + "001,vc,d,1,\n999,vc,d,1,\n"))
    assert totals(grades) == {"001": "review", "002": "absent", "003": "absent"}
    assert grades.review[0].students == ("999",)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1,5", [7.5, 4.5, 1.5]),
        ("+50 %", [9, 6, 3]),
        ("-4", [2, 0, 0]),
        ("mean=4", [7, 4, 1]),
        ("Mean 75%", [7.5, 4.5, 1.5]),
        ("mean=2", [4.5, 1.5, 0]),
    ],
)
def test_a_curve_shifts_every_total_and_replaces_the_one_before(written, expected):
    book = after(after(book_of(ANSWERS), "curve", "2"), "curve", written)
    assert list(totals(book.grades).values()) == pytest.approx(expected)
    assert [row["raw_score"] for row in table(grade_sheets(book)["scores.csv"])] == ["6", "3", "0"]
    assert list(totals(after(book, "undo", number=2).grades).values()) == [8, 5, 2]


def test_a_curved_total_is_the_same_number_on_the_page_and_in_every_file():
    book, total = after(book_of(ANSWERS), "curve", "8.33%"), "3.5"
    sheets, result = grade_sheets(book), book.result_of("002")
    assert result.score == float(total) and f">{total} / 6<" in feedback_page(book.release, result)
    assert table(sheets["scores.csv"])[1]["score"] == table(sheets["canvas.csv"])[2]["Exam 2"] == total


def test_a_regrade_after_a_curve_to_a_mean_moves_nobody_else():
    book = after(after(book_of(ANSWERS), "curve", "mean=4"), "score", student="003", question="vc", number=2)
    assert totals(book.grades) == {"001": 7, "002": 4, "003": 3}


def test_a_score_is_of_the_students_own_part_where_papers_differ_in_its_points():
    release = exam()
    heavier = replace(release.variants["VB"], parts=(replace(release.variants["VB"].parts[0], points=8),))
    release = replace(release, variants=release.variants | {"VB": heavier})
    grades = grades_of(release, records_of(release, ANSWERS, SCORES + "001,vc,d,1,\n002,vc,d,7,\n"))
    assert totals(grades) == {"001": 5, "002": 8, "003": 0}


def test_dropping_a_bonus_under_keep_higher_leaves_it_to_those_who_earned_it():
    release = exam()
    release = replace(release, slots=(release.slots[0], replace(release.slots[1], bonus=True)))
    book = graded(grader_for(release), records_of(release, ANSWERS))
    assert totals(after(book, "drop", question="vc").grades) == {"001": 4, "002": 1, "003": 0}
    kept = after(book, "drop", keep_higher=True, question="vc").grades
    assert [(one.score, one.max_score) for one in kept.students] == [(6, 4), (3, 4), (0, 4)]


def test_what_cannot_be_settled_is_refused():
    book, absent = book_of(ANSWERS), book_of(HEADER + rows("001", 9, 90, "B"))
    assert totals(after(absent, "curve", "1").grades) == {"001": 7, "002": "absent", "003": "absent"}
    for problem, arguments, given in [
        ("not known until", (book_of(ANSWERS + ESSAYS, essay=True), "curve", "mean=5"), {}),
        ("so add %", (book, "curve", "mean=75"), {}),
        ("not a curve", (book, "curve", "nan"), {}),
        ("no total", (absent, "adjust", "1"), {"student": "002"}),
        ("more than", (book, "adjust", "20"), {"student": "002"}),
        ("no score fall", (book, "adjust", "-1", True), {"student": "002"}),
        ("no score fall", (after(book, "curve", "1"), "undo", "", True), {"number": 1}),
    ]:
        with pytest.raises(QuizgenError, match=problem):
            after(*arguments, **given)


def test_a_bonus_adds_to_scores_only_and_adjustments_are_previewed_recorded_and_undone(run, tmp_path):
    def scores(*columns):
        return [[row[column] for column in columns] for row in course.rows("scores.csv")]

    course = Course(run, tmp_path)
    course.grade("001,7,7,7 002,7,0,7 003,0,7,0")
    write(tmp_path / "exam.yaml", (tmp_path / "exam.yaml").read_text().replace("id: c", "id: c, bonus: true"))
    course.build("--amend")
    assert scores("score", "max_score") == [["15", "14"], ["5", "14"], ["10", "14"]]
    assert course.rows("corrections.csv")[0]["correction"] == "Change the points of c to a bonus"
    assert "1 bonus point" in next((course.out / "students").rglob("*.html")).read_text()

    assert "3/14" in course.override("--student 002 --adjust -2 --dry-run")
    assert len(course.rows("corrections.csv")) == 1
    course.override("--student 002 --adjust -2", why="Late")
    course.override("--student 002 --adjust 0.5")
    course.override("--curve 1")
    course.grade("003,a,3", "marked.csv", "student,question,score")
    columns = "score", "raw_score", "adjust", "curve"
    assert scores(*columns) == [["16", "15", "0", "1"], ["4.5", "5", "-1.5", "1"], ["14", "13", "0", "1"]]
    assert [row["Exam"] for row in course.rows("canvas.csv")] == ["14", "16", "4.5", "14"]
    page = (course.out / "grades/feedback/002.html").read_text()
    assert "4.5 / 14" in page and "Raw score" in page and "Adjustment: Late" in page
    course.override("--undo 2")
    assert scores("score")[1] == ["6.5"]
