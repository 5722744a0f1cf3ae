"""Follow-through: a part's key as an expression in the answers to earlier parts, with no solver left in it."""

from __future__ import annotations

from functools import cache

from quizgen.errors import MathError
from quizgen.expressions.display import source
from quizgen.expressions.formulas import Formula, walk
from quizgen.expressions.language import MAX_LENGTH
from quizgen.expressions.values import Value, is_number
from quizgen.marking.rules import FollowThrough
from quizgen.variants.context import Asked, Kind, kind_of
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
        and (is_number(run[name]) or isinstance(run[name], Formula))
    }


def follow_through(asked: Asked[Kind]) -> FollowThrough | None:
    return asked.solved.once(("follow", asked.id), lambda: _follow_through(asked.solved.run, asked.id))


def _follow_through(run: Run, part_id: str) -> FollowThrough | None:
    question, earlier = run.question, earlier_answers(run, part_id)
    if not earlier or not kind_of(question.fields.parts[part_id]).follows:
        return None
    names = {name: f"earlier_answer_{index}" for index, name in enumerate(earlier)}

    @cache
    def value(name: str) -> Value:
        if name in earlier:
            return Formula("answer", name=names[name], closed=False)
        if name not in question.steps or question.needs[name].isdisjoint(earlier):
            return run[name]
        return question.steps[name].evaluate(Lookup(value), run.library.functions, trace=True)

    try:
        formula = value(question.answers[part_id])
    except MathError:
        return None
    if not isinstance(formula, Formula):
        return None
    root_in = ""
    if formula.op == "root":
        formula, root_in = formula.args[0], formula.args[1].name
    used = {leaf.name for leaf in walk(formula) if leaf.op == "answer"}
    if not used or any(inner.op == "root" for inner in walk(formula)) or len(source(formula)) > MAX_LENGTH:
        return None
    return FollowThrough(
        source(formula), {names[name]: earlier[name] for name in earlier if names[name] in used}, root_in
    )
