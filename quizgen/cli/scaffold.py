"""Commands for a first look."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli.options import PATH


def _point_to(out: Path, *files: tuple[str, str]) -> None:
    for name, content in files:
        click.echo(f"  {out}/{name:<34} {content}")


@click.command("demo")
@click.option("--out", type=PATH, default=Path("output", "demo"), metavar="DIR", help="By default output/demo.")
@click.option("--serve", is_flag=True, help="Then host the course on this machine, and open it in the browser.")
def demo_command(out: Path, serve: bool) -> None:
    """Run a short term for a fictional class: homework, a poll, an exam for every target, and the gradebook.

    \b
    Examples:
      quizgen demo --out my-demo
      quizgen demo --serve
    """
    from quizgen.demo import run_demo
    from quizgen.scanning import HOW_TO_INSTALL, is_installed

    run_demo(out)
    if serve:
        _serve_demo(out)
        return
    click.echo("A fictional class has done two homework sheets, a poll, a midterm and a project. Have a look at:")
    _point_to(
        out,
        ("course.yaml", "the term"),
        ("output/gradebook/report.html", "the grades, and the class's mistakes by week"),
        ("output/midterm/students/pdf/", "each student's own paper"),
        ("output/midterm/instructor/", "the files for Canvas, Gradescope, Moodle and the printer"),
        ("output/midterm/grades/report.html", "the exam's report"),
        ("output/lecture16/", "the lecture's polls"),
    )
    if (out / "scans").exists():
        _point_to(out, ("output/midterm/grades/review.html", "answers from simulated scans, for a person to confirm"))
    elif not is_installed():
        click.echo(f"To see scanned papers being graded too, install the scan extra. {HOW_TO_INSTALL}")
    click.echo('Add --serve to open it in the browser. Start your own course with "quizgen init my-course".')


def _serve_demo(out: Path) -> None:
    import threading
    import webbrowser

    from quizgen.demo import serve_demo

    def announce(instructor: str, student: str) -> None:
        click.echo(f"Sign in as the instructor: {instructor}")
        click.echo(f"Sign in as a student, in a private window: {student}\nStop with Ctrl-C.")
        # A browser that runs in the terminal would hold up the server that it waits for.
        threading.Thread(target=webbrowser.open, args=[instructor], daemon=True).start()

    serve_demo(out, announce)


@click.command("init")
@click.argument("folder", type=PATH, metavar="DIR")
@click.option(
    "--whole-term", is_flag=True, help="Fill the course file with 16 weeks of shipped homework, polls and exams."
)
def init_command(folder: Path, whole_term: bool) -> None:
    """Start a course folder with a course file, a roster, a question, an exam and a poll to edit.

    \b
    Example:
      quizgen init my-course
    """
    import shlex

    from quizgen.scaffold import start_course

    for path in start_course(folder, whole_term=whole_term):
        click.echo(f"Wrote {path}")
    click.echo(
        f"\nNext:\n  cd {shlex.quote(str(folder))}\n  quizgen preview questions/test-set\n  quizgen check exam.yaml"
    )
    click.echo("  quizgen course build")
