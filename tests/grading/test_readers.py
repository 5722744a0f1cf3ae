import io
from dataclasses import replace

import openpyxl
import pytest

from quizgen.errors import QuizgenError
from quizgen.tables.reading import read_table
from quizgen.targets.canvas.results import report_rows
from quizgen.workflows.grade import parse_responses
from tests.grading.classes import HEADER, exam, grades_of, records_of, rows, totals

EXPECTED = {"001": 6, "002": 2.5, "003": "absent"}
CLASSIC = (
    "name,id,section,submitted,attempt,1: (ref NA) (part a) x,1,2: (ref NB) (part a) x,1,3: (ref NA) (part b) x,3,"
    "4: (ref NB) (part b) x,3,5: (ref VA) x,2,6: (ref VB) x,2,n correct,n incorrect,score\n"
)
ONLINE = "First Name,Last Name,Student ID,Email,Status," + ",".join(
    f"Question {number} {column}"
    for number in ("1.1", "1.2", "2", "3")
    for column in ("Score", "Weight", "Graded?", "Response")
)
BUBBLES = "Student ID,Email,Status,Version,Question 1 Student Response(s),Question 2 Student Response(s)\n"


def graded(*files, release=None):
    release = release or exam()
    return grades_of(release, records_of(release, *files))


def workbook(*lines):
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append(line)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "file",
    [
        HEADER + rows("001", 9, 90, "B") + rows("002", 27, 269, "A"),
        "\ufeffAutumn exam\r\n\r\n"
        + (HEADER.upper() + rows("001", 9, 90, "b") + rows("002", 27, 269, "A")).replace(",", ";"),
        HEADER + rows("ADA@example.edu", 9, 90, "B") + rows("42", 27, 269, "A").replace("vc,d", "VC,"),
        "student,name,bound:size,bound:n,vc\n001,Ada,9,90,B\n002,Bo,27,269,A\n003,Cy,,,\n",
        workbook(["student", "Bound: size", "bound:n", "vc:d"], ["001", 9, 90, "B"], ["002", 27, 269.0, "A"]),
        CLASSIC + "Ada,41,S,t,1,,,27,1,90,3,,,,,C. 1,2,3,0,6\nBo,42,S,t,1,9,1,,,,,269,0,C. 2,0,,,1,2,1\n",
        "Name,ID,Attempt"
        + "".join(
            f",ItemID,ItemType,{stem},EarnedPoints,Status"
            for stem in ("(ref NB) (part a)", "(ref NB) (part b)", "(ref VB)")
        )
        + "\nAda,41,1,7,n,27,1,G,8,n,270,3,G,9,c,C. 1,2,G\nBo,42,1,7,n,27,1,G,8,n,269,0,G,9,c,,0,G\n",
        "SID,Email,Status,1: Bound (8.0 pts),2: Rays (2.0 pts)\n"
        "001,,Graded,8,2\n,bo@example.edu,Graded,5,0\n003,,Missing\n",
    ],
    ids=["long", "excel", "other ids", "wide", "xlsx", "classic", "new quizzes", "hand scores"],
)
def test_every_kind_of_file_gives_the_same_scores(file):
    assert totals(graded(file)) == EXPECTED


def test_an_online_assignment_keeps_only_the_scores_that_a_person_gave():
    file = (
        f"{ONLINE}\nA,M,001,,Graded,0,1,true,9,0,3,true,90,0,2,true,B. 1,3,4,true,It overfits.\n"
        "B,M,002,,Ungraded,1,1,true,27,3,3,true,1,0,2,true,{},,4,false,Unsure.\nC,M,003,,Missing\n"
    )
    grades = graded(file, release=exam(essay=True))
    assert totals(grades) == {"001": 9, "002": "review", "003": "absent"}
    assert [part.score for part in grades.students[1].parts] == [1, 0, 0, None]


def test_bubbles_are_read_on_the_version_that_was_bubbled_and_typed_parts_wait():
    bubbles = BUBBLES + '001,,Graded,B,C,\n002,,Graded,,"A, C",\n003,,Missing\n'
    grades = graded(bubbles)
    assert [(item.concern, item.part) for item in grades.review] == [
        ("missing", "n"),
        ("missing", "size"),
        ("unreadable", "d"),
    ]
    assert totals(graded(bubbles, "student,bound:size,bound:n\n001,27,270\n")) == {
        "001": 6,
        "002": "review",
        "003": "absent",
    }


def test_parts_of_different_variants_do_not_follow_from_each_other():
    file = CLASSIC + "Ada,41,S,t,1,,,5,0,50,0,,,B. 1,2,,,1,2,2\nBo,42,S,t,1,5,0,,,50,0,,,B. 1,2,,,1,2,2\n"
    assert totals(graded(file)) == {"001": 2, "002": 5, "003": "absent"}


def test_a_part_that_canvas_left_out_does_not_count_against_its_takers():
    plan = '{"bound": {"bound": [["n"]]}, "vc": {"vc": [["d"]]}}'
    release = replace(exam(), export_options={"canvas_plan": plan})
    ada = graded(CLASSIC + "Ada,41,S,t,1,,,,,90,3,,,B. 1,2,,,2,0,5\n", release=release).students[0]
    assert (ada.score, ada.max_score) == (5, 5)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (HEADER + "001,bonud,n,90\n", 'f.csv:2: the exam has no question "bonud". Did you mean "bound"?'),
        (HEADER + "001,bound,,90\n", "f.csv:2: .* has the parts size, n"),
        (HEADER + ",bound,n,90\n", "f.csv:2: this row does not say which student"),
        (HEADER, "no rows below the header"),
        ("student,question,part,answer,variant\n001,bound,n,90,ZZ9\n", 'f.csv:2: .* no variant "ZZ9"'),
        ("student,paper,vc\n001,Q,B\n", 'f.csv:2: the release has no paper "Q"'),
        ("student,vc,vc\n001,A,B\n", "two columns are headed"),
        ("id,name,email\n001,Ada,a@example.edu\n", "no row looks like a header"),
        (CLASSIC.replace("NA", "ZZ") + "Ada,41,S,t,1,9,1\n", "another quiz"),
        (BUBBLES + "001,,Graded,A\n", "f.csv:2: this row stops early"),
        ("SID,1: Bound (4.0 pts)\n001,four\n", "f.csv:2: .* not a number"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(file, message):
    with pytest.raises(QuizgenError, match=message):
        parse_responses(exam(), file.encode(), "f.csv")


def sample(shared, name):
    responses = parse_responses(exam(), (shared / "samples/gradescope" / name).read_bytes(), name)
    return {
        one.respondent: one.presence if one.presence != "present" else [a.text or a.credit for a in one.answers]
        for one in responses.submissions
    }


def test_the_gradescope_samples_give_their_students_and_answers(shared):
    assert sample(shared, "bubble_sheet_responses.csv") == {
        "900000001": ["C", "A", "D"],
        "000000002": ["B", "B, D", "A"],
        "900000004": [None, "A", "E"],
        "900000005": "absent",
    }
    assert sample(shared, "grades_assignment.csv") == {
        "900000001": [1, 5 / 6],
        "000000002": [1.5 / 4, 4 / 6],
        "900000005": "absent",
    }
    online = sample(shared, "online_submission_metadata.csv")
    assert list(online) == ["900000001", "000000002", "student03@example.edu", "900000005"]
    assert online["000000002"][::3] == ["1,000", 'High variance,\nso the "test" error grows.']
    assert online["900000005"] == "absent"


def test_the_canvas_samples_give_their_students_and_answers(shared):
    def attempts(name):
        table = read_table(shared / "samples/canvas/csv" / name, lambda headings: "id" in headings, "")
        return [
            (one.ids["canvas"], one.attempt, [cell.text[:11] for cell in cells]) for one, cells in report_rows(table)
        ]

    assert attempts("classic_student_analysis.csv") == [
        ("10001", 2, ["\\(156\\)", "0.2857", "{1},{1\\, 2}", "falls,rises", "The union b"]),
        ("10002", 1, ["0.7143", "{1}", "falls", "", "\\(178\\)"]),
        ("10001", 1, ["", "{1},{1\\, 2}", "rises,falls", "No idea.", "\\(130\\)"]),
    ]
    assert attempts("new_quizzes_student_analysis.csv")[2] == ("9003", 1, ["Paris", "Oxygen", "", "<p>Spring i"])
