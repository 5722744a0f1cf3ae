"""A small exam made by hand, so that every key and score in the tests is known without running a solver."""

import csv
import io

from quizgen.grading.records import NO_RECORDS
from quizgen.marking.kinds.choice import ChoiceRule
from quizgen.marking.kinds.number import NumberRule
from quizgen.marking.kinds.text import TextRule
from quizgen.marking.marks import WrongAnswer
from quizgen.marking.rules import FollowThrough
from quizgen.releases.model import FORMAT, Paper, Release, Section, Slot, Sources, Student
from quizgen.variants.model import Option, Part, Variant
from quizgen.workflows import grade
from quizgen.workflows.grade import parse_responses

HEADER = "student,question,part,answer\n"
ADA, BO, CY = (
    Student("001", "Ada Mock", "ada@example.edu", {"canvas": "41"}, paper="A"),
    Student("002", "Bo Mock", "bo@example.edu", {"canvas": "42"}, paper="B"),
    Student("003", "Cy Mock", "cy@example.edu", {"canvas": "43"}, paper="A"),
)


def bound(label, size):
    """Worth 4: `size` is 1 point, and `n`, ten times the size, is 3."""
    wrong = (
        WrongAnswer(str(10 * size - 1), ("rounded_down",), "Round up.", 0.5),
        WrongAnswer(str(20 * size), ("doubled",), "Once is enough."),
        WrongAnswer(str(5 * size), ("halved",), "Do not halve.", 0.25),
    )
    rule = NumberRule(str(10 * size), wrong=wrong, follow=FollowThrough("10*size", {"size": "size"}))
    parts = (
        Part("size", 1, NumberRule(str(size)), answer=str(size)),
        Part("n", 3, rule, answer=str(10 * size)),
    )
    return Variant(f"N{label}", "bound", "bound", "A bound", {}, "Find $n$.", parts, f"Solved in paper {label}.")


def dimension(label, values):
    """Worth 2. The key is the option 1."""
    key, slip = "ABC"[values.index("1")], "ABC"[values.index("2")]
    rule = ChoiceRule(key, option_values=values, wrong=(WrongAnswer(slip, ("one_more",), "Two points fail."),))
    part = Part("d", 2, rule, answer="1", options=tuple(Option(value, value, value == "1") for value in values))
    return Variant(f"V{label}", "vc", "vc", "Rays", {}, "What is $d$?", (part,), "It is 1.")


def exam(students=(ADA, BO, CY), *, essay=False):
    """Paper A has the keys 9, 90 and B; paper B has 27, 270 and C; the spare has 81, 810 and A."""
    papers = {"A": (9, ("0", "1", "2")), "B": (27, ("2", "0", "1")), "spare-1": (81, ("1", "2", "0"))}
    why = Variant("T1", "why", "why", "Why", {}, "Explain.", (Part("words", 4, TextRule()),), "Because.")
    drawn = {
        label: [bound(label[0].upper(), size), dimension(label[0].upper(), values), *[why] * essay]
        for label, (size, values) in papers.items()
    }
    return Release(
        format=FORMAT,
        name="exam",
        title="Exam 2",
        seed="secret-seed",
        sources=Sources("exam.yaml", "", {}),
        sections=(Section(),),
        slots=tuple(Slot(variant.slot, variant.points, (variant.question,)) for variant in drawn["A"]),
        variants={variant.id: variant for variants in drawn.values() for variant in variants},
        papers={
            label: Paper(label, "spare" if "spare" in label else "version", tuple(variant.id for variant in variants))
            for label, variants in drawn.items()
        },
        students=tuple(students),
    )


def rows(student, size, n, d):
    return f"{student},bound,size,{size}\n{student},bound,n,{n}\n{student},vc,d,{d}\n"


def records_of(release, *files):
    records = NO_RECORDS
    for number, text in enumerate(files, 1):
        data = text if isinstance(text, bytes) else text.encode()
        records = records.with_responses(parse_responses(release, data, f"{number}.csv"))
    return records


def grades_of(release, records):
    return grade.grader_for(release).grades(records)


def grade_sheets(release, records, grades):
    return grade.grade_sheets(grade.Gradebook(grade.grader_for(release), records, grades))


def grade_files(release, records, grades):
    return grade.grade_files(grade.Gradebook(grade.grader_for(release), records, grades))


def totals(grades):
    """Each student's score if it is final, and their status if not."""
    return {one.student.id: one.status if one.score is None else one.score for one in grades.students}


def table(content):
    return list(
        csv.DictReader(
            io.StringIO((content if isinstance(content, bytes) else content.read_bytes()).decode("utf-8-sig"))
        )
    )
