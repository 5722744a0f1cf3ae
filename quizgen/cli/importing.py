"""`quizgen import`."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli.options import with_late_help
from quizgen.errors import Place, QuizgenError


def _help_values() -> dict[str, str]:
    from quizgen.importers.formats import format_list

    return {"formats": format_list()}


@click.command("import", cls=with_late_help(_help_values))
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="imported",
    show_default=True,
    metavar="DIR",
    help="A new or empty folder.",
)
def import_command(files: tuple[Path, ...], out: Path) -> None:
    """Turn quizzes from other tools into question files and an exam file.

    Reads {formats}. Each item that was changed or not taken is named, here and in DIR/import-report.txt.

    \b
    Example:
      quizgen import canvas-export.zip --out quiz1
    """
    from quizgen.files import replacing_folder, write_atomically
    from quizgen.importers.importing import import_packages
    from quizgen.importers.packages import from_path

    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise QuizgenError(
            "this is not an empty folder, and an import replaces nothing. Name a new one.", Place(str(out))
        )
    imported = import_packages([from_path(path) for path in dict.fromkeys(files)])
    click.echo(imported.report, err=not imported.files)
    if not imported.files:
        raise QuizgenError("No question could be taken, so nothing was written.")
    with replacing_folder(out.resolve()) as folder:
        for name, data in imported.with_report.items():
            write_atomically(folder / name, data)
    click.echo(f"Wrote {out}. Next: quizgen check {out / 'exam.yaml'}")
