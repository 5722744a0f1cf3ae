"""Options that several commands share."""

from __future__ import annotations

from pathlib import Path

import click

PATH = click.Path(path_type=Path)


def _load(_context: click.Context, _option: click.Parameter, files: tuple[Path, ...]) -> None:
    from quizgen.solvers.plugins import load_plugins

    load_plugins(files)


plugin_option = click.option(
    "--plugin",
    multiple=True,
    type=PATH,
    expose_value=False,
    callback=_load,
    metavar="FILE",
    help="A Python file with your own solvers.",
)
bank_option = click.option(
    "--bank", "banks", multiple=True, type=PATH, metavar="DIR", help="A further folder of questions."
)
