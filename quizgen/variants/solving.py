"""One set of parameters, solved: its keys, where each mistake leads, and its prose. Papers that drew it share this."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Hashable
from functools import cached_property
from hashlib import blake2b
from typing import TypeVar, cast

from quizgen.authoring.data_files import DATA_FILE
from quizgen.authoring.documents import Address
from quizgen.expressions.display import text
from quizgen.expressions.language import Expression
from quizgen.expressions.values import Row, Value
from quizgen.prose.figures import Figure
from quizgen.variants.mistakes import Mistake
from quizgen.variants.prose_templates import ProseTemplates
from quizgen.variants.runs import Fault, MistakenRun, Run

Combination = tuple[Mistake, ...]
"""One mistake, or two at different steps, in the steps' order."""
Result = TypeVar("Result")


class SolvedDraw:
    def __init__(self, run: Run, mistakes: tuple[Mistake, ...], templates: ProseTemplates) -> None:
        self.run, self.question, self._mistakes, self._templates = run, run.question, mistakes, templates
        self.figures: dict[str, Figure] = {}
        self._runs: dict[Combination, Run] = {(): run}
        self._kept: dict[Hashable, object] = {}

    def once(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """Return what `compute` gives, or raise its fault, computing it only the first time."""
        if key not in self._kept:
            try:
                self._kept[key] = compute()
            except Fault as fault:
                self._kept[key] = fault
        kept = self._kept[key]
        if isinstance(kept, Fault):
            raise kept.with_traceback(None)
        return cast(Result, kept)

    @cached_property
    def params(self) -> dict[str, str]:
        """A table of data is named, and not written out."""
        return {
            name: param.source if isinstance(param, Expression) and param.outer == DATA_FILE else text(self.run[name])
            for name, param in self.question.params.items()
        }

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same drawn values, in whatever order the params are listed and however a row is worded."""
        values = ((name, self.run[name]) for name in sorted(self.question.params))
        drawn = [(name, value.number if isinstance(value, Row) else self.params[name]) for name, value in values]
        return blake2b(repr(drawn).encode(), digest_size=8).hexdigest()

    def prose(self, *address: str | int) -> str:
        at: Address = address
        return self.once(at, lambda: self._templates.fill(at, self.run, self.figures))

    def feedback(self, mistake: Mistake) -> str:
        return mistake.say if mistake.say_address is None else self.prose(*mistake.say_address)

    def mistakes_reaching(self, name: str) -> list[Mistake]:
        needs = self.question.needs[name]
        return [mistake for mistake in self._mistakes if not needs.isdisjoint(mistake.changes)]

    def mistaken(self, combination: Combination) -> Run:
        if (run := self._runs.get(combination)) is None:
            run = self._runs[combination] = MistakenRun(self.mistaken(combination[:-1]), combination[-1])
        return run

    def outcome(self, combination: Combination, name: str) -> Value | None:
        """Return the value that these mistakes lead to, or None if they fail on this draw."""
        return self.mistaken(combination).attempt(name)

    def address_of(self, prose: str) -> Address:
        """Return where the author wrote a piece of filled prose. What quizgen wrote is put down to the steps."""
        written = (key for key, kept in self._kept.items() if isinstance(kept, str) and kept and kept in prose)
        return next((key for key in written if isinstance(key, tuple) and isinstance(key[0], str)), ("steps",))

    @property
    def pins(self) -> dict[str, str]:
        """What fixes each param at its value here."""
        values = {name: self.run[name] for name in self.params}
        return {
            name: str(value.number + 1) if isinstance(value, Row) else self.params[name]
            for name, value in values.items()
        }

    def as_options(self) -> str:
        """Return the `--set` options that give these params again."""
        return " ".join(f"--set {shlex.quote(f'{name}={value}')}" for name, value in self.pins.items())
