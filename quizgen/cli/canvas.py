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
        click.option("--new-quizzes", is_flag=True, help="Use New Quizzes in place of Classic Quizzes."),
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
@click.option("--per-version", is_flag=True, help="Make a Classic Quiz for each version, assigned to its students.")
@click.option(
    "--time-only", is_flag=True, help="Set extra time and assign versions, but leave the questions, as when published."
)
def push_command(
    folder: Path, course: int, quiz: int | None, new_quizzes: bool, wait: int, per_version: bool, time_only: bool
) -> None:
    """Put RELEASE on Canvas, unpublished, with students' extra time.

    Pushing again updates the same quiz. With --new-quizzes, each version is a quiz of its own.

    \b
    Example:
      quizgen canvas push output/lecture16 --course 1234
    """
    if new_quizzes and quiz and not time_only:
        raise click.UsageError("A push finds its New Quizzes by itself. Give --quiz only with --time-only.")
    from quizgen.releases.storage import load_release
    from quizgen.targets.canvas.api.extra_time import seat_students
    from quizgen.targets.canvas.api.new_pushing import push_new_quizzes
    from quizgen.targets.canvas.api.pushing import push
    from quizgen.targets.canvas.api.quizzes import the_quizzes
    from quizgen.targets.canvas.groups import quiz_title

    release = load_release(folder)
    with _connected(course, wait) as canvas:
        found = the_quizzes(canvas, release, quiz, only_new=new_quizzes) if time_only else []
        if not time_only:
            click.echo("Waiting for Canvas to import the quiz.", err=True)
            for placed, is_new, warnings in (
                push_new_quizzes(canvas, release)
                if new_quizzes
                else push(canvas, release, quiz, per_version=per_version)
            ):
                found.append(placed)
                _note(warnings)
                title = quiz_title(release, placed.version)
                click.echo(f'{"Created" if is_new else "Updated"} "{title}", unpublished: {placed.page(canvas)}')
        minutes, notes = seat_students(canvas, release, found)
    _note(notes)
    given = ", ".join(f"{student} {extra} min" for student, extra in minutes.items())
    click.echo(f"Extra time: {given or 'nobody'}.")


@canvas_command.command("pull")
@_on_a_release
def pull_command(folder: Path, course: int, quiz: int | None, new_quizzes: bool, wait: int) -> None:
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
    from quizgen.targets.canvas.api.quizzes import the_quizzes

    release = load_release(folder)
    with _connected(course, wait) as canvas:
        pulled = pull(canvas, release, the_quizzes(canvas, release, quiz, only_new=new_quizzes))
    with locked(folder):
        reports = [(folder / RECORDS).with_name(name) for name in pulled]
        for report in reports:
            write_atomically(report, pulled[report.name])
        grades = grade_folder(folder, reports)
    _note(grades.notes)
    summarise(folder, grades)
    click.echo(f"Wrote {', '.join(map(str, reports))} and {folder / GRADES}. Start with report.html.")


@canvas_command.command("post")
@_on_a_release
@click.option("--assignment", type=_ID, metavar="ID", help="Post here and not to the quiz, as for a paper exam.")
@click.option("--scale", is_flag=True, help="Scale the scores to the assignment's points.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and post nothing.")
def post_command(
    folder: Path,
    course: int,
    quiz: int | None,
    new_quizzes: bool,
    wait: int,
    assignment: int | None,
    scale: bool,
    dry_run: bool,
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
    from quizgen.targets.canvas.api.posting import UNKNOWN, columns_of, plan, post
    from quizgen.targets.canvas.api.quizzes import the_quizzes

    book = open_gradebook(folder)
    if not book.records.imports and not book.records.corrections:
        raise QuizgenError('nothing is graded yet. Run "quizgen canvas pull" or "quizgen grade".', Place(str(folder)))
    with _connected(course, wait) as canvas:
        if assignment:
            columns = {"": assignment}
        else:
            columns = columns_of(
                the_quizzes(canvas, book.release, quiz, only_new=new_quizzes, advice="Give an --assignment")
            )
        planned = plan(canvas, book.release, book.grades, columns, scale=scale)
        for target, own in planned:
            _show(own)
            if not dry_run:
                post(canvas, target, own)
            where = f'"{canvas.site.quoted(target.name)}", out of {amount(target.points_possible)}'
            count = counted(sum(not posting.held for posting in own), "grade")
            click.echo(
                f"Would post {count} to {where}. Nothing was posted." if dry_run else f"Posted {count} to {where}."
            )
            if target.post_manually and not dry_run:
                _note([f'Students see no grade for {where} until you choose "Post grades" in its gradebook column.'])
    postings = [posting for _, own in planned for posting in own]
    if "" not in columns and (
        others := [student.id for student in book.release.students if student.paper not in columns]
    ):
        _note([f"Nothing was sent for {listed(others)}, whose version has no quiz among these."])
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
        (
            posting.student.id,
            posting.student.name,
            posting.before or "-",
            posting.grade or "-",
            posting.held and f"not sent: {posting.held}",
        )
        for posting in postings
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
