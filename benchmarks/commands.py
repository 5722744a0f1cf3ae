"""The benchmarks of the command line."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import classes, peers
from benchmarks.measuring import QUIZGEN, Command, Figure, in_turns, megabytes, run, seconds
from quizgen.releases.storage import load_release

CLASS = 300


def build_command(folder: Path, students: int, target: str, exam: Path = classes.EXAM) -> Command:
    roster = classes.roster(folder, students)
    return [QUIZGEN, "build", exam, "--roster", roster, "--to", target, "--seed", "1", "--out", folder / "release"]


def _fresh(command: Command, folder: Path, runs: int) -> float:
    return seconds(command, runs, without=[folder / "release"])


def _beside(peer: str, theirs: float, ours: float, factor: int) -> Figure:
    measured = f"{theirs:.1f} s, which is {theirs / ours:.1f}× as long"
    return Figure(f"the same with {peer}", measured, f"at least {factor}×", theirs >= factor * ours)


def _beside_rexams(function: str, folder: Path, ours: float, factor: int) -> Figure:
    if not peers.has_rexams():
        return Figure("the same with R/exams", "not run: R's package exams is not installed")
    # It takes minutes, so it runs once.
    return _beside("R/exams", seconds(peers.rexams(function, CLASS, folder), 1, cwd=folder), ours, factor)


def canvas(folder: Path, runs: int) -> Iterator[Figure]:
    run(build := build_command(folder, CLASS, "canvas"))
    release = load_release(folder / "release")
    ours, theirs = in_turns([build, peers.text2qti(release, folder)], runs, [[folder / "release"], []])
    yield Figure(f"Canvas, {CLASS} students × 10 questions ({len(release.variants):,} distinct)", f"{ours:.2f} s")
    yield _beside("text2qti", theirs, ours, 3)
    yield _beside_rexams("exams2canvas", folder, ours, 75)


def pdf(folder: Path, runs: int) -> Iterator[Figure]:
    ours = _fresh(build_command(folder, CLASS, "pdf"), folder, runs)
    yield Figure(f"a PDF each for {CLASS} students", f"{ours:.1f} s")
    yield _beside_rexams("exams2pdf", folder, ours, 20)


def grade(folder: Path, runs: int) -> Iterator[Figure]:
    release = folder / "release"
    building = _fresh(build_command(folder, 1000, "canvas", classes.typed_exam(folder)), folder, runs)
    command = [QUIZGEN, "grade", release, classes.responses(release)]
    grading = seconds(command, runs, without=[release / "grades", release / "records"])
    target = f"under the {building:.1f} s of its build for Canvas"
    yield Figure("grade 1,000 students × 20 typed answers", f"{grading:.1f} s", target, grading < building)


def start(_folder: Path, runs: int) -> Iterator[Figure]:
    ours, click = in_turns([[QUIZGEN, "--help"], [sys.executable, "-c", "import click"]], 10 * runs)
    target = f"at most twice the {click * 1000:.0f} ms of `import click`"
    yield Figure("`quizgen --help`", f"{ours * 1000:.0f} ms", target, ours <= 2 * click)


def scale(folder: Path, runs: int) -> Iterator[Figure]:
    peak = megabytes(large := build_command(folder, 10 * CLASS, "canvas"))
    few, many = in_turns([build_command(folder, CLASS, "canvas"), large], runs, [[folder / "release"]] * 2)
    measured = f"{many:.1f} s, which is {many / few:.1f}× the time for {CLASS}"
    yield Figure(f"Canvas, {10 * CLASS:,} students", measured, "at most 11×", many <= 11 * few)
    yield Figure("its peak memory", f"{peak:.0f} MB", "under 500 MB", peak < 500)
