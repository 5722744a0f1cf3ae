import csv

from quizgen.releases.storage import load_release
from tests.writing import roster, write

QUESTION = "params: {k: 'integer(1, 99)'}\nprompt: Double << k >>.\nparts: {p: {kind: number, answer: 2*k}}\n"


def build(run, folder, *options):
    run("build", folder / "exam.yaml", "--seed", "s", "--to", "gradescope", "--out", folder / "out", *options)
    return load_release(folder / "out")


def test_a_section_follows_the_exams_shuffle_unless_it_has_its_own(run, tmp_path):
    write(tmp_path / "q.yaml", QUESTION)
    text = """
        title: Exam
        shuffle: true
        sections:
          - questions: [{use: q, id: a}, {use: q, id: b}]
          - shuffle: false
            questions: [{use: q, id: c}, {use: q, id: d}]
    """
    write(tmp_path / "exam.yaml", text)
    release = build(run, tmp_path, "--versions", 12)
    assert {"".join(one.slot for one in release.variants_on(label)) for label in release.papers} == {"abcd", "bacd"}


def test_a_pin_may_be_a_draw_and_a_question_may_come_from_a_bank_elsewhere(run, tmp_path):
    write(tmp_path / "questions/q.yaml", QUESTION)
    write(tmp_path / "exams/exam.yaml", "title: Exam\nquestions: [{use: q, with: {k: 'integer(200, 201)'}}]\n")
    release = build(run, tmp_path / "exams", "--versions", 12, "--bank", tmp_path / "questions")
    assert {one.prompt for one in release.variants.values()} == {"Double 200.", "Double 201."}


def test_grading_uses_what_was_issued_after_the_question_is_edited(run, tmp_path):
    write(tmp_path / "q.yaml", QUESTION)
    write(tmp_path / "exam.yaml", "title: Exam\nquestions: [{use: q, with: {k: 7}}]\n")
    build(run, tmp_path, "--roster", roster(tmp_path / "roster.csv", ["s1", "s2"]))
    write(tmp_path / "q.yaml", QUESTION.replace("2*k", "3*k"))
    run("grade", tmp_path / "out", write(tmp_path / "a.csv", "student,question,part,answer\ns1,q,p,14\ns2,q,p,21\n"))
    rows = csv.DictReader((tmp_path / "out/grades/scores.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["score"]) for row in rows] == [1, 0]
