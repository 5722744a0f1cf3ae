"""The `quizgen` command. A command's module is loaded only when it runs, and imports the library later still."""

from __future__ import annotations

import atexit
import gc
from collections import Counter
from importlib import import_module

import click

from quizgen.errors import QuizgenError

# task: {name: (module, summary)}. The module defines `NAME_command`.
TASKS = {
    "Start": {
        "demo": ("scaffold", "Run a short term for a fictional class."),
        "init": ("scaffold", "Start a course folder."),
    },
    "Write questions": {
        "import": ("importing", "Turn quizzes from other tools into question files."),
        "list": ("questions", "List the bank's questions."),
        "preview": ("questions", "Show variants of a question, with keys and mistakes."),
        "check": ("questions", "Test questions over many draws."),
        "solve": ("questions", "Evaluate one expression."),
    },
    "Give an exam or a poll": {
        "build": ("releases", "Make or extend a release of an exam."),
        "key": ("releases", "Print a release's answer key as CSV."),
        "canvas": ("canvas", "Push a quiz to Canvas, pull responses, post grades."),
        "poll": ("polls", "Export polls for a lecture, and score them."),
        "serve": ("serving", "Start the web service."),
    },
    "Run a term": {
        "course": ("course", "Build a course's assignments, and write its gradebook."),
    },
    "Grade": {
        "scan": ("scanning", "Read scans or photos of filled-in papers, and grade them."),
        "grade": ("grading", "Mark response files and write the grades."),
        "override": ("corrections", "Record a correction to the marks."),
        "rekey": ("corrections", "Correct keys from mended question files."),
    },
}
COMMANDS = {name: entry for commands in TASKS.values() for name, entry in commands.items()}


def _refuse_repeats(command: click.Command, name: str, parent: click.Context, arguments: list[str]) -> None:
    """click keeps only the last value of an option that is given twice, which would silently drop the others."""
    context = click.Context(command, parent, name, resilient_parsing=True)
    _, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option, times in Counter(given).items():
        if times > 1 and isinstance(option, click.Option) and not option.multiple:
            names = " or ".join([max(option.opts, key=len), *option.secondary_opts])
            raise click.UsageError(f"Give {names} only once. For several values, run the command for each.", context)
    if isinstance(command, click.Group) and rest and (inner := command.get_command(context, rest[0])):
        _refuse_repeats(inner, rest[0], context, rest[1:])


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"quizgen.cli.{COMMANDS[cmd_name][0]}"), f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if name and command:
            _refuse_repeats(command, name, ctx, arguments)
        return name, command, arguments

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for task, commands in TASKS.items():
            with formatter.section(task):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in commands.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except QuizgenError as error:
            click.echo(f"{error} {error.command_hint}".rstrip(), err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"{error.filename or 'quizgen'}: {error.strerror or error}.", err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="quizgen-ml", prog_name="quizgen")
def main() -> None:
    """Generate and grade randomized quizzes for machine-learning courses.

    \b
    Example:
      quizgen demo
    """
    # Commands make many objects and few cycles. At Python's usual rate, looking for cycles takes a quarter of the time,
    # and one last look on the way out would only free what the system is about to take back.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
