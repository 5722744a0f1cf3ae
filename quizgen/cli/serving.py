"""`quizgen serve`."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

import click

from quizgen.cli.options import PATH, bank_option, plugin_option


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="P", help="0 takes a free one."
)
@click.option(
    "--data", type=PATH, default="quizgen-data", show_default=True, metavar="DIR", help="Holds the SQLite file."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--url", default="", metavar="URL", help="The public address, when behind a proxy.")
@click.option(
    "--database", envvar="QUIZGEN_DATABASE", default="", show_envvar=True, metavar="URL", help="Use PostgreSQL instead."
)
@click.option("--new-link", is_flag=True, help="Replace the instructor's link and token.")
@bank_option
@plugin_option
def serve_command(
    port: int, data: Path, host: str, url: str, database: str, new_link: bool, banks: tuple[Path, ...]
) -> None:
    """Start the web service, and print the instructor's sign-in link.

    In a folder with a course.yaml or questions/, it serves that course. Signing in by mail or OIDC, and posting to
    Canvas, are set in the environment: see docs/service.md.

    \b
    Example:
      quizgen serve --port 8000 --data quizgen-data
    """
    from tempfile import TemporaryDirectory

    from quizgen.service.accounts.users import find_owner, replace_link
    from quizgen.service.context import Connections, Settings
    from quizgen.service.server import serve
    from quizgen.service.startup import open_service
    from quizgen.solvers.plugins import LOADED_FILES

    folder = Path() if Path("questions").is_dir() or Path("course.yaml").is_file() else None
    with TemporaryDirectory(prefix="quizgen-") as scratch:
        settings = Settings(data, database, url.rstrip("/"), banks, folder, tuple(LOADED_FILES), Path(scratch))
        service = open_service(replace(settings, connections=Connections.from_environment(os.environ)))
        if new_link:
            replace_link(service.database, find_owner(service.database))
        serve(service, host, port, lambda link: click.echo(f"Sign in as the instructor: {link}\nStop with Ctrl-C."))
