"""Commands that make a release and read its key."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from quizgen.cli.options import PATH, bank_option, plugin_option, with_late_help


def _help_values() -> dict[str, str]:
    from quizgen.targets.registry import TARGETS
    from quizgen.workflows.build import DEFAULT_TARGETS

    *others, last = TARGETS
    return {"targets": f"{', '.join(others)} or {last}", "default_targets": " and ".join(DEFAULT_TARGETS)}


@click.command("build", cls=with_late_help(_help_values))
@click.argument("exam")
@click.option("--roster", type=PATH, metavar="FILE", help="The class. Each student gets a paper of their own.")
@click.option(
    "--versions", type=click.IntRange(1), metavar="N", help="Make N papers. With --roster, students share them."
)
@click.option(
    "--to",
    multiple=True,
    metavar="TARGET",
    help="{targets}. By default {default_targets}.",
)
@click.option("--seed", help="Repeat a build. By default the seed is random; keep it secret.")
@click.option("--out", type=PATH, metavar="DIR", help="The release folder. By default output/EXAM.")
@click.option(
    "--spares", type=click.IntRange(0), default=0, metavar="N", help="Unnamed papers, to be assigned afterwards."
)
@click.option(
    "--avoid", multiple=True, type=PATH, metavar="RELEASE", help="Keep clear of that release's numbers, for a make-up."
)
@click.option("--amend", is_flag=True, help="Accept changes of wording and points, and list what to reprint.")
@click.option("--restore-zeros", is_flag=True, help="Take 101 in a later roster for the release's 00101.")
@click.option("--cover", type=PATH, metavar="FILE", help="Your own Jinja template for the cover page.")
@click.option("--header", type=PATH, metavar="FILE", help="Your own Jinja template for the page header.")
@click.option(
    "--font", multiple=True, type=PATH, metavar="PATH", help="A font file or folder, for names in other scripts."
)
@click.option("--paper-size", type=click.Choice(["letter", "a4"], case_sensitive=False), help="By default letter.")
@click.option("--all-solutions", is_flag=True, help="Write worked solutions even for more than 30 different papers.")
@click.option(
    "--autograder-feedback",
    type=click.Choice(["after_published", "after_due_date", "visible"]),
    help="When Gradescope's autograder shows marks and keys. By default after_published.",
)
@bank_option
@plugin_option
def build_command(exam: str, **options: Any) -> None:
    """Make a release of EXAM, a path or a shipped id. Building again adds students and targets.

    \b
    Example:
      quizgen build exams/lecture16 --roster roster.csv --to canvas --to pdf
    """
    if not (options["roster"] or options["versions"] or options["out"] or Path("output", Path(exam).stem).exists()):
        raise click.UsageError("Give --roster FILE for a paper per student, or --versions N.")
    from quizgen.folders.building import BuildOptions, build
    from quizgen.grading.results import counted

    built = build(BuildOptions(exam, **options))
    release = built.release.as_handed_out()
    size = f"{counted(len(release.papers), 'paper')}, {counted(len(release.variants), 'variant')}"
    click.echo(f'Built "{release.title}" in {built.folder}: {size}.')
    for name, use in (
        ("instructor", "holds keys: for you and for upload"),
        ("students", "safe to hand out, each to its owner"),
    ):
        if inside := sorted(path.name for path in (built.folder / name).glob("*")):
            click.echo(f"  {name}/ ({use}): {', '.join(inside)}")
    for note in built.notes:
        click.echo(f"Note: {note}")


@click.command("key")
@click.argument("release", type=PATH)
def key_command(release: Path) -> None:
    """Print the answer key of RELEASE as CSV. Graded as responses, it scores full marks.

    \b
    Example:
      quizgen key output/lecture16 > key.csv
    """
    from quizgen.releases.keys import key_rows
    from quizgen.releases.storage import load_release
    from quizgen.tables.writing import csv_text

    click.echo(csv_text(key_rows(load_release(release))), nl=False)
