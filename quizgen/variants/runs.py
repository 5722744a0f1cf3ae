"""Running a question's chain of steps: as written, with a mistake, or with the arithmetic recorded."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from quizgen.authoring.documents import Address
from quizgen.authoring.questions import Question, Written
from quizgen.errors import MathError, QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.algebra import tidy
from quizgen.expressions.formulas import Formula, symbol
from quizgen.expressions.functions import Functions
from quizgen.expressions.language import Expression, Given, TooSlow, Values
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Row, Value, force, is_number
from quizgen.variants.mistakes import Mistake
from quizgen.variants.random_functions import DRAW_FUNCTIONS, Below
from quizgen.variants.shared_steps import Known, SharedSteps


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
    if not isinstance(value, (numbers.Real, Formula, tuple)):
        return value
    if isinstance(value, Formula):
        return force(value if value.closed else tidy(value))
    return tuple(map(finished, value)) if isinstance(value, tuple) else numbers.settle(value)


class Run:
    """The values of a question's names for one draw. Each is computed when it is first asked for."""

    _made: tuple[Mistake, ...] = ()

    def __init__(
        self, question: Question, pins: Mapping[str, Written | int], rng: Callable[[str], Below], shared: SharedSteps
    ) -> None:
        self.question, self._pins, self._rng, self.shared = question, pins, rng, shared
        self.library = question.library
        self._known: dict[str, Known] = {}
        self._workings: dict[str, Value] = {}
        self._arguments: dict[str, Given] = {}

    def __getitem__(self, name: str) -> Value:
        return (self._known.get(name) or self._find(name))[1]

    def raw(self, name: str) -> Value:
        """Return a name's value before it is finished. In a formula, drawn numbers then still have their names."""
        return (self._known.get(name) or self._find(name))[0]

    def _find(self, name: str) -> Known:
        if name not in self.question.needs:
            raise KeyError(name)
        key = self.shared_as(name)
        if (known := self.shared.values.get(key)) is None:
            try:
                raw = self._compute(name)
                known = raw, finished(raw)
            except MathError as error:
                known = type(error)(error.message)
            except TooSlow as error:
                raise self._failure(name, error) from None
            if key:
                self.shared.keep(key, known)
        if isinstance(known, MathError):
            raise self._failure(name, known)
        self._known[name] = known
        return known

    def shared_as(self, name: str) -> Hashable | None:
        """Return the key under which a step is shared with other draws, if it is."""
        behind = self.shared.params_behind(name, self._made)
        return None if behind is None else (name, self._made, self._drawn_values(behind))

    def _drawn_values(self, params: tuple[str, ...]) -> tuple[Value, ...]:
        return tuple(map(self.__getitem__, params))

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
        if name in question.steps:
            return self.step(question.steps[name], self.library.functions)
        if name in question.symbols:
            low, high = (
                numbers.number(finished(end.evaluate(self, self.library.functions))) for end in question.symbols[name]
            )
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

    def _drawn(self, value: Written, below: Below) -> Value:
        if isinstance(value, str):
            return value
        functions: dict[str, Callable[..., Value]] = {}
        for name in value.calls:
            if name in DRAW_FUNCTIONS and not self.library.replaces(name):
                functions[name] = partial(DRAW_FUNCTIONS[name], below)
            elif name in self.library.functions:
                functions[name] = self.library.functions[name]
        return value.evaluate(self, functions)

    def step(self, expression: Expression, functions: Functions) -> Value:
        if self.is_symbolic(expression):
            return expression.evaluate(Lookup(self._named), functions, trace=True)
        return expression.evaluate(self, functions)

    def arguments(self, name: str) -> Given:
        """Return the arguments of a step that is a call, which serve each of the solver's mistakes too."""
        if name not in self._arguments:
            self._arguments[name] = self.question.steps[name].arguments(self, self.library.functions)
        return self._arguments[name]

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
            except MathError:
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
        self._known, self._workings, self._arguments = {}, {}, {}
        self._made, self.shared = (*parent._made, mistake), parent.shared

    def _drawn_values(self, params: tuple[str, ...]) -> tuple[Value, ...]:
        return self._parent._drawn_values(params)

    def _find(self, name: str) -> Known:
        if name in self._mistake.reaches:
            return Run._find(self, name)
        return self._parent._known.get(name) or self._parent._find(name)

    def _compute(self, name: str) -> Value:
        mistake, parent = self._mistake, self._parent
        if name not in mistake.changes:
            return Run._compute(self, name)
        if mistake.outer_call is None:
            return parent.step(mistake.changes[name], mistake.functions)
        args, named = parent.arguments(name)
        return mistake.outer_call(*args, **named)

    def _working(self, name: str) -> Value:
        if change := self._mistake.changes.get(name):
            return self._traced(name, change, self._mistake.functions, self._parent)
        return super()._working(name) if name in self._mistake.reaches else self._parent.working(name)
