"""`quizgen grade`."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli.options import PATH

if TYPE_CHECKING:
    from quizgen.grading.records import AttemptRule
    from quizgen.grading.results import Grades


@click.command("grade")
@click.argument("release", type=PATH)
@click.argument("responses", nargs=-1, type=PATH)
@click.option(
    "--attempts",
    type=click.Choice(["last", "first", "highest"]),
    help="Which of a student's attempts counts; remembered.  [default: last]",
)
@click.option("--paper", default="", metavar="VERSION", help="The version that the students in these files took.")
@click.option("--column", default="", metavar="TITLE", help='The heading in canvas.csv, such as "Exam 2 (4711)".')
def grade_command(
    release: Path, responses: tuple[Path, ...], attempts: AttemptRule | None, paper: str, column: str
) -> None:
    """Mark response files and write RELEASE/grades/.

    Files add to those imported before, and with none the release is graded again. CSV and xlsx files from the
    platforms and in quizgen's own layouts are recognised by their headers. One with the columns
    student,question,part,score (and comment, if you like) gives scores.

    A folder or a zip holds programs and uploads: STUDENT.py, STUDENT.ipynb, STUDENT/..., or the submissions that
    Canvas or Gradescope downloads.

    \b
    Example:
      quizgen grade output/lecture16 answers.csv
    """
    from quizgen.folders.changes import GRADES
    from quizgen.folders.grading import grade_folder

    grades = grade_folder(release, responses, attempts=attempts, paper=paper, column=column)
    for note in grades.notes:
        click.echo(f"Note: {note}", err=True)
    summarise(release, grades)
    click.echo(f"Wrote {release / GRADES}. Start with report.html.")


def summarise(release: Path, grades: Grades) -> None:
    from quizgen.folders.changes import GRADES, PICTURE_REVIEW
    from quizgen.grading.results import counted

    statuses: Counter[str] = Counter(result.status for result in grades.students)
    words = {"final": "final", "review": "waiting on review", "absent": "absent", "excused": "excused"}
    counts = ", ".join(f"{statuses[status]:,} {word}" for status, word in words.items() if statuses[status])
    click.echo(f"{counted(len(grades.students), 'student')}{counts and ': '}{counts}.")
    if grades.review:
        unknown = sum(len(item.students) for item in grades.review if not item.question)
        among = f", with {counted(unknown, 'unknown student')}" if unknown else ""
        file, how = release / GRADES / "review.csv", f"Fill in {release / GRADES / 'review.csv'}"
        if any(item.pictures for item in grades.review):
            file, how = Path("decisions.csv"), f"Open {release / GRADES / PICTURE_REVIEW}, save your decisions"
        click.echo(f"To review: {counted(len(grades.review), 'item')}{among}. {how}, then run:")
        click.echo(f"  quizgen override {release} --review {file}")
