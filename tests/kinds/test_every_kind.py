"""A kind joins these tests by being registered, with its `example`."""

import ast
import json
import re
import zipfile
from pathlib import Path

import pytest
from lxml.html import fromstring
from pypdf import PdfReader

import quizgen
from quizgen.kinds import KINDS
from quizgen.marking.stored_rules import rule_class
from quizgen.polls.targets import TARGETS as POLL_TARGETS
from quizgen.releases.labels import chosen_letters, option_texts
from quizgen.releases.storage import load_release
from quizgen.sandbox.running import sandbox_problem
from quizgen.targets.gradescope import runner
from quizgen.targets.registry import TARGETS
from quizgen.templating import TEMPLATES
from tests.service.visiting import Site
from tests.targets.built import table
from tests.writing import roster, write

SOURCE = Path(quizgen.__file__).parent
POLLED = [kind for kind in KINDS if kind not in ("code", "upload")]


def marker(kind):
    return f"Asked{list(KINDS).index(kind)}here"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An exam with each kind alone, and with all of them as the parts of one question."""
    folder = tmp_path_factory.mktemp("kinds")
    parts = {kind: f"  {kind}: {{kind: {kind}, ask: {marker(kind)}, {one.example}}}\n" for kind, one in KINDS.items()}
    for name, text in (parts | {"all": "".join(parts.values())}).items():
        write(
            folder / f"{name}.yaml",
            f"params: {{n: 'integer(1, 99)'}}\nsymbols: {{x: [0, 9]}}\nprompt: A question.\nparts:\n{text}",
        )
    write(folder / "exam.yaml", f"title: Kinds\nquestions: [{', '.join(KINDS)}, all]\n")
    roster(folder / "roster.csv", ["s1"])
    return folder


@pytest.fixture(scope="module")
def release(run, course):
    options = "--roster", course / "roster.csv", "--to", ",".join(TARGETS), "--out", course / "out"
    run("build", course / "exam.yaml", *options)
    return course / "out"


def text_in(path):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return " ".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(path).pages)
    return path.read_text(encoding="utf-8", errors="replace")


def parts_in(release):
    return [part for variant in release.variants_on("s1") for part in variant.parts]


def test_every_kind_has_a_rule_of_its_own_name():
    assert [rule_class(kind).kind for kind in KINDS] == list(KINDS)


@pytest.mark.parametrize("target", TARGETS)
def test_every_target_asks_every_kind(release, target):
    text = " ".join(text_in(path) for path in release.glob(f"*/{target}/**/*.*"))
    assert [kind for kind in KINDS if text.count(marker(kind)) < 2] == []


def test_every_kinds_key_scores_full_marks_and_shows_in_the_feedback(run, release):
    run("grade", release, write(release.parent / "key.csv", run("key", release).stdout))
    keyed = [part.id for part in parts_in(load_release(release)) if part.response]
    assert [row["part"] for row in table(release / "grades/marks.csv") if row["verdict"] == "correct"] == keyed
    page = (release / "grades/feedback/s1.html").read_text(encoding="utf-8")
    assert all(page.count(marker(kind)) == 2 for kind in KINDS)


def test_the_autograder_marks_every_kind(release, tmp_path):
    parts = parts_in(load_release(release))
    answers = iter(part.response or "Words." for part in parts if not part.is_handed_in_as_file)
    blank = (release / "students/gradescope/s1.txt").read_text(encoding="utf-8")
    write(tmp_path / "answers.txt", re.sub(r"(?m)^[0-9]+[a-z]?: $", lambda label: label[0] + next(answers), blank))
    exam = json.loads(zipfile.ZipFile(release / "instructor/gradescope/autograder.zip").read("exam.json"))
    tests = runner.results(exam, {"users": [{"sid": "s1"}]}, tmp_path)["tests"]
    verdicts = [test["extra_data"]["verdict"] for test in tests if "extra_data" in test]
    assert verdicts == ["correct" if part.response else "blank" if part.id == "code" else "pending" for part in parts]


@pytest.mark.slow
@pytest.mark.parametrize("target", POLL_TARGETS)
def test_a_poll_tool_asks_every_kind_or_says_why_not(run, course, target):
    options = "--to", target, "--skip-unfit", "--out", course / target
    said = run("poll", "export", *(course / f"{kind}.yaml" for kind in POLLED), *options).output
    paths = list((course / target).glob("*/**/*.*"))
    text = " ".join(
        text_in(path.rename(path.with_suffix(".zip")) if path.suffix == ".xlsx" else path) for path in paths
    )
    assert [kind for kind in POLLED if marker(kind) not in text and f"{kind})" not in said] == []


def entered(part):
    """Return what a student puts in the controls of a part to give its key."""
    widget = part.widget
    if hasattr(widget, "entries"):
        return widget.entries(part.response)
    return [widget.response([letter]) for letter in chosen_letters(part, part.response)] or [part.response or "Words."]


@pytest.mark.slow
def test_the_service_shows_saves_and_marks_every_kind(course, tmp_path):
    site = Site(tmp_path, course)
    site.build()
    (student,) = site.students()
    student.start()
    parts = parts_in(site.release)
    controls = fromstring(student.get().text).xpath("//*[self::input or self::select or self::textarea]/@name")
    names = list(dict.fromkeys(name for name in controls if re.fullmatch(r"q[0-9]+[a-z]", name)))
    answers = {name: entered(part) for name, part in zip(names, parts, strict=True)}
    student.save(**answers)
    words = student.get().words
    assert all(
        to_show in words for part in parts for to_show in part.rows + tuple(option_texts(part)) if to_show.isalpha()
    )
    student.hand_in()
    verdicts = [row["verdict"] for row in site.instructor.rows(f"{site.exam}/files/marks.csv")]
    # The program is run if there is a sandbox, and words are no upload.
    unkeyed = {"code": "pending" if sandbox_problem() else "incorrect", "upload": "blank"}
    assert verdicts == ["correct" if part.response else unkeyed.get(part.id, "pending") for part in parts]
    for kind in KINDS:
        assert marker(kind) in site.instructor.get(f"{site.home}/bank/{kind}?seed=1").words
    for kind in POLLED:
        assert marker(kind) in site.reveals(question=kind)[1][0]
    site.database.engine.dispose()


def compares_kinds(tree):
    """Yield the lines that test a kind by its name, look something up by it, or import one kind's own module."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Compare, ast.Match)):
            sides = [node.subject] if isinstance(node, ast.Match) else [node.left, *node.comparators]
            if any(re.search(r"(part|rule|fields|parts\[.*\])\.kind$", ast.unparse(side)) for side in sides):
                yield node.lineno
        elif isinstance(node, (ast.Subscript, ast.Call)):
            if re.search(r"(\[|\.get\()[\w.]*(part|rule)\.kind\b", ast.unparse(node)):
                yield node.lineno
        elif isinstance(node, ast.ImportFrom) and re.search(rf"\.kinds\.({'|'.join(KINDS)})$", node.module):
            yield node.lineno


@pytest.mark.slow
def test_only_the_kinds_own_modules_tell_kinds_apart():
    assert list(
        compares_kinds(ast.parse('a = part.kind == "text"\nb = {}.get(x.rule.kind)\nc = paper.kind == "a"'))
    ) == [1, 2]
    # The public functions mark_number and mark_formula are each for one kind.
    paths = [
        path for path in SOURCE.rglob("*.py") if "kinds" not in path.parts and path != SOURCE / "marking/public.py"
    ]
    found = [
        f"{path}:{line}"
        for path in paths
        if "kind" in (text := path.read_text(encoding="utf-8"))
        for line in compares_kinds(ast.parse(text))
    ]
    in_templates = re.compile(r"(part|rule)\.kind\s*(==|!=|in\b|not in\b|\])|-\{\{ [\w.]*part\.kind")
    found += [path for path in TEMPLATES.rglob("*.*") if in_templates.search(path.read_text(errors="replace"))]
    assert found == []
