"""Trying an author's own program on a question's code parts, exactly as a student's is tried."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from quizgen.files import read_bytes
from quizgen.marking.marks import Mark
from quizgen.marking.programs import ProgramRule, RunReport
from quizgen.marking.widgets import Editor
from quizgen.prose.text import to_line
from quizgen.sandbox.program_files import MAX_FILE_BYTES, program_for, program_text
from quizgen.sandbox.running import run_program
from quizgen.variants.model import Variant

_MOST_CASES_SHOWN = 3


class Trial(NamedTuple):
    part: str
    mark: Mark
    report: RunReport

    @property
    def passed(self) -> bool:
        return all(case.passed for case in (*self.report.examples, *self.report.hidden))

    def lines(self) -> list[str]:
        """An author may see the hidden cases too."""
        lines = self.report.lines()
        if self.mark.mistakes:
            lines.append(f"Diagnosed as {' or '.join(self.mark.mistakes)}: {to_line(self.mark.feedback)}")
        failed = [case for case in self.report.hidden if not case.passed and case.outcome != "It was not run."]
        return lines + [
            f"{case.call}: {case.outcome} The key is {case.expected}." for case in failed[:_MOST_CASES_SHOWN]
        ]


def read_solution(path: Path) -> str:
    return program_text(str(path), read_bytes(path, MAX_FILE_BYTES))


def try_solution(variant: Variant, program: str) -> Iterator[Trial]:
    """Run the program on each part whose function it defines."""
    for part in variant.parts:
        rule, widget = part.rule, part.widget
        if isinstance(rule, ProgramRule) and isinstance(widget, Editor) and program_for(widget.function, {"": program}):
            run = run_program(program, rule.task)
            yield Trial(part.id, rule.judge_run(run), rule.report(run))
