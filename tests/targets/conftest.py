import json

import pytest

from quizgen.targets.registry import TARGETS
from tests.browsing import chromium
from tests.targets.built import COURSE, SEED, Built
from tests.writing import bank_sample, write

EVERY_TARGET = ",".join(TARGETS)


@pytest.fixture(scope="session")
def bank(run, made_once):
    """A large sample of the shipped questions, in two versions, for every target but scan, which is slow."""

    def make(folder):
        exam = write(folder / "bank.yaml", f"title: The whole bank\nquestions: {json.dumps(bank_sample())}\n")
        run(
            "build",
            exam,
            "--versions",
            2,
            "--seed",
            SEED,
            "--to",
            EVERY_TARGET.replace(",scan", ""),
            "--out",
            folder / "out",
        )

    return Built(made_once("whole-bank", make) / "out")


@pytest.fixture(scope="session")
def course(run, made_once):
    """Every kind of part, text that looks like markup, and a class with odd names, rooms and large print."""

    def make(folder):
        options = "--roster", COURSE / "roster.csv", "--spares", 1, "--seed", SEED, "--to", EVERY_TARGET
        run("build", COURSE / "exam.yaml", *options, "--out", folder / "out")

    return Built(made_once("odd-course", make) / "out")


@pytest.fixture(params=["bank", "course"])
def each(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def small(run, tmp_path):
    """Build an exam of the questions given as YAML, and return it, or the error if it must fail."""

    def build(*options, exam="", status=0, out="out", **questions):
        for name, text in questions.items():
            write(tmp_path / f"{name}.yaml", text)
        write(tmp_path / "exam.yaml", exam or f"title: Exam\nquestions: [{', '.join(questions)}]\n")
        options += () if "--roster" in options or "--versions" in options else ("--versions", 1)
        result = run("build", tmp_path / "exam.yaml", "--seed", SEED, "--out", tmp_path / out, *options, status=status)
        return result.stderr if status else Built(tmp_path / out, result.stdout)

    return build


@pytest.fixture
def page(missing):
    """A page of a real browser."""
    with chromium(missing) as browser:
        yield browser.new_page(permissions=["clipboard-read", "clipboard-write"])
