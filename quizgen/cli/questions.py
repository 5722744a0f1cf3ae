"""Commands for writing questions."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.cli.options import PATH, bank_option, plugin_option

if TYPE_CHECKING:
    from quizgen.checking.questions import CheckReport
    from quizgen.variants.model import Variant


@click.command("list")
@click.option("--tag", "tags", multiple=True, help="Only questions with this tag.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@bank_option
@plugin_option
def list_command(tags: tuple[str, ...], as_json: bool, banks: tuple[Path, ...]) -> None:
    """List the bank's questions.

    \b
    Example:
      quizgen list --tag pac
    """
    from quizgen.banks import all_questions
    from quizgen.errors import suggestion

    everything, wanted = all_questions(banks), {tag.lower() for tag in tags}
    questions = [question for question in everything if wanted <= {tag.lower() for tag in question.fields.tags}]
    if as_json:
        click.echo(
            json.dumps(
                [{"id": question.id, "title": question.title, "tags": question.fields.tags} for question in questions],
                indent=1,
            )
        )
        return
    width = max((len(question.id) for question in questions), default=0)
    for question in questions:
        click.echo(f"{question.id:<{width}}  {question.title}  [{', '.join(question.fields.tags)}]")
    if tags and not questions:
        hint = suggestion(tags[0], {tag for question in everything for tag in question.fields.tags} - wanted)
        click.echo(f"No question is tagged {' and '.join(tags)}.{hint}", err=True)


@click.command("solve", context_settings={"ignore_unknown_options": True})
@click.argument("expression")
@plugin_option
def solve_command(expression: str) -> None:
    """Evaluate one expression and print its value, to 15 significant digits if it has no end.

    \b
    Example:
      quizgen solve "finite_realizable(3^10, 0.1, 0.01)"
    """
    from quizgen.solvers.calculator import printed, value_of

    click.echo(printed(value_of(expression)))


def _pins(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    pins: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = map(str.strip, pair.partition("="))
        if not equals:
            raise click.BadParameter(f'write NAME=VALUE, not "{pair}".')
        if pins.setdefault(name, value) != value:
            raise click.BadParameter(f"{name} is given two values. Keep one.")
    return pins


@click.command("preview")
@click.argument("question")
@click.option("--set", "pins", multiple=True, callback=_pins, metavar="NAME=VALUE", help="Fix a param.")
@click.option("--seed", help="Repeat an earlier preview. Random by default.")
@click.option("--count", type=click.IntRange(1, 100_000), default=1, metavar="N", help="How many variants to show.")
@click.option(
    "--as", "as_kind", type=click.Choice(["number", "choice", "formula"]), help="Ask it typed, or as a choice."
)
@click.option("--show", type=click.Choice(["value", "formula", "both"]), help="How computed options are shown.")
@click.option("--json", "as_json", is_flag=True, help="Print one variant a line, as JSON.")
@click.option("--solution", type=PATH, metavar="FILE", help="Run this .py or .ipynb file on the code parts.")
@bank_option
@plugin_option
def preview_command(
    question: str,
    pins: dict[str, str],
    seed: str | None,
    count: int,
    as_kind: str | None,
    show: str | None,
    as_json: bool,
    solution: Path | None,
    banks: tuple[Path, ...],
) -> None:
    """Show variants of QUESTION, an id or a path, with their keys, mistakes and solutions.

    \b
    Example:
      quizgen preview pac/conjunctions --set M=10 --set eps=0.1 --set delta=0.01
    """
    import secrets

    from quizgen.banks import load_question
    from quizgen.variants import preview
    from quizgen.variants.context import Settings
    from quizgen.variants.generator import VariantGenerator

    settings = Settings(pins, as_kind, show=show, toxic="as_written")
    generator = VariantGenerator(
        load_question(question, [Path(), *banks]), secrets.token_hex(8) if seed is None else seed, settings=settings
    )
    for index in range(count):
        variant = generator.draw(str(index))
        if as_json:
            click.echo(json.dumps(preview.as_json(variant)))
        else:
            click.echo(
                ("\n" + "─" * 60 + "\n") * bool(index) + preview.as_text(variant, generator.mistakes_in(variant)),
                nl=False,
            )
        if solution:
            _print_trials(variant, solution, to_stderr=as_json)


def _print_trials(variant: Variant, solution: Path, *, to_stderr: bool) -> None:
    from quizgen.checking.solutions import read_solution, try_solution
    from quizgen.errors import Place, QuizgenError

    if not (trials := list(try_solution(variant, read_solution(solution)))):
        raise QuizgenError("this defines no function that the question asks for.", Place(str(solution)))
    for trial in trials:
        click.echo("\n  ".join([f"\n{solution} on [{trial.part}]", *trial.lines()]), err=to_stderr)


@click.command("check")
@click.argument("names", nargs=-1, metavar="[PATH or ID]...")
@click.option(
    "--draws", type=click.IntRange(1, 100_000), default=300, show_default=True, metavar="N", help="Draws per question."
)
@click.option(
    "--min-variants",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    metavar="N",
    help="The fewest distinct variants that a question with drawn params may have.",
)
@click.option("--as", "as_kind", type=click.Choice(["choice"]), help="Test typed parts as choices.")
@click.option("--solution", type=PATH, metavar="FILE", help="A .py or .ipynb file whose functions must pass.")
@bank_option
@plugin_option
def check_command(
    names: tuple[str, ...],
    draws: int,
    min_variants: int,
    as_kind: str | None,
    solution: Path | None,
    banks: tuple[Path, ...],
) -> None:
    """Test questions over many draws. Name questions, exams or folders; with none, the whole bank is tested.

    \b
    Example:
      quizgen check questions/ --draws 1000
    """
    from quizgen.banks import questions_named
    from quizgen.checking.guessing import wording_bias
    from quizgen.checking.questions import check_question
    from quizgen.checking.solutions import read_solution
    from quizgen.errors import QuizgenError
    from quizgen.workers import in_parallel

    program = read_solution(solution) if solution else ""
    found = list(questions_named(names, banks))
    errors = list(dict.fromkeys(str(entry) for entry in found if isinstance(entry, QuizgenError)))
    every = (entry for entry in found if not isinstance(entry, QuizgenError))
    uses = list({(entry.question.document.name, repr(entry.settings)): entry for entry in every}.values())
    for error in errors:
        click.echo(error, err=True)
    reports = []
    for report in in_parallel(
        lambda index: check_question(*uses[index], draws, min_variants, as_choice=bool(as_kind), solution=program),
        range(len(uses)),
        "Checking",
        least=4,
    ):
        reports.append(report)
        _print_report(report)
    if reports:
        _print_totals(reports, len(errors))
    if solution and not errors and not any(report.solved_parts or report.faults for report in reports):
        raise QuizgenError(f"{solution} defines no function that these questions ask for.")
    if bias := wording_bias(statement for report in reports for statement in report.statements):
        click.echo(f"FAULT in the wording: {bias}")
    if errors or bias or any(report.faults for report in reports):
        raise click.exceptions.Exit(1)


def _print_report(report: CheckReport) -> None:
    draws = "all its" if report.exhaustive else f"{report.draws:,}"
    facts = [f"{report.distinct:,} distinct variant{'s' * (report.distinct != 1)} in {draws} draws"]
    if report.solved_parts:
        facts.append(f"the solution passes {', '.join(report.solved_parts)}")
    if report.distractors:
        facts.append(f"{report.from_mistakes / report.distractors:.0%} of distractors from mistakes")
    if report.guess and report.guess.gain > 0.005:
        facts.append(f"best blind guess {report.guess.score:.0%} (chance {report.guess.chance:.0%})")
    click.echo(f"{'FAULT' if report.faults else 'ok   '} {report.question}: {'; '.join(facts)}")
    for line in (*report.faults.values(), *(f"note: {note}" for note in report.notes)):
        click.echo(f"      {line}")


def _print_totals(reports: list[CheckReport], unread: int) -> None:
    click.echo(
        f"\n{len(reports) + unread} checked, {unread + sum(bool(report.faults) for report in reports)} with faults."
    )
    if distractors := sum(report.distractors for report in reports):
        share = sum(report.from_mistakes for report in reports) / distractors
        click.echo(f"Computed distractors that come from named mistakes: {share:.1%}.")
    if guesses := [(report.guess.gain, report.question) for report in reports if report.guess]:
        gain, question = max(guesses)
        click.echo(f"Best blind guess: {100 * gain:.1f} points above chance, on {question}.")
