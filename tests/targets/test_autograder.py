"""The autograder zip, unpacked and run as Gradescope runs it."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest

from tests.targets.built import tried
from tests.writing import write

ZOE = {"email": "zoe@EXAMPLE.edu", "id": 1, "name": "Zoë", "sid": ""}


@pytest.fixture(scope="session")
def path_with_python310(missing, tmp_path_factory):
    """A PATH whose `python3` is 3.10 with no package installed."""
    python = os.environ.get("QUIZGEN_PYTHON310") or shutil.which("python3.10")
    folder = tmp_path_factory.mktemp("python310")
    if not python or subprocess.run([python, "-m", "venv", "--without-pip", folder], capture_output=True).returncode:
        missing("Python 3.10")
    check = "import sys, importlib.util as u; print(sys.version_info[:2], u.find_spec('lark'), u.find_spec('quizgen'))"
    assert subprocess.check_output([folder / "bin/python3", "-Ic", check], text=True) == "(3, 10) None None\n"
    return f"{folder / 'bin'}:/usr/bin:/bin"


def set_up(file, root, path):
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)  # noqa: PTH101
    subprocess.run(["bash", "source/setup.sh"], cwd=root, env={"PATH": path}, check=True)
    shutil.copy(root / "source/run_autograder", root)


class Autograder:
    def __init__(self, root, path):
        self.root, self.environment = root, {"PATH": path}

    def __call__(self, files, users=(ZOE,)):
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        (self.root / "submission").mkdir()
        for name, content in ({"answers.txt": files} if isinstance(files, (str, bytes)) else files).items():
            (self.root / "submission" / name).parent.mkdir(exist_ok=True)
            (self.root / "submission" / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (self.root / "submission_metadata.json").write_text(json.dumps({"id": 1, "users": list(users)}))
        subprocess.run(["./run_autograder"], cwd=self.root, env=self.environment, check=True, capture_output=True)
        results = json.loads((self.root / "results/results.json").read_text(), parse_constant=pytest.fail)
        assert results["output_format"] == "text" and ("score" in results or results["tests"])
        return results

    def in_one_process(self, texts, users):
        """Run the zip's program on many answers files, and pay for its start only once."""
        roots = [self.root / f"run-{number}" for number in range(len(texts))]
        for root, text in zip(roots, texts, strict=True):
            write(root / "submission/answers.txt", text)
            write(root / "submission_metadata.json", json.dumps({"users": users}))
            (root / "source").symlink_to(self.root / "source")
            (root / "results").mkdir()
        program = "import pathlib, runner, sys\nfor root in sys.argv[1:]: runner.main(pathlib.Path(root))"
        subprocess.run(["python3", "-Esc", program, *roots], cwd=self.root / "source", env=self.environment, check=True)
        return [json.loads((root / "results/results.json").read_text()) for root in roots]


@pytest.fixture
def unpack(tmp_path, made_once, path_with_python310):
    """As on Gradescope, each zip is set up once, and runs in a copy of the result."""

    def unpacked(built):
        file = built.instructor / "gradescope/autograder.zip"
        name = hashlib.sha256(file.read_bytes()).hexdigest()
        image = made_once(name, lambda root: set_up(file, root, path_with_python310))
        return Autograder(shutil.copytree(image, tmp_path / "autograder"), path_with_python310)

    return unpacked


def filled(built, student, turn=0):
    """Return the student's own answers file, and the same as rows. A part that has had all its turns is blank."""
    parts = [
        (variant["slot"], part) for variant in built.variants_on(built.takers[student]) for part in variant["parts"]
    ]
    rows = [
        (slot, part["id"], "".join((tried(part) or ["Words.", "Others."])[turn : turn + 1])) for slot, part in parts
    ]
    answers = iter(rows)
    text = (built.students / "gradescope" / f"{student}.txt").read_text()
    return re.sub(r"(?m)^[0-9]+[a-z]?: $", lambda label: label[0] + next(answers)[2], text), rows


def visible(results):
    return json.dumps([results["output"], *(test for test in results["tests"] if test["visibility"] == "visible")])


def test_the_autograder_and_quizgen_score_every_key_and_distractor_alike(bank, unpack):
    autograder, (student, paper) = unpack(bank), next(iter(bank.takers.items()))
    turns = max(len(tried(part)) for variant in bank.variants_on(paper) for part in variant["parts"])
    files = {f"turn-{turn}": filled(bank, student, turn) for turn in range(turns)}
    rows = [(name, *row) for name, (_, answers) in files.items() for row in answers]
    marks = bank.graded([("student", "question", "part", "answer"), *rows], students=dict.fromkeys(files, paper))
    users, texts = [{**ZOE, "email": "", "sid": student}], [text for text, _ in files.values()]
    results = [autograder(texts[0], users), *autograder.in_one_process(texts[1:], users)]
    for (name, (_, answers)), result in zip(files.items(), results, strict=True):
        _, *tests = result["tests"]
        for test, (slot, part, _) in zip(tests, answers, strict=True):
            mark = marks[name, slot, part]
            assert test["tags"] == [mark["verdict"]]
            assert test.get("score") == (pytest.approx(float(mark["score"]), abs=2e-6) if mark["score"] else None)
            assert ";".join(test["extra_data"]["mistakes"]) == mark["mistakes"]
            assert name != "turn-0" or test.get("score") == test.get("max_score") or mark["verdict"] == "pending"


def test_nothing_that_depends_on_the_key_shows_before_grades_are_published(course, unpack):
    autograder = unpack(course)
    right, wrong = (autograder(filled(course, "s1", turn)[0]) for turn in (0, 1))
    assert visible(right) == visible(wrong) and "score" not in wrong and wrong["stdout_visibility"] == "hidden"
    assert {test["visibility"] for test in wrong["tests"] if "score" in test} == {"after_published"}
    assert any("FEEDBACKMARK That is a percentage." in test["output"] for test in wrong["tests"])


def test_the_instructor_can_show_marks_at_once(small, unpack):
    question = "prompt: Seven?\nparts:\n  value: {kind: number, answer: 7}\n"
    built = small("--to=gradescope", "--autograder-feedback=visible", seven=question)
    assert "The key is 7." in visible(unpack(built)("paper: a\n1: 8"))


@pytest.mark.parametrize(
    ("users", "said"),
    [
        ([], "named no student"),
        ([ZOE, {**ZOE, "email": "ivan@example.edu"}], "several students"),
        ([{"email": "nobody@example.edu", "sid": ""}], "not your fault"),
        ([{"email": "ivan@example.edu", "sid": None}], 'yours is "s2"'),
    ],
)
def test_a_submission_that_is_not_this_students_alone_says_so(course, unpack, users, said):
    results = unpack(course)(filled(course, "s1")[0], users)
    assert said in results["output"] and results["score"] == 0 and "tests" not in results


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "holds nothing"),
        ({"a.txt": "1: A", "b.txt": "1: B"}, "holds a.txt, b.txt"),
        ({"scan.pdf": b"%PDF-1.7\n\xff\xfe\x80\x00"}, "not plain text"),
        ("1: A".encode("utf-16"), "plain text in UTF-8"),
        ("I do not know.", "No answers were found"),
        (b"1: A\n" * 50_000, "larger than the limit"),
    ],
    ids=["missing", "two", "binary", "utf-16", "garbled", "huge"],
)
def test_a_missing_or_garbled_file_gets_advice(course, unpack, files, said):
    assert said in unpack(course)(files)["output"]


def test_a_file_as_editors_save_it_scores_the_same(course, unpack):
    autograder, text = unpack(course), filled(course, "s1")[0]
    clean, windows = autograder(text), text.replace("\n", "\r\n")
    for files in (windows.encode("utf-8-sig"), {"hw/s1.txt": text, "__MACOSX/._s1.txt": "x"}):
        assert autograder(files) == clean


def test_an_unreadable_or_doubled_answer_is_flagged_at_once(course, unpack):
    results = unpack(course)("1: A\n2: 1 1/2\n3a: 1\n3a: 2\n99: 4\nwhat\n")
    said = results["tests"][0]["output"]
    assert [
        line
        for line in ("2: Two numbers", "3a: It is answered more than once", "99: Your paper", "Line 6")
        if line not in said
    ] == [], said
    assert [test["number"] for test in results["tests"] if "needs review" in test["name"]][:2] == ["2", "3a"]


def test_a_failure_of_the_autograder_is_not_the_students_fault(course, unpack):
    autograder = unpack(course)
    write(autograder.root / "source/exam.json", "{")
    assert "not your fault" in autograder(filled(course, "s1")[0])["output"]


def outcomes(results):
    tests = [test for test in results["tests"] if "extra_data" in test]
    return [(test["extra_data"]["answer"], test.get("score", "waits")) for test in tests]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1:\n7\n2:\nOne line.\n\nAnother.\n3: 7", [("7", 1), ("One line.\nAnother.", "waits"), ("7", 1)]),
        ("1: 7\n2: Since\n1. a\n3. b\n3: 7", [("7", 1), ("Since\n1. a\n3. b", "waits"), ("7", 1)]),
        ("1.\n7.\n2. Words\n3) 8", [("7.", 1), ("Words", "waits"), ("8", 0)]),
        ("1: 3 +\n4\n# Seven?\n7\n2:\n3:", [("3 +", "waits"), ("", "waits"), ("", "waits")]),
        ("1: 8\n2:\n3: seven", [("8", 0), ("", 0), ("seven", "waits")]),
    ],
)
def test_an_answer_may_run_over_lines_and_what_waits_shows_no_score(small, unpack, text, expected):
    seven, why = "parts: {value: {kind: number, answer: 7}}", "parts: {why: {kind: text}}"
    assert outcomes(unpack(small("--to=gradescope", a=seven, b=why, c=seven))(f"paper: A\n{text}")) == expected
