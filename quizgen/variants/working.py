"""The worked solution: each step as its general formula, then with this variant's numbers, then its value."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant
from quizgen.expressions.formulas import Formula, force, symbol
from quizgen.expressions.latex import digits_latex, latex, name_latex
from quizgen.solvers.registry import FUNCTIONS, SOLVERS
from quizgen.variants.runs import Lookup, Run, is_number

_MOST_TERMS = 60


def worked_steps(run: Run) -> str:
    """Return a Markdown list of the steps that lead to an answer and that show any working."""
    question = run.question
    needed = frozenset().union(*(question.needs[name] for name in question.answers.values()))
    lines = []
    for name in question.steps:
        label = question.fields.labels.get(name) or name_latex(name)
        if name in needed and label.lower() != "off" and (sides := _sides(run, name)):
            # Separate pieces of math let a long line wrap.
            lines.append(f"- ${label.strip('$ ')} {sides[0]}$" + "".join(f" ${{}}{side}$" for side in sides[1:]))
    return "\n".join(lines)


def _sides(run: Run, name: str) -> list[str]:
    value = run[name]
    if isinstance(value, Formula):
        return [f"= {latex(value)}"]
    if not is_number(value):
        return []
    general, filled = _general(run, name), _filled(run, name)
    rounded = isinstance(value, numbers.Real) and numbers.is_finite(value)
    exact = [side.strip() for side in (general, filled, "" if rounded else latex(value)) if side]
    sides = [f"= {side}" for side in dict.fromkeys(exact)]
    if rounded or (not isinstance(value, numbers.Inexact) and as_decimal(value, 8) is None):
        sides.append(rf"\approx {digits_latex(significant(value, 6))}")
    return sides


def _general(run: Run, name: str) -> str:
    step = run.question.steps[name]
    if run.is_symbolic(step):
        return ""
    outer = re.match(r"\s*(\w+)\s*\(", step.source)
    if outer and outer[1] in SOLVERS:
        return _solver_formula(run, name, outer[1])
    if step.calls & SOLVERS.keys():
        return ""
    labels = run.question.fields.labels

    def letter(used: str) -> Any:
        if not is_number(value := run[used]):
            return value
        label = labels.get(used, "off").strip("$ ")
        return symbol(used) if label == "off" else Formula("latex", name=label, closed=False)

    formula = _attempt(lambda: step.evaluate(Lookup(letter), FUNCTIONS, trace=True))
    return latex(formula) if isinstance(formula, Formula) and not formula.closed and formula.args else ""


def _solver_formula(run: Run, name: str, solver: str) -> str:
    """Return the solver's own formula if the step is one call of it. Any arithmetic on the text fails."""
    formula = _attempt(
        lambda: run.question.steps[name].evaluate(run, {**FUNCTIONS, solver: SOLVERS[solver].general_formula})
    )
    return formula if isinstance(formula, str) else ""


def _filled(run: Run, name: str) -> str:
    step = run.question.steps[name]
    formula = run.raw(name) if run.is_symbolic(step) else _attempt(lambda: step.evaluate(run, FUNCTIONS, trace=True))
    shows_work = isinstance(formula, Formula) and formula.args and formula.size <= _MOST_TERMS
    return latex(formula) if shows_work and _attempt(lambda: force(formula)) == run[name] else ""


def _attempt(compute: Callable[[], Any]) -> Any:
    try:
        return compute()
    except MathError:
        return None
