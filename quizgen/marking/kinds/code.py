"""Marking a function by what it returned on each case."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.expressions.language import parse
from quizgen.marking.marks import CORRECT, Mark, diagnosed
from quizgen.marking.program_values import from_plain, is_close, parse_output, shape_of, show_value
from quizgen.marking.programs import TIMEOUT, CallResult, CaseReport, ProgramRule, ProgramRun, RunReport, Task
from quizgen.marking.stored_rules import Json
from quizgen.marking.widgets import Editor
from quizgen.marking.work import TooMuchWork, limit_work

_ENDINGS = {
    "exit": "The program ended before it had answered.",
    "cpu": "The program used up its time.",
    "clock": "The program was stopped after a long wait.",
}
_STOPPED = "The program was stopped before its CPU time was up, so the machine may have been at fault."


class Case(NamedTuple):
    inputs: list[Json]
    key: Json
    wrong: dict[str, Json]
    """What each mistake leads to, where that is not the key. None where the mistake fails."""
    values: dict[str, Json]
    """The names that `accept` reads."""

    def to_text(self) -> str:
        return json.dumps(self, separators=(",", ":"))


@lru_cache(maxsize=2048)
def parse_case(text: str) -> Case:
    return Case(*json.loads(text))


@lru_cache(maxsize=2048)
def _inputs_of(text: str) -> str:
    return json.dumps(parse_case(text).inputs, separators=(",", ":"))


def _failure(result: CallResult, *, with_message: bool) -> str:
    where = f" at line {result.line}" if result.line else ""
    if result.error == TIMEOUT:
        return f"ran out of time{where}"
    return f"raised {result.error}{where}" + (
        f": {result.message.rstrip('.')}" if with_message and result.message else ""
    )


@dataclass(frozen=True)
class CodeRule(ProgramRule):
    """Each of `wrong` has a mistake's name as its answer."""

    kind = "code"
    is_case_sensitive = True
    shared_texts = ("cases",)
    function: str = ""
    parameters: tuple[str, ...] = ()
    starter: str = ""
    cases: tuple[str, ...] = ()
    """Each a `Case` as JSON. The examples are first, and earn nothing."""
    examples: int = 0
    libraries: tuple[str, ...] = ()
    seconds: float = 10.0
    rel_tol: float = 1e-5
    abs_tol: float = 1e-7
    accept: str = ""
    """If set, the condition on `response` that a right result meets."""
    tested_share: float = 1.0
    """The share of the points that the cases earn. A person gives the rest by the rubric."""

    @property
    def widget(self) -> Editor:
        return Editor(self.function, self.starter)

    @property
    def task(self) -> Task:
        return Task(self.function, tuple(map(_inputs_of, self.cases)), self.examples, self.libraries, self.seconds)

    @property
    def hidden_draws(self) -> tuple[str, ...]:
        return (hashlib.blake2b("".join(self.task.inputs).encode(), digest_size=8).hexdigest(),)

    def brief(self, frozen: str) -> str:
        return "A program with this mistake"

    def passes(self, case: Case, output: Json) -> bool:
        if not self.accept:
            return is_close(output, case.key, self.rel_tol, self.abs_tol)
        try:
            with limit_work():
                values = {name: from_plain(value) for name, value in {**case.values, "response": output}.items()}
                return shape_of(output) == shape_of(case.key) and parse(self.accept).evaluate(values) is True
        except (QuizgenError, TooMuchWork):
            return False

    def _results(self, run: ProgramRun) -> list[tuple[Case, CallResult | None, Json]]:
        """Return each case with its call, if it was reached, and what that returned."""
        calls = [*run.calls, *[None] * (len(self.cases) - len(run.calls))]
        return [
            (parse_case(case), call, parse_output(call.output) if call and not call.error else None)
            for case, call in zip(self.cases, calls, strict=True)
        ]

    def _explains(self, mistake: str, results: list[tuple[Case, CallResult | None, Json]]) -> bool:
        """Say whether a program gave a mistake's value on every case where the mistake has one."""
        expected = [(case, case.wrong.get(mistake, case.key), output) for case, _, output in results]
        return any(case.wrong.get(mistake) is not None for case, *_ in expected) and all(
            self.passes(case, output) if value is case.key else is_close(output, value, self.rel_tol, self.abs_tol)
            for case, value, output in expected
            if value is not None
        )

    def judge_run(self, run: ProgramRun) -> Mark:
        if run.ending == "clock":
            return Mark("pending", reason=_STOPPED)
        hidden = self._results(run)[self.examples :]
        share = sum(self.passes(case, output) for case, _, output in hidden) / len(hidden)
        mark = (
            CORRECT if share == 1 else diagnosed(wrong for wrong in self.wrong if self._explains(wrong.answer, hidden))
        )
        mark = replace(mark, credit=max(mark.credit, share) * self.tested_share)
        if self.tested_share < 1:
            reason = f"A person marks the rest by its rubric. The cases earned {mark.credit:.0%} of the points."
            return replace(mark, verdict="pending", reason=reason)
        return mark

    def _case_report(self, case: Case, call: CallResult | None, output: Json) -> CaseReport:
        if call is None:
            outcome = "It was not run."
        elif call.error:
            outcome = f"It {_failure(call, with_message=True)}."
        elif output is None:
            outcome = "It returned no number, list or array. Is a return statement missing?"
        elif shape_of(output) != shape_of(case.key):
            outcome = (
                f"It returned the shape {shape_of(output)}, where {shape_of(case.key)} is wanted: {show_value(output)}."
            )
        else:
            outcome = f"It returned {show_value(output)}."
        arguments = (
            f"{name}={show_value(value, digits=17)}" for name, value in zip(self.parameters, case.inputs, strict=True)
        )
        written = f"{self.function}({', '.join(arguments)})"
        return CaseReport(
            written, show_value(case.key), outcome, self.passes(case, output), call.printed if call else ""
        )

    def report(self, run: ProgramRun, *, examples_only: bool = False) -> RunReport:
        results = self._results(run)[: self.examples if examples_only else None]
        cases = [self._case_report(*result) for result in results]
        hidden = cases[self.examples :]
        problems = []
        if run.ending == "undefined":
            problems.append(f"The program defines no function named {self.function}.")
        elif run.ending and len(run.calls) < self.examples:
            problems.append(_ENDINGS[run.ending])
        for error in run.load_errors if not all(case.passed for case in cases[: self.examples]) or run.ending else ():
            problems.append(f"Outside its functions, the program {_failure(error, with_message=True)}.")
        if any(call.error == "ModuleNotFoundError" for call in run.calls[: self.examples]) or "ModuleNot" in "".join(
            problems
        ):
            problems.append(f"You may import {', '.join(self.libraries) or 'nothing'} beside the standard library.")
        summary = [f"It passes {sum(case.passed for case in hidden)} of {len(hidden)} hidden cases."]
        faults = Counter(
            _failure(call, with_message=False) if call.error else "returned the wrong shape"
            for case, call, output in results[self.examples :]
            if call and (call.error or shape_of(output) != shape_of(case.key))
        )
        summary += [f"On {count}, it {fault}." for fault, count in faults.most_common(1)]
        if run.ending in _ENDINGS and len(run.calls) >= self.examples:
            summary.append(_ENDINGS[run.ending])
        return RunReport(problems, cases[: self.examples], " ".join(summary) if hidden else "", hidden)
