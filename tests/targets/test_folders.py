"""What may be in which folder of a release."""

import html
import re
from dataclasses import replace

import pytest

from quizgen.files import Folder
from quizgen.releases.storage import load_release
from quizgen.workflows.build import write_files
from tests.targets.built import SEED, SEVEN
from tests.targets.pdf_reader import text_of
from tests.targets.test_canvas import quiz_of
from tests.writing import write


def handed_out(folder):
    printed = [*folder.glob("instructor/pdf/print/*"), *folder.glob("instructor/pdf/blank-template.pdf")]
    return {path.relative_to(folder): path for path in (*folder.glob("students/**/*"), *printed) if path.is_file()}


def words(text):
    return " ".join(re.findall("[A-Za-z]+", text))


@pytest.mark.slow
def test_no_student_facing_file_holds_the_seed_a_solution_or_a_key_marker(each):
    quiz = quiz_of(each)
    texts = {
        name: text_of(path) if path.suffix == ".pdf" else path.read_text()
        for name, path in handed_out(each.folder).items()
    }
    texts["Canvas"] = html.unescape(" ".join(quiz.root.xpath("//presentation//mattext/text()")))
    variants = each.release["variants"].values()
    parts = [
        shown for variant in variants for part in variant["parts"] for shown in (part, part.get("as_choice", part))
    ]
    asked = [variant["prompt"] for variant in variants] + [
        part.get(name, "") for part in parts for name in ("ask", "instruction")
    ]
    public = words(" ".join([*asked, *(option["text"] for part in parts for option in part.get("options", ()))]))
    hidden = [variant["solution"] for variant in variants] + [
        one["feedback"] for part in parts for one in part["rule"].get("wrong", ())
    ]
    phrases = {words(run) for text in hidden for run in re.findall(r"(?<![\\\w])[A-Za-z]+(?: [A-Za-z]+){4,}", text)}
    secrets = {phrase for phrase in phrases if phrase not in public}
    solutions = words(" ".join(path.read_text() for path in each.instructor.glob("html/solutions/*")))
    assert len(texts) > 10 and any(secret in solutions for secret in secrets)
    for name, text in texts.items():
        plain = words(text)
        assert not [secret for secret in secrets if secret in plain], name
        assert not re.findall(rf'{SEED}|SOLUTIONMARK|FEEDBACKMARK|Key(?: \(\w\))?:|class="right"|(?m:^\[x\] )', text), (
            name
        )
    assert not [name for name in quiz.zip.namelist() if SEED.encode() in quiz.zip.read(name)]


def test_what_students_get_is_the_same_whatever_the_keys_and_the_seed_are(course, tmp_path):
    def scrubbed(part):
        options = tuple(replace(option, correct=False, mistakes=(), feedback="", value="") for option in part.options)
        key = {"choice": "A", "select": "A", "true_false": "true"}.get(part.kind, "1")
        return replace(part, rule=type(part.rule)(key), answer="1", shown_answer="1", options=options, as_choice=None)

    release = load_release(course.folder)
    variants = {
        name: replace(one, parts=tuple(map(scrubbed, one.parts)), solution="", params={})
        for name, one in release.variants.items()
    }
    write_files(replace(release, seed="other", variants=variants), Folder(tmp_path))
    real, blind = (
        {name: path.read_bytes() for name, path in handed_out(at).items()} for at in (course.folder, tmp_path)
    )
    assert real.keys() == blind.keys() and not [name for name in real if real[name] != blind[name]]


def test_a_students_files_name_nobody_else(course):
    for path in course.students.glob("*/s1.*"):
        text = text_of(path) if path.suffix == ".pdf" else path.read_text()
        assert "Zoë" in text and not re.findall(r"Иван|Large Print|\bs[234]\b|@example", text)


def test_ids_and_rooms_never_lead_out_of_the_folder_or_onto_each_other(small, tmp_path):
    ids = ["../../../up", "/etc/root", "..", "a/b", "a_b", r"a\b", "con.", "x" * 200]
    people = write(
        tmp_path / "r.csv", "id,email,room\n" + "".join(f"{one},{n}@example.edu,{one}\n" for n, one in enumerate(ids))
    )
    built = small("--to=canvas,gradescope,pdf,latex,html", "--roster", people, out="deep/down/out", seven=SEVEN)
    outside = {path.name for path in tmp_path.rglob("*") if path.is_file() and not path.is_relative_to(built.folder)}
    assert outside == {"r.csv", "seven.yaml", "exam.yaml"}
    for folder in (*built.students.iterdir(), built.instructor / "pdf/print"):
        assert [path.is_file() for path in folder.iterdir()] == [True] * len(ids)


def test_the_loss_reports_file_names_every_part_that_the_terminal_leaves_out(small):
    essay = "prompt: Why?\nparts:\n  why: {kind: text}\n"
    built = small("--to=gradescope", **{f"q{number}": essay for number in range(9)})
    assert "and 3 more" in built.output and built.is_reported("Gradescope autograder", "text parts", "q8:why")
    assert small("--to=canvas", out="plain", seven=SEVEN).losses == "Nothing was lost or changed.\n"


@pytest.mark.slow
def test_solving_an_issued_exam_again_finds_the_same_keys(run, each):
    assert "No key, mistake or solution has changed" in run("rekey", each.folder, "--why", "None", "--dry-run").stdout
