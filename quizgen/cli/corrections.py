"""`quizgen override` and `rekey`."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from quizgen.cli.grading import summarise
from quizgen.cli.options import PATH, plugin_option
from quizgen.files import read_bytes
from quizgen.folders.grading import correct_folder, login
from quizgen.grading.correction import Correction
from quizgen.grading.corrections import offered_corrections
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput
from quizgen.grading.results import StudentResult, amount, counted
from quizgen.grading.review import parse_review
from quizgen.releases.corrections import needs_amending, parts_with_new_keys
from quizgen.releases.sources import current_exam
from quizgen.tables.reading import MAX_TABLE_BYTES
from quizgen.workflows.correct import Change, Corrected, Ruling, correct_grades, rekey_grades
from quizgen.workflows.grade import Gradebook


def _recorded(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--dry-run", is_flag=True, help="Show whose score would change, and record nothing."),
        click.option("--keep-higher", is_flag=True, help="Let no score fall."),
        click.option("--who", metavar="NAME", help="Who decided.  [default: your login]"),
        click.option(
            "--why",
            default="",
            metavar="TEXT",
            help="The reason, for the record and for the students whom it concerns.",
        ),
    ):
        command = option(command)
    return command


def _flags(names: Iterable[str]) -> str:
    return ", ".join(f"--{name.replace('_', '-')}" for name in names)


def _actions(command: Callable[..., None]) -> Callable[..., None]:
    for name, correction in reversed(offered_corrections().items()):
        offer = correction.offer
        value: dict[str, Any] = (
            {"type": offer.value_type, "metavar": offer.value.upper()} if offer.value else {"is_flag": True}
        )
        command = click.option(_flags([name]), help=f"{offer.title}.", **value)(command)
    return command


@click.command("override")
@click.argument("release", type=PATH)
@click.option("--review", type=PATH, metavar="FILE", help="Record the decisions in a filled-in review.csv.")
@_actions
@click.option("--student", metavar="ID", help="Any id, login or email on the roster.")
@click.option("--question", metavar="ID", help="As in marks.csv.")
@click.option("--part", metavar="ID", help="Without it, the whole question.")
@click.option("--variant", metavar="ID", help='One variant only. With --accept, "all" means every one.')
@click.option("--credit", type=click.FloatRange(0, 1), metavar="SHARE", help="For --accept and --mistake.")
@click.option("--prefer", type=click.Choice(["own", "row"]), help="For --respondent: which answers count first.")
@_recorded
def override_command(release: Path, who: str | None, why: str, keep_higher: bool, dry_run: bool, **given: Any) -> None:
    """Record a correction, show whose score it changes, and grade again.

    \b
    Examples:
      quizgen override output/lecture16 --review output/lecture16/grades/review.csv
      quizgen override output/lecture16 --student s01 --question vc/rays --score 1 --why "Regrade"
      quizgen override output/lecture16 --question vc/rays --drop --dry-run
      quizgen override output/lecture16 --student s01 --adjust -2 --why "Late"
      quizgen override output/lecture16 --curve mean=75% --dry-run
    """
    given = {name: value for name, value in given.items() if value is not None and value is not False}
    name, ruling = _action(given), _ruling(who, why, keep_higher)

    def make(corrector: Corrector) -> Sequence[Correction]:
        value = given.pop(name)
        if name == "review":
            return parse_review(corrector, read_bytes(value, MAX_TABLE_BYTES), str(value))
        own = {"text" if isinstance(value, str) else "number": value}
        return [offered_corrections()[name].create(corrector, CorrectionInput(**given, **own))]

    outcome = correct_folder(release, lambda book: correct_grades(book, make, ruling), dry_run=dry_run)
    made = outcome.made
    first = len(outcome.after.records.corrections) - len(made) + 1
    for number, correction in enumerate(made, first):
        click.echo(f"Correction {number}: {correction.summary}.")
    if not made:
        click.echo("The file holds no new decision. Fill in score, read_as or belongs_to.")
    _show(release, outcome, dry_run)


def _action(given: dict[str, object]) -> str:
    """Return the one action among the options, having checked the others against it."""
    offers = {name: correction.offer for name, correction in offered_corrections().items()}
    names = [name for name in ("review", *offers) if name in given]
    if len(names) != 1:
        raise click.UsageError(f"Give exactly one of {_flags(names or ('review', *offers))}.")
    needs, takes = (offer.required, offer.optional) if (offer := offers.get(names[0])) else ((), ())
    if missing := [name for name in needs if given.get(name, "") == ""]:
        raise click.UsageError(f"{_flags(names)} needs {_flags(missing)}.")
    if extra := [name for name in given if name not in (*names, *needs, *takes)]:
        raise click.UsageError(f"{_flags(names)} does not take {_flags(extra)}.")
    if "part" in given and "question" not in given:
        raise click.UsageError("--part needs --question.")
    return names[0]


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
    ruling = _ruling(who, why, keep_higher)

    def rekey(book: Gradebook) -> Corrected:
        return rekey_grades(book, current_exam(book.release, release, exam, banks), ruling)

    outcome = correct_folder(release, rekey, dry_run=dry_run)
    old, new = outcome.before.release, outcome.after.release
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
    if not dry_run and needs_amending(new):
        click.echo('The wording has changed too. "quizgen build --amend" puts that on the papers.')
    if new.targets and not dry_run:
        click.echo('Exported files keep the old keys until you run "quizgen build" into this folder again.')


def _ruling(who: str | None, why: str, keep_higher: bool) -> Ruling:
    if not (who := who or login()):
        raise click.UsageError("Say who you are with --who.")
    return Ruling(who, why, time.time(), keep_higher)


def _total(result: StudentResult | None) -> str:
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


def _show(release: Path, outcome: Corrected, dry_run: bool) -> None:
    rows = [("student", "name", "before", "after", "change"), *map(_change_cells, outcome.changes)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if outcome.changes else ():
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    click.echo(f"{counted(len(outcome.changes), 'score')} {'would change' if dry_run else 'changed'}.")
    if dry_run:
        click.echo("Nothing was recorded.")
    elif outcome.after.records.imports:
        summarise(release, outcome.after.grades)
