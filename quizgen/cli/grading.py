"""`quizgen grade`, `override` and `rekey`."""

from __future__ import annotations

import getpass
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli.options import PATH, plugin_option

if TYPE_CHECKING:
    from quizgen.grading.corrections import Change, Corrector, Outcome
    from quizgen.grading.records import AttemptRule, Correction
    from quizgen.grading.results import Grades, StudentResult

# For each kind of correction: the options that it needs, and those that it may take.
_ACTIONS = {
    "score": ("student question", "part"),
    "accept": ("question", "part variant student credit"),
    "mistake": ("question credit", "part"),
    "drop": ("question", "part variant"),
    "full_credit": ("question", "part variant"),
    "excuse": ("student", "question part"),
    "paper": ("student", ""),
    "respondent": ("student", ""),
    "ignore": ("", ""),
    "review": ("", ""),
    "forget": ("", ""),
    "undo": ("", ""),
}


def _recorded(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--dry-run", is_flag=True, help="Show whose score would change, and record nothing."),
        click.option("--keep-higher", is_flag=True, help="Let no score fall."),
        click.option("--who", metavar="NAME", help="Who decided.  [default: your login]"),
        click.option("--why", "--reason", default="", metavar="TEXT", help="The reason, for the record."),
    ):
        command = option(command)
    return command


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

    Files add to those imported before, and with none the release is graded again. CSV and xlsx files from Canvas,
    from Gradescope and in quizgen's own layouts are recognised by their headers.

    \b
    Example:
      quizgen grade output/lecture16 answers.csv
    """
    from quizgen.grading.folder import GRADES, grade_folder

    grades = grade_folder(release, responses, attempts=attempts, paper=paper, column=column)
    for note in grades.notes:
        click.echo(f"Note: {note}", err=True)
    _summarise(release, grades)
    click.echo(f"Wrote {release / GRADES}. Start with report.html.")


@click.command("override")
@click.argument("release", type=PATH)
@click.option("--review", type=PATH, metavar="FILE", help="Record the decisions in a filled-in review.csv.")
@click.option("--score", type=float, metavar="POINTS", help="Set one student's points for a question or part.")
@click.option("--accept", metavar="ANSWER", help="Accept a further answer to a part.")
@click.option("--mistake", metavar="NAME", help="Change the credit for a mistake.")
@click.option("--drop", is_flag=True, help="Take a question or part out of every score and maximum.")
@click.option("--full-credit", is_flag=True, help="Give everyone a question's or part's points.")
@click.option("--excuse", is_flag=True, help="Excuse a student from the exam, or from one question.")
@click.option("--paper", metavar="LABEL", help="Say which version or spare paper a student took.")
@click.option("--respondent", metavar="ID", help="Give the rows under an unknown id to a student.")
@click.option("--ignore", metavar="ID", help="Leave out the rows under an unknown id.")
@click.option("--forget", metavar="FILE", help="Withdraw an imported file.")
@click.option("--undo", type=int, metavar="N", help="Undo a correction, by its number in corrections.csv.")
@click.option("--student", metavar="ID", help="Any id, login or email on the roster.")
@click.option("--question", metavar="ID", help="As in marks.csv.")
@click.option("--part", metavar="ID", help="Without it, the whole question.")
@click.option("--variant", metavar="ID", help='One variant only. With --accept, "all" means every one.')
@click.option("--credit", type=click.FloatRange(0, 1), metavar="SHARE", help="For --accept and --mistake.")
@_recorded
def override_command(release: Path, who: str | None, why: str, keep_higher: bool, dry_run: bool, **given: Any) -> None:
    """Record a correction, show whose score it changes, and grade again.

    \b
    Examples:
      quizgen override output/lecture16 --review output/lecture16/grades/review.csv
      quizgen override output/lecture16 --student s01 --question vc/rays --score 1 --why "Regrade"
      quizgen override output/lecture16 --question vc/rays --drop --dry-run
    """
    given = {name: value for name, value in given.items() if value is not None and value is not False}
    action = _action(given)
    from quizgen.grading.folder import override

    made, outcome = override(
        release,
        lambda corrector: _corrections(corrector, action, given),
        who=who or _login(),
        why=why,
        keep_higher=keep_higher,
        dry_run=dry_run,
    )
    first = len(outcome.records.corrections) - len(made) + 1
    for number, correction in enumerate(made, first):
        click.echo(f"Correction {number}: {correction.summary}.")
    if not made:
        click.echo("The file holds no new decision. Fill in score, read_as or belongs_to.")
    _show(release, outcome, dry_run)


def _action(given: dict[str, Any]) -> str:
    def flags(names: Any) -> str:
        return ", ".join(f"--{name.replace('_', '-')}" for name in names)

    actions = [name for name in _ACTIONS if name in given]
    if len(actions) != 1:
        raise click.UsageError(f"Give exactly one of {flags(actions or _ACTIONS)}.")
    needed, optional = (names.split() for names in _ACTIONS[actions[0]])
    if missing := [name for name in needed if not given.get(name, "") and given.get(name) != 0]:
        raise click.UsageError(f"{flags(actions)} needs {flags(missing)}.")
    if extra := [name for name in given if name not in (*actions, *needed, *optional)]:
        raise click.UsageError(f"{flags(actions)} does not take {flags(extra)}.")
    if "part" in given and "question" not in given:
        raise click.UsageError("--part needs --question.")
    return actions[0]


def _corrections(corrector: Corrector, action: str, given: dict[str, Any]) -> Sequence[Correction]:
    from quizgen.files import read_bytes
    from quizgen.grading.review import parse_review
    from quizgen.releases.tables import MAX_TABLE_BYTES

    value, credit = given[action], given.get("credit", 1)
    student, question, part, variant = (given.get(name, "") for name in ("student", "question", "part", "variant"))
    if action == "review":
        return parse_review(corrector, read_bytes(value, MAX_TABLE_BYTES), str(value))
    make: dict[str, Callable[[], Correction]] = {
        "score": lambda: corrector.score(student, question, part, value),
        "accept": lambda: corrector.accept(question, part, value, variant=variant, student=student, credit=credit),
        "mistake": lambda: corrector.mistake(question, part, value, credit),
        "drop": lambda: corrector.drop(question, part, variant),
        "full_credit": lambda: corrector.full_credit(question, part, variant),
        "excuse": lambda: corrector.excuse(student, question, part),
        "paper": lambda: corrector.paper(student, value),
        "respondent": lambda: corrector.identify(value, student),
        "ignore": lambda: corrector.identify(value, ""),
        "forget": lambda: corrector.forget(value),
        "undo": lambda: corrector.undo(value),
    }
    return [make[action]()]


@click.command("rekey")
@click.argument("release", type=PATH)
@click.option("--exam", type=PATH, metavar="FILE", help="The exam file, if it has moved since the build.")
@click.option("--bank", "banks", multiple=True, type=PATH, metavar="DIR", help="A bank of questions, likewise.")
@plugin_option
@_recorded
def rekey_command(
    release: Path,
    exam: Path | None,
    banks: tuple[Path, ...],
    who: str | None,
    why: str,
    keep_higher: bool,
    dry_run: bool,
) -> None:
    """Compute the keys again from mended question files, and grade again.

    What students saw stays as it was: the text, the options and their order.

    \b
    Example:
      quizgen rekey output/lecture16 --why "The bound lacked a factor of 2" --keep-higher
    """
    from quizgen.grading.folder import rekey
    from quizgen.grading.results import counted
    from quizgen.releases.corrections import parts_with_new_keys, rekeyed

    old, new, outcome = rekey(
        release,
        lambda issued: rekeyed(issued, release, exam, banks),
        who=who or _login(),
        why=why,
        keep_higher=keep_higher,
        dry_run=dry_run,
    )
    if new.variants == old.variants:
        click.echo("No key, mistake or solution has changed. Mend the question file first.")
        return
    changed = Counter(
        f"{variant.slot}:{part}"
        for variant in new.variants.values()
        for part in parts_with_new_keys(old.variants[variant.id], variant)
    )
    for part, count in changed.items():
        click.echo(f"{part} has a new key in {counted(count, 'variant')}.")
    if not changed:
        click.echo("The keys are the same, but tolerances, mistakes or solutions have changed.")
    _show(release, outcome, dry_run)
    if new.targets and not dry_run:
        click.echo('Exported files keep the old keys until you run "quizgen build" into this folder again.')


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise click.UsageError("Say who you are with --who.") from None


def _total(result: StudentResult | None) -> str:
    from quizgen.grading.results import amount

    if result is None or not result.parts:
        return result.status if result else "not listed"
    return f"{amount(round(result.earned, 3))}/{amount(result.max_score)}{' so far' if result.score is None else ''}"


def _change_cells(change: Change) -> tuple[str, ...]:
    before, after = change.before, change.after
    student = next(result.student for result in (after, before) if result)
    gain = (
        f"{round(after.earned - before.earned, 3) + 0:+g}" if before and after and before.parts and after.parts else ""
    )
    return student.id, student.name, _total(before), _total(after), gain


def _show(release: Path, outcome: Outcome, dry_run: bool) -> None:
    from quizgen.grading.results import counted

    rows = [("student", "name", "before", "after", "change"), *map(_change_cells, outcome.changes)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if outcome.changes else ():
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    click.echo(f"{counted(len(outcome.changes), 'score')} {'would change' if dry_run else 'changed'}.")
    if dry_run:
        click.echo("Nothing was recorded.")
    elif outcome.records.imports:
        _summarise(release, outcome.grades)


def _summarise(release: Path, grades: Grades) -> None:
    from quizgen.grading.folder import GRADES
    from quizgen.grading.results import counted

    statuses: Counter[str] = Counter(result.status for result in grades.students)
    words = {"final": "final", "review": "waiting on review", "absent": "absent", "excused": "excused"}
    counts = ", ".join(f"{statuses[status]:,} {word}" for status, word in words.items() if statuses[status])
    click.echo(f"{counted(len(grades.students), 'student')}{counts and ': '}{counts}.")
    if grades.review:
        unknown = sum(item.concern == "student" for item in grades.review)
        among = f", with {counted(unknown, 'unknown student')}" if unknown else ""
        file = release / GRADES / "review.csv"
        click.echo(f"To review: {counted(len(grades.review), 'item')}{among}. Fill in {file}, then run:")
        click.echo(f"  quizgen override {release} --review {file}")
