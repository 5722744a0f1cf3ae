"""Commands that talk to a Canvas course."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli.options import PATH

if TYPE_CHECKING:
    from quizgen.targets.canvas.api.client import Course
    from quizgen.targets.canvas.api.posting import Posting

_ID = click.IntRange(1)
_course_option = click.option(
    "--course",
    type=_ID,
    required=True,
    envvar="CANVAS_COURSE",
    metavar="ID",
    help="The number after /courses/ in the course's address. By default CANVAS_COURSE.",
)


def _on_a_release(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--wait", type=click.IntRange(0), default=1800, metavar="SECONDS", help="For Canvas's job. By default 1800."
        ),
        click.option("--quiz", type=_ID, metavar="ID", help="The quiz, if it was renamed or imported twice."),
        _course_option,
        click.argument("folder", type=PATH, metavar="RELEASE"),
    ):
        command = option(command)
    return command


def _connected(number: int, wait: int = 0) -> AbstractContextManager[Course]:
    from quizgen.targets.canvas.api.client import connected
    from quizgen.targets.canvas.api.site import site_from

    return connected(site_from(os.environ), number, wait)


def _note(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)


@click.group("canvas")
def canvas_command() -> None:
    """Pull a roster, push a quiz, pull its responses and post grades.

    CANVAS_URL holds your site's address and CANVAS_TOKEN an access token. Every command is safe to repeat.

    \b
    Example:
      export CANVAS_URL=https://canvas.example.edu
      read -rs CANVAS_TOKEN && export CANVAS_TOKEN
      quizgen canvas push output/lecture16 --course 1234
    """


@canvas_command.command("roster")
@_course_option
@click.option("--out", type=PATH, default="roster.csv", metavar="FILE", help="By default roster.csv.")
def roster_command(course: int, out: Path) -> None:
    """Write the course's students as a roster.

    If the file exists, its ids, rooms, extra time and large print are kept.

    \b
    Example:
      quizgen canvas roster --course 1234 --out roster.csv
    """
    from quizgen.grading.results import counted
    from quizgen.targets.canvas.api.students import pull_roster

    with _connected(course) as canvas:
        size, notes = pull_roster(canvas, out)
    _note(notes)
    click.echo(f"Wrote {counted(size, 'student')} to {out}. Fill in time_factor for those with extra time.")


@canvas_command.command("push")
@_on_a_release
@click.option("--time-only", is_flag=True, help="Set extra time and leave the questions, as on a published quiz.")
def push_command(folder: Path, course: int, quiz: int | None, wait: int, time_only: bool) -> None:
    """Import RELEASE as an unpublished quiz, with students' extra time.

    Pushing again updates the same quiz.

    \b
    Example:
      quizgen canvas push output/lecture16 --course 1234
    """
    from quizgen.releases.storage import load_release
    from quizgen.targets.canvas.api.extra_time import give_extra_time
    from quizgen.targets.canvas.api.pushing import push
    from quizgen.targets.canvas.api.quizzes import the_quiz

    release = load_release(folder)
    with _connected(course, wait) as canvas:
        if time_only:
            found = the_quiz(canvas, release, quiz)
        else:
            click.echo("Waiting for Canvas to import the quiz.", err=True)
            found, is_new, warnings = push(canvas, release, quiz)
            _note(warnings)
            page = canvas.page_for(f"quizzes/{found.id}")
            click.echo(f'{"Created" if is_new else "Updated"} "{release.title}", unpublished: {page}')
        minutes, notes = give_extra_time(canvas, release, found)
    _note(notes)
    given = ", ".join(f"{student} {extra} min" for student, extra in minutes.items())
    click.echo(f"Extra time: {given or 'nobody'}.")


@canvas_command.command("pull")
@_on_a_release
def pull_command(folder: Path, course: int, quiz: int | None, wait: int) -> None:
    """Add the quiz's responses to RELEASE's records, and grade them.

    \b
    Example:
      quizgen canvas pull output/lecture16 --course 1234
    """
    from quizgen.cli.grading import summarise
    from quizgen.files import write_atomically
    from quizgen.folders.changes import GRADES, RECORDS
    from quizgen.folders.grading import grade_folder
    from quizgen.releases.storage import load_release, locked
    from quizgen.targets.canvas.api.pulling import pull

    release = load_release(folder)
    with _connected(course, wait) as canvas:
        name, content = pull(canvas, release, quiz)
    with locked(folder):
        write_atomically(report := (folder / RECORDS).with_name(name), content)
        grades = grade_folder(folder, [report])
    _note(grades.notes)
    summarise(folder, grades)
    click.echo(f"Wrote {report} and {folder / GRADES}. Start with report.html.")


@canvas_command.command("post")
@_on_a_release
@click.option("--assignment", type=_ID, metavar="ID", help="Post here and not to the quiz, as for a paper exam.")
@click.option("--scale", is_flag=True, help="Scale the scores to the assignment's points.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and post nothing.")
def post_command(
    folder: Path, course: int, quiz: int | None, wait: int, assignment: int | None, scale: bool, dry_run: bool
) -> None:
    """Post RELEASE's final scores to the gradebook.

    An excused student is marked excused. Nothing is sent for one who is absent or waits on review.

    \b
    Example:
      quizgen canvas post output/lecture16 --course 1234 --dry-run
    """
    if quiz and assignment:
        raise click.UsageError("Give --quiz or --assignment, not both.")
    from quizgen.errors import Place, QuizgenError
    from quizgen.folders.grading import open_gradebook
    from quizgen.grading.results import amount, counted
    from quizgen.releases.labels import listed
    from quizgen.targets.canvas.api.posting import UNKNOWN, plan, post

    book = open_gradebook(folder)
    if not book.records.imports and not book.records.corrections:
        raise QuizgenError('nothing is graded yet. Run "quizgen canvas pull" or "quizgen grade".', Place(str(folder)))
    with _connected(course, wait) as canvas:
        target, postings = plan(canvas, book.release, book.grades, quiz, assignment, scale=scale)
        _show(postings)
        if not dry_run:
            post(canvas, target, postings)
        where = f'"{canvas.site.quoted(target.name)}", out of {amount(target.points_possible)}'
    count = counted(sum(not posting.held for posting in postings), "grade")
    click.echo(f"Would post {count} to {where}. Nothing was posted." if dry_run else f"Posted {count} to {where}.")
    if kept := [posting.student.id for posting in postings if posting.before and not posting.grade]:
        _note([f"Canvas still holds its own grade for {listed(kept)}, who have no final score here."])
    if lost := [posting.student.id for posting in postings if posting.held == UNKNOWN]:
        raise QuizgenError(
            f"no grade can be posted for {listed(lost)}, whose {UNKNOWN}. "
            'If they are enrolled, update the roster with "quizgen canvas roster" and build again.'
        )


def _show(postings: Sequence[Posting]) -> None:
    rows = [("student", "name", "on Canvas", "quizgen", "")]
    rows += [
        (one.student.id, one.student.name, one.before or "-", one.grade or "-", one.held and f"not sent: {one.held}")
        for one in postings
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
