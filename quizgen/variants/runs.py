"""Running a question's chain of steps: as written, with a mistake, or with the arithmetic recorded."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from quizgen.authoring.data_files import DATA_FILE, data_file
from quizgen.authoring.documents import Address
from quizgen.authoring.questions import Question, Written
from quizgen.errors import MathError, QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.formulas import Formula, symbol
from quizgen.expressions.functions import Functions
from quizgen.expressions.language import Expression, TooSlow, Values
from quizgen.expressions.shapes import Shape, misfit
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Row, Value, force, is_number
from quizgen.solvers.calls import Call
from quizgen.variants.mistakes import Mistake
from quizgen.variants.random_functions import DRAW_FUNCTIONS, Below
from quizgen.variants.shared_steps import Known, Shared, SharedSteps

_TOO_DEEP = "the chain that it is part of is too long for expressions of this depth. Shorten one or the other"


class Fault(QuizgenError):
    """Something wrong with one draw. `build` draws again; `check` reports it."""


class Tied(Fault):
    """A draw whose key would rest on a tie. It is drawn again, and `check` does not count it against the question."""


class Lookup:
    """A function of a name, in the form that an expression reads values from."""

    __slots__ = ("_find",)

    def __init__(self, find: Callable[[str], Value]) -> None:
        self._find = find

    def __getitem__(self, name: str) -> Value:
        return self._find(name)


def finished(value: Value) -> Value:
    """Return a value with closed formulas worked out, and open ones tidied."""
    if type(value) is Formula:
        return force(value if value.closed else tidy(value))
    if type(value) is numbers.Real:
        return numbers.settle(value)
    return tuple(map(finished, value)) if isinstance(value, tuple) else value


class Run:
    """The values of a question's names for one draw. Each is computed when it is first asked for."""

    _made: tuple[Mistake, ...] = ()

    def __init__(
        self, question: Question, pins: Mapping[str, Written | int], rng: Callable[[str], Below], steps: SharedSteps
    ) -> None:
        self.question, self._pins, self._rng, self._steps = question, pins, rng, steps
        self.library = question.library
        self._known: dict[str, Known] = {}
        self._workings: dict[str, Value] = {}
        self._calls: dict[str, Call] = {}
        self._shared: dict[tuple[str, ...], Shared] = {}

    def __getitem__(self, name: str) -> Value:
        known = self._known.get(name) or self._outcome(name)
        if isinstance(known, tuple):
            return known[1]
        raise self._failure(name, known)

    def raw(self, name: str) -> Value:
        """Return a name's value before it is finished. In a formula, drawn numbers then still have their names."""
        known = self._known.get(name) or self._outcome(name)
        if isinstance(known, tuple):
            return known[0]
        raise self._failure(name, known)

    def attempt(self, name: str) -> Value | None:
        """Return a name's value, or None if it fails on this draw."""
        try:
            known = self._known.get(name) or self._outcome(name)
        except Fault:
            return None
        return known[1] if type(known) is tuple else None

    def _outcome(self, name: str) -> Known | MathError:
        if name not in self.question.needs:
            raise KeyError(name)
        shared, key = self.shared_for(name), (name, self._made)
        if not shared or (known := shared.values.get(key)) is None:
            try:
                raw = self._compute(name)
                known = raw, finished(raw)
            except MathError as error:
                known = type(error)(error.message)
            except TooSlow as error:
                raise self._failure(name, error) from None
            except RecursionError:
                raise self._failure(name, QuizgenError(_TOO_DEEP)) from None
            if shared:
                shared.values[key] = known
        if type(known) is tuple:
            self._known[name] = known
        return known

    def shared_for(self, name: str) -> Shared | None:
        """Return where a step is kept for other draws, if any can use it."""
        params = self._steps.params_behind(name, self._made)
        return None if params is None else self._shared.get(params) or self._share(params)

    def _share(self, params: tuple[str, ...]) -> Shared:
        self._shared[params] = self._steps.following_from(params, tuple(map(self.__getitem__, params)))
        return self._shared[params]

    def _failure(self, name: str, error: QuizgenError) -> QuizgenError:
        address = self.question.addresses[name]
        return self.failure(f'{str(address[0])[:-1]} "{address[1]}"', error, address)

    def failure(self, subject: str, error: QuizgenError, address: Address) -> QuizgenError:
        """Return an expression's error with its place: a tie, a fault of this draw, or an error that stops all."""
        kind = Tied if isinstance(error, Tie) else Fault if isinstance(error, MathError) else QuizgenError
        return kind(f"{subject} fails: {error.message.rstrip('.')}.", self.question.document.place(*address))

    def fault(self, message: str, address: Address) -> Fault:
        return Fault(message, self.question.document.place(*address))

    def evaluate(self, value: Written, address: Address, given: Mapping[str, Value] | None = None) -> Value:
        """Return the value of an expression that stands outside the chain, such as an option or a condition."""
        if isinstance(value, str):
            return value
        try:
            values: Values = Lookup(lambda name: given[name] if name in given else self[name]) if given else self
            return finished(value.evaluate(values, self.library.functions, trace=self.is_symbolic(value)))
        except (MathError, TooSlow) as error:
            raise self.failure(f'"{value.source.strip()}"', error, address) from None

    def is_symbolic(self, expression: Expression) -> bool:
        needs, symbols = self.question.needs, self.question.symbols
        return bool(symbols) and any(not needs[name].isdisjoint(symbols) for name in expression.names if name in needs)

    def _compute(self, name: str) -> Value:
        question = self.question
        if (step := question.steps.get(name)) is not None:
            self._refuse_whole_comparisons(step)
            is_call = self.library.solver(step.outer) and not self.is_symbolic(step)
            value = self.call(name).right if is_call else self.step(step, self.library.functions)
            # A mistake may well lead to shapes that do not fit.
            if type(value) is Formula and not self._made and (problem := misfit(value)):
                raise MathError(f"its shapes do not fit: {problem}")
            return value
        if isinstance(declared := question.symbols.get(name), Shape):
            return symbol(name, shape=declared)
        if declared is not None:
            low, high = (numbers.number(finished(end.evaluate(self, self.library.functions))) for end in declared)
            if low >= high:
                raise MathError("its range is empty")
            return symbol(name, (low, high))
        param, pin, below = question.params[name], self._pins.get(name), self._rng(name)
        if isinstance(param, tuple):
            index = pin if isinstance(pin, int) else below(len(param))
            return Row(
                index, tuple((cell, finished(self._drawn(value, below))) for cell, value in param[index].items())
            )
        return self._drawn(param if pin is None or isinstance(pin, int) else pin, below)

    def _refuse_whole_comparisons(self, step: Expression) -> None:
        for name in step.operands:
            used = self.question.steps.get(name)
            if used is not None and used.compares_whole_lists(self, self.library.functions):
                raise MathError(
                    f'"{name}" compares two whole lists, so it is one true or false. '
                    "For arithmetic on each entry's result, define it as 1 * (a == b)"
                )

    def _drawn(self, value: Written, below: Below) -> Value:
        if isinstance(value, str):
            return value
        functions: dict[str, Callable[..., Value]] = {}
        for name in value.calls:
            if name in DRAW_FUNCTIONS and not self.library.is_plug_in(name):
                functions[name] = partial(DRAW_FUNCTIONS[name], below)
            elif name == DATA_FILE:
                functions[name] = partial(data_file, self.question.images)
            elif name in self.library.functions:
                functions[name] = self.library.functions[name]
        return value.evaluate(self, functions)

    def step(self, expression: Expression, functions: Functions) -> Value:
        if self.is_symbolic(expression):
            return expression.evaluate(Lookup(self._named), functions, trace=True)
        return expression.evaluate(self, functions)

    def call(self, name: str) -> Call:
        """Return the call that a step ends with, which serves each of its solver's mistakes."""
        if name not in self._calls:
            step = self.question.steps[name]
            args, named = step.arguments(self, self.library.functions)
            self._calls[name] = self.library.solvers[step.outer].call(*args, **named)
        return self._calls[name]

    def _named(self, name: str) -> Value:
        """Keep a drawn number's name in a formula, so that one derivation serves every variant."""
        if isinstance(raw := self.raw(name), Formula) and not raw.closed:
            return raw
        return Formula("drawn", name=name, value=value) if is_number(value := self[name]) else value

    def domains(self) -> dict[str, tuple[numbers.Number, numbers.Number]]:
        """Return the range of each symbol."""
        symbols = (self[name] for name in self.question.symbols)
        return {one.name: one.domain for one in symbols if isinstance(one, Formula) and one.domain}

    def working(self, name: str) -> Value:
        """Return a name's value as one unsimplified formula in the params, as far as its solvers allow."""
        if name not in self._workings:
            try:
                working = self._working(name)
                sound = force(working) == self[name]
            except (MathError, RecursionError):
                sound = False
            self._workings[name] = working if sound else self[name]
        return self._workings[name]

    def _working(self, name: str) -> Value:
        step = self.question.steps.get(name)
        return self[name] if step is None else self._traced(name, step, self.library.functions, self)

    def _traced(self, name: str, step: Expression, functions: Functions, inputs: Run) -> Value:
        # A symbolic step's raw value is already its formula, and running the step again could be slow.
        return (
            self.raw(name) if self.is_symbolic(step) else step.evaluate(Lookup(inputs.working), functions, trace=True)
        )


class MistakenRun(Run):
    """A run that differs from its parent by one mistake. What the mistake does not reach is the parent's."""

    def __init__(self, parent: Run, mistake: Mistake) -> None:
        self.question, self._parent, self._mistake = parent.question, parent, mistake
        self.library = parent.library
        self._known, self._workings, self._calls = {}, {}, {}
        self._made, self._steps, self._shared = (*parent._made, mistake), parent._steps, parent._shared

    def _share(self, params: tuple[str, ...]) -> Shared:
        return self._parent._share(params)

    def _outcome(self, name: str) -> Known | MathError:
        if name in self._mistake.reaches:
            return Run._outcome(self, name)
        return self._parent._known.get(name) or self._parent._outcome(name)

    def _compute(self, name: str) -> Value:
        mistake, parent = self._mistake, self._parent
        if name not in mistake.changes:
            return Run._compute(self, name)
        if mistake.of_last_call is None:
            return parent.step(mistake.changes[name], mistake.functions)
        return parent.call(name).value(mistake.of_last_call)

    def _working(self, name: str) -> Value:
        if change := self._mistake.changes.get(name):
            return self._traced(name, change, self._mistake.functions, self._parent)
        return super()._working(name) if name in self._mistake.reaches else self._parent.working(name)
