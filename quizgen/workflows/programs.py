"""Running the programs that a gradebook still waits for. A run is stored, so none is ever made twice."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from quizgen.marking.programs import NOT_RUN, ProgramRule, ProgramRun, Task
from quizgen.sandbox.libraries import SandboxError
from quizgen.sandbox.running import run_program
from quizgen.workers import in_threads
from quizgen.workflows.grade import Gradebook, graded


class RunRequest(NamedTuple):
    student: str
    program: str
    task: Task

    @property
    def id(self) -> str:
        return self.task.run_id(self.program)


def waiting_programs(book: Gradebook) -> dict[str, RunRequest]:
    """Return each program that has not been run, by the id that its run will have."""
    requests = (
        RunRequest(result.student.id, part.answer, rule.task)
        for result in book.grades.students
        for part in (*result.parts, *result.hand_ins)
        if part.mark.reason == NOT_RUN and isinstance(rule := part.issued(book.release).rule, ProgramRule)
    )
    return {request.id: request for request in requests}


def _run(request: RunRequest) -> ProgramRun | SandboxError:
    try:
        return run_program(request.program, request.task)
    except SandboxError as error:
        return error


def with_runs(book: Gradebook) -> tuple[Gradebook, list[str]]:
    """Return the gradebook with its programs run, and why any could not be. Those keep waiting."""
    problems: dict[str, str] = {}
    # Where the best attempt counts, marking one can make another the one to wait for.
    while jobs := {name: job for name, job in waiting_programs(book).items() if name not in problems}:
        runs = dict(book.records.runs)
        for name, outcome in zip(jobs, in_threads(_run, list(jobs.values()), "Running programs"), strict=True):
            if isinstance(outcome, SandboxError):
                problems[name] = outcome.message
            else:
                runs[name] = outcome
        book = graded(book.grader, replace(book.records, runs=runs))
    causes = dict.fromkeys(problem.rstrip(".") for problem in problems.values())
    return book, [f'Programs wait, since {cause}. Then run "quizgen grade" again.' for cause in causes]
