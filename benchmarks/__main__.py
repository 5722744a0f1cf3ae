"""Run the benchmarks, and print their figures as a Markdown table."""

from __future__ import annotations

import compileall
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import quizgen
from benchmarks import commands, course, homework, marking, programs, scans, service, study_simulation, term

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
        term.term,
        course.gradebook,
        homework.deadline,
        study_simulation.study,
    )
}
_VERDICTS = {True: "met", False: "**missed**", None: ""}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True, help="A time is the median of so many.")
def main(names: tuple[str, ...], runs: int) -> None:
    """Run the named benchmarks, or all of them."""
    # pip compiles what it installs, the peers included, but not an editable install.
    compileall.compile_dir(Path(quizgen.__file__).parent, quiet=1)
    click.echo("| work | measured | target | |\n|---|---|---|---|")
    for benchmark in (BENCHMARKS[name] for name in names or BENCHMARKS):
        with TemporaryDirectory() as folder:
            for figure in benchmark(Path(folder), runs):
                click.echo(f"| {figure.work} | {figure.measured} | {figure.target} | {_VERDICTS[figure.is_met]} |")


main()
