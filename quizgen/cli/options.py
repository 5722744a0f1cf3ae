"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

PATH = click.Path(path_type=Path)


def with_late_help(find_values: Callable[[], dict[str, str]]) -> type[click.Command]:
    """Return a command class that fills each `{name}` in its help when that is shown. A registry is slow to load."""

    class Command(click.Command):
        def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
            values = find_values()
            for holder in (self, *self.params):
                if isinstance(holder, (click.Command, click.Option)) and holder.help:
                    holder.help = holder.help.format_map(values)
            super().format_help(ctx, formatter)

    return Command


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
