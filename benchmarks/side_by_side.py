"""This checkout beside another install of quizgen, on the same class and the same answers."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from benchmarks import classes, peers
from benchmarks.commands import CLASS, build_command
from benchmarks.measuring import QUIZGEN, Command, Figure, in_turns, run, seconds
from quizgen.releases.storage import load_release


def _faster(work: str, ours: float, theirs: float, factor: float) -> Figure:
    measured = f"{ours:.1f} s against {theirs:.1f} s, {theirs / ours:.2f}× as fast"
    return Figure(work, measured, f"at least {factor:g}×", theirs >= factor * ours)


def _smaller(work: str, releases: list[Path]) -> Figure:
    ours, theirs = ((one / "release.json").stat().st_size / 10**6 for one in releases)
    return Figure(
        work, f"{ours:.1f} MB against {theirs:.1f} MB, {ours / theirs:.0%}", "at most 50%", 2 * ours <= theirs
    )


def against(other: Path, folder: Path, runs: int) -> Iterator[Figure]:
    sides = [(QUIZGEN, folder / "ours"), (other, folder / "theirs")]
    releases = [side / "release" for _, side in sides]
    for _, side in sides:
        side.mkdir()

    builds: list[Command] = [[program, *build_command(side, CLASS, "canvas")[1:]] for program, side in sides]
    # text2qti is given the items of a first build. The other install gets one too, so that neither starts cold.
    for build in builds:
        run(build)
    text2qti = peers.text2qti(load_release(releases[0]), folder)
    ours, theirs, peer = in_turns([*builds, text2qti], runs, [*([one] for one in releases), []])
    yield _faster(f"Canvas, {CLASS} students × 10 questions", ours, theirs, 1.5)
    yield _faster("the same against text2qti", ours, peer, 3)
    yield _smaller("its release.json", releases)

    grades: list[Command] = []
    for (program, side), release in zip(sides, releases, strict=True):
        seconds([program, *build_command(side, 1000, "html", classes.typed_exam(side))[1:]], 1, without=[release])
        grades.append([program, "grade", release, classes.responses(release)])
    ours, theirs = in_turns(grades, runs, [[one / "grades", one / "records"] for one in releases])
    yield _faster("grade 1,000 students × 20 typed answers, with feedback pages", ours, theirs, 2)
    yield _smaller("its release.json", releases)
