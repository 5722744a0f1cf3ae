"""Follow-through: a part's key as an expression in the answers to earlier parts, with no solver left in it."""

from __future__ import annotations

from functools import cache

from quizgen.errors import MathError
from quizgen.expressions.codec import flattened, freeze
from quizgen.expressions.formulas import Formula, walk
from quizgen.expressions.language import MAX_LENGTH
from quizgen.expressions.values import Value, is_number
from quizgen.marking.rules import FollowThrough
from quizgen.variants.context import Kind, PartContext, kind_of
from quizgen.variants.runs import Lookup, Run


def earlier_answers(run: Run, part_id: str) -> dict[str, str]:
    """Return the steps that this part's key rests on and that earlier parts ask for, each with that part's id."""
    question = run.question
    target, order = question.answers[part_id], list(question.fields.parts)
    asked = {question.answers[other]: other for other in order[: order.index(part_id)] if other in question.answers}
    return {
        name: other
        for name, other in asked.items()
        if name != target
        and name in question.needs[target]
        and kind_of(question.fields.parts[other]).leads
        and _is_quantity(run[name])
    }


def follow_through(asked: PartContext[Kind]) -> FollowThrough | None:
    return asked.solved.once(("follow", asked.id), lambda: _follow_through(asked.solved.run, asked.id))


def _follow_through(run: Run, part_id: str) -> FollowThrough | None:
    question, earlier = run.question, earlier_answers(run, part_id)
    if not earlier or not kind_of(question.fields.parts[part_id]).follows:
        return None
    names = {name: f"earlier_answer_{index}" for index, name in enumerate(earlier)}

    @cache
    def value(name: str) -> Value:
        if name in earlier:
            return _unknown(names[name], run[name])
        if name not in question.steps or question.needs[name].isdisjoint(earlier):
            return run[name]
        return question.steps[name].evaluate(Lookup(value), run.library.functions, trace=True)

    try:
        formula = value(question.answers[part_id])
    except (MathError, RecursionError):
        return None
    root_in = ""
    if isinstance(formula, Formula) and formula.op == "root":
        formula, root_in = formula.args[0], formula.args[1].name
    nodes = [inner for entry in flattened(formula) if isinstance(entry, Formula) for inner in walk(entry)]
    used = {inner.name.partition("[")[0] for inner in nodes if inner.op == "answer"}
    if not used or any(inner.op == "root" for inner in nodes) or len(expression := freeze(formula)) > MAX_LENGTH:
        return None
    return FollowThrough(expression, {names[name]: earlier[name] for name in earlier if names[name] in used}, root_in)


def _is_quantity(value: Value) -> bool:
    return all(is_number(entry) or isinstance(entry, Formula) for entry in flattened(value))


def _unknown(name: str, key: Value) -> Value:
    """Return what stands for a student's answer. Each entry of a list is named by its index."""
    if isinstance(key, tuple):
        return tuple(_unknown(f"{name}[{index}]", entry) for index, entry in enumerate(key))
    return Formula("answer", name=name, closed=False, shape=key.shape if isinstance(key, Formula) else None)
