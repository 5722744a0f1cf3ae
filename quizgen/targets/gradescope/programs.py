"""The autograder's code parts. It is carried beside `runner.py`, and so needs only Python 3.10."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.marking.marks import Mark
from quizgen.marking.programs import ProgramRule, RunReport, needs_run
from quizgen.sandbox.isolation import OtherUser, Sandbox, start_in_bubblewrap
from quizgen.sandbox.program_files import SUFFIXES, program_for, program_text
from quizgen.sandbox.running import run_program


def choose_sandbox(root: Path, library_sets: Sequence[Sequence[str]]) -> Sandbox:
    """On Gradescope, `setup.sh` has made the folder of libraries. Elsewhere the zip is tried with bubblewrap."""
    if os.geteuid() == 0 and (root / "libraries").is_dir():
        return OtherUser(root, [tuple(libraries) for libraries in library_sets])
    return start_in_bubblewrap


class Programs:
    """The programs of one submission."""

    def __init__(self, files: Sequence[Path], sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.texts: dict[str, str] = {}
        self.refusals: list[str] = []
        for path in files:
            try:
                if path.suffix.lower() in SUFFIXES:
                    self.texts[path.as_posix()] = program_text(path.name, path.read_bytes())
            except QuizgenError as error:
                self.refusals.append(error.message)

    def mark(self, rule: ProgramRule, *, is_shared: bool) -> tuple[Mark, RunReport]:
        """`is_shared` says that another part asks for a function of the same name."""
        function = rule.task.function
        try:
            if not (program := program_for(function, self.texts)):
                if self.refusals:
                    raise QuizgenError(self.refusals[0])
                return Mark("blank"), RunReport([f"No .py or .ipynb file defines {function}."], [], "", [])
            if is_shared:
                raise QuizgenError(f"Several parts ask for {function}.")
            if not needs_run(rule, program):
                raise QuizgenError(rule.judge(program).reason)
            run = run_program(program, rule.task, self._sandbox)
        except QuizgenError as error:
            reason = f"It was not run: {error.message}"
            return Mark("pending", reason=reason), RunReport([reason], [], "", [])
        return rule.judge_run(run), rule.report(run)
