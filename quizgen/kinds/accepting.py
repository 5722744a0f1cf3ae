"""Parts that take any answer which meets a condition. The condition is frozen with the values that it reads."""

from __future__ import annotations

from quizgen.authoring.question_fields import PartChecker
from quizgen.expressions.display import source, text
from quizgen.expressions.language import BUILTINS, parse
from quizgen.expressions.values import Value, is_number
from quizgen.marking.conditions import Condition
from quizgen.marking.marks import Unreadable
from quizgen.variants.context import Kind, PartContext

ANY_EXAMPLE = "Many answers are right. Give any one."


def check_condition(accept: str, checker: PartChecker) -> None:
    checker.expression(accept, "accept", also=["response"])
    expression = parse(accept)
    if "response" not in expression.names:
        raise checker.error('has an "accept" that does not read "response".', "accept")
    for name in sorted(expression.calls - BUILTINS.keys()):
        message = (
            f'calls the solver "{name}" in "accept", and marking runs no solver. Use it in a step, or plain functions.'
        )
        raise checker.error(message, "accept")


def frozen_condition(asked: PartContext[Kind], accept: str) -> Condition:
    """Return the condition with this draw's values, once the part's own example is seen to meet it."""
    run = asked.solved.run
    names = sorted(parse(accept).names & run.question.needs.keys())
    condition = Condition(accept, tuple((name, _written(asked, name, run[name])) for name in names))
    try:
        is_met = condition.is_met(asked.key)
    except Unreadable as error:
        raise asked.fault(f'"accept" fails on the answer {text(asked.key)}. {error.message}', "accept") from None
    if not is_met:
        raise asked.fault(f'its answer, {text(asked.key)}, does not meet "accept".', "accept")
    return condition


def _written(asked: PartContext[Kind], name: str, value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_written(asked, name, entry) for entry in value)}]"
    if isinstance(value, bool):
        return text(value)
    if is_number(value):
        return source(value)
    if isinstance(value, str) and '"' not in value:
        return f'"{value}"'
    raise asked.fault(f'"accept" reads "{name}", but can only read numbers, words and lists of them.', "accept")


def as_example(shown_key: str) -> str:
    return f"For example, {shown_key} (any answer that meets the condition is right)"
