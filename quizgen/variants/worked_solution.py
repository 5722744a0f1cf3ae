"""The worked solution: each step as its general formula, then with this variant's numbers, then its value."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import as_decimal, significant
from quizgen.expressions.formulas import Formula, lift, rewrite, symbol
from quizgen.expressions.functions import entries_of
from quizgen.expressions.latex import digits_latex, latex, name_latex
from quizgen.expressions.values import Value, force, is_number
from quizgen.solvers.calls import Solver
from quizgen.solvers.working import equals, is_short, tex, unwrapped
from quizgen.variants.array_math import ARRAY_FUNCTIONS, array, labelled, written_out
from quizgen.variants.printing import fixed_digits, reads_exactly
from quizgen.variants.runs import Lookup, Run

_MOST_TERMS = 60
_MOST_CALLS = 6
_MOST_ENTRIES = 40
_MOST_TRACED = 12
_LONG = 10**6
_LONGEST_UNROUNDED = 10**12
_UNSEEN = re.compile(r"\\,|[\s{}$]")
_ABOUT = r"\approx"


def worked_steps(run: Run) -> str:
    """Return Markdown for the steps that lead to an answer: a line for each, after its solvers' own working."""
    question = run.question
    keys = (name for part, name in question.answers.items() if question.fields.parts[part].uses_own_draw)
    needed = frozenset[str]().union(*(question.needs[name] for name in keys))
    pieces: list[str] = []
    for name in question.steps:
        label = question.fields.labels.get(name) or name_latex(name)
        if label.lower() == "off":
            continue
        workings = shared.workings if (shared := run.shared_for(name)) else {}
        if name not in workings:
            workings[name] = _working(run, name, label, is_needed=name in needed)
        blocks, line = workings[name]
        pieces += [piece for block in blocks if (piece := f"\n{block}\n") not in pieces] + line
    return "\n".join(pieces).replace("\n\n\n", "\n\n").strip()


def _working(run: Run, name: str, label: str, *, is_needed: bool) -> tuple[list[str], list[str]]:
    """Return the blocks that a step's solvers write, and its own line if it has one."""
    blocks = _solver_working(run, name)
    if not (sides := _sides(run, name) if is_needed or blocks else []):
        return blocks, []
    # A label such as w \cdot x may already be the step's formula.
    if len(sides) > 1 and _UNSEEN.sub("", sides[0]) == _UNSEEN.sub("", f"={label}"):
        del sides[0]
    # Separate pieces of math let a long line wrap.
    return blocks, [f"- ${label.strip('$ ')} {sides[0]}$" + "".join(f" ${{}}{side}$" for side in sides[1:])]


def _solver_working(run: Run, name: str) -> list[str]:
    """Run a step again, and collect the working of the first few calls in it."""
    step = run.question.steps[name]
    writers = [found for call in step.calls if (found := run.library.solver(call)) and found.working]
    calls: list[tuple[Solver, tuple[Value, ...], dict[str, Value]]] = []

    def noting(solver: Solver, /, *args: Value, **named: Value) -> Value:
        calls.append((solver, args, named))
        # The step has already run, and its value is not needed again.
        return () if solver.name == step.outer else solver(*args, **named)

    if not writers:
        return []
    try:
        run.step(step, run.library.changed({solver.name: partial(noting, solver) for solver in writers}))
        return [block for solver, args, named in calls[:_MOST_CALLS] for block in solver.working_for(args, named)]
    except MathError as error:
        raise run.failure(f'the working of "{name}"', error, run.question.addresses[name]) from None


def _sides(run: Run, name: str) -> list[str]:
    value = run[name]
    if isinstance(value, Formula):
        return [f"= {latex(value)}"]
    if isinstance(value, tuple):
        return _list_sides(run, name, value)
    if not is_number(value):
        return []
    general, rounded = _general(run, name).strip(), not reads_exactly(value)
    sides = [f"= {general}" * bool(general), *_filled(run, name), "" if rounded else f"= {latex(value)}"]
    sides = [side for side in dict.fromkeys(sides) if side]
    if rounded or (not isinstance(value, numbers.Inexact) and as_decimal(value, 8) is None):
        sides.append(f"{_ABOUT} {digits_latex(significant(value, 6))}")
    return sides


def _entries(value: Value) -> list[Value]:
    return [inner for entry in value for inner in _entries(entry)] if isinstance(value, tuple) else [value]


def _list_sides(run: Run, name: str, value: tuple[Value, ...]) -> list[str]:
    entries, step = _entries(value), run.question.steps[name]
    if not 0 < len(entries) <= _MOST_ENTRIES or not all(is_number(one) or type(one) is Formula for one in entries):
        return []
    # Beside a matrix, a vector is written as the column that the product needs.
    upright = "@" in step.calls or "outer" in step.calls

    def shown(one: Value) -> Value:
        is_vector = isinstance(one, tuple) and not any(isinstance(entry, tuple) for entry in one)
        return tuple((entry,) for entry in entries_of(one)) if upright and is_vector else one

    def numeral(used: str) -> Value:
        if isinstance(given := unwrapped(shown(run[used])), tuple):
            return array(tex(given))
        return rewrite(lift(given), _to_six_figures) if is_number(given) else given

    def is_on_the_left(used: str) -> bool:
        is_vector = used in run.question.needs and shown(run[used]) is not run[used]
        return is_vector and bool(re.search(rf"\b{used}\b[\s)]*@", step.source))

    general = _general(run, name).strip()
    is_small = sum(len(_entries(run[used])) for used in step.names if used in run.question.needs) <= _MOST_ENTRIES
    filled = written_out(step, Lookup(numeral)) if is_small and not any(map(is_on_the_left, step.names)) else ""
    exact = all(is_short(run[used]) for used in step.names if used in run.question.needs)
    sides = [
        f"= {general}" * bool(general),
        f"{'=' if exact else _ABOUT} {filled}" * bool(filled),
        equals(shown(value)),
    ]
    return [side for side in dict.fromkeys(sides) if side]


def _general(run: Run, name: str) -> str:
    step = run.question.steps[name]
    if run.is_symbolic(step):
        return ""
    outer = re.match(r"\s*(\w+)\s*\(", step.source)
    if outer and (solver := run.library.solver(outer[1])):
        return _solver_formula(run, name, solver)
    if any(map(run.library.solver, step.calls)):
        return ""
    labels, on_arrays = run.question.fields.labels, isinstance(run[name], tuple) or step.calls & ARRAY_FUNCTIONS

    def letter(used: str) -> Value:
        value, label = run[used], labels.get(used, "off").strip("$ ")
        if isinstance(value, tuple) and on_arrays:
            return array(name_latex(used)) if label == "off" else labelled(label)
        if not is_number(value):
            return value
        return symbol(used) if label == "off" else Formula("latex", name=label, closed=False)

    if on_arrays:
        return written_out(step, Lookup(letter))
    formula = _attempt(lambda: step.evaluate(Lookup(letter), run.library.functions, trace=True))
    return latex(formula) if isinstance(formula, Formula) and not formula.closed and formula.args else ""


def _solver_formula(run: Run, name: str, solver: Solver) -> str:
    """Return the solver's own formula if the step is one call of it. In a list, it fails any arithmetic."""

    def general(*args: Value, **named: Value) -> Value:
        return (solver.general_formula(*args, **named),)

    formula = _attempt(lambda: run.question.steps[name].evaluate(run, run.library.changed({solver.name: general})))
    return str(formula[0]) if isinstance(formula, tuple) and len(formula) == 1 else ""


def _filled(run: Run, name: str) -> list[str]:
    step = run.question.steps[name]
    plug_ins = [found for call in step.calls if (found := run.library.solver(call)) and not found.is_shipped]
    opens_lists = plug_ins or step.calls & ARRAY_FUNCTIONS

    def shown(used: str) -> Value:
        """A long whole number reads better as the power that made it."""
        if isinstance(value := run[used], tuple):
            return _lifted(value) if opens_lists and len(_entries(value)) <= _MOST_TRACED else value
        working = run.working(used) if type(value) is int and value >= _LONG else None
        return working if isinstance(working, Formula) and working.op == "^" else value

    functions = run.library.changed({one.name: partial(_plug_in_formula, one) for one in plug_ins})
    formula = (
        run.raw(name)
        if run.is_symbolic(step)
        else _attempt(lambda: step.evaluate(Lookup(shown), functions, trace=True))
    )
    if not isinstance(formula, Formula) or not formula.args or formula.size > _MOST_TERMS:
        return []
    if _attempt(lambda: force(formula)) != run[name]:
        return []
    rounded = rewrite(formula, _to_six_figures)
    return [f"{'=' if rounded is formula else _ABOUT} {latex(rounded).strip()}", _before_rounding(formula)]


def _lifted(value: Value) -> Value:
    return tuple(map(_lifted, value)) if isinstance(value, tuple) else lift(value) if is_number(value) else value


def _plug_in_formula(solver: Solver, /, *args: Value, **named: Value) -> Value:
    """Hand a plug-in formulas inside its lists too. The caller drops a result that is not the step's value."""
    try:
        result = solver.function(*args, **named)
    except Exception:
        # Code that needs the numbers themselves may fail in any way on formulas.
        result = None
    return result if isinstance(result, Formula) else solver(*args, **named)


def _before_rounding(formula: Formula) -> str:
    """Show what a calculator gives inside a ceiling or a floor. Digits are cut, so 155.999 never looks like 156."""
    inner = force(formula.args[0]) if formula.op in ("ceil", "floor") and formula.args[0].args else None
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


def _attempt(compute: Callable[[], Value]) -> Value | None:
    try:
        return compute()
    except MathError:
        return None
