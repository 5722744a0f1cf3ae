import pytest

from quizgen.errors import QuizgenError
from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex, parse_roster, read_roster

GRADESCOPE = ["900000001", "000000002", "student03@example.edu", "900000004", "900000005"]


def roster(text):
    return parse_roster(text.encode(), "r.csv")


@pytest.mark.parametrize(
    ("file", "ids"),
    [
        ("gradescope/roster.csv", GRADESCOPE),
        ("gradescope/roster_single_name.csv", GRADESCOPE),
        ("gradescope/grades_assignment.csv", ["900000001", "000000002", "900000005"]),
        ("gradescope/grades_course_lms_linked.csv", ["A00000001", "A00000002", "A00000003", "a00000004"]),
        (
            "gradescope/grades_course.csv",
            ["student13@example.edu" if n == 13 else str(900000000 + n) for n in range(1, 22)],
        ),
        ("canvas/csv/gradebook_export.csv", ["10001", "10002", "10003", "10004"]),
    ],
)
def test_each_platform_file_gives_its_students(shared, file, ids):
    assert [student.id for student in read_roster(shared / "samples" / file)] == ids


def test_a_gradebook_keeps_every_id_and_drops_canvas_rows():
    assert roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"Mock, Ada",41,S1,amock,ML,9\n"Student, Test",99,,0f3a9c,ML,\n'
    ) == (Student("41", "Mock, Ada", ids={"sis": "S1", "canvas": "41", "login": "amock"}, section="ML"),)


def test_ids_stay_text_and_namesakes_stay_apart():
    students = roster("id,name\n00123,Ada Mock\n123,Ada Mock\n1234567890123456789,Bo Mock\n")
    assert [student.id for student in students] == ["00123", "123", "1234567890123456789"]


def test_a_roster_from_excel_equals_the_clean_one():
    clean = roster("id,name,room,time_factor,large_print\n01,Zoë,R1,1.5,yes\n")
    assert clean == (Student("01", "Zoë", room="R1", time_factor=1.5, large_print=True),)
    assert roster("\ufeffName;ML\r\n\r\nID;Name;Room;Time Factor;Large print\r\n01;Zoe\u0308;R1;1,5;TRUE\r\n") == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,Ada\nb2,Bo\nA1,Cy\n", "on line 2 and on line 4"),
        ("id,name\n1.23457E+18,Ada\n", "r.csv:2: a spreadsheet has made a number"),
        ("id,name\n123.0,Ada\n", "r.csv:2: a spreadsheet has made a number"),
        ("id,name,time_factor\n1,Ada,1\nTotal,,1\n", "r.csv:3: .* looks like a note"),
        ("id,name\n,Ada\n", "r.csv:2: this row has no id"),
        ("id,name\n1,Ada\nExported on Monday\n", "r.csv:3: .* looks like a note"),
        ("id,role\n1,Studnet\n", 'Did you mean "student"'),
        ("id,time_factor\n1,90\n", "from 1 to 10"),
        ("id,large_print\n1,maybe\n", "yes"),
        ("id,name\n", "no students"),
    ],
)
def test_a_faulty_roster_is_refused_with_its_cause(text, message):
    with pytest.raises(QuizgenError, match=message):
        roster(text)


def test_a_respondent_is_found_by_any_id_in_any_case_but_never_by_a_guess():
    ada = Student("00123", "Ada", "Ada@Example.edu", {"login": "amock", "canvas": "7"})
    bo = Student("7", "Bo", ids={"canvas": "8"})
    index = StudentIndex([ada, bo])
    assert [index.find(value) for value in ("00123", "ada@example.EDU", "AMOCK", "7")] == [ada, ada, ada, bo]
    assert index.matches({"canvas": "7"}) == (ada,)
    assert [index.find("123"), index.find("Ada"), index.find("amock", "8")] == [None, None, None]
    assert index.without_zeros("123") == (ada,)
