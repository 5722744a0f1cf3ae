import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.errors import QuizgenError
from quizgen.tables.reading import parse_table
from quizgen.tables.writing import csv_text


def parsed(data):
    data = data.encode() if isinstance(data, str) else data
    return parse_table(data, "t.csv", lambda headings: {"id", "answer"} <= set(headings), "It needs id and answer.")


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'id,answer\n007,"1,5"\n008,\\frac{1}{2}\n',
        "\ufeffID;Answer\r\n007;1,5\r\n008;\\frac{1}{2}\r\n",
        "id\tanswer\r007\t1,5\r008\t\\frac{1}{2}",
        'Exam 2, autumn\n\nid, answer,\n007, "1,5",\n,,\nid, answer,\n008, \\frac{1}{2},\n',
        "sep=;\nid;answer\n007;1,5\n008;\\frac{1}{2}\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    table = parsed(text)
    cells = [(row[table.column("id")], row[table.column("answer")]) for row in table.rows]
    assert cells == [("007", "1,5"), ("008", "\\frac{1}{2}")]


def test_rows_know_their_line_after_a_cell_of_several_lines():
    assert [row.line for row in parsed('id,answer\n1,"a\nb"\n\n2,c\n').rows] == [2, 5]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("id,answer\n1,1,060\n", "t.csv:2: this row has 3 cells"),
        ('id,answer\n1,"open\n2,b\n', "t.csv:2: a quoted cell"),
        ("who,what\n1,2\n", "t.csv:1: no row looks like a header. It needs id and answer."),
        ("", "the file is empty"),
        (b"PK\x03\x04broken", "not a spreadsheet"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(data, message):
    with pytest.raises(QuizgenError, match=message):
        parsed(data)


def test_two_columns_with_one_name_are_refused():
    with pytest.raises(QuizgenError, match="columns 2 and 3"):
        parsed("id,answer,answer\n1,2,3\n").column("answer")


def test_a_workbook_gives_text_as_it_was_shown():
    rows = [["Exam 2"], [], ["id", "answer"], ["00123", 156], [7, 0.1 + 0.2], [8, True], [9, date(2026, 2, 7)]]
    assert [(row.line, *row.cells) for row in parsed(workbook([["notes"]], rows)).rows] == [
        (4, "00123", "156"),
        (5, "7", "0.3"),
        (6, "8", "true"),
        (7, "9", "2026-02-07"),
    ]


def test_a_second_sheet_of_answers_is_not_passed_over():
    with pytest.raises(QuizgenError, match="both hold a table"):
        parsed(workbook([["id", "answer"], [1, 2]], [["id", "answer"], [3, 4]]))


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_memory():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "id", "x"
    book.save(out := io.BytesIO())
    with pytest.raises(QuizgenError, match="out to XFD1048576"):
        parsed(out.getvalue())


def test_formulas_are_written_as_text_and_negative_numbers_as_numbers():
    written = csv_text([["=1+1", "+-+-", "-n/theta", "@x", "\t=1", "-3.2", -1, None]])
    assert next(csv.reader([written])) == ["'=1+1", "'+-+-", "'-n/theta", "'@x", "'\t=1", "-3.2", "-1", ""]


@given(st.text("'=+-@\",;\n 1a\\").map(str.strip))
def test_what_is_written_reads_back(text):
    assert parsed(csv_text([["id", "answer"], ["1", text]])).rows[0][1] == text
