"""Commands for a first look."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli.options import PATH


def _point_to(out: Path, *files: tuple[str, str]) -> None:
    for name, content in files:
        click.echo(f"  {out}/{name:<25} {content}")


@click.command("demo")
@click.option("--out", type=PATH, default=Path("output", "demo"), metavar="DIR", help="By default output/demo.")
def demo_command(out: Path) -> None:
    """Build the lecture exam for a fictional class, for every target, and grade sample answers and scans.

    \b
    Example:
      quizgen demo --out my-demo
    """
    from quizgen.scaffold import run_demo, run_scan_demo
    from quizgen.scanning import HOW_TO_INSTALL, is_installed

    run_demo(out)
    click.echo("Built and graded an exam for a fictional class. Have a look at:")
    _point_to(
        out,
        ("students/pdf/", "each student's own paper"),
        ("instructor/", "the Canvas zip, the Gradescope files, print files and solutions"),
        ("sample/", "the roster and the answers that were graded"),
        ("grades/scores.csv", "the scores"),
        ("grades/report.html", "the class report, with the mistakes that were made"),
        ("polls/", "the lecture's polls"),
    )
    if is_installed():
        scanned = run_scan_demo(out / "paper")
        click.echo(f"Some of them sat it on paper too, and {scanned.pages} simulated scans were read and graded:")
        _point_to(
            out,
            ("paper/scans/", "the copier's PDF and the photos"),
            ("paper/grades/review.html", "the pictures for a person to confirm"),
            ("paper/grades/feedback/", "each student's own pages, with their marks"),
        )
    else:
        click.echo(f"To see scanned papers being graded too, install the scan extra. {HOW_TO_INSTALL}")
    click.echo('Next, start your own course with "quizgen init my-course".')


@click.command("init")
@click.argument("folder", type=PATH, metavar="DIR")
def init_command(folder: Path) -> None:
    """Start a course folder with a course file, a roster, a question, an exam and a poll to edit.

    \b
    Example:
      quizgen init my-course
    """
    import shlex

    from quizgen.scaffold import start_course

    for path in start_course(folder):
        click.echo(f"Wrote {path}")
    click.echo(
        f"\nNext:\n  cd {shlex.quote(str(folder))}\n  quizgen preview questions/test-set\n  quizgen check exam.yaml"
    )
    click.echo("  quizgen course build")
