"""Mistakes that many solvers share, and ways to derive a mistake from the right function."""

from __future__ import annotations

from dataclasses import replace

from quizgen.expressions.formulas import Formula, node, rewrite
from quizgen.solvers.calls import Arguments, Function, SolverMistake, traced


def changed(name: str, say: str, **changes: Function) -> SolverMistake:
    """Return the mistake of changing arguments before using the right function."""

    def run(right: Function, arguments: Arguments) -> object:
        return right(**arguments | {key: change(arguments[key]) for key, change in changes.items()})

    return SolverMistake(name, say, run)


def swapped(first: str, second: str, say: str) -> SolverMistake:
    def run(right: Function, arguments: Arguments) -> object:
        return right(**arguments | {first: arguments[second], second: arguments[first]})

    return SolverMistake(f"swapped_{first}_{second}", say, run)


def replaced(name: str, say: str, old: str, new: str | None, *, rounding: bool = False) -> SolverMistake:
    """Return the mistake of using the function `new` for `old` throughout the formula, or of leaving `old` out."""

    def change(at: Formula) -> Formula:
        return at if at.op != old else at.args[0] if new is None else node(new, *at.args)

    return SolverMistake(name, say, lambda right, arguments: rewrite(traced(right, arguments), change), rounding)


def rare(made: SolverMistake) -> SolverMistake:
    return replace(made, rare=True)


def shortcut(made: SolverMistake) -> SolverMistake:
    return replace(made, is_shortcut=True)


def log_base(base: int) -> SolverMistake:
    say = f"The bound uses the natural logarithm, not the logarithm to base {base}."
    return replaced(f"log_base_{base}", say, "ln", f"log{base}")


rounded_down = replaced(
    "rounded_down", "Round up: a count below the bound does not meet it.", "ceil", "floor", rounding=True
)
not_rounded = replaced("not_rounded", "A number of examples is whole, so round up.", "ceil", None, rounding=True)
