"""A solver, and how it is called: its arguments checked, its formula recorded, and its mistakes made."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import is_
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

from quizgen.errors import MathError, Place, QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Formula, lift
from quizgen.expressions.values import Value, force

Function = Callable[..., Any]
Arguments = dict[str, Value]
Working = Callable[..., str | Iterable[str]]
"""From a solver's arguments, its working: Markdown, or several blocks of it."""
Range = tuple[object, object] | Callable[..., tuple[object, object]]
"""The least and greatest values that a solver can give, or a function of its arguments that returns them."""
Result = TypeVar("Result")
Decorated = TypeVar("Decorated", bound=Function)


def keeping_last(function: Decorated) -> Decorated:
    """Keep the last result, since every mistake is run on the same objects. Equal values will not do: 1 == True."""
    kept: list[tuple[tuple[object, ...], object]] = []

    def call(*args: object, **named: object) -> object:
        given = (*args, kept, *named, *named.values()) if named else args
        for last, result in kept:
            if len(given) == len(last) and all(map(is_, given, last)):
                return result
        kept[:] = [(given, result := function(*args, **named))]
        return result

    return cast(Decorated, call)


@dataclass(frozen=True)
class Domain:
    """The values that an argument may take, given as `Annotated[type, Domain(...)]`."""

    description: str
    """Ends the sentence "eps must be …"."""
    holds: Callable[..., bool]
    symbolic: bool = False
    """True if the solver only does arithmetic on the argument, so that it may be handed a formula."""


@dataclass(frozen=True)
class SolverMistake:
    name: str
    say: str
    """One sentence of feedback, in Markdown."""
    run: Callable[[Function, Arguments], object]
    """From the right function and its arguments by name, give the wrong value, or None where it does not apply."""
    rounding: bool = False
    """A rounding mistake serves diagnosis only. It is never a distractor."""
    rare: bool = False
    """A rare mistake is diagnosed like any other, but is less often drawn as a distractor."""
    is_shortcut: bool = False
    """Whether it skips the very idea that the solver is about."""
    is_for_matrices: bool = False
    """Whether only a step in vector and matrix symbols can make it."""


def mistake(name: str, say: str, wrong: Function, *, rounding: bool = False, rare: bool = False) -> SolverMistake:
    """Return the mistake of using `wrong`, which takes the solver's arguments in order."""
    return SolverMistake(name, say, lambda _, arguments: wrong(*arguments.values()), rounding, rare)


@dataclass(slots=True)
class Call:
    """A solver with its arguments, bound and checked."""

    solver: Solver
    plain: Arguments
    traced: dict[str, Formula]
    """Those that the solver may take as formulas."""
    _right: Value | None = None

    @property
    def right(self) -> Value:
        if self._right is None or not self.solver.is_shipped:
            self._right = self.value(None)
        return self._right

    @property
    def range(self) -> tuple[numbers.Number, numbers.Number] | None:
        if (ends := self.solver.range) is None:
            return None
        low, high = self.solver.guarded(ends, *self.plain.values()) if callable(ends) else ends
        return numbers.number(low), numbers.number(high)

    def value(self, made: SolverMistake | None) -> Value:
        """Return the solver's value, or where a mistake leads. It may be a closed formula that shows the working."""
        if self.traced:
            closed = all(value.closed for value in self.traced.values())
            try:
                working = self._run(made, self.plain | self.traced)
                # A plug-in may test `n == 0`, which a formula fails without complaint, so its working is checked.
                if self.solver.is_shipped or not closed or force(working) == force(self._run(made, self.plain)):
                    return working
            except MathError:
                # The solver needs the numbers themselves, so this call has a value and no formula.
                if not closed:
                    raise
        return self._run(made, self.plain)

    def _run(self, made: SolverMistake | None, arguments: Arguments) -> Value:
        value = self.solver.guarded(made.run if made else _rightly, self.solver.function, arguments)
        if value is None:
            raise MathError(f"{self.solver.name} has no value here")
        return _native(value)


@dataclass(frozen=True, slots=True)
class _Parameter:
    domain: Domain | None = None
    is_whole: bool = False
    takes_formula: bool = True
    takes_fraction: bool = False
    """Python would divide two ints into a float, so arithmetic gets fractions."""


_EXTRA = _Parameter()
"""What a solver's `**named` takes."""


@dataclass(frozen=True)
class Solver:
    function: Function
    latex: str | Callable[..., str]
    """The general formula, or a function of the arguments that gives it."""
    mistakes: tuple[SolverMistake, ...] = field(default=())
    working: Working | None = None
    range: Range | None = None

    @cached_property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def is_shipped(self) -> bool:
        return self.function.__module__.startswith("quizgen.")

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, eval_str=True)

    @cached_property
    def domains(self) -> dict[str, Domain]:
        annotations = {name: parameter.annotation for name, parameter in self.signature.parameters.items()}
        notes = {name: get_args(hint)[1] for name, hint in annotations.items() if get_origin(hint) is Annotated}
        return {name: note for name, note in notes.items() if isinstance(note, Domain)}

    def __call__(self, *args: Value, **named: Value) -> Value:
        return self.call(*args, **named).right

    def mistaken(self, made: SolverMistake, /, *args: Value, **named: Value) -> Value:
        return self.call(*args, **named).value(made)

    def general_formula(self, *args: Value, **named: Value) -> str:
        return self.latex if isinstance(self.latex, str) else self.latex(*map(force, self._bind(args, named).values()))

    def working_for(self, args: tuple[Value, ...], named: dict[str, Value]) -> list[str]:
        """Return the blocks of Markdown that show how a call's value is found."""
        if (write := self.working) is None:
            return []
        plain = self.call(*args, **named).plain

        def blocks() -> tuple[str, ...]:
            written = write(*plain.values())
            return (written,) if isinstance(written, str) else tuple(map(str, written))

        return list(self.guarded(blocks))

    @cached_property
    def call(self) -> Callable[..., Call]:
        return keeping_last(self._checked_call)

    def _checked_call(self, /, *args: Value, **named: Value) -> Call:
        call = Call(self, {}, {})
        for name, given in self._bind(args, named).items():
            parameter = self._parameters.get(name, _EXTRA)
            call.plain[name] = self._checked(name, parameter, force(given))
            if type(given) is Formula and parameter.takes_formula:
                call.traced[name] = given
        return call

    @cached_property
    def _parameters(self) -> dict[str, _Parameter]:
        found = {}
        for name, one in self.signature.parameters.items():
            domain, is_whole = self.domains.get(name), one.annotation is int
            does_arithmetic = domain.symbolic if domain else not is_whole
            found[name] = _Parameter(domain, is_whole, does_arithmetic, does_arithmetic)
        return found

    @cached_property
    def _defaults(self) -> dict[str, Value]:
        return {name: one.default for name, one in self.signature.parameters.items() if one.default is not one.empty}

    @cached_property
    def _blank(self) -> dict[str, Value]:
        return {name: self._defaults.get(name, ()) for name in self.signature.parameters}

    def _bind(self, args: tuple[Value, ...], named: dict[str, Value]) -> dict[str, Value]:
        names = self._blank
        if not named and not self._takes_any_names and 0 <= len(names) - len(args) <= len(self._defaults):
            given = names.copy()
            given.update(zip(names, args, strict=False))
            return given
        try:
            bound = self.signature.bind(*args, **named)
        except TypeError as error:
            raise MathError(f"{self.name}({', '.join(names)}): {error}") from None
        bound.apply_defaults()
        arguments = dict(bound.arguments)
        extra: dict[str, Value] = arguments.pop(self._takes_any_names, {})
        return arguments | extra

    @cached_property
    def _takes_any_names(self) -> str:
        return next((name for name, one in self.signature.parameters.items() if one.kind is one.VAR_KEYWORD), "")

    def _checked(self, name: str, parameter: _Parameter, value: Value) -> Value:
        if (domain := parameter.domain) and not (type(value) is Formula and domain.symbolic):
            try:
                holds = domain.holds(value)
            except (TypeError, MathError):
                holds = False
            if not holds:
                raise MathError(f"{self.name}: {name} must be {domain.description}, not {text(value)[:80]}")
        if parameter.is_whole:
            return numbers.whole(value)
        return _as_fraction(value) if type(value) is int and parameter.takes_fraction else value

    def guarded(self, compute: Callable[..., Result], *given: object) -> Result:
        try:
            return compute(*given)
        except QuizgenError:
            raise
        except ZeroDivisionError:
            raise MathError(f"{self.name}: division by zero") from None
        except (NameError, ImportError) as error:
            # This is a fault in the code, whatever the draw. As a MathError it would drop a mistake without a word.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise QuizgenError(f"{self.name} failed: {error}.", Place(frame.filename, frame.lineno)) from error
        except Exception as error:
            raise MathError(f"{self.name} failed: {error}") from error


@lru_cache(maxsize=1024)
def _as_fraction(whole: int) -> Fraction:
    return Fraction(whole)


def _rightly(function: Function, arguments: Arguments) -> object:
    return function(**arguments)


def _native(value: Any) -> Value:
    """Return what Python code gave as a value of the language. A plug-in may give anything."""
    if type(value) is Formula or type(value) is numbers.Real or isinstance(value, int):
        return value
    if isinstance(value, (list, tuple)):
        return tuple(map(_native, value))
    if hasattr(value, "tolist"):
        return _native(value.tolist())  # numpy's arrays and scalars
    return numbers.number(value) if isinstance(value, (float, Fraction, Decimal)) else cast(Value, value)


@keeping_last
def traced(function: Function, arguments: Arguments) -> Formula:
    """Return the formula of a function that only does arithmetic on its numbers."""
    numeric = (numbers.Real, numbers.Power, Fraction)
    return lift(function(**{name: lift(one) if isinstance(one, numeric) else one for name, one in arguments.items()}))
