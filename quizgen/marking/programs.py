"""What goes into the sandbox for a program, what comes out, and the rule that compares that with the keys."""

from __future__ import annotations

import hashlib
import json
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from quizgen.marking.marks import Mark
from quizgen.marking.rules import Rule

MAX_PROGRAM_LENGTH = 100_000
TIMEOUT = "timeout"
NOT_RUN = "The program has not been run yet."


@dataclass(frozen=True, slots=True)
class Task:
    """All that enters the sandbox beside the program. It holds no key."""

    function: str
    inputs: tuple[str, ...]
    """For each case, its arguments as a JSON list. The examples are first."""
    examples: int
    libraries: tuple[str, ...]
    seconds: float

    def examples_only(self) -> Task:
        return replace(self, inputs=self.inputs[: self.examples])

    def run_id(self, program: str) -> str:
        """Name a run by all that decides it. A new key leaves the name alone, so regrading runs nothing."""
        facts = json.dumps([program.rstrip(), self.function, self.inputs, self.examples, self.libraries, self.seconds])
        return hashlib.blake2b(facts.encode(), digest_size=16).hexdigest()


@dataclass(frozen=True, slots=True)
class CallResult:
    output: str = ""
    """What the function returned, as JSON. Empty if it failed."""
    error: str = ""
    """The name of one of Python's own exceptions, or `TIMEOUT`."""
    message: str = ""
    """The program can choose this, so a student sees it only for an example."""
    line: int = 0
    printed: str = ""


@dataclass(frozen=True, slots=True)
class ProgramRun:
    calls: tuple[CallResult, ...] = ()
    """In the order of the cases. There are fewer if the program ended early."""
    load_errors: tuple[CallResult, ...] = ()
    """Those of its statements outside any function."""
    ending: Literal["", "undefined", "exit", "cpu", "clock"] = ""
    """Why it ended early. With "clock" it was killed before its CPU time was up, which may be the machine's fault."""


Runs = Mapping[str, ProgramRun]
"""By `Task.run_id`."""


class CaseReport(NamedTuple):
    """One case, in plain text."""

    call: str
    expected: str
    outcome: str
    passed: bool
    printed: str = ""


class RunReport(NamedTuple):
    problems: list[str]
    """What went wrong apart from the cases. It depends on no hidden input."""
    examples: list[CaseReport]
    summary: str
    """How the hidden cases went, in words that give none of them away. Empty if only the examples were run."""
    hidden: list[CaseReport]
    """For staff alone."""

    def lines(self, *, with_summary: bool = True) -> list[str]:
        """Return what the student may read."""
        lines = [self.summary] if with_summary and self.summary else []
        lines += self.problems
        for number, case in enumerate(self.examples, 1):
            failure = f"fails. {case.outcome} The answer is {case.expected}."
            lines.append(f"Example {number} {'passes.' if case.passed else failure}")
        return lines


@dataclass(frozen=True)
class ProgramRule(Rule):
    """The rule of a part whose answer is run. Without its run, an answer waits."""

    @property
    @abstractmethod
    def task(self) -> Task: ...

    @abstractmethod
    def judge_run(self, run: ProgramRun) -> Mark: ...

    @abstractmethod
    def report(self, run: ProgramRun, *, examples_only: bool = False) -> RunReport: ...

    def read(self, typed: str) -> str:
        return typed.strip()

    def judge(self, typed: str) -> Mark:
        if len(typed) > MAX_PROGRAM_LENGTH:
            return Mark("pending", reason=f"The program has more than the limit of {MAX_PROGRAM_LENGTH:,} characters.")
        return Mark("pending", reason=NOT_RUN)


def needs_run(rule: Rule, typed: str) -> bool:
    return isinstance(rule, ProgramRule) and 0 < len(typed.strip()) <= len(typed) <= MAX_PROGRAM_LENGTH


def stored_run(rule: Rule, typed: str, runs: Runs) -> ProgramRun | None:
    return runs.get(rule.task.run_id(typed)) if isinstance(rule, ProgramRule) and typed.strip() else None
