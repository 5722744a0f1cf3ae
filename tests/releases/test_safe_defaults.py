"""Rosters, options and folders: nothing is dropped, merged, deleted or exposed without a word."""

import pytest

from quizgen import QuizgenError
from quizgen.cli import COMMANDS, main
from quizgen.releases.rosters import parse_roster, parse_roster_file
from quizgen.releases.storage import load_release
from tests.grading.classes import table
from tests.writing import write

ROSTER = "id,login,name,email\n1,amock,Ada Mock,ada@example.edu\n2,bmock,Bo Mock,bo@example.edu\n"


@pytest.fixture
def build(run, tmp_path):
    write(tmp_path / "q.yaml", "title: Q\nprompt: One?\nparts:\n  one: {kind: number, answer: 1}\n")
    exam = write(tmp_path / "exam.yaml", "title: Quiz\nquestions: [q]\n")

    def build(roster=ROSTER, status=0):
        path = write(tmp_path / "roster.csv", roster)
        return run("build", exam, "--roster", path, "--to", "html", "--out", tmp_path / "out", status=status).output

    return build


@pytest.mark.parametrize("column", ["email", "login", "SIS ID", "Canvas ID"])
def test_two_rows_cannot_share_any_identifier(column):
    with pytest.raises(QuizgenError, match="on line 2 and on line 3"):
        parse_roster(f"id,{column}\n1,x@example.edu\n2,X@example.edu\n".encode(), "roster.csv")


@pytest.mark.parametrize(
    "late",
    [
        "id,name,email\n3,Cy Mock,ada@example.edu\n",
        "id,email\n3,ada@example.edu\n",
        "id,login\n3,AMOCK\n",
        "id\namock\n",
        "name,email\nCy Mock,ada@example.edu\n",
        "id,email\n1,\n3,ada@example.edu\n",
    ],
)
def test_a_late_student_never_takes_an_earlier_ones_place(build, tmp_path, late):
    build()
    before = load_release(tmp_path / "out")
    assert "as 1 already does" in build(late, status=1)
    assert load_release(tmp_path / "out") == before


def test_a_roster_that_leads_with_another_id_finds_the_same_student(build):
    build()
    assert "2 papers" in build('Canvas ID,name,email\n41,"Mock, Ada",ada@example.edu\n')


@pytest.mark.parametrize(("written", "factor"), [("1.5", 1.5), ("25%", 1.25), ("+100%", 2), ("150%", 1.5), ("", 1)])
def test_extra_time_is_used(written, factor):
    assert parse_roster(f"id,Extra time\n1,{written}\n".encode(), "r")[0].time_factor == factor


@pytest.mark.parametrize("written", ["30", "100%", "yes", "0.5", "15 min"])
def test_extra_time_that_could_mean_two_things_is_refused(written):
    with pytest.raises(QuizgenError, match="is not clear"):
        parse_roster(f"id,Extra time\n1,{written}\n".encode(), "r")


def test_german_headings_are_used_and_every_other_column_is_named(build):
    (student,), notes, _ = parse_roster_file(
        b"Matrikelnummer;Vorname;Nachname;E-Mail\n0301;Ada;Mock;a@example.edu\n", "r"
    )
    assert (student.id, student.name, notes) == ("0301", "Ada Mock", ())
    assert 'not used: "Fach", "UID", column 5.' in build("id,Fach,UID,Empty,\n1,ML,7,,x\n")


@pytest.mark.parametrize("second", ["amock", "ADA@example.edu"])
def test_two_scores_for_one_part_are_refused_under_any_ids(build, run, tmp_path, second):
    build()
    scores = write(tmp_path / "scores.csv", f"student,question,score\n1,q,1\n{second},q,0.25\n")
    assert "scores.csv:3: an earlier row scores q for 1" in run("grade", tmp_path / "out", scores, status=1).output


def test_two_scores_that_meet_only_once_an_id_is_explained_wait(build, run, tmp_path):
    build()
    run("grade", tmp_path / "out", write(tmp_path / "scores.csv", "student,question,score\n1,q,1\nx,q,0.25\n"))
    run("override", tmp_path / "out", "--respondent", "x", "--student", "1")
    assert table(tmp_path / "out/grades/scores.csv")[0]["status"] == "review"


def test_no_option_of_any_command_drops_a_repeated_value(run):
    commands = {(name,): main.get_command(None, name) for name in COMMANDS}
    for (name,), group in list(commands.items()):
        commands |= {(name, inner): command for inner, command in getattr(group, "commands", {}).items()}
    tried = 0
    for names, command in commands.items():
        for option in command.params:
            if option.param_type_name == "option" and not (option.multiple or option.is_flag):
                flag, tried = option.opts[0], tried + 1
                assert "only once" in run(*names, flag, "1", flag, "2", status=2).output
    assert tried > 50
    assert "two values" in run("preview", "pac/conjunctions", "--set", "M=5", "--set", "M=6", status=2).output


def test_only_what_quizgen_wrote_is_deleted(build, run, tmp_path):
    build()
    out = tmp_path / "out"
    run("grade", out, write(tmp_path / "answers.csv", "student,q\n1,1\n2,1\n"))
    names = "instructor/notes.txt", "students/html/mine.txt", "grades/appeals/ada.txt", "grades.previous/old.csv"
    own = [write(out / name, "Mine") for name in names]
    paper = write(out / "students/html/1.html", "Edited")
    assert "1.edited.html" in build()
    run("override", out, "--student", "2", "--withdraw")
    assert [path.read_text() for path in own] == ["Mine"] * 4
    assert paper.with_name("1.edited.html").read_text() == "Edited" != paper.read_text()
    assert not (out / "students/html/2.html").exists() and len(list((out / "grades/feedback").iterdir())) == 1


@pytest.mark.parametrize("exists", [False, True])
def test_no_other_user_can_read_a_release(build, run, tmp_path, exists):
    if exists:
        (tmp_path / "out").mkdir(0o755)
    build()
    run("grade", tmp_path / "out", write(tmp_path / "answers.csv", "student,q\n1,1\n"))
    for name in ("release.json", "records", "instructor", "students", "grades"):
        assert (tmp_path / "out" / name).stat().st_mode & 0o077 == 0


def test_init_keeps_keys_and_grades_out_of_git(run, tmp_path):
    write(tmp_path / ".gitignore", "*.aux")
    run("init", tmp_path)
    assert {"*.aux", "output/", "quizgen-data/", "*.csv"} <= set((tmp_path / ".gitignore").read_text().splitlines())


def test_an_emptied_cell_takes_extra_time_away_and_a_missing_column_does_not(build, tmp_path):
    for roster, factor in (("id,time_factor\n1,2\n", 2), ("id,name\n1,Ada\n", 2), ("id,time_factor\n1,\n", 1)):
        build(roster)
        assert load_release(tmp_path / "out").students[0].time_factor == factor
