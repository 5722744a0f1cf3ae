"""The course file, rosters, extensions and tables of scores."""

from datetime import datetime

import pytest

from quizgen import QuizgenError
from quizgen.course.course_file import course_to_yaml, parse_course
from quizgen.course.deadlines import Extension
from quizgen.course.extensions import extension_rows, parse_extensions
from quizgen.course.model import Assignment, shift_dates
from quizgen.course.rosters import compare_rosters
from quizgen.course.score_tables import parse_score_table
from quizgen.course.work import Work
from quizgen.releases.model import Student
from quizgen.releases.rosters import parse_roster
from quizgen.tables.writing import csv_file

TEXT = """\
title: "Machine Learning: Spring 2027"
timezone: America/New_York
late: {days: 6, most: 3, credit: [0.75, 0.5, 0.25]}
categories:
  homework: {weight: 40}
  exams: {weight: 60, drop_lowest: 1}
  extra: {weight: 5, bonus: true}
assignments:
  hw1: {use: homework/trees, category: homework, due: 2027-01-28 23:59, tries: 3}
  quiz1: {use: one, category: exams, opens: 2027-11-07 01:10 -05:00, closes: 2027-11-07 10:20, minutes: 20, to: [scan]}
  project: {scores: project.csv, points: 50, category: homework, due: 2027-04-20 23:59}
letters: {A: 90, B: 80, F: 0}
"""
COURSE = parse_course(TEXT)
CLASS = parse_roster(b"id,email\n001,ada@example.edu\n002,bo@example.edu\n003,\n", "roster.csv")


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    "text", [TEXT, "title: ML\n", TEXT.replace("most: 3", "most: 0").replace("{weight: 5, bonus: true}", "{weight: 0}")]
)
def test_a_course_is_written_back_as_it_was_read(text):
    course = parse_course(text)
    written = course_to_yaml(course)
    assert (course_to_yaml(parse_course(written)), parse_course(written).late) == (written, course.late)
    assert parse_course(written).categories == course.categories
    for name, assignment in parse_course(written).assignments.items():
        assert assignment.due == course.assignments[name].due
        assert not assignment.opens or assignment.opens.timestamp() == course.assignments[name].opens.timestamp()


def test_shifted_dates_keep_their_time_of_day():
    assert "due: 2027-07-29 23:59," in course_to_yaml(shift_dates(COURSE, 182)).replace("'", "")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("weight: 40", "weight: 30", 4, "add up to 95"),
        (", bonus: true", "", 4, "add up to 105"),
        ("{weight: 40}", "{}", 5, "has no weight"),
        ("category: exams", "category: exam", 10, 'Did you mean "exams"'),
        ("tries: 3", "trys: 3", 9, 'Did you mean "tries"'),
        ("2027-01-28 23:59", "01/02/2027 23:59", 9, "day or the month"),
        ("2027-01-28 23:59", "2027-01-28", 9, "time of day"),
        ("closes: 2027-11-07", "closes: 2027-11-06", 10, "must come after"),
        ("points: 50, ", "", 11, 'needs "points"'),
        ("project.csv", "../project.csv", 11, "leads out"),
        ("  hw1:", "  hw0:\n  hw1:", 9, "has no fields"),
        ("quiz1:", "HW1:", 10, "is taken"),
        ("quiz1:", "../quiz:", 10, "names a folder"),
        ("0.5, 0.25", "0.25, 0.5", 3, "later day"),
        (", F: 0", "", 12, "bound 0"),
        ("America/New_York", "America/New York City", 2, "not a time zone"),
    ],
)
def test_a_bad_course_file_gets_one_error_with_its_line(old, new, line, message):
    with pytest.raises(QuizgenError, match=f"course.yaml:{line}: .*{message}"):
        parse_course(TEXT.replace(old, new))


def test_a_new_roster_says_who_is_added_back_dropped_and_changed():
    roster = parse_roster(b"id,time_factor\n001,1.5\n003,\n004,\n", "roster.csv")
    assert compare_rosters(CLASS, {"003"}, roster).describe() == [
        "Added (1): 004.",
        "Back, with their earlier work (1): 003.",
        "Dropped, with their work kept (1): 002.",
        "Details changed (1): 001.",
    ]
    with pytest.raises(QuizgenError, match="leading zeros"):
        compare_rosters(CLASS, (), [Student("1"), Student("2")])


def extensions(text):
    return parse_extensions(text.encode(), "extensions.csv", COURSE, CLASS)


def test_extensions_are_read_and_written_back():
    found = extensions("Student;Assignment;Due;Minutes;Tries\nADA@example.edu;HW1;Feb 1 2027 5pm;;+2\n002;quiz1;;30;\n")
    assert found == {
        ("001", "hw1"): Extension(seconds("2027-02-01T17:00-05:00"), None, 5),
        ("002", "quiz1"): Extension(None, 30, None),
    }
    assert extensions(csv_file(extension_rows(COURSE, found)).decode()) == found


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("009,hw1,,,4", "nobody on the roster"),
        ("001,hw2,,,4", 'no assignment "hw2"'),
        ("001,hw1,2027-01-27 12:00,,", "before the class's"),
        ("001,quiz1,,10,", "the class has 20 minutes"),
        ("001,hw1,,10,", "no limit on minutes"),
        ("002,hw1,,,5", "line 2 gives 002 another"),
    ],
)
def test_a_bad_extension_is_refused_with_its_line(row, message):
    with pytest.raises(QuizgenError, match=f"extensions.csv:3: .*{message}"):
        extensions(f"student,assignment,due,minutes,tries\n002,hw1,,,4\n{row}\n")


def test_a_column_of_remarks_is_passed_over_and_a_misnamed_one_is_not():
    assert extensions("student,assignment,tries,Remarks\n001,hw1,4,Ill\n") == {("001", "hw1"): Extension(tries=4)}
    with pytest.raises(QuizgenError, match='"New deadline" is not a column'):
        extensions("student,assignment,tries,New deadline\n001,hw1,4,2027-02-01 12:00\n")


def scores(text):
    return parse_score_table(text.encode(), "project.csv", COURSE, COURSE.assignments["project"], CLASS).results.work


def test_a_plain_table_gives_scores_times_and_excuses():
    assert scores('Marks\n\nstudent,score,submitted\n001,"41,5",2027-04-21 00:00\nBO@example.edu,ex,\n003,,\n') == {
        "001": Work("marked", 50, ((seconds("2027-04-21T00:00-04:00"), 41.5),)),
        "002": Work("excused"),
        "003": Work("ungraded"),
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ada@example.edu,30", "line 2 gives 001 another score"),
        ("2,30", "Is it 002"),
        ("020,30", 'nobody on the roster is "020"'),
        ("002,good", "not a number"),
        ("002,450", "has 50 points"),
    ],
)
def test_a_bad_score_is_refused_with_its_line(row, message):
    with pytest.raises(QuizgenError, match=f"project.csv:3: .*{message}"):
        scores(f"student,score\n001,40\n{row}\n")


@pytest.mark.parametrize(
    ("file", "column", "expected"),
    [
        ("gradescope/grades_assignment.csv", "", [("marked", 10, 9), ("marked", 10, 5.5)]),
        ("gradescope/grades_course.csv", "demo midterm", [("marked", 12, 2), ("waiting", 50, 0)]),
        ("canvas/csv/gradebook_export.csv", "Midterm Exam", [("marked", 24, 22), ("marked", 24, 23)]),
    ],
)
def test_exports_work_as_downloaded(shared, file, column, expected):
    data = (shared / "samples" / file).read_bytes()
    students = (
        parse_roster(data, file)
        if "canvas" in file
        else [Student(str(n), email=f"student0{n}@example.edu") for n in range(1, 6)]
    )
    assignment = Assignment("project", column=column, points=50)
    work = parse_score_table(data, file, COURSE, assignment, students).results.work
    assert [(own.status, own.max_score, sum(gain for _, gain in own.gains)) for own in work.values()][:2] == expected
    if column:
        with pytest.raises(QuizgenError, match="which column"):
            parse_score_table(data, file, COURSE, Assignment("project", points=50), students)
