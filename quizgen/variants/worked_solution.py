"""The worked solution: each step as its general formula, then with this variant's numbers, then its value."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant
from quizgen.expressions.formulas import Formula, lift, rewrite, symbol
from quizgen.expressions.latex import digits_latex, latex, name_latex
from quizgen.expressions.values import force, is_number
from quizgen.solvers.registry import FUNCTIONS, SOLVERS
from quizgen.variants.printing import fixed_digits, reads_exactly
from quizgen.variants.runs import Lookup, Run

_MOST_TERMS = 60
_LONG = 10**6
_LONGEST_UNROUNDED = 10**12
_ABOUT = r"\approx"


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
    general, rounded = _general(run, name).strip(), not reads_exactly(value)
    sides = [f"= {general}" * bool(general), *_filled(run, name), "" if rounded else f"= {latex(value)}"]
    sides = [side for side in dict.fromkeys(sides) if side]
    if rounded or (not isinstance(value, numbers.Inexact) and as_decimal(value, 8) is None):
        sides.append(f"{_ABOUT} {digits_latex(significant(value, 6))}")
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


def _filled(run: Run, name: str) -> list[str]:
    step = run.question.steps[name]

    def shown(used: str) -> Any:
        """A long whole number reads better as the power that made it."""
        value = run[used]
        working = run.working(used) if type(value) is int and value >= _LONG else None
        return working if isinstance(working, Formula) and working.op == "^" else value

    formula = (
        run.raw(name)
        if run.is_symbolic(step)
        else _attempt(lambda: step.evaluate(Lookup(shown), FUNCTIONS, trace=True))
    )
    if not isinstance(formula, Formula) or not formula.args or formula.size > _MOST_TERMS:
        return []
    if _attempt(lambda: force(formula)) != run[name]:
        return []
    rounded = rewrite(formula, _to_six_figures)
    return [f"{'=' if rounded is formula else _ABOUT} {latex(rounded).strip()}", _before_rounding(formula)]


def _before_rounding(formula: Formula) -> str:
    """Show what a calculator gives inside a ceiling or a floor. Digits are cut, so 155.999 never looks like 156."""
    inner: Any = force(formula.args[0]) if formula.op in ("ceil", "floor") and formula.args[0].args else None
    if not is_number(inner) or isinstance(inner, int) or not 0 < inner < _LONGEST_UNROUNDED:
        return ""
    cut = numbers.divide(numbers.floor(numbers.multiply(inner, 100)), 100)
    digits = fixed_digits(cut, 2) + r"\ldots" * bool(numbers.compare(cut, inner))
    return rf"= \l{formula.op} {digits} \r{formula.op}"


def _to_six_figures(leaf: Formula) -> Formula:
    """Keep enough of an earlier result that a student who repeats the line gets its value."""
    if leaf.op not in ("number", "drawn") or reads_exactly(leaf.value) or abs(numbers.magnitude(leaf.value)) > 8:
        return leaf
    return lift(numbers.round_to(leaf.value, 5 - numbers.magnitude(leaf.value)))


def _attempt(compute: Callable[[], Any]) -> Any:
    try:
        return compute()
    except MathError:
        return None
