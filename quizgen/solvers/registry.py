"""The solvers that expressions may call, and the `@solver` decorator that adds one."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module

from quizgen.errors import QuizgenError
from quizgen.expressions.functions import Functions
from quizgen.expressions.language import BUILTINS
from quizgen.expressions.values import Value
from quizgen.solvers.calls import Decorated, Function, Range, Solver, SolverMistake, Working, mistake
from quizgen.solvers.units import UNITS

_UNIT_OF = {name: f"quizgen.solvers.units.{unit}" for unit, names in UNITS.items() for name in names.split()}


class Library:
    """What expressions may call. A unit's solvers are imported when one of them is first needed."""

    def __init__(self) -> None:
        self.solvers: dict[str, Solver] = {}
        self.functions: dict[str, Callable[..., Value]] = dict(BUILTINS)
        self.functions |= {name: partial(self._load_and_call, name) for name in _UNIT_OF}

    def _load_and_call(self, name: str, /, *args: Value, **named: Value) -> Value:
        self.solver(name)
        return self.solvers[name](*args, **named)

    def solver(self, name: str) -> Solver | None:
        if name not in self.solvers and name in _UNIT_OF:
            import_module(_UNIT_OF[name])
        return self.solvers.get(name)

    def all_solvers(self) -> dict[str, Solver]:
        for name in _UNIT_OF:
            self.solver(name)
        return self.solvers

    def add(self, new: Solver) -> None:
        self.solvers[new.name] = self.functions[new.name] = new

    def changed(self, replacements: Functions) -> Functions:
        return {**self.functions, **replacements} if replacements else self.functions

    def is_plug_in(self, name: str) -> bool:
        return name in self.solvers and not self.solvers[name].is_shipped


SHIPPED_ONLY, WITH_PLUG_INS = Library(), Library()
"""The shipped bank uses the first, so that a plug-in's own `entropy` cannot change its keys."""
SOLVERS, FUNCTIONS = WITH_PLUG_INS.solvers, WITH_PLUG_INS.functions


def _from_tuple(given: object, right: Function) -> SolverMistake:
    match given:
        case (str(name), str(say), wrong) if callable(wrong):
            arguments = inspect.signature(right).parameters
            try:
                inspect.signature(wrong).bind(*arguments)
            except TypeError:
                raise QuizgenError(f'the mistake "{name}" must take ({", ".join(arguments)}).') from None
            return mistake(name, say, wrong)
    raise QuizgenError("write each mistake as (name, feedback, function).")


def _check_arguments(new: Solver) -> None:
    for one in new.signature.parameters.values():
        if one.kind in (one.POSITIONAL_ONLY, one.VAR_POSITIONAL):
            raise QuizgenError(f'"{one.name}" must be an argument that can be named. For several values, take a list.')


def solver(
    *,
    latex: str | Callable[..., str] = "",
    mistakes: Iterable[SolverMistake | tuple[str, str, Function]] = (),
    working: Working | None = None,
    range: Range | None = None,
) -> Callable[[Decorated], Decorated]:
    """Register a function for use in questions.

    `latex` is its formula, for worked solutions. Each mistake is `(name, feedback, function)`, where the function
    takes the solver's arguments and returns the wrong answer. `working` takes them too, and returns Markdown for the
    worked solution: one text, or a list of paragraphs. `range` holds the least and greatest values that it can give,
    or is a function of its arguments that returns them. No option lies outside it.
    """

    def register(function: Decorated) -> Decorated:
        attached = tuple(one if isinstance(one, SolverMistake) else _from_tuple(one, function) for one in mistakes)
        new, name = Solver(function, latex, attached, working, range), function.__name__
        if not new.is_shipped:
            _check_arguments(new)
        is_reloaded = name in SOLVERS and SOLVERS[name].function.__module__ == function.__module__
        if WITH_PLUG_INS.is_plug_in(name) and not new.is_shipped and not is_reloaded:
            raise QuizgenError(f'another plug-in already has a solver "{name}". Give the solver another name.')
        if new.is_shipped:
            SHIPPED_ONLY.add(new)
        if not (new.is_shipped and WITH_PLUG_INS.is_plug_in(name)):
            WITH_PLUG_INS.add(new)
        return function

    return register
