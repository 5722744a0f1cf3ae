import csv
import io
import json

import pytest

import quizgen
from quizgen.banks import load_exam
from quizgen.releases.corrections import rekeyed
from quizgen.releases.storage import load_release
from tests.writing import CONJUNCTIONS, roster, write

IDS = [f"s{number}" for number in range(12)]
SUM = """
    params:
      a: integer(10, 90)
    steps:
      total: a + 1
    prompt: Add two to << a >>.
    parts:
      typed: {kind: number, answer: total}
      chosen: {kind: choice, answer: total, options: [a, a + 1, a + 2]}
      computed: {kind: choice, answer: total, options: 2, only: [far]}
    mistakes:
      far: {set: {total: a + 50}, say: Too far.}
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "conj.yaml", CONJUNCTIONS)
    write(tmp_path / "sum.yaml", SUM)
    write(tmp_path / "exam.yaml", "title: Exam\nquestions: [conj, sum]\n")
    roster(tmp_path / "class.csv", IDS)
    return tmp_path


def build(run, out, *options, status=0):
    return run(
        "build",
        "exam.yaml",
        "--roster",
        "class.csv",
        "--seed",
        "s",
        "--to",
        "html",
        "--out",
        out,
        *options,
        status=status,
    )


def key(run, out):
    return {
        (row["student"], row["question"], row["part"]): row
        for row in csv.DictReader(io.StringIO(run("key", out).stdout))
    }


def files(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes(run, course):
    for out in ("one", "two", "two"):
        run("build", "exams/lecture16", "--roster", "class.csv", "--seed", "s", "--out", out)
    assert files(course / "one") == files(course / "two")
    run("build", "exams/lecture16", "--roster", "class.csv", "--out", "secret")
    assert key(run, "secret") != key(run, "one")


def test_more_students_or_another_order_changes_nobodys_paper(run, course):
    build(run, "one")
    roster(course / "class.csv", ["a-new-one", *reversed(IDS)])
    write(course / "exam.yaml", "title: Exam\nquestions: [vc/rays, sum, conj]\n")
    build(run, "two")
    assert key(run, "one").items() <= key(run, "two").items()


@pytest.mark.slow
def test_a_late_student_is_added_as_if_they_had_always_been_there(run, course):
    build(run, "one")
    roster(course / "class.csv", ["late"])
    build(run, "one")
    roster(course / "class.csv", [*IDS, "late"])
    build(run, "two")
    assert key(run, "one") == key(run, "two")


def test_a_roster_from_another_platform_adds_nobody_twice(run, course):
    write(course / "class.csv", "id,name,email,time_factor\ns1,Ada Example,ada@example.edu,1.5\n")
    build(run, "one")
    write(course / "class.csv", "Name,Email\nAda Example,ADA@example.edu\n")
    build(run, "one")
    [student] = load_release(course / "one").students
    assert (student.id, student.time_factor) == ("s1", 1.5)


def test_a_changed_question_stops_the_build_and_is_named(run, course):
    build(run, "one")
    before = files(course / "one")
    write(course / "sum.yaml", SUM.replace("a + 1\n", "a + 2\n"))
    assert "sum.yaml changed" in build(run, "one", status=1).stderr
    assert "takes only wording" in build(run, "one", "--amend", status=1).stderr
    assert files(course / "one") == before


def test_amend_fixes_wording_and_lists_what_to_reprint(run, course):
    build(run, "one")
    before = key(run, "one")
    write(course / "sum.yaml", SUM.replace("Add two", "Add one"))
    assert "s0, s1, s10" in build(run, "one", "--amend").stdout
    assert key(run, "one") == before
    assert all(one.prompt.startswith("Add one") for one in load_release(course / "one").variants_of("sum"))


def test_rekey_corrects_keys_and_keeps_what_was_issued(run, course):
    build(run, "one")
    before = load_release(course / "one")
    write(course / "sum.yaml", SUM.replace("a + 1\n", "a + 2\n").replace("Add two", "Reworded"))
    for old, new in zip(
        before.variants_of("sum"), rekeyed(before, load_exam(course / "exam.yaml")).variants_of("sum"), strict=True
    ):
        typed, chosen, computed = new.parts
        assert (new.id, new.prompt) == (old.id, old.prompt)
        assert [one.text for one in chosen.options] == [one.text for one in old.parts[1].options]
        assert typed.rule.key == chosen.answer == str(int(old.params["a"]) + 2)
        assert computed.rule.key == ""


def test_rekey_refuses_params_that_draw_other_numbers(run, course):
    build(run, "one")
    write(course / "sum.yaml", SUM.replace("10, 90", "100, 900"))
    with pytest.raises(quizgen.QuizgenError, match="no longer draw"):
        rekeyed(load_release(course / "one"), load_exam(course / "exam.yaml"))


def test_a_make_up_avoids_the_main_sitting_and_names_questions_that_cannot(run, course):
    write(course / "exam.yaml", "title: Exam\nquestions: [sum, vc/rays]\n")
    build(run, "main")
    output = build(run, "make-up", "--avoid", "main").stdout
    main, make_up = (
        {one.params["a"] for one in load_release(course / out).variants_of("sum")} for out in ("main", "make-up")
    )
    assert main.isdisjoint(make_up)
    assert '"vc/rays" has too few variants' in output and '"sum" has' not in output


def test_picks_points_pins_and_shuffled_sections(run, course):
    text = """
        title: Exam
        sections:
          - title: One
            questions:
              - {use: sum, points: 6, with: {a: 20}}
          - title: Two
            shuffle: true
            questions:
              - {id: pool, pick: 2, from: [vc/rays, vc/intervals, conj], points: 1}
    """
    write(course / "exam.yaml", text)
    build(run, "one")
    release = load_release(course / "one")
    papers = [release.variants_on(label) for label in release.papers]
    assert {tuple(part.points for part in paper[0].parts) for paper in papers} == {(2, 2, 2)}
    assert {paper[0].parts[0].answer for paper in papers} == {"21"}
    assert all(paper[1].question != paper[2].question for paper in papers)
    assert {paper[1].slot for paper in papers} == {"pool-1", "pool-2"}


def test_students_can_share_versions_and_spares_are_extra(run, course):
    build(run, "one", "--versions", 3, "--spares", 2)
    release = load_release(course / "one")
    assert list(release.papers) == ["A", "B", "C", "spare-1", "spare-2"]
    assert {student.paper for student in release.students} == {"A", "B", "C"}


def test_an_exam_never_holds_a_toxic_option(run, course):
    write(course / "exam.yaml", "title: Exam\nquestions: [vc/rays]\n")
    build(run, "one")
    [variant] = load_release(course / "one").variants.values()
    assert [option.value for option in variant.parts[0].options] == ["0", "1", "2", "3"]


def test_ctrl_c_leaves_no_half_written_release(run, course, monkeypatch):
    build(run, "one")
    before = files(course)

    def interrupted(_release, folder):
        folder["half"] = "written"
        raise KeyboardInterrupt

    monkeypatch.setattr("quizgen.workflows.build.write_files", interrupted)
    build(run, "one", "--spares", 1, status=1)
    build(run, "two", status=1)
    assert files(course) == before


def test_a_folder_that_is_not_a_release_keeps_its_files(run, course):
    write(course / "mine" / "students" / "notes.txt", "keep")
    assert "would be replaced" in build(run, "mine", status=1).stderr


def test_a_release_from_a_newer_quizgen_is_refused(run, course):
    build(run, "one")
    path = course / "one" / "release.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    assert "needs a newer quizgen" in run("key", "one", status=1).stderr
