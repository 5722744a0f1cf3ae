"""Run the benchmarks, and print their figures as a Markdown table."""

from __future__ import annotations

import compileall
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import quizgen
from benchmarks import commands, course, marking, programs, scans, service, side_by_side, study_simulation

BENCHMARKS = {
    one.__name__: one
    for one in (
        commands.canvas,
        commands.pdf,
        commands.grade,
        commands.start,
        commands.scale,
        programs.code,
        scans.papers,
        scans.scan,
        service.load,
        service.crash,
        marking.marking,
        course.gradebook,
        study_simulation.study,
    )
}
_VERDICTS = {True: "met", False: "**missed**", None: ""}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True, help="A time is the median of so many.")
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another install's quizgen command.")
def main(names: tuple[str, ...], runs: int, against: Path | None) -> None:
    """Run the named benchmarks, or all of them. With --against, compare the two installs and run only those named."""
    # pip compiles what it installs, the peers included, but not an editable install.
    compileall.compile_dir(Path(quizgen.__file__).parent, quiet=1)
    click.echo("| work | measured | target | |\n|---|---|---|---|")
    chosen = [partial(side_by_side.against, against.absolute())] if against else []
    for benchmark in (*chosen, *(BENCHMARKS[name] for name in names or (() if against else BENCHMARKS))):
        with TemporaryDirectory() as folder:
            for figure in benchmark(Path(folder), runs):
                click.echo(f"| {figure.work} | {figure.measured} | {figure.target} | {_VERDICTS[figure.is_met]} |")


main()
