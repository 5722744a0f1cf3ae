"""Categories, drops, totals and letters, against worked cases and a brute force."""

import json
import random
from fractions import Fraction
from itertools import combinations

import pytest

from quizgen.course.explanations import explain_assignment, explain_total
from quizgen.course.exports import canvas_rows, gradebook_rows, moodle_rows
from quizgen.course.gradebook import grade_course
from quizgen.course.model import Assignment, Category, Course
from quizgen.course.work import Results, Work, work_from_json
from quizgen.releases.model import Student

ADA = Student("1", "Ada Mock", "ada@example.edu")


def marked(score, points):
    return Work("marked", points, ((None, score),))


def grade_groups(groups, *, weighted):
    """Grade one student, given groups as in the worked cases."""
    categories = {
        group["id"]: Category(group["weight"] if weighted else None, group.get("drop_lowest", 0)) for group in groups
    }
    assignments, results = {}, {}
    for group in groups:
        for item in group["items"]:
            name, score, points = item["id"], item["score"], item["possible"]
            assignments[name] = Assignment(name, category=group["id"])
            work = (
                Work("excused") if item.get("excused") else Work("ungraded") if score is None else marked(score, points)
            )
            results[name] = Results(points, {"1": work})
    return grade_course(Course("ML", categories=categories, assignments=assignments), [ADA], results, {}, 0)


def test_the_worked_cases_hold(shared):
    cases = [json.loads(line) for line in (shared / "gradebook_cases.jsonl").read_text().splitlines()]
    assert len(cases) == 6
    for case in cases:
        (row,) = grade_groups(case["groups"], weighted=case["weighted"]).students
        for total, expected in ((row.current, case["expect"]["current"]), (row.final, case["expect"]["final"])):
            groups = {
                name: {"score": grade.score, "possible": grade.points, "dropped": list(grade.dropped)}
                for name, grade in total.categories.items()
            }
            assert (groups, total.percent, total.letter) == (
                expected["groups"],
                expected["percent"],
                expected["letter"],
            )


def brute_force(groups, *, is_final):
    earned = weights = Fraction(0)
    for group in groups:
        items = [
            (Fraction(str(item["score"] or 0)), item["possible"])
            for item in group["items"]
            if not item["excused"] and (is_final or item["score"] is not None)
        ]
        subsets = combinations(items, max(1, len(items) - group["drop_lowest"]))
        sums = [(sum(score for score, _ in kept), sum(points for _, points in kept)) for kept in subsets]
        if ratios := [score / points for score, points in sums if points]:
            earned, weights = earned + group["weight"] * max(ratios), weights + group["weight"]
    return int(earned / min(weights, 100) * 10_000 + Fraction(1, 2)) / 100 if weights else None


def test_random_courses_agree_with_a_brute_force_over_all_subsets():
    chance = random.Random(25)

    def item(name):
        points = chance.choice([0, 1, 5, 10, 10, 37, 100])
        score = None if chance.random() < 0.15 else round(chance.uniform(0, 1.1) * (points or 3), chance.choice([0, 2]))
        return {"id": name, "score": score, "possible": points, "excused": chance.random() < 0.1}

    for _ in range(600):
        groups = [
            {
                "id": f"g{number}",
                "weight": weight,
                "drop_lowest": chance.randint(0, 4),
                "items": [item(f"g{number}-{at}") for at in range(chance.randint(0, 7))],
            }
            for number, weight in enumerate(chance.choice([(100,), (35, 65), (40, 10, 50, 5)]))
        ]
        (row,) = grade_groups(groups, weighted=True).students
        expected = brute_force(groups, is_final=False), brute_force(groups, is_final=True)
        assert (row.current.percent, row.final.percent) == expected, groups


@pytest.mark.parametrize(("score", "percent", "letter"), [(89.995, 90, "A-"), (89.9949, 89.99, "B+"), (0, 0, "F")])
def test_a_half_rounds_up_before_the_letter_is_found(score, percent, letter):
    groups = [{"id": "all", "items": [{"id": "exam", "score": score, "possible": 100}]}]
    final = grade_groups(groups, weighted=False).students[0].final
    assert (final.percent, final.letter) == (percent, letter)


def test_a_waiting_answer_withholds_the_final_grade_and_is_exported_as_empty():
    course = Course("ML", assignments={name: Assignment(name) for name in ("quiz", "final", "lab")})
    results = {
        "quiz": Results(10, {"1": marked(4, 5)}),
        "final": Results(20, {"1": Work("waiting", 20)}),
        "lab": Results(5, {"1": Work("excused")}),
    }
    grades = grade_course(course, [ADA], results, {}, 0)
    assert list(gradebook_rows(grades)) == [
        ("student", "name", "quiz", "final (points)", "lab", "late_days_used", "current", "final", "letter"),
        ("1", "Ada Mock", "8", "", "EX", 0, "80", "", ""),
    ]
    assert [row[5:] for row in canvas_rows(grades)] == [("quiz", "final", "lab"), ("10", "20", "5"), ("8", "", "EX")]
    assert list(moodle_rows(grades))[1] == ("1", "ada@example.edu", "8", "", "", "")


def test_free_polls_count_once_and_not_for_a_student_who_never_answered():
    course = Course("ML", assignments={f"lecture{n}": Assignment(f"lecture{n}") for n in range(4)})
    results = {name: Results(2, {}, "zero", polls=2, free_polls=3) for name in course.assignments}
    results["lecture0"] = Results(2, {"1": marked(2, 2)}, "zero", polls=2, free_polls=3)
    ada, absent = grade_course(course, [ADA, Student("2")], results, {}, 0).students
    assert [grade.score for grade in ada.assignments.values()] == [2, 2, 1, 0]
    assert (ada.final.percent, absent.final.percent) == (62.5, 0)
    assert explain_assignment(course, ada, "lecture2") == "Nothing was handed in. Free polls added 1."


def test_a_student_is_told_how_their_grade_was_reached():
    quizzes = [{"id": "q1", "score": 3, "possible": 10}, {"id": "q2", "score": 9, "possible": 10}]
    groups = [
        {"id": "quizzes", "weight": 40, "drop_lowest": 1, "items": quizzes},
        {"id": "exams", "weight": 60, "items": [{"id": "exam", "score": None, "possible": 50}]},
    ]
    grades = grade_groups(groups, weighted=True)
    assert explain_total(grades.course, grades.students[0].current) == [
        "quizzes: 9 of 10 points is 90%, with a weight of 40, after dropping q1.",
        "exams: nothing counts yet.",
        "These weights add up to 40. Scaled up to 100, they make 90%.",
    ]


def test_work_reads_back_from_json():
    work = Work("waiting", 10, ((None, 1.5), (86_400.5, 2)), -1, 90_000, True)
    assert work_from_json(json.loads(json.dumps(work))) == work
