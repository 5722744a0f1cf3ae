"""Commands for a whole course."""

from __future__ import annotations

import time
from pathlib import Path

import click

from quizgen.cli.options import PATH, plugin_option

_folder = click.argument("folder", type=PATH, default=".")
_FILES = {
    "gradebook.csv": "every score, category, total and letter",
    "canvas.csv": "for Canvas's gradebook to import",
    "moodle.csv": "for Moodle's",
    "report.html": "the grades and the class's mistakes",
    "mistakes.csv": "how many students have each mistake open, by week",
    "review-poll.yaml": 'a poll on the commonest, for "quizgen poll export"',
    "review-sheet.yaml": 'a review sheet on them, for "quizgen build"',
}


@click.group("course")
def course_command() -> None:
    """Build a course's assignments, and write its gradebook.

    \b
    Example:
      quizgen course build my-course
    """


@course_command.command("build")
@_folder
@click.option("--amend", is_flag=True, help="Accept changes of wording and points in exams that were built before.")
@plugin_option
def build_command(folder: Path, amend: bool) -> None:
    """Check the course in FOLDER, and build or extend each assignment in output/NAME for its roster.

    Nobody's paper changes. A dropped student's work is kept, and is back if they return.

    \b
    Example:
      quizgen course build
    """
    from quizgen.folders.course_building import build_course
    from quizgen.folders.course_files import load_course_folder
    from quizgen.grading.results import counted

    course = load_course_folder(folder)
    outcomes, has_failed = build_course(course, amend=amend), False
    click.echo(f"{course.course.title}: {counted(len(course.change.students), 'student')}.")
    for line in (*course.change.describe(), *(f"Note: {note}" for note in course.notes)):
        click.echo(line)
    for built in outcomes:
        click.echo(f"{built.name}: {built.outcome}.")
        for note in built.notes:
            click.echo(f"  Note: {note}")
        if built.error:
            click.echo(f"  {built.error} {built.error.command_hint}".rstrip(), err=True)
            has_failed = True
    if has_failed:
        raise click.exceptions.Exit(1)


@course_command.command("grades")
@_folder
@plugin_option
def grades_command(folder: Path) -> None:
    """Write the gradebook of the course in FOLDER to output/gradebook/.

    It takes what "quizgen grade" and "quizgen scan" have recorded in output/NAME, each poll's results.csv there, and
    the tables of scores.

    \b
    Example:
      quizgen course grades
    """
    from quizgen.folders.course_files import load_course_folder
    from quizgen.folders.course_grading import grade_course_folder
    from quizgen.grading.results import counted

    course = load_course_folder(folder)
    graded = grade_course_folder(course, time.time())
    waiting = sum(row.final is None for row in graded.grades.students)
    remark = f" {waiting:,} with an answer that waits for a person, and so no final grade." if waiting else ""
    click.echo(f"Graded {counted(len(graded.grades.students), 'student')}.{remark}")
    if len(course.change.added) < len(course.change.students):
        for line in course.change.describe():
            click.echo(line)
    for name in graded.files:
        click.echo(f"  {graded.folder / name}: {_FILES[name]}")
    for note in graded.notes:
        click.echo(f"Note: {note}")
