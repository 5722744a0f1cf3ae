"""Grading programs, beside merely starting Python, and beside otter-grader if `QUIZGEN_OTTER` names its command."""

from __future__ import annotations

import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import classes
from benchmarks.measuring import QUIZGEN, Command, Figure, megabytes, run, seconds
from quizgen.folders.grading import open_gradebook
from quizgen.marking.kinds.code import CodeRule, parse_case
from quizgen.releases.storage import load_release
from quizgen.workers import in_threads

SUBMISSIONS, OTTER_SAMPLE = 400, 8
_RIGHT = "import numpy as np\n\n\ndef mse_gradient(X, y, w):\n    return 2 * X.T @ (X @ w - y) / len(y)\n"


def _program(number: int) -> str:
    """Every fourth student forgets to divide."""
    return f"# Student {number}\n" + (_RIGHT if number % 4 else _RIGHT.replace(" / len(y)", ""))


def _handed_in(folder: Path, size: int) -> tuple[Path, Path]:
    release, files = folder / f"release-{size}", folder / f"files-{size}"
    (exam := folder / "exam.yaml").write_text("title: Code\nquestions: [code/mse-gradient]\n")
    run([QUIZGEN, "build", exam, "--roster", classes.roster(folder, size), "--to", "html", "--out", release])
    files.mkdir()
    for number, student in enumerate(load_release(release).students):
        (files / f"{student.id}.py").write_text(_program(number))
    return release, files


def _on_every_core(commands: list[Command], cwd: Path) -> float:
    start = time.perf_counter()
    list(in_threads(lambda command: run(command, cwd), commands, "Running"))
    return time.perf_counter() - start


def _otter_seconds(otter: str, release: Path, folder: Path) -> float:
    """Return the time for the whole class, from a sample. It is given one paper's 20 cases."""
    rule = next(iter(load_release(release).variants.values())).parts[0].rule
    assert isinstance(rule, CodeRule)
    calls = (
        f">>> import numpy as np\n>>> bool(np.allclose(mse_gradient(*map(np.array, {case.inputs})), {case.key}))\nTrue"
        for case in map(parse_case, rule.cases[rule.examples :])
    )
    test = {"name": "q1", "points": 1, "suites": [{"type": "doctest", "cases": [{"code": code} for code in calls]}]}
    (folder / "tests").mkdir()
    (folder / "tests/q1.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    path = f"PATH={Path(otter).parent}:{os.environ['PATH']}"
    run(["env", path, otter, "generate"], folder)
    commands: list[Command] = []
    for number in range(OTTER_SAMPLE):
        (folder / f"out{number}").mkdir()
        (folder / f"s{number}.py").write_text(_program(number))
        commands.append(["env", path, otter, "run", "-a", "autograder.zip", "-o", f"out{number}", f"s{number}.py"])
    taken = _on_every_core(commands, folder)
    for number in (0, 1):
        tests = json.loads((folder / f"out{number}/results.json").read_text())["tests"]
        assert round(sum(test.get("score", 0) for test in tests)) == number, "otter did not grade the program"
    return taken * SUBMISSIONS / OTTER_SAMPLE


def code(folder: Path, _runs: int) -> Iterator[Figure]:
    """One run takes most of a minute. All three use every core."""
    release, files = _handed_in(folder, SUBMISSIONS)
    fresh = shutil.copytree(release, folder / "fresh")
    taken = seconds([QUIZGEN, "grade", release, files], 1)
    assert sum(student.score == 1 for student in open_gradebook(release).grades.students) == SUBMISSIONS * 3 // 4
    yield Figure(f"grade {SUBMISSIONS} programs on 20 cases each", f"{taken:.1f} s")
    start = ["env", "OPENBLAS_NUM_THREADS=1", sys.executable, "-c", "import numpy"]
    bare = 4 * _on_every_core([start] * (SUBMISSIONS // 4), folder)
    measured = f"{bare:.1f} s, so grading takes {taken / bare:.2f} times as long"
    yield Figure(f"start Python with numpy {SUBMISSIONS} times", measured, "2 times", taken <= 2 * bare)
    if otter := os.environ.get("QUIZGEN_OTTER"):
        theirs = _otter_seconds(otter, release, folder)
        measured = f"{theirs:.0f} s, from {OTTER_SAMPLE} submissions: {theirs / taken:.0f} times as long"
        yield Figure("otter-grader without containers", measured, "10 times", theirs >= 10 * taken)
    for size, (own, handed_in) in {40: _handed_in(folder, 40), SUBMISSIONS: (fresh, files)}.items():
        yield Figure(f"memory for {size} programs", f"{megabytes([QUIZGEN, 'grade', own, handed_in], 0.1):.0f} MB")
