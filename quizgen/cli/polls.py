"""Commands that export a lecture's polls and score them."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import click

from quizgen.cli.options import PATH, bank_option, plugin_option


@click.group("poll")
def poll_command() -> None:
    """Export polls for a lecture, and score them.

    \b
    Example:
      quizgen poll export polls/lecture16 --to google-forms --to slides
    """


@poll_command.command("export")
@click.argument("names", nargs=-1, required=True, metavar="POLL")
@click.option(
    "--to",
    multiple=True,
    required=True,
    metavar="TARGET",
    help="google-forms, poll-everywhere, kahoot, canvas, slides or markdown.",
)
@click.option("--out", type=PATH, metavar="DIR", help="The poll's folder. By default output/polls/POLL.")
@click.option("--link", metavar="URL", help="Where students answer. The slides show it as a QR code.")
@click.option("--twins/--no-twins", default=None, help="Follow each question by one with fresh numbers.")
@click.option("--skip-unfit/--no-skip-unfit", default=None, help="Leave out the polls that are past a tool's limits.")
@click.option("--seed", help="Repeat a draw. By default the seed is random, and stays with the folder.")
@click.option("--font", multiple=True, type=PATH, metavar="PATH", help="A font file or folder, for other scripts.")
@bank_option
@plugin_option
def export_command(to: tuple[str, ...], font: tuple[Path, ...], **options: Any) -> None:
    """Write POLL for a polling tool. POLL is a poll file, a shipped id, or one or more questions.

    Exporting again keeps the numbers and adds targets.

    \b
    Examples:
      quizgen poll export polls/lecture16 --to google-forms
      quizgen poll export vc/rays pac/conjunctions --to slides --twins
    """
    from quizgen.polls.exporting import ExportOptions, export
    from quizgen.polls.targets import TARGETS

    targets = [name.strip().lower().replace("_", "-") for names in to for name in names.split(",")]
    fonts = os.pathsep.join(str(path.resolve()) for path in font) or None
    exported = export(ExportOptions(targets=targets, font=fonts, **options))
    click.echo(f'Exported "{exported.release.title}" to {exported.folder}. Keep that folder: scoring needs it.')
    for target, name in exported.files.items():
        click.echo(f"  {name}: {TARGETS[target][1]}")
    for note in exported.notes:
        click.echo(f"Note: {note}")


@poll_command.command("score")
@click.argument("names", nargs=-1, required=True, metavar="POLL [RESULTS]... [POLL [RESULTS]...]...")
@click.option("--roster", type=PATH, metavar="FILE", help="The class. Without it, everyone who answered is listed.")
@click.option("--out", type=PATH, metavar="DIR", help="By default POLL/grades, or output/poll-grades for a term.")
@click.option("--closes", metavar="TIME", help="When class ended, in place of the poll file's. For one lecture.")
@click.option("--timezone", metavar="ZONE", help="The zone of times that name none. By default the poll file's.")
@click.option("--dates", type=click.Choice(["month-first", "day-first"]), help="How to read a date like 2/10/2026.")
@click.option("--column", metavar="NAME", default="Polls", help="The gradebook's column. By default Polls.")
def score_command(**options: Any) -> None:
    """Score a lecture or a term, and chart the answers.

    Each POLL is a folder that "poll export" wrote, or a release.json. Its RESULTS follow it: files from Google Forms
    or Poll Everywhere, or plain ones. If none follow, those named results* in its folder are read.

    \b
    Examples:
      quizgen poll score output/polls/lecture16 responses.csv --roster roster.csv
      quizgen poll score output/polls/* --roster roster.csv
    """
    from quizgen.polls.term import ScoringOptions, score_term

    scored = score_term(ScoringOptions(**options))
    click.echo(scored.summary)
    for name, content in scored.files.items():
        click.echo(f"  {scored.folder / name}: {content}")
    for note in scored.notes:
        click.echo(f"Note: {note}")
