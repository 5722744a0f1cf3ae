import random
from dataclasses import replace

import numpy as np
import pytest
from lxml import html
from scipy import stats

from quizgen.grading.error_analysis import ErrorAnalysis
from quizgen.grading.report import report_page
from quizgen.grading.statistics import class_statistics
from quizgen.releases.model import Student
from tests.grading.classes import ADA, BO, HEADER, exam, grade_files, grades_of, records_of, rows, table, totals

# What a student does with the bound: how many do it, their answer given the size, and the points that it earns.
PLANTED = {
    "right": (130, lambda size: (size, 10 * size), 4),
    "rounded_down": (70, lambda size: (size, 10 * size - 1), 2.5),
    "halved": (40, lambda size: (size, 5 * size), 1.75),
    "doubled": (25, lambda size: (size, 20 * size), 1),
    "followed": (20, lambda size: (size + 2, 10 * size + 20), 3),
    "unexplained": (14, lambda size: (size, 10 * size + 7), 1),
    "copied": (1, lambda size: (size, 360 - 10 * size), 1),
}


@pytest.fixture(scope="module")
def simulated():
    chance = random.Random(4)
    habits = [habit for habit, (count, _, _) in PLANTED.items() for _ in range(count)]
    students = [Student(f"s{number:03}", paper="AB"[number % 2]) for number in range(300)]
    text, points = HEADER, []
    for student, habit in zip(students, habits, strict=True):
        size, right, blind = {"A": (9, "B", "A"), "B": (27, "C", "B")}[student.paper]
        # Paper B's second question is planted as the harder one.
        knows = chance.random() < (0.95 if habit == "right" else 0.7) - 0.35 * (student.paper == "B")
        text += rows(student.id, *PLANTED[habit][1](size), right if knows else blind)
        points.append((PLANTED[habit][2], 2 * knows))
    release = exam(students)
    return release, grades_of(release, records_of(release, text)), np.array(points)


def test_a_class_of_300_gets_exactly_the_planted_scores(simulated):
    _, grades, points = simulated
    assert list(totals(grades).values()) == list(points.sum(axis=1))


def test_the_report_ranks_the_planted_mistakes(simulated):
    lines = html.fromstring(report_page(*simulated[:2])).xpath("//table[@id='mistakes']/tbody/tr")
    ranked = [(line.findtext("td/code"), int(line[2].text_content())) for line in lines]
    assert ranked == [("rounded_down", 70), ("halved", 40), ("doubled", 25)]


def test_the_statistics_agree_with_scipy(simulated):
    release, grades, points = simulated
    found, percentages = class_statistics(release, grades), points.sum(axis=1) / 6 * 100
    assert (found.mean, found.deviation) == pytest.approx((stats.tmean(percentages), stats.tstd(percentages)))
    assert found.median == pytest.approx(stats.scoreatpercentile(percentages, 50))
    assert [one.difficulty for one in found.questions] == pytest.approx(stats.tmean(points / [4, 2], axis=0))
    correlation = stats.pearsonr(*points.T).statistic
    assert [one.discrimination for one in found.questions] == pytest.approx([correlation] * 2)
    covariance = correlation * stats.tstd(points[:, 0]) * stats.tstd(points[:, 1])
    assert found.reliability == pytest.approx(4 * covariance / stats.tvar(points.sum(axis=1)))
    (hard,) = found.hard_variants
    assert hard.variant == "VB"
    assert hard.z == pytest.approx(stats.pointbiserialr(np.arange(300) % 2, points[:, 1]).statistic * 299**0.5)


def test_unexplained_answers_and_other_students_keys_are_found(simulated):
    findings = ErrorAnalysis(*simulated[:2])
    common = {(one.answer, one.key): one.students for one in findings.unexplained() if one.part == "n"}
    assert common == {("97", "90"): 7, ("277", "270"): 7}
    assert [(one.student, one.answer, len(one.holders)) for one in findings.others_keys()] == [("s299", "90", 150)]


def test_a_wrong_key_shows_even_when_every_student_has_their_own():
    release = exam([ADA, BO, Student("003", paper="spare-1")])
    text = HEADER + rows("001", 9, 360, "B") + rows("002", 27, 1080, "C") + rows("003", 81, 3240, "A")
    (found,) = ErrorAnalysis(release, grades_of(release, records_of(release, text))).unexplained()
    assert (found.answer, found.students, found.correct) == ("key × 4", 3, 0)


def files_of(release, text):
    records = records_of(release, text)
    return dict(grade_files(release, records, grades_of(release, records)))


def test_a_feedback_page_explains_its_students_marks_and_shows_nobody_elses():
    files = files_of(exam(), HEADER + rows("001", 9, 89, "B") + rows("002", 27, 270, "C"))
    assert [(row["email"], row["file"]) for row in table(files["feedback.csv"])] == [
        ("ada@example.edu", "feedback/001.html"),
        ("bo@example.edu", "feedback/002.html"),
    ]
    page = html.fromstring(files["feedback/001.html"]).find("body").text_content()
    assert [
        words for words in ("4.5 / 6", "Your answer: 89", "Round up.", "Solved in paper A") if words not in page
    ] == []
    assert [words for words in ("Bo Mock", "270", "paper B", "secret-seed") if words in page] == []


def test_a_question_whose_answers_have_not_come_in_keeps_its_key_hidden():
    page = html.fromstring(files_of(exam(), HEADER + "001,vc,d,B\n")["feedback/001.html"]).find("body").text_content()
    assert ("It is 1." in page, "Solved in paper A" in page, "90" in page) == (True, False, False)


def test_names_and_answers_stay_text_in_every_spreadsheet_and_page():
    release = replace(
        exam([replace(ADA, id="../<b>x</b>", name="=1+1"), replace(BO, name="<b>x</b>")]), title="=<b>x</b>"
    )
    files = files_of(
        release, HEADER + rows("ada@example.edu", "=1+1", "<b>x</b>", "@B") + rows("002", "=1+1", 1, "<b>")
    )
    cells = [
        cell for name in files if name.endswith(".csv") for row in table(files[name]) for cell in (*row, *row.values())
    ]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "@"))] == []
    pages = [html.fromstring(content) for name, content in files.items() if name.endswith(".html")]
    assert [(page.xpath("//b"), "<b>x</b>" in page.text_content()) for page in pages] == [([], True)] * 3
    assert max(name.count("/") for name in files) == 1


def test_the_gradebook_file_has_the_shape_that_canvas_imports():
    release = replace(exam([ADA, Student("S2", "Di Mock", "di@example.edu", paper="A")]), title="Final Score")
    assert files_of(release, HEADER + rows("001", 9, 89, "B"))["canvas.csv"].decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final-Score",
        "    Points Possible,,,,,6",
        "Ada Mock,41,001,ada@example.edu,,4.5",
        "Di Mock,,S2,di@example.edu,,",
    ]
