"""`quizgen scan`."""

from __future__ import annotations

from pathlib import Path

import click

from quizgen.cli.grading import summarise
from quizgen.cli.options import PATH


@click.command("scan")
@click.argument("release", type=PATH)
@click.argument("files", nargs=-1, required=True, type=PATH)
def scan_command(release: Path, files: tuple[Path, ...]) -> None:
    """Read filled-in papers that were built with --to scan, and write RELEASE/grades/.

    FILES are PDFs, JPEGs, PNGs or TIFFs, or folders or zips of them, with pages in any order and any way up. Run it
    again to add pages. If a file cannot be opened, the others are still recorded, and the exit status is 1.

    \b
    Example:
      quizgen scan output/midterm1 copier.pdf photos/
    """
    from quizgen.folders.changes import GRADES
    from quizgen.folders.scanning import scan_folder
    from quizgen.grading.results import counted
    from quizgen.workflows.scan import missing_pages

    scanned = scan_folder(release, files)
    for fault in scanned.faults:
        click.echo(fault, err=True)
    book = scanned.book
    for note in (*scanned.notes, *missing_pages(book.release, book.records), *book.grades.notes):
        click.echo(f"Note: {note}", err=True)
    if scanned.pages:
        click.echo(f"Read {counted(scanned.pages, 'page')}.")
        summarise(release, book.grades)
        click.echo(f"Wrote {release / GRADES}. Each student's marked pages are in feedback/.")
    else:
        click.echo("No page of this release was found, so nothing was recorded.", err=True)
    if scanned.faults or not scanned.pages:
        raise click.exceptions.Exit(1)
