from dataclasses import replace

import pytest

from quizgen.errors import Place, QuizgenError
from quizgen.grading.stored_records import from_json, to_json
from tests.grading.classes import HEADER, exam, grade_sheets, grades_of, records_of, rows, table, totals


def graded(*files, release=None, **settings):
    release = release or exam()
    return grades_of(release, replace(records_of(release, *files), **settings))


def test_a_slip_costs_its_own_part_and_a_zero_earns_no_follow_through():
    grades = graded(HEADER + rows("001", 8, 80, "B") + rows("002", 0, 0, "") + rows("003", 9, 89, "C"))
    assert totals(grades) == {"001": 5, "002": 0, "003": 2.5}
    assert [part.mark.mistakes for part in grades.students[2].parts] == [(), ("rounded_down",), ("one_more",)]


def test_waiting_absent_and_excused_students_are_never_posted_as_zero():
    release = exam()
    records = records_of(release, "student,status,bound:size,bound:n,vc\n001,,9,9^9^9^9,B\n002,Excused,,,\n")
    files = grade_sheets(release, records, grades_of(release, records))
    scores = [(row["score"], row["status"]) for row in table(files["scores.csv"])]
    assert scores == [("", "review"), ("", "excused"), ("", "absent")]
    assert [row["Exam 2"] for row in table(files["canvas.csv"])] == ["6", "", "EX", ""]
    assert [row["score"] for row in table(files["marks.csv"])] == ["1", "", "2"]


def test_identical_answers_to_a_part_are_one_item_of_review():
    grades = graded(HEADER + rows("001", 9, "no idea", "B") + rows("002", "no idea", "No  idea", "C"))
    assert [(item.part, item.students, item.keys) for item in grades.review] == [
        ("n", ("001", "002"), ("90", "270")),
        ("size", ("002",), ("27",)),
    ]


def test_doubtful_letters_are_grouped_only_within_a_variant():
    grades = graded("student,vc\n001,A or B\n002,A or B\n003,A or B\n", "student,bound:size,bound:n\n001,9,90\n")
    assert [item.students for item in grades.review if item.question == "vc"] == [("001", "003"), ("002",)]
    grades = graded("student,vc\n001,no idea\n002,no idea\n")
    assert [item.students for item in grades.review if item.question == "vc"] == [("001", "002")]


def test_a_part_that_no_file_covers_waits_and_a_skipped_row_is_reported():
    grades = graded(HEADER + rows("001", 9, 90, "B") + "002,vc,d,C\n", release=exam(essay=True))
    assert [(item.concern, item.question, item.students) for item in grades.review] == [
        ("missing", "why", ("001", "002"))
    ]
    assert [part.mark.verdict for part in grades.students[1].parts] == ["blank", "blank", "correct", "pending"]
    assert grades.notes[0].startswith("2 answers had no row")


def test_a_column_that_nobody_has_typed_in_waits():
    assert totals(graded("student,bound:size,bound:n,vc\n001,9,,B\n002,,,C\n"))["001"] == "review"


def test_an_unknown_or_conflicting_id_goes_to_review_and_scores_for_nobody():
    grades = graded("student,email,vc\n1,,B\n002,ada@example.edu,B\n")
    assert set(totals(grades).values()) == {"absent"}
    assert "Is it 001" in grades.review[0].reason
    assert "several students: 002, 001" in grades.review[1].reason


DOUBLED = HEADER + rows("001", 9, 89, "B") + rows("001", 9, 90, "B") + rows("001", 9, 7, "B")
NUMBERED = "student,attempt,bound:size,bound:n,vc\n001,3,9,7,B\n001,1,9,89,B\n001,2,9,90,B\n"


@pytest.mark.parametrize(
    ("file", "attempts", "total"),
    [
        *[(NUMBERED, None, 3), (NUMBERED, "first", 4.5), (NUMBERED, "highest", 6)],
        *[(DOUBLED, None, "review"), (DOUBLED, "last", 3), (DOUBLED, "first", 4.5), (DOUBLED, "highest", 6)],
        (HEADER + rows("001", 9, 90, "B") * 2, None, 6),
        (NUMBERED.replace(",90,", ",ninety,"), "highest", "review"),
    ],
)
def test_repeated_attempts_follow_the_rule(file, attempts, total):
    assert totals(graded(file, attempts=attempts))["001"] == total


def test_a_later_file_corrects_an_earlier_one_but_its_blanks_erase_nothing():
    grades = graded(HEADER + rows("001", 9, 7, "B"), "student,bound:n,vc\n001,90,\n002,,C\n")
    assert totals(grades)["001"] == 6
    assert grades.notes == ("1 answer changed in a later file, which is the one that counts: 001.",)


def test_the_same_import_twice_counts_once():
    file = HEADER + rows("001", 9, 7, "B")
    assert len(records_of(exam(), file, "student,vc\n001,A\n", file.replace(",", ";")).imports) == 2


def test_a_named_variant_or_paper_overrides_the_assignment():
    named = "student,question,part,variant,answer\n001,bound,size,NB,27\n001,bound,n,,270\n001,vc,d,,B\n"
    spare = "student,paper,bound:size,bound:n,vc\n002,Spare 1,81,810,A\n"
    assert totals(graded(named, spare)) == {"001": 6, "002": 6, "003": "absent"}


def test_without_a_roster_respondents_are_versions_or_name_their_version():
    release = exam(())
    assert totals(graded(HEADER + rows("A", 9, 90, "B"), release=release)) == {"A": 6, "B": "absent"}
    grades = graded("student,version,bound:size,bound:n,vc\nkim,B,27,270,C\nlee,,9,90,B\n", release=release)
    assert (totals(grades), grades.review[0].students) == ({"kim": 6}, ("lee",))


def test_records_read_back_and_a_newer_format_is_refused():
    records = records_of(exam(), NUMBERED, DOUBLED)
    assert grades_of(exam(), from_json(to_json(records), Place("r"))) == grades_of(exam(), records)
    with pytest.raises(QuizgenError, match="newer quizgen"):
        from_json(to_json(records).replace(b'"format":3', b'"format":4'), Place("r"))
