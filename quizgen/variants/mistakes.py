"""A question's mistakes: those that its solvers bring, and the author's own."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from quizgen.authoring.documents import Address
from quizgen.authoring.question_fields import MistakeFields
from quizgen.authoring.questions import Question
from quizgen.errors import suggestion
from quizgen.expressions.functions import Functions
from quizgen.expressions.language import Expression, parse
from quizgen.expressions.shapes import Shape
from quizgen.solvers.calls import SolverMistake


@dataclass(frozen=True, eq=False)
class Mistake:
    """One changed link: some names get other expressions, or one step runs with other functions."""

    name: str
    changes: dict[str, Expression]
    reaches: frozenset[str]
    """The names whose values it may change."""
    functions: Functions
    say: str
    say_address: Address | None
    """Where the author wrote the feedback, which is then prose to fill. None for a solver's."""
    credit: float
    rounding: bool = False
    rare: bool = False
    of_last_call: SolverMistake | None = None
    """The solver's own mistake, if it changes only the call that a step on numbers ends with."""
    is_shortcut: bool = False

    @property
    def own(self) -> bool:
        return "." not in self.name


def _reached(question: Question, changed: Collection[str]) -> frozenset[str]:
    return frozenset(
        name for name, needs in question.needs.items() if name not in question.symbols and not needs.isdisjoint(changed)
    )


def _from_solvers(question: Question, step: str) -> list[Mistake]:
    expression = question.steps[step]
    solvers = [found for name in sorted(expression.calls) if (found := question.library.solver(name))]
    mistakes, reaches, is_on_numbers = [], _reached(question, [step]), question.needs[step].isdisjoint(question.symbols)
    has_arrays = any(isinstance(question.symbols.get(name), Shape) for name in question.needs[step])
    for made in {made.name: made for solver in solvers for made in solver.mistakes}.values():
        if made.is_for_matrices and not has_arrays:
            continue
        makers = {one.name: (one, same) for one in solvers for same in one.mistakes if same.name == made.name}
        wrong = {solver: partial(one.mistaken, same) for solver, (one, same) in makers.items()}
        name = f"{step}.{made.name}"
        fields = question.fields.mistakes.get(name, MistakeFields())
        say, address = (made.say, None) if fields.say is None else (fields.say, ("mistakes", name, "say"))
        functions = question.library.changed(wrong)
        outer = makers[expression.outer][1] if is_on_numbers and wrong.keys() == {expression.outer} else None
        is_shortcut = made.is_shortcut if fields.shortcut is None else fields.shortcut
        changes, credit = {step: expression}, fields.credit
        mistakes.append(
            Mistake(
                name, changes, reaches, functions, say, address, credit, made.rounding, made.rare, outer, is_shortcut
            )
        )
    return mistakes


def mistakes_of(question: Question) -> tuple[Mistake, ...]:
    """Return the mistakes that are turned on, in the order of the steps that they change."""
    fields, document = question.fields, question.document
    found = [mistake for step in question.steps for mistake in _from_solvers(question, step)]
    known = {mistake.name: mistake for mistake in found}
    for name, own in fields.mistakes.items():
        if "." in name and name not in known:
            hint = suggestion(name, known) or ' "quizgen preview" lists them.'
            raise document.error(f'no solver here has the mistake "{name}".{hint}', "mistakes", name)
        if own.set:
            changes = {target: parse(source) for target, source in own.set.items()}
            known[name] = Mistake(
                name,
                changes,
                _reached(question, changes),
                question.library.functions,
                own.say or "",
                ("mistakes", name, "say"),
                own.credit,
                is_shortcut=bool(own.shortcut),
            )
    used = {name: one for name, one in known.items() if name not in fields.mistakes or fields.mistakes[name].use}
    for part_id, part in fields.parts.items():
        for name in part.only_mistakes or ():
            if name not in used or used[name].rounding:
                problem = "rounds, and would give the key away." if name in used else "is not a mistake in use here."
                hint = "" if name in used else suggestion(name, used)
                raise document.error(f'"{name}" {problem}{hint}', "parts", part_id, "only")
    order = list(question.needs)
    return tuple(sorted(used.values(), key=lambda mistake: min(map(order.index, mistake.changes))))
